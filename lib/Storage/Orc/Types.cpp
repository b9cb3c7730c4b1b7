#include "Storage/Orc/Types.h"

#include "IO/Bytes.h"
#include "Storage/Orc/Fields.h"

namespace hivec {

/// Hive 0.11 wrote decimals without a precision or scale.
constexpr unsigned UnboundedDecimalScale = 18;

static const Type *typeOf(const orc::Type &Stored) {
  std::vector<Field> Parts;
  std::vector<const Type *> Types;
  for (uint64_t I = 0; I < Stored.getSubtypeCount(); ++I) {
    Types.push_back(typeOf(*Stored.getSubtype(I)));
    if (Stored.getKind() == orc::STRUCT)
      Parts.push_back({Stored.getFieldName(I), Types.back()});
  }
  switch (Stored.getKind()) {
  case orc::BOOLEAN:
    return Type::boolean();
  case orc::BYTE:
    return Type::int8();
  case orc::SHORT:
    return Type::int16();
  case orc::INT:
    return Type::int32();
  case orc::LONG:
    return Type::int64();
  case orc::FLOAT:
    return Type::float32();
  case orc::DOUBLE:
    return Type::float64();
  case orc::STRING:
    return Type::string();
  case orc::VARCHAR:
    return Type::varchar(
        std::clamp<uint64_t>(Stored.getMaximumLength(), 1, Type::MaxVarcharLength));
  case orc::CHAR:
    return Type::fixedChar(std::clamp<uint64_t>(Stored.getMaximumLength(), 1, Type::MaxCharLength));
  case orc::DATE:
    return Type::date();
  case orc::TIMESTAMP:
    return Type::timestamp();
  case orc::TIMESTAMP_INSTANT:
    return Type::get(TypeKind::TimestampTZ);
  case orc::DECIMAL:
    if (Stored.getPrecision() == 0)
      return Type::decimal(Type::MaxPrecision, UnboundedDecimalScale);
    if (Stored.getPrecision() > Type::MaxPrecision || Stored.getScale() > Stored.getPrecision())
      damaged("a decimal's precision or scale is impossible");
    return Type::decimal(Stored.getPrecision(), Stored.getScale());
  case orc::LIST:
    return Type::array(Types.at(0));
  case orc::MAP:
    return Type::map(Types.at(0), Types.at(1));
  case orc::STRUCT:
    return Type::structOf(Parts);
  case orc::UNION:
    return Type::unionOf(Types);
  default:
    return Type::binary();
  }
}

std::unique_ptr<orc::Type> orcType(const Type *Ty) {
  switch (Ty->kind()) {
  case TypeKind::Void:
  case TypeKind::IntervalYearMonth:
  case TypeKind::IntervalDayTime:
  case TypeKind::Unknown:
    fail(ErrorMsg::GENERIC_ERROR, "ORC cannot store the type {}", Ty->name());
  case TypeKind::Array:
    return orc::createListType(orcType(Ty->element()));
  case TypeKind::Map:
    return orc::createMapType(orcType(Ty->key()), orcType(Ty->value()));
  case TypeKind::Struct: {
    std::unique_ptr<orc::Type> Struct = orc::createStructType();
    for (const Field &Part : Ty->fields())
      Struct->addStructField(Part.Name, orcType(Part.Ty));
    return Struct;
  }
  case TypeKind::Union: {
    std::unique_ptr<orc::Type> Union = orc::createUnionType();
    for (const Field &Part : Ty->fields())
      Union->addUnionChild(orcType(Part.Ty));
    return Union;
  }
  default: // ORC spells primitives as Hive does.
    return orc::Type::buildTypeFromString(Ty->name());
  }
}

void describeTypes(const orc::Type &Stored, orcfile::ProtoMessage &Footer) {
  using namespace orcfile;
  ProtoMessage Own;
  Own.add(field::TypeCode, Stored.getKind());
  std::vector<uint64_t> Parts;
  for (uint64_t I = 0; I < Stored.getSubtypeCount(); ++I)
    Parts.push_back(Stored.getSubtype(I)->getColumnId());
  if (!Parts.empty())
    Own.addPacked(field::TypeParts, Parts);
  for (uint64_t I = 0; I < Parts.size() && Stored.getKind() == orc::STRUCT; ++I)
    Own.add(field::TypeName, Stored.getFieldName(I));
  if (Stored.getKind() == orc::CHAR || Stored.getKind() == orc::VARCHAR)
    Own.add(field::TypeLength, Stored.getMaximumLength());
  if (Stored.getKind() == orc::DECIMAL)
    Own.add(field::TypePrecision, Stored.getPrecision()).add(field::TypeScale, Stored.getScale());
  for (const std::string &Key : Stored.getAttributeKeys())
    Own.add(field::TypeAttribute, ProtoMessage()
                                      .add(field::AttributeKey, Key)
                                      .add(field::AttributeValue, Stored.getAttributeValue(Key)));
  Footer.add(field::FileType, Own);
  for (uint64_t I = 0; I < Parts.size(); ++I)
    describeTypes(*Stored.getSubtype(I), Footer);
}

ArrayRef<Field> columnsOf(const orc::Reader &File) {
  if (File.getType().getKind() != orc::STRUCT)
    damaged("its rows are not structs");
  return typeOf(File.getType())->fields();
}

} // namespace hivec
