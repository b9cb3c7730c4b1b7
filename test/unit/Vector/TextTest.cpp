#include "Vector/Text.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

using namespace hivec;

namespace {

void expectReadings(StringRef TypeName, ArrayRef<std::pair<StringRef, StringRef>> Cases) {
  for (auto [Text, Expected] : Cases) {
    VectorPtr Values = Vector::create(Type::parse(TypeName));
    appendParsed(*Values, Text, Conventions());
    EXPECT_EQ(cellToString(*Values, 0, Conventions()), Expected.str())
        << TypeName.str() << " '" << Text.str() << "'";
  }
}

TEST(Text, Integers) {
  expectReadings("tinyint", {{"127", "127"},
                             {"128", "NULL"},
                             {"-128", "-128"},
                             {"+5", "5"},
                             {"1.9", "1"},
                             {".5", "0"},
                             {"", "NULL"},
                             {"-", "NULL"},
                             {" 1", "NULL"},
                             {"1e2", "NULL"},
                             {"1.5x", "NULL"}});
  expectReadings("bigint", {{"-9223372036854775808", "-9223372036854775808"},
                            {"9223372036854775808", "NULL"},
                            {"0000000000000000000000012", "12"}});
}

TEST(Text, Decimals) {
  expectReadings("decimal(4,2)", {{"1.5", "1.50"},
                                  {"-.005", "-0.01"},
                                  {"99.995", "NULL"},
                                  {"100", "NULL"},
                                  {"0007", "7.00"},
                                  {" 1e1 ", "10.00"},
                                  {"1e-999999", "0.00"},
                                  {"0e999999", "0.00"},
                                  {".", "NULL"},
                                  {"1.", "1.00"},
                                  {"1.2.3", "NULL"}});
}

TEST(Text, FloatingPointIsJavas) {
  expectReadings("double", {{"1", "1.0"},
                            {"9999999", "9999999.0"},
                            {"1e7", "1.0E7"},
                            {".001", "0.001"},
                            {".00099", "9.9E-4"},
                            {"-0", "-0.0"},
                            {"5e-324", "4.9E-324"},
                            {"1e999", "Infinity"},
                            {" +2d ", "2.0"},
                            {"0x1p3", "8.0"},
                            {"-Infinity", "-Infinity"},
                            {"NaN", "NaN"},
                            {"inf", "NULL"},
                            {"", "NULL"},
                            {"--1", "NULL"}});
  expectReadings("float", {{"0.1", "0.1"}, {"16777217", "1.6777216E7"}});
}

TEST(Text, DoublesReadBackExactly) {
  std::mt19937_64 Random(3);
  for (int I = 0; I < 3000; ++I) {
    double Value = std::bit_cast<double>(Random()), Read;
    std::string Text;
    printDouble(Text, Value);
    ASSERT_TRUE(parseDouble(Text, Read) && (Read == Value || std::isnan(Value))) << Text;
  }
}

TEST(Text, DatesTimesAndIntervals) {
  expectReadings("date", {{"2020-02-29", "2020-02-29"},
                          {"2021-02-30", "2021-03-02"},
                          {"2021-2-3", "2021-02-03"},
                          {"2021-13-01", "NULL"},
                          {"2021-0:-01", "NULL"},
                          {"21-01-01", "NULL"}});
  expectReadings("timestamp", {{"2021-02-03 4:5:6.1200", "2021-02-03 04:05:06.12"},
                               {"1960-01-01 00:00:00.0000000019", "1960-01-01 00:00:00.000000001"},
                               {"2021-02-03 25:00:00", "2021-02-04 01:00:00"},
                               {"2021-02-03T04:05:06", "NULL"}});
  expectReadings("interval_year_month", {{"-1-11", "-1-11"}, {"1-12", "NULL"}});
  expectReadings("interval_day_time",
                 {{"-0 1:2:3.4", "-0 01:02:03.400000000"}, {"1 24:0:0", "NULL"}});
}

TEST(Text, LengthsCountCharacters) {
  expectReadings("varchar(2)", {{"éèê", "éè"}, {"a ", "a "}});
  expectReadings("char(3)", {{"é", "é  "}, {"abcd", "abc"}});
}

} // namespace
