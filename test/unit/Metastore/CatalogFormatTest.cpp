#include "Metastore/Yaml/CatalogFormat.h"

#include "Basic/Error.h"

#include <gtest/gtest.h>

#include <random>

namespace hivec {
namespace {

std::string randomText(std::mt19937 &Random) {
  static const std::vector<std::string> Pieces = {"\"",
                                                  "\\",
                                                  "\n",
                                                  "\r",
                                                  "\t",
                                                  {'\0'},
                                                  "\1",
                                                  "\x7F",
                                                  "\xFE",
                                                  ": ",
                                                  "# ",
                                                  "null",
                                                  "\xC2\x85",
                                                  "\xC2\xA0",
                                                  "\xE2\x80\xA8",
                                                  "\xEF\xBB\xBF",
                                                  "é",
                                                  "😀",
                                                  "---",
                                                  " ",
                                                  "~",
                                                  "%41",
                                                  "/",
                                                  "\xEF\xBF\xBF",
                                                  std::string(600, 'x')};
  std::string Text;
  for (unsigned Count = Random() % 5; Count; --Count)
    Text += Pieces[Random() % Pieces.size()];
  return Text;
}

TEST(CatalogFormatTest, AnyTextSurvives) {
  const CatalogFormat Format("file:/w");
  std::mt19937 Random(1);
  auto Text = [&] { return randomText(Random); };
  for (int Round = 0; Round < 200; ++Round) {
    Table T{.Name = Text(), .Owner = Text(), .Params = {{Text(), Text()}, {Text(), Text()}}};
    T.Storage.Location = Round % 2 ? "file:/w/a:/b" : "s3a://bucket/" + Text();
    T.Storage.Columns = {{"a", Type::structOf({{"x y", Type::decimal(5, 2)}}), Text()}};
    T.Storage.Skew = {{"a"}, {{Text()}}, {{{Text(), Text()}, "file:/w/skew"}}};
    T.PartitionKeys = {{"p", Type::string()}};
    T.Constraints = {{.Kind = ConstraintKind::NotNull, .Name = Text(), .Expression = Text()}};
    T.ColumnStats[Text()] = {.Min = Text(), .NumNulls = 0, .AverageLength = 0.1};
    T.Grants = {{{Text(), PrincipalKind::Role}, "SELECT"}};
    ASSERT_TRUE(Format.parseTable(Format.print(T), "f") == T) << Format.print(T);

    Partition P = newPartition(T, {Text() + "v"});
    P.Storage.SerDe.Params[Text()] = Text();
    P.Storage.Skew.Values.clear();
    ASSERT_TRUE(Format.parsePartition(Format.print(P, T), "f", T, P.Values) == P);
    ASSERT_EQ(partitionValues(partitionName(T.PartitionKeys, P.Values)), P.Values);
  }
}

TEST(CatalogFormatTest, APartitionHasOnlyWhatDiffers) {
  Table T{.PartitionKeys = {{"p", Type::string()}}};
  T.Storage = {.Columns = {{"a", Type::int32()}}, .Location = "file:/w/t"};
  EXPECT_EQ(CatalogFormat("file:/w").print(newPartition(T, {"1"}), T), "create_time: 0\n");
}

TEST(CatalogFormatTest, FaultsHaveAFileAndALine) {
  const std::string Start = "name: t\ntype: MANAGED_TABLE\nparameters: {}\n";
  for (const auto &[Text, Expected] : std::initializer_list<std::pair<std::string, StringRef>>{
           {"", "f:1: damaged metastore file: the key 'name' is missing"},
           {Start + "ownr: x", "f:4: damaged metastore file: unknown key 'ownr'; did you mean"},
           {Start + "name: u", "f:4: damaged metastore file: the key 'name' appears twice"},
           {Start + "retention: soon", "f:4: damaged metastore file: expected an integer"},
           {Start + "storage:\n  columns:\n  - {name: a, type: nit}", "f:6: damaged"},
           {Start + "owner: &a x\ngrants: *a", "f:5: damaged metastore file: aliases"},
           {Start + "owner: " + std::string(10000, '['), "f:4: damaged"},
           {Start, "f:1: damaged metastore file: the key 'location' is missing"}}) {
    try {
      CatalogFormat("file:/w").parseTable(Text, "f");
      ADD_FAILURE() << "accepted: " << Text;
    } catch (const Error &E) {
      EXPECT_TRUE(StringRef(E.Message).starts_with(Expected)) << E.Message;
    }
  }
}

} // namespace
} // namespace hivec
