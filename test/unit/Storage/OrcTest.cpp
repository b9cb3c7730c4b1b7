// ORC's encodings, row groups and Bloom filters, on files with several of each.
#include "Fixture.h"

#include "IO/LocalFileSystem.h"

#include <random>

namespace hivec {
namespace {

using Orc = StorageTest;

constexpr StringRef Columns =
    "b:boolean,t:tinyint,bi:bigint,f:float,ds:decimal(9,2),dl:decimal(38,10),s:string,v:varchar(1),"
    "c:char(8),bin:binary,ts:timestamp,m:map<string,struct<x:int,y:array<string>>>,"
    "u:uniontype<int,string>";

/// Stretches that rise, fall, repeat, or scatter with a few outliers, in every width.
Batch patternedNumbers(size_t Count) {
  std::mt19937_64 Random(1);
  Batch Rows{{Vector::create(Type::int64())}, Count};
  for (Vector &Values = *Rows[0]; Values.size() < Count;) {
    const unsigned Kind = Random() % 6, Shift = Random() % 64;
    const auto Base = uint64_t(int64_t(Random()) >> Random() % 64);
    uint64_t Value = Base;
    for (size_t Left = 1 + Random() % (Random() % 2 ? 12 : 1500); Left && Values.size() < Count;
         --Left) {
      const uint64_t Noise = Random() >> Shift;
      const uint64_t Choices[] = {Base,          Value + Noise,
                                  Value - Noise, Value + Shift,
                                  Base + Noise,  Base + (Random() % 200 ? Noise >> 20 : Noise)};
      Values.append<int64_t>(int64_t(Value = Choices[Kind]));
    }
  }
  return Rows;
}

TEST_F(Orc, KeepsIntegersOfEveryPattern) {
  const Batch Rows = patternedNumbers(300'000);
  for (const char *Version : {"0.11", "0.12"}) {
    FormatSpec Spec = specOf("ORC", "n:bigint");
    Spec.Properties = {{"orc.write.format", Version}};
    EXPECT_TRUE(read(Spec, write(Spec, Rows)) == printRows(Rows)) << Version;
  }
}

TEST_F(Orc, ReadsFromAnyRowGroup) {
  FormatSpec Spec = specOf("ORC", Columns);
  const Batch Rows = randomRows(Spec.Columns, 1500, 2);
  const Lines Expected = printRows(Rows);
  for (const char *Codec : {"NONE", "ZLIB"})
    for (const char *Version : {"0.11", "0.12"})
      for (const char *Threshold : {"0", "0.5", "1"}) {
        Spec.Properties = {{"orc.compress", Codec},
                           {"orc.write.format", Version},
                           {"orc.dictionary.key.threshold", Threshold},
                           {"orc.compress.size", "1024"},
                           {"orc.row.index.stride", "77"}};
        EXPECT_TRUE(read(Spec, write(Spec, Rows), 5000) == Expected)
            << Codec << Version << Threshold;
      }
}

TEST_F(Orc, DecodesAFewRowsAsItDoesAll) {
  FormatSpec Spec = specOf("ORC", "ds:decimal(9,2),dl:decimal(38,10),w:decimal(18,0),s:string");
  Spec.Properties = {{"orc.compress.size", "1024"}, {"orc.row.index.stride", "1000"}};
  const Batch Rows = randomRows(Spec.Columns, 30'000, 3);
  const Lines Expected = printRows(Rows);
  std::mt19937 Random(4);
  size_t Begin = 0;
  ScanOptions Options = optionsFor(Spec);
  Options.BatchRows = 300;
  Scan::create(Spec, Options)
      ->forEachBatch(*localDisk().status(write(Spec, Rows)), [&](const Batch &Next) {
        for (unsigned Loads = Random() % 3; Loads != 0; --Loads) {
          auto Chosen = std::make_shared<Selection>();
          Lines Wanted;
          for (size_t Left = 1 + Random() % 100; Left != 0; --Left)
            Wanted.push_back(Expected[Begin + Chosen->emplace_back(Random() % Next.Rows)]);
          ASSERT_EQ(printRows(Next.select(Chosen)), Wanted);
        }
        Begin += Next.Rows;
      });
  EXPECT_EQ(Begin, Rows.Rows);
}

// The filters are written here, and tested by ORC's library.
TEST_F(Orc, BloomFiltersKeepOnlyTheGroupOfAValue) {
  FormatSpec Spec = specOf("ORC", "n:bigint,s:string");
  Spec.Properties = {{"orc.bloom.filter.columns", "*"},
                     {"orc.bloom.filter.fpp", "0.0001"},
                     {"orc.row.index.stride", "100"}};
  Batch Rows{{Vector::create(Type::int64()), Vector::create(Type::string())}, 1000};
  std::mt19937_64 Random(5);
  for (size_t Row = 0; Row < Rows.Rows; ++Row) {
    Rows[0]->append<int64_t>(int64_t(Random()));
    Rows[1]->append<StringRef>(std::to_string(Random() >> Row % 30));
  }
  const std::string Path = write(Spec, Rows);
  const Lines All = printRows(Rows);
  for (unsigned Row = 0; Row < Rows.Rows; Row += 37) {
    ScanOptions Options = optionsFor(Spec);
    Options.Predicates = {
        {Row % 2, ColumnPredicate::Equal, Vector::constantOf(*Rows[Row % 2], Row)}};
    EXPECT_EQ(read(Spec, Options, Path), ArrayRef(All).slice(Row - Row % 100, 100).vec()) << Row;
  }
  Spec.Properties["orc.bloom.filter.fpp"] = "1.5";
  EXPECT_EQ(failureOf(ErrorMsg::INVALID_SETTING, [&] { write(Spec, Rows); }),
            "orc.bloom.filter.fpp is '1.5', not a number between 0 and 1");
}

} // namespace
} // namespace hivec
