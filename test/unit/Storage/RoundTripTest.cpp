// What holds for every format: rows come back as written, however the file is cut, selected from
// or compressed, and damage is reported.
#include "Fixture.h"

#include "IO/LocalFileSystem.h"
#include "Vector/Text.h"

#include <random>

namespace hivec {
namespace {

constexpr StringRef AllTypes =
    "b:boolean,si:int,bi:bigint,f:float,d:double,ds:decimal(9,2),dl:decimal(38,10),s:string,"
    "v:varchar(5),c:char(8),bin:binary,dt:date,ts:timestamp,t:tinyint,sm:smallint,a:array<int>,"
    "m:map<string,struct<x:int,y:array<string>>>,st:struct<k:bigint,inner:struct<p:date,q:double>>";

struct Layout {
  const char *Name, *Format, *SerDe = "";
  bool HasUnions = true;
};

class RoundTrip : public StorageTest, public testing::WithParamInterface<Layout> {
protected:
  static FormatSpec spec(StringRef Columns) {
    FormatSpec Spec = specOf(GetParam().Format, Columns, GetParam().SerDe);
    // Small blocks, so that small files have several.
    Spec.Properties = {{"hive.io.rcfile.record.interval", "150"},
                       {"parquet.block.size", "60000"},
                       {"parquet.page.size", "500"}};
    return Spec;
  }
};

TEST_P(RoundTrip, KeepsAllTypes) {
  FormatSpec Spec = spec(AllTypes.str() + (GetParam().HasUnions ? ",u:uniontype<int,string>" : ""));
  Batch Rows = randomRows(Spec.Columns, 400, 1);
  std::string Path = write(Spec, Rows);
  EXPECT_EQ(read(Spec, Path), printRows(Rows));
  EXPECT_EQ(read(Spec, Path, 9001), printRows(Rows));
  EXPECT_TRUE(looksLikeFormat(Spec, localDisk().at(Path)));
  EXPECT_EQ(Scan::create(Spec, {Spec.Columns})->countRows(*localDisk().status(Path)), 400u);
}

TEST_P(RoundTrip, KeepsAnEmptyTable) {
  FormatSpec Spec = spec("a:int");
  EXPECT_EQ(read(Spec, write(Spec, randomRows(Spec.Columns, 0, 1))), Lines());
  EXPECT_EQ(read(Spec, put("nothing", "")), Lines());
}

TEST_P(RoundTrip, ReadsOnlyTheRowsThatAreAskedFor) {
  FormatSpec Spec = spec("n:bigint,s:string,a:array<int>,b:boolean");
  Batch Rows = randomRows(Spec.Columns, 4000, 2);
  Lines Expected = printRows(Rows);
  std::string Path = write(Spec, Rows);
  std::mt19937 Random(3);
  size_t Begin = 0;
  Scan::create(Spec, optionsFor(Spec))
      ->forEachBatch(*localDisk().status(Path), [&](const Batch &Next) {
        for (unsigned Loads = Random() % 8; Loads > 5; --Loads) {
          auto Chosen = std::make_shared<Selection>();
          Lines Wanted;
          while (Wanted.size() < 5)
            Wanted.push_back(Expected[Begin + Chosen->emplace_back(Random() % Next.Rows)]);
          EXPECT_EQ(printRows(Next.select(Chosen)), Wanted);
        }
        Begin += Next.Rows;
      });
  EXPECT_EQ(Begin, Rows.Rows);
}

TEST_P(RoundTrip, KeepsRowsUnderEachCodec) {
  FormatSpec Spec = spec("n:bigint,s:string");
  Batch Rows = randomRows(Spec.Columns, 60, 4);
  struct Names {
    const char *Hadoop, *Avro, *Orc, *Parquet, *Unit;
  };
  Config.set("hive.exec.compress.output", "true");
  for (Names Codec : {Names{"Default", "deflate", "NONE", "UNCOMPRESSED", "RECORD"},
                      Names{"Gzip", "null", "ZLIB", "GZIP", "BLOCK"},
                      Names{"BZip2", "bzip2", "ZLIB", "LZ4_RAW", "BLOCK"},
                      Names{"Snappy", "snappy", "SNAPPY", "SNAPPY", "RECORD"},
                      Names{"Lz4", "deflate", "LZ4", "LZ4", "BLOCK"},
                      Names{"Lzo", "deflate", "LZ4", "LZ4", "BLOCK"},
                      Names{"ZStandard", "zstandard", "ZSTD", "ZSTD", "BLOCK"}}) {
    Config.set("mapred.output.compression.codec",
               fmt::format("org.apache.hadoop.io.compress.{}Codec", Codec.Hadoop));
    Config.set("mapred.output.compression.type", Codec.Unit);
    Config.set("avro.output.codec", Codec.Avro);
    Config.set("orc.compress", Codec.Orc);
    Config.set("parquet.compression", Codec.Parquet);
    std::string Path = write(Spec, Rows);
    EXPECT_EQ(read(Spec, Path), printRows(Rows)) << Codec.Hadoop;

    std::string Bytes = localDisk().readFile(Path);
    localDisk().writeFile(Path, StringRef(Bytes).drop_back(3));
    std::string Message = failureOf(ErrorMsg::CORRUPT_DATA, [&] { read(Spec, Path); });
    EXPECT_TRUE(StringRef(Message).contains(Path)) << Message;
  }
}

TEST_P(RoundTrip, FollowsAddedAndWidenedColumns) {
  FormatSpec Spec = spec("n:int,st:struct<x:int>");
  Batch Rows{{Vector::constant<int64_t>(Type::int32(), 7), Vector::create(Spec.Columns[1].Ty)}, 1};
  Rows[1]->child(0).append<int64_t>(8);
  Rows[1]->closeStruct();
  std::string Path = write(Spec, Rows);
  FormatSpec Table = spec("n:bigint,st:struct<x:double,y:string>,added:string");
  EXPECT_EQ(read(Spec, optionsFor(Table), Path), Lines{R"(7|{"x":8.0,"y":null}|NULL)"});
}

TEST_P(RoundTrip, SurvivesAnyDamagedByte) {
  FormatSpec Spec = spec("n:bigint,m:map<string,decimal(20,2)>,ts:timestamp");
  std::string Path = write(Spec, randomRows(Spec.Columns, 6, 5)),
              Bytes = localDisk().readFile(Path);
  std::mt19937 Random(6);
  for (int Trial = 0; Trial < 200; ++Trial) {
    std::string Changed = Bytes;
    Changed[Random() % Changed.size()] = char(Random());
    localDisk().writeFile(Path, Changed);
    try {
      read(Spec, Path);
    } catch (const Error &Failure) {
      if (Failure.Code != ErrorMsg::NOT_IMPLEMENTED && Failure.Code != ErrorMsg::UNKNOWN_CLASS)
        EXPECT_TRUE(StringRef(Failure.Message).contains(Path)) << Failure.Message;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Formats, RoundTrip,
    testing::Values(Layout{"Text", "TEXTFILE"}, Layout{"Json", "JSONFILE", "", false},
                    Layout{"Sequence", "SEQUENCEFILE"},
                    Layout{"BinarySequence", "SEQUENCEFILE", "lazybinary.LazyBinarySerDe"},
                    Layout{"RCFile", "RCFILE", "columnar.ColumnarSerDe"},
                    Layout{"BinaryRCFile", "RCFILE", "columnar.LazyBinaryColumnarSerDe"},
                    Layout{"Avro", "AVRO"}, Layout{"Orc", "ORC"},
                    Layout{"Parquet", "PARQUET", "", false}),
    [](const auto &Info) { return Info.param.Name; });

TEST_F(StorageTest, StatisticsSkipOnlyBlocksWithoutAMatch) {
  for (StringRef Format : {"ORC", "PARQUET"}) {
    FormatSpec Spec = specOf(Format, "n:int");
    Spec.Properties = {{"parquet.block.size", "1"}, {"orc.row.index.stride", "100"}};
    Batch Rows{{Vector::create(Type::int32())}, 500};
    for (int64_t N = 0; N < 500; ++N)
      Rows[0]->append<int64_t>(N);
    std::string Path = write(Spec, Rows);
    auto Kept = [&](ColumnPredicate::Comparison Op, int64_t Value) {
      ScanOptions Options = optionsFor(Spec);
      Options.Predicates = {{0, Op, Vector::constant(Type::int32(), Value)}};
      Lines Read = read(Spec, Options, Path);
      return Read.empty() ? "" : Read.front() + ".." + Read.back();
    };
    EXPECT_EQ(Kept(ColumnPredicate::Equal, 200), "200..299");
    EXPECT_EQ(Kept(ColumnPredicate::Less, 200), "0..199");
    EXPECT_EQ(Kept(ColumnPredicate::LessEqual, 200), "0..299");
    EXPECT_EQ(Kept(ColumnPredicate::Greater, 299), "300..499");
    EXPECT_EQ(Kept(ColumnPredicate::GreaterEqual, 299), "200..499");
    EXPECT_EQ(Kept(ColumnPredicate::Equal, 500), "");
  }
}

TEST_F(StorageTest, MapsComeInTheOrderOfHivesReader) {
  VectorPtr Map = Vector::create(Type::parse("map<string,int>"));
  for (StringRef Entry : {"c1", "a2", "b3", "a4"}) {
    appendParsed(Map->child(0), Entry.take_front(), Conventions());
    appendParsed(Map->child(1), Entry.drop_front(), Conventions());
  }
  Map->closeList();
  auto ReadBack = [&](StringRef Format) {
    FormatSpec Spec = specOf(Format, "m:map<string,int>");
    return read(Spec, write(Spec, {{Map}, 1})).at(0);
  };
  EXPECT_EQ(ReadBack("PARQUET"), R"({"c":1,"a":4,"b":3})");
  EXPECT_EQ(ReadBack("AVRO"), R"({"a":4,"b":3,"c":1})");
  EXPECT_EQ(ReadBack("ORC"), R"({"a":4,"b":3,"c":1})");
}

TEST_F(StorageTest, OrcGivesNullForAnIntegerThatNoLongerFits) {
  FormatSpec Spec = specOf("ORC", "a:int,b:int");
  std::string Path = write(Spec, {{Vector::constant<int64_t>(Type::int32(), 127),
                                   Vector::constant<int64_t>(Type::int32(), 128)},
                                  1});
  EXPECT_EQ(read(specOf("ORC", "a:tinyint,b:tinyint"), Path), Lines{"127|NULL"});
}

TEST_F(StorageTest, AnUnknownClassIsNamed) {
  FormatSpec Spec = specOf("TEXTFILE", "a:int");
  Spec.Handler = "com.example.Handler";
  EXPECT_EQ(failureOf(ErrorMsg::UNKNOWN_CLASS, [&] { Scan::create(Spec, {}); }),
            "this data needs the storage handler 'com.example.Handler', which hivec does not have");
}

} // namespace
} // namespace hivec
