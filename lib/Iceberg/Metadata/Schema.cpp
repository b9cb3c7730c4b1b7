#include "Iceberg/Metadata/Schema.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::iceberg {
namespace {

struct KindInfo {
  DataKind Kind;
  StringRef Name;
  TypeKind Shown, Stored;
};

// Where several have one Hive type, the first is the one that a new column gets.
constexpr KindInfo KindInfos[] = {
    {DataKind::Boolean, "boolean", TypeKind::Boolean, TypeKind::Boolean},
    {DataKind::Int, "int", TypeKind::Int, TypeKind::Int},
    {DataKind::Long, "long", TypeKind::BigInt, TypeKind::BigInt},
    {DataKind::Float, "float", TypeKind::Float, TypeKind::Float},
    {DataKind::Double, "double", TypeKind::Double, TypeKind::Double},
    {DataKind::Decimal, "decimal", TypeKind::Decimal, TypeKind::Decimal},
    {DataKind::Date, "date", TypeKind::Date, TypeKind::Date},
    {DataKind::Timestamp, "timestamp", TypeKind::Timestamp, TypeKind::Timestamp},
    {DataKind::TimestampTz, "timestamptz", TypeKind::TimestampTZ, TypeKind::TimestampTZ},
    {DataKind::String, "string", TypeKind::String, TypeKind::String},
    {DataKind::Binary, "binary", TypeKind::Binary, TypeKind::Binary},
    {DataKind::Time, "time", TypeKind::String, TypeKind::BigInt},
    {DataKind::Uuid, "uuid", TypeKind::String, TypeKind::Binary},
    {DataKind::Fixed, "fixed", TypeKind::Binary, TypeKind::Binary},
    {DataKind::Struct, "struct", TypeKind::Struct, TypeKind::Struct},
    {DataKind::List, "list", TypeKind::Array, TypeKind::Array},
    {DataKind::Map, "map", TypeKind::Map, TypeKind::Map},
};

const KindInfo &infoOf(DataKind Kind) {
  return *llvm::find_if(KindInfos, [&](const KindInfo &Row) { return Row.Kind == Kind; });
}

const Type *typeAs(const SchemaField &Of, TypeKind KindInfo::*Which) {
  std::vector<Field> Parts;
  for (const SchemaField &Part : Of.Parts)
    Parts.push_back({StringRef(Part.Name).lower(), typeAs(Part, Which)});
  switch (Of.Ty.Kind) {
  case DataKind::Struct:
    return Type::structOf(Parts);
  case DataKind::List:
    return Type::array(Parts[0].Ty);
  case DataKind::Map:
    return Type::map(Parts[0].Ty, Parts[1].Ty);
  case DataKind::Decimal:
    return Type::decimal(Of.Ty.Size, Of.Ty.Scale);
  default:
    return Type::get(infoOf(Of.Ty.Kind).*Which);
  }
}

bool extendPath(ArrayRef<SchemaField> Fields, int32_t Id, std::vector<const SchemaField *> &Path) {
  for (const SchemaField &Each : Fields) {
    Path.push_back(&Each);
    if (Each.Id == Id || extendPath(Each.Parts, Id, Path))
      return true;
    Path.pop_back();
  }
  return false;
}

} // namespace

std::string DataType::name() const {
  if (is(DataKind::Decimal))
    return fmt::format("decimal({}, {})", Size, Scale);
  return is(DataKind::Fixed) ? fmt::format("fixed[{}]", Size) : infoOf(Kind).Name.str();
}

std::optional<DataType> DataType::parse(StringRef Name) {
  DataType Parsed;
  if (Name.consume_front("decimal(") && Name.consume_back(")")) {
    auto [Precision, Scale] = Name.split(',');
    if (Precision.trim().getAsInteger(10, Parsed.Size) ||
        Scale.trim().getAsInteger(10, Parsed.Scale) || Parsed.Size == 0 ||
        Parsed.Size > Type::MaxPrecision || Parsed.Scale > Parsed.Size)
      return std::nullopt;
    return DataType{DataKind::Decimal, Parsed.Size, Parsed.Scale};
  }
  if (Name.consume_front("fixed[") && Name.consume_back("]")) {
    if (Name.trim().getAsInteger(10, Parsed.Size) || Parsed.Size == 0 || Parsed.Size > INT32_MAX)
      return std::nullopt;
    return DataType{DataKind::Fixed, Parsed.Size};
  }
  for (const KindInfo &Row : KindInfos)
    if (Parsed.Kind = Row.Kind; Parsed.isPrimitive() && Parsed.name() == Name)
      return Parsed;
  return std::nullopt;
}

std::vector<const SchemaField *> Schema::pathTo(int32_t FieldId) const {
  std::vector<const SchemaField *> Path;
  extendPath(Columns, FieldId, Path);
  return Path;
}

