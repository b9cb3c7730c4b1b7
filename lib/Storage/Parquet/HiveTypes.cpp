#include "Storage/Parquet/HiveTypes.h"

#include "Basic/Error.h"

#include <parquet/schema.h>

namespace hivec::pq {

using parquet::schema::GroupNode;
using parquet::schema::Node;

[[noreturn]] static void refuseType(const Node &Stored) {
  fail(ErrorMsg::GENERIC_ERROR, "Hive has no type for the Parquet column '{}', which is {}",
       Stored.path()->ToDotString(), Stored.logical_type()->ToString());
}

/// An unsigned number takes the next wider type.
static const Type *hiveIntegerType(const Node &Stored, const parquet::IntLogicalType &Number) {
  switch (Number.bit_width() * (Number.is_signed() ? 1 : 2)) {
  case 8:
    return Type::int8();
  case 16:
    return Type::int16();
  case 32:
    return Type::int32();
  case 64:
    return Type::int64();
  default:
    refuseType(Stored);
  }
}

static const Type *hiveLeafType(const parquet::schema::PrimitiveNode &Stored, const Type *Bytes) {
  const parquet::LogicalType &Meaning = *Stored.logical_type();
  if (Meaning.is_string() || Meaning.is_enum() || Meaning.is_JSON())
    return Type::string();
  if (Meaning.is_date())
    return Type::date();
  if (Meaning.is_timestamp())
    return Type::timestamp();
  if (Meaning.is_int())
    return hiveIntegerType(Stored, static_cast<const parquet::IntLogicalType &>(Meaning));
  if (Meaning.is_decimal()) {
    const auto &Number = static_cast<const parquet::DecimalLogicalType &>(Meaning);
    if (unsigned(Number.precision()) > Type::MaxPrecision)
      refuseType(Stored);
    return Type::decimal(Number.precision(), Number.scale());
  }
  switch (Stored.physical_type()) {
  case parquet::Type::BOOLEAN:
    return Type::boolean();
  case parquet::Type::INT32:
    return Type::int32();
  case parquet::Type::INT64:
    return Type::int64();
  case parquet::Type::INT96:
    return Type::timestamp();
  case parquet::Type::FLOAT:
    return Type::float32();
  case parquet::Type::DOUBLE:
    return Type::float64();
  default:
    return Bytes;
  }
}

/// The repeated node in a group that stands for a list or a map; else null.
static const Node *itemsOf(const GroupNode &Group) {
  bool IsCollection = Group.logical_type()->is_list() || Group.logical_type()->is_map();
  return IsCollection && Group.field_count() == 1 && Group.field(0)->is_repeated()
             ? Group.field(0).get()
             : nullptr;
}

/// Older writers repeat the element itself; newer ones repeat a group that holds it.
static bool repeatsElement(const Node &Repeated, size_t NumParts) {
  return NumParts != 1 || Repeated.name() == "array" ||
         Repeated.name() == Repeated.parent()->name() + "_tuple";
}

/// The type of one occurrence of a node.
static const Type *hiveValueType(const Node &Stored, const Type *Bytes) {
  if (Stored.is_primitive())
    return hiveLeafType(static_cast<const parquet::schema::PrimitiveNode &>(Stored), Bytes);
  const auto &Group = static_cast<const GroupNode &>(Stored);
  bool IsList = Stored.logical_type()->is_list();
  if (!itemsOf(Group))
    return Type::structOf(hiveFieldsOf(Group, Bytes));

  const Node &Repeated = *Group.field(0);
  const Type *Item = hiveValueType(Repeated, Bytes);
  ArrayRef<Field> Parts = Item->is(TypeKind::Struct) ? Item->fields() : ArrayRef<Field>();
  if (!IsList) {
    if (Parts.size() != 2 || !Parts[0].Ty->isPrimitive())
      refuseType(Stored);
    return Type::map(Parts[0].Ty, Parts[1].Ty);
  }
  return Type::array(repeatsElement(Repeated, Parts.size()) ? Item : Parts[0].Ty);
}

std::vector<Field> hiveFieldsOf(const GroupNode &Group, const Type *Bytes) {
  std::vector<Field> Fields;
  for (int Index = 0; Index < Group.field_count(); ++Index) {
    const Node &Stored = *Group.field(Index);
    const Type *Ty = hiveValueType(Stored, Bytes);
    Fields.push_back({Stored.name(), Stored.is_repeated() ? Type::array(Ty) : Ty});
  }
  return Fields;
}

static std::vector<FileField> partsOfValue(const Node &Stored) {
  if (Stored.is_primitive())
    return {};
  const auto &Group = static_cast<const GroupNode &>(Stored);
  const Node *Repeated = itemsOf(Group);
  if (!Repeated)
    return fileFieldsOf(Group);
  std::vector<FileField> Parts = partsOfValue(*Repeated);
  if (Stored.logical_type()->is_list() && repeatsElement(*Repeated, Parts.size()))
    return {{.Parts = std::move(Parts)}};
  return Parts;
}

std::vector<FileField> fileFieldsOf(const GroupNode &Group) {
  std::vector<FileField> Fields;
  for (int Index = 0; Index < Group.field_count(); ++Index) {
    const Node &Stored = *Group.field(Index);
    FileField &Added = Fields.emplace_back(Stored.name(), std::nullopt, partsOfValue(Stored));
    if (Stored.field_id() >= 0)
      Added.Id = Stored.field_id();
    if (Stored.is_repeated())
      Added.Parts = {{.Parts = std::move(Added.Parts)}};
  }
  return Fields;
}

} // namespace hivec::pq
