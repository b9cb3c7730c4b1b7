#include "Metastore/Model.h"

#include "IO/Path.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ErrorHandling.h>

#include <ctime>

namespace hivec {
namespace {

template <typename Enum> struct KindName {
  Enum Kind;
  StringRef Name;
};

constexpr KindName<TableKind> TableKindNames[] = {
    {TableKind::Managed, "MANAGED_TABLE"}, {TableKind::External, "EXTERNAL_TABLE"},
    {TableKind::View, "VIRTUAL_VIEW"},     {TableKind::MaterializedView, "MATERIALIZED_VIEW"},
    {TableKind::Index, "INDEX_TABLE"},
};
constexpr KindName<PrincipalKind> PrincipalKindNames[] = {
    {PrincipalKind::User, "USER"},
    {PrincipalKind::Group, "GROUP"},
    {PrincipalKind::Role, "ROLE"},
};
constexpr KindName<ConstraintKind> ConstraintKindNames[] = {
    {ConstraintKind::PrimaryKey, "PRIMARY KEY"}, {ConstraintKind::ForeignKey, "FOREIGN KEY"},
    {ConstraintKind::Unique, "UNIQUE"},          {ConstraintKind::NotNull, "NOT NULL"},
    {ConstraintKind::Default, "DEFAULT"},        {ConstraintKind::Check, "CHECK"},
};
constexpr KindName<ResourceKind> ResourceKindNames[] = {
    {ResourceKind::Jar, "JAR"},
    {ResourceKind::File, "FILE"},
    {ResourceKind::Archive, "ARCHIVE"},
};
constexpr KindName<CompactionKind> CompactionKindNames[] = {
    {CompactionKind::Major, "MAJOR"},
    {CompactionKind::Minor, "MINOR"},
    {CompactionKind::Rebalance, "REBALANCE"},
};

template <typename Enum, size_t Count>
StringRef nameOfKind(const KindName<Enum> (&Names)[Count], Enum Kind) {
  for (const KindName<Enum> &Known : Names)
    if (Known.Kind == Kind)
      return Known.Name;
  llvm_unreachable("every kind has a name");
}

template <typename Enum, size_t Count>
std::optional<Enum> kindNamed(const KindName<Enum> (&Names)[Count], StringRef Name) {
  for (const KindName<Enum> &Known : Names)
    if (Known.Name.equals_insensitive(Name))
      return Known.Kind;
  return std::nullopt;
}

bool needsEscape(unsigned char C) {
  return C < ' ' || C == 0x7F || StringRef("\"#%'*/:=?\\{[]^").contains(char(C));
}

} // namespace

StringRef Table::param(StringRef Key) const {
  auto Found = Params.find(Key.str());
  return Found == Params.end() ? StringRef() : StringRef(Found->second);
}

bool Table::isIceberg() const {
  StringRef Handler = param("storage_handler");
  return Handler == IcebergHandler || Handler.equals_insensitive("iceberg") ||
         (param("table_type").equals_insensitive("iceberg") && !param(MetadataLocationKey).empty());
}

SmallVector<StringRef, 1> Table::locations() const {
  SmallVector<StringRef, 1> Places = {Storage.Location};
  param(OtherLocationsKey).split(Places, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Places;
}

bool Table::isInsertOnly() const {
  return isTransactional() && param("transactional_properties").equals_insensitive("insert_only");
}

std::vector<Column> Table::allColumns() const {
  std::vector<Column> All = Storage.Columns;
  llvm::append_range(All, PartitionKeys);
  return All;
}

StringRef tableKindName(TableKind Kind) { return nameOfKind(TableKindNames, Kind); }
std::optional<TableKind> parseTableKind(StringRef Name) { return kindNamed(TableKindNames, Name); }

StringRef principalKindName(PrincipalKind Kind) { return nameOfKind(PrincipalKindNames, Kind); }
std::optional<PrincipalKind> parsePrincipalKind(StringRef Name) {
  return kindNamed(PrincipalKindNames, Name);
}

StringRef constraintKindName(ConstraintKind Kind) { return nameOfKind(ConstraintKindNames, Kind); }
std::optional<ConstraintKind> parseConstraintKind(StringRef Name) {
  return kindNamed(ConstraintKindNames, Name);
}

StringRef resourceKindName(ResourceKind Kind) { return nameOfKind(ResourceKindNames, Kind); }
std::optional<ResourceKind> parseResourceKind(StringRef Name) {
  return kindNamed(ResourceKindNames, Name);
}

StringRef compactionKindName(CompactionKind Kind) { return nameOfKind(CompactionKindNames, Kind); }
std::optional<CompactionKind> parseCompactionKind(StringRef Name) {
  return kindNamed(CompactionKindNames, Name);
}

std::optional<size_t> findColumn(ArrayRef<Column> Columns, StringRef Name) {
  for (auto [Index, C] : llvm::enumerate(Columns))
    if (Name.equals_insensitive(C.Name))
      return Index;
  return std::nullopt;
}

std::vector<Field> asFields(ArrayRef<Column> Columns) {
  std::vector<Field> Fields;
  for (const Column &Each : Columns)
    Fields.push_back({Each.Name, Each.Ty});
  return Fields;
}

std::vector<Column> asColumns(ArrayRef<Field> Fields) {
  std::vector<Column> Columns;
  for (const Field &Each : Fields)
    Columns.push_back({Each.Name, Each.Ty});
  return Columns;
}

std::pair<StringRef, StringRef> splitTableName(StringRef Written, StringRef CurrentDatabase) {
  return Written.contains('.') ? Written.split('.') : std::pair(CurrentDatabase, Written);
}

std::string escapePathName(StringRef Text) {
  std::string Escaped;
  for (char C : Text) {
    if (needsEscape(C))
      Escaped += "%" + llvm::toHex(StringRef(&C, 1));
    else
      Escaped += C;
  }
  return Escaped;
}

std::string unescapePathName(StringRef Text) {
  std::string Plain;
  for (size_t I = 0; I < Text.size(); ++I) {
    uint8_t Byte = 0;
    if (Text[I] == '%' && I + 2 < Text.size() &&
        llvm::tryGetHexFromNibbles(Text[I + 1], Text[I + 2], Byte)) {
      Plain += char(Byte);
      I += 2;
    } else {
      Plain += Text[I];
    }
  }
  return Plain;
}

std::string partitionName(ArrayRef<Column> Keys, ArrayRef<std::string> Values) {
  std::string Name;
  for (auto [Key, Value] : llvm::zip(Keys, Values)) {
    if (!Name.empty())
      Name += '/';
    Name += escapePathName(Key.Name) + "=";
    Name += Value.empty() ? DefaultPartitionValue.str() : escapePathName(Value);
  }
  return Name;
}

std::vector<std::string> partitionValues(StringRef Name) {
  std::vector<std::string> Values;
  if (!Name.empty())
    for (StringRef Part : llvm::split(Name, '/'))
      Values.push_back(unescapePathName(Part.split('=').second));
  return Values;
}

Partition newPartition(const Table &T, std::vector<std::string> Values) {
  Partition P;
  P.Values = std::move(Values);
  P.Storage = T.Storage;
  P.Storage.Skew.Locations.clear();
  if (!T.Storage.Location.empty())
    P.Storage.Location = path::join(T.Storage.Location, partitionName(T.PartitionKeys, P.Values));
  return P;
}

std::vector<std::string> PermanentFunction::locationsOf(ResourceKind Wanted) const {
  std::vector<std::string> Locations;
  for (const auto &[Kind, Location] : Resources)
    if (Kind == Wanted)
      Locations.push_back(Location);
  return Locations;
}

FormatSpec formatSpec(const Table &T, const Partition *P) {
  const StorageDescriptor &Storage = storageOf(T, P);
  FormatSpec Spec;
  Spec.InputFormat = Storage.InputFormat;
  Spec.OutputFormat = Storage.OutputFormat;
  Spec.SerDe = Storage.SerDe.Library;
  Spec.Handler = T.param("storage_handler");
  // What is inserted first wins. An Avro partition is read with its table's schema.
  bool IsAvro =
      fileKind(Spec.InputFormat) == FileKind::Avro && Spec.SerDe == T.Storage.SerDe.Library;
  const Parameters &Own = (IsAvro ? T.Storage : Storage).SerDe.Params;
  for (const Parameters *Source : {&T.Params, &Own, &T.Storage.SerDe.Params})
    Spec.Properties.insert(Source->begin(), Source->end());
  Spec.Columns = asFields(Storage.Columns);
  return Spec;
}

std::vector<Constraint> constraintsOf(const Table &T, ConstraintKind Kind) {
  std::vector<Constraint> Found;
  llvm::copy_if(T.Constraints, std::back_inserter(Found),
                [&](const Constraint &C) { return C.Kind == Kind; });
  llvm::sort(Found, [](const Constraint &Left, const Constraint &Right) {
    return Left.Name < Right.Name;
  });
  return Found;
}

static bool showsCatalog(StringRef Database, StringRef Location) {
  return Database == SysDatabaseName ||
         (Database == InformationSchemaName && Location.starts_with("sys:"));
}

bool showsCatalog(const Database &D) { return showsCatalog(D.Name, D.Location); }
bool showsCatalog(const Table &T) { return showsCatalog(T.Database, T.Storage.Location); }

int64_t currentSeconds() { return std::time(nullptr); }

} // namespace hivec
