#include "Storage/Parquet/WrittenSchema.h"

#include "Basic/Error.h"
#include "IO/Bytes.h"

namespace hivec::pq {
namespace {

using parquet::LogicalType;
using parquet::Repetition;
using parquet::schema::GroupNode;
using parquet::schema::NodePtr;
using Stores = parquet::Type;

LogicalType::TimeUnit::unit logicalUnit(ParquetTimeUnit Unit) {
  return Unit == ParquetTimeUnit::Millis   ? LogicalType::TimeUnit::MILLIS
         : Unit == ParquetTimeUnit::Micros ? LogicalType::TimeUnit::MICROS
                                           : LogicalType::TimeUnit::NANOS;
}

NodePtr nodeFor(const Field &Column, const FieldId *Ids, bool IsKey, const TimeLayout &Times);

/// Ids is empty, or as long as Fields. With IsMap, the first is a key.
parquet::schema::NodeVector nodesFor(ArrayRef<Field> Fields, ArrayRef<FieldId> Ids,
                                     const TimeLayout &Times, bool IsMap = false) {
  parquet::schema::NodeVector Nodes;
  for (auto [Index, Part] : llvm::enumerate(Fields))
    Nodes.push_back(nodeFor(Part, Ids.empty() ? nullptr : &Ids[Index], IsMap && Index == 0, Times));
  return Nodes;
}

NodePtr nodeFor(const Field &Column, const FieldId *Ids, bool IsKey, const TimeLayout &Times) {
  const Type *Ty = Column.Ty;
  const int Id = Ids ? Ids->Id : -1;
  const FieldId::Form Form = Ids ? Ids->Stored : FieldId::Plain;
  ArrayRef<FieldId> PartIds = Ids ? ArrayRef(Ids->Parts) : ArrayRef<FieldId>();
  Repetition::type Presence =
      IsKey || (Ids && Ids->IsRequired) ? Repetition::REQUIRED : Repetition::OPTIONAL;
  auto Primitive = [&](Stores::type Physical,
                       std::shared_ptr<const LogicalType> Logical = LogicalType::None(),
                       int Width = -1) {
    return parquet::schema::PrimitiveNode::Make(Column.Name, Presence, std::move(Logical), Physical,
                                                Width, Id);
  };
  auto Collection = [&](const std::string &Inner, ArrayRef<Field> Parts,
                        std::shared_ptr<const LogicalType> Logical) {
    NodePtr Items = GroupNode::Make(Inner, Repetition::REPEATED,
                                    nodesFor(Parts, PartIds, Times, Ty->is(TypeKind::Map)));
    return GroupNode::Make(Column.Name, Presence, {Items}, std::move(Logical), Id);
  };
  switch (Ty->kind()) {
  case TypeKind::Boolean:
    return Primitive(Stores::BOOLEAN);
  case TypeKind::TinyInt:
    return Primitive(Stores::INT32, LogicalType::Int(8, true));
  case TypeKind::SmallInt:
    return Primitive(Stores::INT32, LogicalType::Int(16, true));
  case TypeKind::Int:
    return Primitive(Stores::INT32);
  case TypeKind::BigInt:
    if (Form == FieldId::MicrosOfDay)
      return Primitive(Stores::INT64, LogicalType::Time(/*is_adjusted_to_utc=*/false,
                                                        LogicalType::TimeUnit::MICROS));
    return Primitive(Stores::INT64);
  case TypeKind::Float:
    return Primitive(Stores::FLOAT);
  case TypeKind::Double:
    return Primitive(Stores::DOUBLE);
  case TypeKind::Decimal: {
    auto Logical = LogicalType::Decimal(int(Ty->precision()), int(Ty->scale()));
    if (Ids && Ty->precision() <= Type::MaxInt64Precision)
      return Primitive(Ty->precision() <= 9 ? Stores::INT32 : Stores::INT64, Logical);
    return Primitive(Stores::FIXED_LEN_BYTE_ARRAY, Logical, int(decimalWidth(Ty->precision())));
  }
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Char:
    return Primitive(Stores::BYTE_ARRAY, LogicalType::String());
  case TypeKind::Binary:
    if (Form == FieldId::Plain)
      return Primitive(Stores::BYTE_ARRAY);
    return Primitive(Stores::FIXED_LEN_BYTE_ARRAY,
                     Form == FieldId::Uuid ? LogicalType::UUID() : LogicalType::None(),
                     int(Ids->Length));
  case TypeKind::Date:
    return Primitive(Stores::INT32, LogicalType::Date());
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ:
    if (!Times.int64Unit() || (Ty->is(TypeKind::TimestampTZ) && !Ids))
      return Primitive(Stores::INT96);
    return Primitive(Stores::INT64, LogicalType::Timestamp(Ty->is(TypeKind::TimestampTZ),
                                                           logicalUnit(*Times.int64Unit())));
  case TypeKind::Array:
    return Collection("list", {{"element", Ty->element()}}, LogicalType::List());
  case TypeKind::Map:
    return Collection("key_value", {{"key", Ty->key()}, {"value", Ty->value()}},
                      LogicalType::Map());
  case TypeKind::Struct:
    if (!Ty->fields().empty()) // With no leaf under it, nothing would count its rows.
      return GroupNode::Make(Column.Name, Presence, nodesFor(Ty->fields(), PartIds, Times),
                             parquet::ConvertedType::NONE, Id);
    [[fallthrough]];
  default:
    fail(ErrorMsg::GENERIC_ERROR, "Parquet cannot store the type {}", Ty->name());
  }
}

} // namespace

std::shared_ptr<GroupNode> schemaToWrite(const FormatSpec &Spec, const TimeLayout &Times) {
  return std::static_pointer_cast<GroupNode>(
      GroupNode::Make(Spec.Ids.empty() ? "hive_schema" : "table", Repetition::REQUIRED,
                      nodesFor(Spec.Columns, Spec.Ids, Times)));
}

} // namespace hivec::pq
