#include "Storage/Avro/IdSchema.h"

#include "Basic/Decimal.h"
#include "Basic/Json.h"
#include "IO/Bytes.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::avro {
namespace {

namespace json = llvm::json;

/// A name that Avro takes. Readers go by the id, so it need not be told back.
std::string sanitizedName(StringRef Name) {
  std::string Safe;
  for (char C : Name) {
    if (Safe.empty() && llvm::isDigit(C))
      Safe += '_';
    Safe += llvm::isAlnum(C) || C == '_' ? std::string(1, C) : fmt::format("_x{:X}", uint8_t(C));
  }
  return Safe;
}

json::Value typeWithIds(const Type *Ty, const FieldId &Ids);

json::Value optionalUnlessRequired(const Type *Ty, const FieldId &Ids) {
  json::Value Bare = typeWithIds(Ty, Ids);
  return Ids.IsRequired ? Bare : json::Array{"null", std::move(Bare)};
}

json::Object recordWithIds(std::string Name, ArrayRef<Field> Fields, ArrayRef<FieldId> Ids) {
  json::Array Items;
  for (auto [Part, Id] : llvm::zip_equal(Fields, Ids)) {
    json::Object Item{{"name", sanitizedName(Part.Name)},
                      {"type", optionalUnlessRequired(Part.Ty, Id)},
                      {"field-id", Id.Id}};
    if (!Id.IsRequired)
      Item["default"] = nullptr;
    Items.push_back(std::move(Item));
  }
  return json::Object{{"type", "record"}, {"name", std::move(Name)}, {"fields", std::move(Items)}};
}

json::Object fixedOf(const FieldId &Ids, size_t Size) {
  return json::Object{{"type", "fixed"}, {"name", fmt::format("fixed_{}", Ids.Id)}, {"size", Size}};
}

/// Avro's maps have only strings for keys, so any other is an array of pairs.
json::Value mapWithIds(const Type *Ty, const FieldId &Key, const FieldId &Value) {
  if (Ty->key() == Type::string())
    return json::Object{{"type", "map"},
                        {"values", optionalUnlessRequired(Ty->value(), Value)},
                        {"key-id", Key.Id},
                        {"value-id", Value.Id}};
  return json::Object{
      {"type", "array"},
      {"logicalType", "map"},
      {"items", recordWithIds(fmt::format("k{}_v{}", Key.Id, Value.Id),
                              {{"key", Ty->key()}, {"value", Ty->value()}}, {Key, Value})}};
}

json::Value typeWithIds(const Type *Ty, const FieldId &Ids) {
  switch (Ty->kind()) {
  case TypeKind::BigInt:
    if (Ids.Stored == FieldId::MicrosOfDay)
      return json::Object{{"type", "long"}, {"logicalType", "time-micros"}};
    return "long";
  case TypeKind::Binary: {
    if (Ids.Stored == FieldId::Plain)
      return "bytes";
    json::Object Fixed = fixedOf(Ids, Ids.Length);
    if (Ids.Stored == FieldId::Uuid)
      Fixed["logicalType"] = "uuid";
    return Fixed;
  }
  case TypeKind::Decimal: {
    json::Object Fixed = fixedOf(Ids, decimalWidth(Ty->precision()));
    Fixed["logicalType"] = "decimal";
    Fixed["precision"] = Ty->precision();
    Fixed["scale"] = Ty->scale();
    return Fixed;
  }
  case TypeKind::Date:
    return json::Object{{"type", "int"}, {"logicalType", "date"}};
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ:
    return json::Object{{"type", "long"},
                        {"logicalType", "timestamp-micros"},
                        {"adjust-to-utc", Ty->is(TypeKind::TimestampTZ)}};
  case TypeKind::Array:
    return json::Object{{"type", "array"},
                        {"items", optionalUnlessRequired(Ty->element(), Ids.Parts[0])},
                        {"element-id", Ids.Parts[0].Id}};
  case TypeKind::Map:
    return mapWithIds(Ty, Ids.Parts[0], Ids.Parts[1]);
  case TypeKind::Struct:
    return recordWithIds(fmt::format("r{}", Ids.Id), Ty->fields(), Ids.Parts);
  default: // Avro spells the other primitives as Hive does.
    return Ty->name();
  }
}

std::vector<FileField> partsOfNode(const Node &Shape) {
  if (Shape.Tag == Kind::Record)
    return fileFieldsOf(Shape);
  if (Shape.isOptional())
    return partsOfNode(
        *Shape.Members[Shape.items().Tag == Kind::Null && Shape.Members.size() > 1].Value);
  if (Shape.Tag == Kind::Map)
    return {FileField(), {.Parts = partsOfNode(Shape.items())}};
  if (Shape.Tag != Kind::Array)
    return {};
  std::vector<FileField> OfItems = partsOfNode(Shape.items());
  return Shape.Ty->is(TypeKind::Map) ? OfItems : std::vector<FileField>{{.Parts = OfItems}};
}

} // namespace

std::string printSchemaWithIds(StringRef Name, ArrayRef<Field> Columns, ArrayRef<FieldId> Ids) {
  return toJsonText(recordWithIds(Name.str(), Columns, Ids));
}

std::vector<FileField> fileFieldsOf(const Node &Record) {
  std::vector<FileField> Fields;
  for (const Member &Part : Record.Members)
    Fields.push_back({Part.Name, Part.Id, partsOfNode(*Part.Value)});
  return Fields;
}

} // namespace hivec::avro
