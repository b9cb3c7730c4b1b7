// What a SerDe implements. A new one is a file that defines a SerDe, and a line in Format.cpp.
#pragma once

#include "Storage/RowCodec.h"

namespace hivec {

class Settings;

/// The cells of one batch that did not parse.
struct BadCells {
  uint64_t Count = 0;
  size_t FirstRow = 0;
  unsigned FirstColumn = 0;
  std::string FirstText;
  size_t CurrentRow = 0; ///< Where a decoder was when it threw.

  void add(size_t Row, unsigned Column, StringRef Text) {
    if (Count++ && Row >= FirstRow)
      return;
    FirstRow = Row;
    FirstColumn = Column;
    FirstText = Text;
  }
};

struct DecodeOptions {
  /// The indexes of the columns to give.
  std::vector<unsigned> Wanted;
  // Each may be null.
  const Settings *Config = nullptr;
  BadCells *Bad = nullptr;
};

/// A SerDe's form of single cells, for a file that stores columns apart. Thread-safe.
class CellCodec {
public:
  virtual ~CellCodec() = default;
  /// Appends a value or NULL. False when the cell did not parse.
  virtual bool decode(StringRef Cell, Vector &Out) const = 0;
  virtual void encode(const Vector &Values, size_t Row, std::string &Out) const = 0;
};

using SerDeColumns = std::optional<std::vector<SerDeColumn>>;

/// A function is null where the SerDe cannot do that.
struct SerDe {
  std::unique_ptr<RowDecoder> (*MakeDecoder)(const FormatSpec &, DecodeOptions) = nullptr;
  std::unique_ptr<RowEncoder> (*MakeEncoder)(const FormatSpec &) = nullptr;
  std::unique_ptr<CellCodec> (*MakeCellCodec)(const FormatSpec &, const Settings *) = nullptr;
  /// Checks the spec, and gives what dictatedColumns() does.
  SerDeColumns (*Columns)(const FormatSpec &, const Mounts *) = nullptr;
  /// Whether its records are BytesWritable rather than Text.
  bool IsBinary = false;
};

template <typename T>
std::unique_ptr<RowDecoder> makeDecoder(const FormatSpec &Spec, DecodeOptions Options) {
  return std::make_unique<T>(Spec, std::move(Options));
}
template <typename T> std::unique_ptr<RowEncoder> makeEncoder(const FormatSpec &Spec) {
  return std::make_unique<T>(Spec);
}

extern const SerDe DelimitedSerDe, MultiDelimitSerDe, DelimitedJsonSerDe, LazyBinarySerDe, CsvSerDe,
    JsonSerDe, RegexSerDe, SyslogSerDe, AvroSerDe;

/// The interface by which a session adds SerDes that are not built in. Thread-safe.
class SerDeProvider {
public:
  virtual ~SerDeProvider() = default;
  /// Whether it knows where that class is, which it can tell without running any of it.
  virtual bool hasSerDe(StringRef Class) = 0;
  /// Fails with UNKNOWN_CLASS, and says where it looked, when it lacks the class.
  virtual const SerDe &serDe(StringRef Class) = 0;
};

/// Fails with UNKNOWN_CLASS when neither hivec nor the spec's provider has it.
const SerDe &serDeOf(const FormatSpec &Spec);
bool isBuiltInSerDe(StringRef Class);
std::unique_ptr<RowDecoder> createDecoder(const FormatSpec &Spec, DecodeOptions Options);
std::unique_ptr<CellCodec> createCellCodec(const FormatSpec &Spec, const Settings *Config);
/// The columns that the SerDe reads and writes: those it dictates, or else the declared ones.
std::vector<Field> serDeFields(const FormatSpec &Spec, const Mounts *Places);

/// The base of decoders that take one record at a time.
class RecordDecoder : public RowDecoder {
public:
  Batch decode(ArrayRef<StringRef> Records) final;

protected:
  RecordDecoder(const FormatSpec &Spec, DecodeOptions Options);
  /// Appends a value to each column that the record has, unless that vector is null. The others
  /// get NULL.
  virtual void decodeRecord(StringRef Record, ArrayRef<Vector *> Out) = 0;
  /// Notes that a cell of the current record did not parse.
  void noteBadCell(unsigned Column, StringRef Text) const;
  /// Notes the cells that a record of one cell lacks, if it seems to have another delimiter.
  void noteLoneCell(StringRef Record, ArrayRef<Vector *> Out) const;

  const std::vector<Field> Columns;
  const Conventions Rules;

private:
  DecodeOptions Options;
  size_t Row = 0;
};

} // namespace hivec