const SchemaField *Schema::find(int32_t FieldId) const {
  std::vector<const SchemaField *> Path = pathTo(FieldId);
  return Path.empty() ? nullptr : Path.back();
}

std::string Schema::nameOf(int32_t FieldId) const {
  const std::vector<const SchemaField *> Path = pathTo(FieldId);
  return llvm::join(llvm::map_range(Path, std::mem_fn(&SchemaField::Name)), ".");
}

const SchemaField *Schema::findColumn(StringRef Name) const {
  auto Found = llvm::find_if(
      Columns, [&](const SchemaField &Each) { return Name.equals_insensitive(Each.Name); });
  return Found == Columns.end() ? nullptr : &*Found;
}

void forEachField(ArrayRef<SchemaField> Fields, function_ref<void(const SchemaField &)> Visit) {
  for (const SchemaField &Each : Fields) {
    Visit(Each);
    forEachField(Each.Parts, Visit);
  }
}

const Type *hiveType(const SchemaField &Of) { return typeAs(Of, &KindInfo::Shown); }
const Type *storedType(const SchemaField &Of) { return typeAs(Of, &KindInfo::Stored); }

std::vector<Field> storedColumns(ArrayRef<SchemaField> Fields) {
  std::vector<Field> Columns;
  for (const SchemaField &Each : Fields)
    Columns.push_back({Each.Name, storedType(Each)});
  return Columns;
}

SchemaField fieldFor(StringRef Name, const Type *Ty, Widening Narrow) {
  const Type *Wide = Ty->isText()                                              ? Type::string()
                     : Ty->is(TypeKind::TinyInt) || Ty->is(TypeKind::SmallInt) ? Type::int32()
                                                                               : Ty;
  if (Wide != Ty && Narrow == Widening::Refuse)
    throw Error(ErrorMsg::GENERIC_ERROR, {},
                fmt::format("Iceberg has no type {}: make '{}' {}", Ty->name(), Name, Wide->name()))
        .note("iceberg.mr.schema.auto.conversion=true does that for a new table");
  const auto *Row =
      llvm::find_if(KindInfos, [&](const KindInfo &Each) { return Each.Shown == Wide->kind(); });
  if (Row == std::end(KindInfos))
    fail(ErrorMsg::GENERIC_ERROR, "Iceberg has no type for '{}', which is {}", Name, Ty->name());
  SchemaField Made{.Name = Name.str(), .Ty = {Row->Kind}};
  if (Ty->is(TypeKind::Decimal))
    Made.Ty = {DataKind::Decimal, Ty->precision(), Ty->scale()};
  for (auto [Index, Part] : llvm::enumerate(Ty->fields())) {
    bool IsKey = Ty->is(TypeKind::Map) && Index == 0;
    std::string PartName = Ty->is(TypeKind::Struct)  ? StringRef(Part.Name).lower()
                           : Ty->is(TypeKind::Array) ? "element"
                           : IsKey                   ? "key"
                                                     : "value";
    Made.Parts.emplace_back(fieldFor(PartName, Part.Ty, Narrow)).IsRequired = IsKey;
  }
  return Made;
}

void assignIds(MutableArrayRef<SchemaField> Fields, int32_t &LastId) {
  for (SchemaField &Each : Fields)
    Each.Id = ++LastId;
  for (SchemaField &Each : Fields)
    assignIds(Each.Parts, LastId);
}

std::vector<MappedName> mappingOf(ArrayRef<SchemaField> Fields) {
  std::vector<MappedName> Mapping;
  for (const SchemaField &Each : Fields)
    Mapping.push_back({Each.Id, {Each.Name}, mappingOf(Each.Parts)});
  return Mapping;
}

FieldId idsOf(const SchemaField &Of, ArrayRef<MappedName> Mapping) {
  FieldId Ids{Of.Id, Of.IsRequired};
  if (Of.Ty.is(DataKind::Time))
    Ids.Stored = FieldId::MicrosOfDay;
  else if (Of.Ty.is(DataKind::Uuid))
    std::tie(Ids.Stored, Ids.Length) = std::pair(FieldId::Uuid, 16);
  else if (Of.Ty.is(DataKind::Fixed))
    std::tie(Ids.Stored, Ids.Length) = std::pair(FieldId::FixedLength, Of.Ty.Size);
  const auto *Entry =
      llvm::find_if(Mapping, [&](const MappedName &Each) { return Each.Id == Of.Id; });
  if (Entry != Mapping.end())
    Ids.Names = Entry->Names;
  for (const SchemaField &Part : Of.Parts)
    Ids.Parts.push_back(
        idsOf(Part, Entry != Mapping.end() ? ArrayRef(Entry->Parts) : ArrayRef<MappedName>()));
  return Ids;
}

} // namespace hivec::iceberg
