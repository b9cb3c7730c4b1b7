#include "Server/Query/RowSets.h"

#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static int protocolTypeId(const Type *Ty) {
  switch (Ty->kind()) {
  case TypeKind::Boolean:
    return 0;
  case TypeKind::TinyInt:
    return 1;
  case TypeKind::SmallInt:
    return 2;
  case TypeKind::Int:
    return 3;
  case TypeKind::BigInt:
    return 4;
  case TypeKind::Float:
    return 5;
  case TypeKind::Double:
    return 6;
  case TypeKind::String:
  case TypeKind::Unknown:
    return 7;
  case TypeKind::Timestamp:
    return 8;
  case TypeKind::Binary:
    return 9;
  case TypeKind::Array:
    return 10;
  case TypeKind::Map:
    return 11;
  case TypeKind::Struct:
    return 12;
  case TypeKind::Union:
    return 13;
  case TypeKind::Decimal:
    return 15;
  case TypeKind::Void:
    return 16;
  case TypeKind::Date:
    return 17;
  case TypeKind::Varchar:
    return 18;
  case TypeKind::Char:
    return 19;
  case TypeKind::IntervalYearMonth:
    return 20;
  case TypeKind::IntervalDayTime:
    return 21;
  case TypeKind::TimestampTZ:
    return 22;
  }
  llvm_unreachable("a type of no kind");
}

static hs2::PrimitiveType encodeType(const Type *Ty) {
  hs2::PrimitiveType Encoded;
  Encoded.id = protocolTypeId(Ty);
  auto Qualify = [&](const char *Name, unsigned Value) {
    Encoded.__isset.qualifiers = true;
    Encoded.qualifiers.values[Name].__set_value(int(Value));
  };
  if (Ty->is(TypeKind::Decimal)) {
    Qualify("precision", Ty->precision());
    Qualify("scale", Ty->scale());
  } else if (Ty->length()) {
    Qualify("characterMaximumLength", Ty->length());
  }
  return Encoded;
}

hs2::Schema encodeSchema(ArrayRef<Field> Columns, bool KnowsZones) {
  hs2::Schema Schema;
  for (const Field &F : Columns) {
    hs2::ColumnDescription &Described = Schema.columns.emplace_back();
    Described.name = F.Name;
    Described.position = int(Schema.columns.size());
    bool IsStrange = F.Ty->is(TypeKind::TimestampTZ) && !KnowsZones;
    Described.type.entries.emplace_back().__set_primitive(
        encodeType(IsStrange ? Type::string() : F.Ty));
  }
  return Schema;
}

static hs2::ColumnValues encodeColumn(const Vector &V, Conventions Rules) {
  size_t Count = V.size();
  auto Fill = [&]<typename Column>(Column Out, auto ValueAt) {
    Out.nulls.resize((Count + 7) / 8);
    Out.values.resize(Count);
    for (size_t I = 0; I < Count; ++I)
      if (V.isNull(I))
        Out.nulls[I / 8] |= char(1 << I % 8);
      else
        Out.values[I] = ValueAt(I);
    return Out;
  };
  auto Integer = [&](size_t Row) { return V.get<int64_t>(Row); };
  auto Text = [&](size_t Row) { return cellToString(V, Row, Rules); };
  // A float goes as the double that prints the same: 0.1, not 0.10000000149.
  auto Float = [&](size_t Row) {
    double Value = 0;
    parseDouble(Text(Row), Value);
    return Value;
  };
  hs2::ColumnValues Out;
  switch (V.type()->kind()) {
  case TypeKind::Boolean:
    Out.__set_bools(Fill(hs2::BoolColumn(), [&](size_t Row) { return V.get<bool>(Row); }));
    break;
  case TypeKind::TinyInt:
    Out.__set_bytes(Fill(hs2::ByteColumn(), Integer));
    break;
  case TypeKind::SmallInt:
    Out.__set_shorts(Fill(hs2::ShortColumn(), Integer));
    break;
  case TypeKind::Int:
    Out.__set_ints(Fill(hs2::IntColumn(), Integer));
    break;
  case TypeKind::BigInt:
    Out.__set_longs(Fill(hs2::LongColumn(), Integer));
    break;
  case TypeKind::Float:
    Out.__set_doubles(Fill(hs2::DoubleColumn(), Float));
    break;
  case TypeKind::Double:
    Out.__set_doubles(Fill(hs2::DoubleColumn(), [&](size_t Row) { return V.get<double>(Row); }));
    break;
  case TypeKind::Binary:
    Out.__set_binaries(Fill(hs2::StringColumn(), Text));
    break;
  default:
    Out.__set_strings(Fill(hs2::StringColumn(), Text));
  }
  return Out;
}

hs2::RowSet encodeRows(ArrayRef<VectorPtr> Values, size_t FirstRow, Conventions Rules) {
  hs2::RowSet Rows;
  Rows.firstRow = int64_t(FirstRow);
  Rows.__isset.columns = true;
  for (const VectorPtr &V : Values)
    Rows.columns.push_back(encodeColumn(*V, Rules));
  return Rows;
}

} // namespace hivec
