// How a table's files are laid out, and the registry of the formats and SerDes that hivec knows.
// Reader.h, Writer.h and RowCodec.h use a FormatSpec to get at the data.
#pragma once

#include "Basic/Type.h"
#include "Java/Conventions.h"
#include "Storage/FieldIds.h"

#include <map>
#include <memory>
#include <optional>

namespace hivec {

class Mounts;
class SerDeProvider;
struct FileRef;
struct ValidWrites;

using PropertyMap = std::map<std::string, std::string, std::less<>>;

namespace classes {
constexpr llvm::StringLiteral TextInput = "org.apache.hadoop.mapred.TextInputFormat";
constexpr llvm::StringLiteral TextOutput =
    "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat";
constexpr llvm::StringLiteral LazySimpleSerDe =
    "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
} // namespace classes

/// The storage of a table or partition. The default is delimited text.
struct FormatSpec {
  std::string InputFormat = classes::TextInput.str();
  std::string OutputFormat = classes::TextOutput.str();
  std::string SerDe = classes::LazySimpleSerDe.str();
  std::string Handler; ///< STORED BY; empty for a native table.
  /// SerDe properties, overlaid with table properties.
  PropertyMap Properties;
  /// The columns that the files were declared with, without partition columns.
  std::vector<Field> Columns;
  /// Those of the session that reads or writes. Scans and writers take them from its settings.
  Conventions Rules = {};
  /// The session's, which is asked for a SerDe that is not built in. May be null.
  SerDeProvider *OtherSerDes = nullptr;
  /// Of a transactional table in a live catalog. Null: every write counts.
  std::shared_ptr<const ValidWrites> Writes = nullptr;
  /// Empty, or one for each of Columns. Readers then find columns by these. Writers record them,
  /// and take dates and timestamps as the file is to count them.
  std::vector<FieldId> Ids = {};

  std::optional<StringRef> find(StringRef Property) const;
  StringRef get(StringRef Property, StringRef Default = "") const {
    return find(Property).value_or(Default);
  }
};

/// The SerDe property of COLLECTION ITEMS TERMINATED BY, as that Hive spells it.
inline StringRef collectionDelimiterKey(Conventions Rules) {
  return Rules.has(Feature::MisspeltCollectionDelimiter) ? "colelction.delim" : "collection.delim";
}

/// What STORED AS NAME stands for.
struct NamedFormat {
  StringRef Name; ///< In upper case.
  StringRef InputFormat, OutputFormat;
  /// Empty where a setting decides: hive.default.rcfile.serde for RCFILE, else hive.default.serde.
  StringRef SerDe;
};

ArrayRef<NamedFormat> namedFormats();
/// Ignores case. Null when there is none.
const NamedFormat *findNamedFormat(StringRef Name);

enum class ClassRole : uint8_t { Unknown, InputFormat, OutputFormat, SerDe };
/// What a Java class is. A table may name an unknown one, but its data cannot be touched.
ClassRole classRole(StringRef ClassName);
/// The class that Hive records for an output format: it swaps Hadoop's own for its wrappers.
StringRef recordedOutputFormat(StringRef ClassName);

/// The family of files that an input or output format class stands for.
enum class FileKind : uint8_t { Unknown, Text, Sequence, RCFile, Avro, Orc, Parquet };
FileKind fileKind(StringRef FormatClass);

/// Whether Hive asks this SerDe for the columns, and so describes them as "from deserializer".
bool columnsComeFromSerDe(StringRef SerDe);

struct SerDeColumn {
  std::string Name;
  const Type *Ty = nullptr;
  std::optional<std::string> Comment; ///< Nothing where that of the declared column stands.
};

/// The columns that the SerDe dictates in place of Spec.Columns: those of an Avro schema, or
/// OpenCSVSerde's strings. Nothing when the declared ones stand. Fails when the SerDe refuses the
/// columns or its properties, as Hive's does when a table is created.
std::optional<std::vector<SerDeColumn>> dictatedColumns(const FormatSpec &Spec,
                                                        const Mounts &Places);

/// Whether LOAD DATA should accept the file for this format, as hive.fileformat.check decides.
bool looksLikeFormat(const FormatSpec &Spec, const FileRef &File);

} // namespace hivec
