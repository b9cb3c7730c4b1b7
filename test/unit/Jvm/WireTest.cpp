// Types and values come back from their wire form as they were.
#include "Jvm/Wire.h"

#include "Basic/Decimal.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"

#include <gtest/gtest.h>

#include <random>

namespace hivec::jvm {
namespace {

const Type *randomType(std::mt19937_64 &Random, unsigned Depth) {
  auto Part = [&] { return randomType(Random, Depth - 1); };
  switch (Depth == 0 ? 4 + Random() % 8 : Random() % 12) {
  case 0:
    return Type::array(Part());
  case 1:
    return Type::map(Type::int32(), Part());
  case 2:
    return Type::structOf({{"a b<", Part()}, {"größe", Part()}});
  case 3:
    return Type::unionOf({Part(), Part()});
  case 4:
    return Type::decimal(2 + Random() % (Type::MaxPrecision - 1), Random() % 3);
  default:
    return Type::get(TypeKind(Random() % size_t(TypeKind::Array)));
  }
}

void appendRandom(std::mt19937_64 &Random, Vector &Out) {
  const Type *Ty = Out.type();
  auto Number = int64_t(Random());
  if (Random() % 5 == 0 || Ty->is(TypeKind::Void))
    return Out.appendNull();
  if (Ty->is(TypeKind::Decimal))
    return Out.appendDecimal(Int128(Number) * int64_t(Random()) % PowersOfTen[Ty->precision()]);
  switch (Ty->physical()) {
  case Physical::Bool:
    return Out.append<bool>(Number < 0);
  case Physical::Int64:
    return Out.append<int64_t>(Number);
  case Physical::Double:
    return Out.append<double>(double(Number) / 3);
  case Physical::Int128:
    return Out.append<Int128>(Int128(Number) * 30);
  case Physical::String:
    return Out.append<StringRef>(std::string(Random() % 4, char(Number | 1)));
  case Physical::Union:
    appendRandom(Random, Out.child(Number & 1));
    return Out.closeUnion(Number & 1);
  default:
    bool IsStruct = Ty->is(TypeKind::Struct);
    for (size_t Left = IsStruct ? 1 : Random() % 3; Left != 0; --Left)
      for (size_t Child = 0; Child < Out.numChildren(); ++Child)
        appendRandom(Random, Out.child(Child));
    IsStruct ? Out.closeStruct() : Out.closeList();
  }
}

Reply echo(const Request &Message) { return Reply(StringRef(Message.Bytes).substr(sizeof(Verb))); }

TEST(Wire, RandomValuesComeBack) {
  std::mt19937_64 Random(17); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 300; ++Round) {
    VectorPtr Given = Vector::create(randomType(Random, 3));
    Request Message(Verb::Evaluate);
    Message.type(Given->type());
    // Once value by value, and once as a column; each is read the other way.
    for (size_t Row = 0; Row < 10; ++Row) {
      appendRandom(Random, *Given);
      Message.value(*Given, Row);
    }
    writeValues(Message.Bytes, *Given, Given->size());
    Reply Answer = echo(Message.text("end"));
    VectorPtr Read = Vector::create(Answer.type());
    ASSERT_EQ(Read->type(), Given->type()) << Given->type()->name();
    Answer.values(*Read, Given->size());
    for (size_t Row = 0; Row < Given->size(); ++Row) {
      Answer.value(*Read);
      ASSERT_TRUE(identicalCells(*Given, Row, *Read, Read->size() - 1)) << Given->type()->name();
      ASSERT_TRUE(identicalCells(*Given, Row, *Read, Row)) << Given->type()->name();
    }
    ASSERT_EQ(Answer.text(), "end");
  }
}

TEST(Wire, AResultIsHeldAsItsTypeHoldsIt) {
  auto ReadAs = [](StringRef Text, StringRef From, StringRef To) {
    VectorPtr Given = Vector::create(Type::parse(From)), Read = Vector::create(Type::parse(To));
    appendParsed(*Given, Text, Conventions());
    Request Message(Verb::Evaluate);
    echo(Message.value(*Given, 0)).value(*Read);
    return cellToString(*Read, 0, Conventions());
  };
  EXPECT_EQ(ReadAs("größe", "string", "varchar(3)"), "grö");
  EXPECT_EQ(ReadAs("-99.9", "decimal(30,1)", "decimal(3,1)"), "-99.9");
  EXPECT_EQ(ReadAs("-100.0", "decimal(30,1)", "decimal(3,1)"), "NULL");
}

} // namespace
} // namespace hivec::jvm
