// What a file format implements. A new one is a file that defines a FileFormat, and a line in
// Format.cpp.
#pragma once

#include "Basic/Settings.h"
#include "Storage/Reader.h"
#include "Storage/Writer.h"
#include "Storage/WriterClock.h"

namespace hivec {

struct FileFormat {
  std::unique_ptr<Scan> (*MakeScan)(FormatSpec Spec, ScanOptions Options);
  std::unique_ptr<WriterFactory> (*MakeWriters)(FormatSpec Spec, const Settings &Config,
                                                const Mounts *Places);

  template <typename ScanType, typename FactoryType> static constexpr FileFormat of() {
    return {[](FormatSpec Spec, ScanOptions Options) -> std::unique_ptr<Scan> {
              return std::make_unique<ScanType>(std::move(Spec), std::move(Options));
            },
            [](FormatSpec Spec, const Settings &Config,
               const Mounts *Places) -> std::unique_ptr<WriterFactory> {
              return std::make_unique<FactoryType>(std::move(Spec), Config, Places);
            }};
  }
};

FileFormat textFormat();
FileFormat sequenceFormat();
FileFormat rcFileFormat();
FileFormat avroFormat();
/// These load their modules.
FileFormat orcFormat();
FileFormat parquetFormat();

/// Replaces a storage handler that only stands for a format and a SerDe by those.
void applyHandler(FormatSpec &Spec);
/// The format of Spec's input or output class. Fails with UNKNOWN_CLASS when hivec lacks that
/// class, the SerDe or the handler.
FileFormat formatOf(const FormatSpec &Spec, StringRef FormatClass);

/// Whether the class is one of those for text that lzop compressed.
bool isLzoInputFormat(StringRef ClassName);
/// The input format that STORED AS gives a table with this SerDe.
StringRef usualInputFormat(StringRef SerDe);

/// What is wrong with a file that seems to have another format, or to lack its codec's extension.
std::optional<std::string> explainWrongFormat(FileKind Expected, const FileRef &File);

/// Whether a table property is "true".
bool isPropertyOn(const FormatSpec &Spec, StringRef Name);
/// Fails with INVALID_SETTING when the property is there and is not a count.
uint64_t countProperty(const FormatSpec &Spec, StringRef Name);

// An option is a setting that a table property of the same name overrides. Config may be null.

/// The option's value, if the table, the session or its version of Hive gives one.
template <typename T>
std::optional<T> findOption(const FormatSpec &Spec, const Settings *Config, Setting<T> Key) {
  for (StringRef Name : {Key.name(), otherSettingName(Key.name()).value_or(Key.name())})
    if (std::optional<StringRef> Text = Spec.find(Name))
      return Key.parse(*Text);
  if (Config && (Config->isSet(Key) || Config->dialect().ownDefault(Key.name())))
    return Config->get(Key);
  return std::nullopt;
}

template <typename T> T option(const FormatSpec &Spec, const Settings *Config, Setting<T> Key) {
  return findOption(Spec, Config, Key).value_or(Config ? Config->get(Key) : Settings().get(Key));
}

/// Fails with INVALID_SETTING when the option is negative.
uint64_t countOption(const FormatSpec &Spec, const Settings *Config, Setting<int64_t> Key);

/// The values of BLOCK__OFFSET__INSIDE__FILE, ROW__OFFSET__INSIDE__BLOCK and ScanOptions::Position.
struct RowPlace {
  uint64_t Block = 0, Row = 0, Position = 0;
};

/// Gives batches of a FileScan's wanted columns, and may throw Damage.
class FileReader : public Reader {
public:
  /// Of a row of the latest batch.
  virtual RowPlace placeOf(size_t Row) const = 0;

  /// Set by a reader that gives dates and timestamps as its file counts them.
  std::optional<WriterClock> Clock;
};

/// Turns what a format's readers give into what the table asks for: it adds missing and virtual
/// columns, converts retyped ones, and names the file in errors.
class FileScan : public Scan {
public:
  std::vector<FileRange> split(const FileStatus &File) const override;
  std::unique_ptr<Reader> open(const FileRange &Range) const final;

  /// What open() makes of a reader of the format.
  std::unique_ptr<Reader> asTable(const FileRef &Origin, std::unique_ptr<FileReader> File) const;

  /// The columns that readers decode. They match the table's by position.
  ArrayRef<Field> stored() const { return Stored; }
  /// The indexes in stored() of the columns that readers give.
  ArrayRef<unsigned> wanted() const { return Wanted; }

protected:
  FileScan(FormatSpec Spec, ScanOptions Options);
  /// Replaces the default, which is the spec's columns.
  void setStored(std::vector<Field> Columns);
  virtual bool isSplittable(StringRef /*Path*/) const { return true; }
  virtual std::unique_ptr<FileReader> openFile(const FileRange &Range) const = 0;

private:
  std::vector<Field> Stored;
  std::vector<unsigned> Wanted;
};

/// The first Count columns of Rows, loaded.
SmallVector<const Vector *, 16> loadColumns(const Batch &Rows, size_t Count);

} // namespace hivec
