// Avro's schemas, and reading under a schema other than the writer's.
#include "Fixture.h"

#include "IO/Mounts.h"
#include "Storage/RowCodec.h"

namespace hivec {
namespace {

FormatSpec avroSpec(StringRef Fields) {
  FormatSpec Spec = specOf("AVRO", "unused:int");
  Spec.Properties["avro.schema.literal"] =
      fmt::format(R"({{"type":"record","name":"r","fields":[{}]}})", Fields);
  std::vector<SerDeColumn> Columns =
      dictatedColumns(Spec, Mounts()).value_or(std::vector<SerDeColumn>());
  Spec.Columns.clear();
  for (const SerDeColumn &Column : Columns)
    Spec.Columns.push_back({Column.Name, Column.Ty});
  return Spec;
}

TEST(AvroSchema, GivesHiveTypes) {
  FormatSpec Spec = avroSpec(R"(
      {"name":"Opt","type":["int","null"]}, /* Avro allows comments. */
      {"name":"e","type":{"type":"enum","name":"E","symbols":["A"]}},
      {"name":"again","type":{"type":"map","values":"E"}},
      {"name":"u","type":["null","long","string"]},
      {"name":"d","type":{"type":"fixed","name":"F","size":4,"logicalType":"decimal","precision":5}})");
  EXPECT_EQ(Type::structOf(Spec.Columns)->name(),
            "struct<opt:int,e:string,again:map<string,string>,u:uniontype<bigint,string>,"
            "d:decimal(5,0)>");
}

TEST(AvroSchema, RefusesWhatHiveCannotHold) {
  EXPECT_EQ(failureOf(ErrorMsg::GENERIC_ERROR,
                      [] { avroSpec(R"({"name":"next","type":["null","r"]})"); }),
            "the Avro schema is not valid: 'r' holds itself, which no Hive type can");
}

TEST_F(StorageTest, AvroResolvesNamesAliasesAndDefaults) {
  FormatSpec Old = avroSpec(
      R"({"name":"gone","type":{"type":"array","items":"string"}},{"name":"n","type":"int"})");
  std::string Path =
      write(Old, RowDecoder::create({.Columns = Old.Columns})->decode({"a\2b\0015"}));
  EXPECT_EQ(read(avroSpec(R"({"name":"tags","type":{"type":"array","items":"int"},"default":[1]},
                             {"name":"total","aliases":["n"],"type":["null","double"]})"),
                 Path),
            Lines{"[1]|5.0"});
  failureOf(ErrorMsg::CORRUPT_DATA,
            [&] { read(avroSpec(R"({"name":"new","type":"int"})"), Path); });
  failureOf(ErrorMsg::CORRUPT_DATA,
            [&] { read(avroSpec(R"({"name":"n","type":"string"})"), Path); });
}

} // namespace
} // namespace hivec
