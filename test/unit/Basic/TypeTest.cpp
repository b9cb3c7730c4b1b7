#include "Basic/Type.h"

#include <gtest/gtest.h>

#include <random>

using namespace hivec;

static const Type *randomType(std::mt19937 &Random, int Depth) {
  static const char *const Names[] = {"a", "Mixed", "with space", "x`y", "a:b,c>", "é"};
  auto Child = [&] { return randomType(Random, Depth - 1); };
  unsigned Precision = 1 + Random() % 38;
  switch (Random() % (Depth ? 8 : 4)) {
  case 0:
    return Type::decimal(Precision, Random() % (Precision + 1));
  case 1:
    return Type::varchar(Precision);
  case 4:
    return Type::array(Child());
  case 5:
    return Type::map(Type::string(), Child());
  case 6:
    return Type::structOf({{Names[Random() % 6], Child()}, {"last", Child()}});
  case 7:
    return Type::unionOf({Child(), Child()});
  default:
    return Type::get(TypeKind(Random() % unsigned(TypeKind::Array)));
  }
}

TEST(Type, ReadsBackItsQuotedName) {
  std::mt19937 Random(7);
  for (int I = 0; I < 2000; ++I) {
    const Type *Ty = randomType(Random, 3);
    EXPECT_EQ(Type::parse(Ty->quotedName()), Ty) << Ty->quotedName();
  }
}

TEST(Type, RefusesWhatIsNoType) {
  for (const char *Text : {"", "integer9", "decimal(39,0)", "decimal(2,3)", "char(0)", "varchar",
                           "array<int", "array<int,int>", "map<int>", "struct<a>", "int>"})
    EXPECT_EQ(Type::parse(Text), nullptr) << Text;
}

TEST(Type, HoldsShortDecimalsIn64Bits) {
  EXPECT_EQ(Type::decimal(18, 2)->physical(), Physical::Int64);
  EXPECT_EQ(Type::decimal(19, 2)->physical(), Physical::Int128);
}
