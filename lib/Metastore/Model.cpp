#include "Metastore/Model.h"

#include "IO/Path.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <ctime>

namespace hivec {
namespace {

// Each is in the order of its enumeration.
constexpr StringRef TableKinds[] = {"MANAGED_TABLE", "EXTERNAL_TABLE", "VIRTUAL_VIEW",
                                    "MATERIALIZED_VIEW", "INDEX_TABLE"};
constexpr StringRef PrincipalKinds[] = {"USER", "GROUP", "ROLE"};
constexpr StringRef ConstraintKinds[] = {"PRIMARY KEY", "FOREIGN KEY", "UNIQUE",
                                         "NOT NULL",    "DEFAULT",     "CHECK"};

template <typename Enum> std::optional<Enum> parseEnum(ArrayRef<StringRef> Names, StringRef Name) {
  for (auto [Index, Known] : llvm::enumerate(Names))
    if (Known.equals_insensitive(Name))
      return Enum(Index);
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

std::vector<Column> Table::allColumns() const {
  std::vector<Column> All = Storage.Columns;
  llvm::append_range(All, PartitionKeys);
  return All;
}

StringRef tableKindName(TableKind Kind) { return TableKinds[size_t(Kind)]; }
std::optional<TableKind> parseTableKind(StringRef Name) {
  return parseEnum<TableKind>(TableKinds, Name);
}

StringRef principalKindName(PrincipalKind Kind) { return PrincipalKinds[size_t(Kind)]; }
std::optional<PrincipalKind> parsePrincipalKind(StringRef Name) {
  return parseEnum<PrincipalKind>(PrincipalKinds, Name);
}

StringRef constraintKindName(ConstraintKind Kind) { return ConstraintKinds[size_t(Kind)]; }
std::optional<ConstraintKind> parseConstraintKind(StringRef Name) {
  return parseEnum<ConstraintKind>(ConstraintKinds, Name);
}

std::optional<size_t> findColumn(ArrayRef<Column> Columns, StringRef Name) {
  for (auto [Index, C] : llvm::enumerate(Columns))
    if (Name.equals_insensitive(C.Name))
      return Index;
  return std::nullopt;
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

FormatSpec formatSpec(const Table &T, const Partition *P) {
  const StorageDescriptor &Storage = P ? P->Storage : T.Storage;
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
  for (const Column &C : Storage.Columns)
    Spec.Columns.push_back({C.Name, C.Ty});
  return Spec;
}

int64_t currentSeconds() { return std::time(nullptr); }

} // namespace hivec
