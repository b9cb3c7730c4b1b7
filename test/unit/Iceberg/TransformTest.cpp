#include "Iceberg/Metadata/Partitioning.h"

#include <gtest/gtest.h>

#include <random>

namespace hivec::iceberg {
namespace {

int64_t applied(StringRef Name, const Value &Of, StringRef Ty) {
  return int64_t(Transform::parse(Name)
                     .value_or(Transform())
                     .apply(Of, DataType::parse(Ty).value_or(DataType()))
                     .asWhole());
}

/// The hashes are those of the specification's appendix.
TEST(IcebergTransforms, BucketsAreTheSpecifications) {
  const std::tuple<StringRef, Value, int32_t> Cases[] = {
      {"int", Value::whole(34), 2017239379},
      {"long", Value::whole(34), 2017239379},
      {"decimal(9,2)", Value::whole(1420), -500754589},
      {"date", Value::whole(17486), -653330422},
      {"time", Value::whole(81'068'000'000), -662762989},
      {"timestamp", Value::whole(1'510'871'468'000'000), -2047944441},
      {"string", Value::bytes("iceberg"), 1210000089},
      {"binary", Value::bytes(StringRef("\0\1\2\3", 4)), -188683207},
  };
  for (const auto &[Ty, Of, Hash] : Cases)
    EXPECT_EQ(applied("bucket[2147483647]", Of, Ty), Hash & INT32_MAX) << Ty.str();
}

TEST(IcebergTransforms, RoundDown) {
  EXPECT_EQ(applied("truncate[10]", Value::whole(-1), "int"), -10);
  EXPECT_EQ(applied("truncate[50]", Value::whole(1065), "decimal(9,2)"), 1050);
  for (StringRef Unit : {"year", "month", "day", "hour"})
    EXPECT_EQ(applied(Unit, Value::whole(-1), "timestamp"), -1) << Unit.str();
}

TEST(IcebergTransforms, EachTimeLiesInItsOwnPeriod) {
  std::mt19937_64 Random(1);
  const DataType Ty{DataKind::Timestamp};
  for (int Round = 0; Round < 2000; ++Round) {
    const int64_t Micros = int64_t(Random()) >> (8 + Round % 30);
    for (Transform How :
         {Transform{Transform::Year}, {Transform::Month}, {Transform::Day}, {Transform::Hour}}) {
      const auto Period = int64_t(How.apply(Value::whole(Micros), Ty).asWhole());
      ASSERT_TRUE(How.startOf(Period, Ty) <= Micros && Micros < How.startOf(Period + 1, Ty))
          << How.name() << ' ' << Micros;
    }
  }
}

} // namespace
} // namespace hivec::iceberg
