#include "Vector/Text.h"

#include <gtest/gtest.h>

#include <random>

using namespace hivec;

namespace {

std::string spell(std::optional<Int128> Unscaled, const Type *Ty) {
  std::string Text = Unscaled ? "" : "NULL";
  if (Unscaled)
    printDecimal(Text, {*Unscaled, Ty->scale()});
  return Text;
}

std::string apply(decltype(addDecimals) Operation, StringRef Left, StringRef Right,
                  unsigned Scale) {
  const Type *Ty = Type::decimal(38, Scale);
  return spell(Operation(*parseDecimal(Left), *parseDecimal(Right), Ty), Ty);
}

Decimal randomDecimal(std::mt19937_64 &Random, unsigned MostDigits) {
  UInt128 Bits = UInt128(Random()) << 64 | Random();
  auto Magnitude = Int128(Bits % UInt128(PowersOfTen[1 + Random() % MostDigits]));
  return {Random() % 2 ? Magnitude : -Magnitude, unsigned(Random() % (MostDigits + 1))};
}

TEST(Decimal, RoundsEachWay) {
  auto Tenths = [](Rounding Mode) {
    std::vector<int> Results;
    for (int Value : {25, 35, -25, 21, -21})
      Results.push_back(int(divideRounded(Value, 10, Mode)));
    return Results;
  };
  EXPECT_EQ(Tenths(Rounding::HalfUp), (std::vector{3, 4, -3, 2, -2}));
  EXPECT_EQ(Tenths(Rounding::HalfEven), (std::vector{2, 4, -2, 2, -2}));
  EXPECT_EQ(Tenths(Rounding::Down), (std::vector{2, 3, -2, 2, -2}));
  EXPECT_EQ(Tenths(Rounding::Floor), (std::vector{2, 3, -3, 2, -3}));
  EXPECT_EQ(Tenths(Rounding::Ceiling), (std::vector{3, 4, -2, 3, -2}));
}

TEST(Decimal, StaysExactPast128Bits) {
  StringRef Third = "0.33333333333333333333333333333333333333";
  StringRef Largest = "99999999999999999999999999999999999999";
  // As in Hive, a product must be exact in 38 digits before it is rounded.
  EXPECT_EQ(apply(multiplyDecimals, Third, Third, 37), "NULL");
  EXPECT_EQ(apply(multiplyDecimals, "3000000000000000000000", Third, 2),
            "1000000000000000000000.00");
  EXPECT_EQ(apply(divideDecimals, "-2", Third, 30), "-6.000000000000000000000000000000");
  EXPECT_EQ(apply(addDecimals, Largest, "-0.6", 0), "99999999999999999999999999999999999998");
  EXPECT_EQ(apply(remainderOfDecimals, Largest, "0.7", 1), "0.3");
  EXPECT_EQ(apply(addDecimals, Largest, "0.5", 0), "NULL");
  EXPECT_EQ(apply(divideDecimals, "1", "0.0", 0), "NULL");
}

TEST(Decimal, ReadsBackWhatItPrints) {
  std::mt19937_64 Random(1);
  for (int I = 0; I < 2000; ++I) {
    Decimal Value = randomDecimal(Random, 38);
    std::string Text;
    printDecimal(Text, Value);
    Int128 Read;
    ASSERT_TRUE(parseDecimal(Text, 38, Value.Scale, Read) && Read == Value.Unscaled) << Text;
    ASSERT_EQ(compareDecimals(Value, Value.trimmed()), 0) << Text;
    ASSERT_EQ(Value.toDouble(), std::stod(Text)) << Text;
  }
}

TEST(Decimal, DivisionUndoesMultiplication) {
  std::mt19937_64 Random(2);
  for (int I = 0; I < 2000; ++I) {
    Decimal A = randomDecimal(Random, 19), B = randomDecimal(Random, 19);
    if (B.Unscaled == 0)
      continue;
    unsigned Scale = A.Scale + B.Scale;
    Decimal Product = {multiplyDecimals(A, B, Type::decimal(38, Scale)).value(), Scale};
    ASSERT_TRUE(divideDecimals(Product, B, Type::decimal(38, A.Scale)) == A.Unscaled);
    ASSERT_EQ(compareDecimals(A, B), -compareDecimals(B, A));
  }
}

} // namespace
