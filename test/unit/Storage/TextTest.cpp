// Text as people save it, and the SerDes that read lines.
#include "Fixture.h"

#include "IO/LocalFileSystem.h"
#include "Storage/RowCodec.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace hivec {
namespace {

class Text : public StorageTest {
protected:
  static FormatSpec csv(StringRef Columns, PropertyMap Properties = {}, StringRef SerDe = "") {
    FormatSpec Spec = specOf("TEXTFILE", Columns, SerDe);
    Spec.Properties = std::move(Properties);
    Spec.Properties.emplace("field.delim", ",");
    return Spec;
  }
  Lines parse(const FormatSpec &Spec, StringRef Content) const {
    return read(Spec, put("file", Content));
  }
  UnparsedCells::Summary warningFor(StringRef Columns, StringRef Content) const {
    FormatSpec Spec = csv(Columns);
    UnparsedCells Unparsed;
    ScanOptions Options = optionsFor(Spec);
    Options.Unparsed = &Unparsed;
    read(Spec, Options, put("file", Content));
    return Unparsed.summarize().value_or(UnparsedCells::Summary());
  }
};

TEST_F(Text, ReadsAnyLineEndingAndRowLength) {
  EXPECT_EQ(parse(csv("a:int,b:string"), "\xef\xbb\xbf"
                                         "1,a\r\n2,b,extra\r3\n\n\\N,\n5,\\N"),
            (Lines{"1|a", "2|b", "3|NULL", "NULL|NULL", "NULL|", "5|NULL"}));
}

TEST_F(Text, SkipsHeadersAndFooters) {
  FormatSpec Spec =
      csv("a:int", {{"skip.header.line.count", "2"}, {"skip.footer.line.count", "2"}});
  EXPECT_EQ(parse(Spec, "h\nh\n1\n2\nf\nf"), (Lines{"1", "2"}));
  EXPECT_EQ(parse(Spec, "h\nh\nf\n"), Lines());
  std::string Long(600'000, '7');
  EXPECT_EQ(parse(Spec, fmt::format("{0}\nh\n1\n{0}\n{0}\n", Long)), Lines{"1"});
}

/// The SIMD reader, cut anywhere, must agree with the plain decoder.
TEST_F(Text, TheFastPathAgreesWithThePlainOne) {
  const char *Pieces[] = {",",   ",",  ",",  ",", "\n", "\r",   "\r\n",       "\\",
                          "\\N", "1",  "25", "-", ".",  ".50",  "2020-02-29", " ",
                          "x",   "\2", "0",  "e", "+3", "9999", "12345",      "true"};
  std::mt19937 Random(1);
  for (int Trial = 0; Trial < 40; ++Trial) {
    FormatSpec Spec = csv("i:int,d:decimal(7,2),t:tinyint,dt:date,s:varchar(4),a:array<double>");
    std::shuffle(Spec.Columns.begin(), Spec.Columns.end(), Random);
    if (Trial & 1)
      Spec.Properties["escape.delim"] = "\\";
    if (Trial & 2)
      Spec.Properties["serialization.last.column.takes.rest"] = "true";
    if (Trial % 5 == 0)
      Spec.Properties["serialization.null.format"] = Trial % 10 ? "" : "0";
    std::string Content;
    while (Content.size() < 1500)
      Content += Pieces[Random() % std::size(Pieces)];
    StringRef Rest = Content;
    Lines Expected = printRows(RowDecoder::create(Spec)->decodeLines(Rest, true));
    EXPECT_EQ(read(Spec, put("file", Content), 1 + Random() % 200), Expected);
  }
}

TEST_F(Text, ReadsNumbersOfEveryLength) {
  EXPECT_EQ(parse(csv("a:bigint,b:decimal(8,2)"),
                  "7,0.05\n12345678,123456.78\n123456789,1234567.89\n-5,-1.5\n1.9,2.005\n"),
            (Lines{"7|0.05", "12345678|123456.78", "123456789|NULL", "-5|-1.50", "1|2.01"}));
}

TEST_F(Text, RefusesSpellingsThatOnlyCastTakes) {
  EXPECT_EQ(parse(csv("d:decimal(5,1),t:timestamp"),
                  " 1.5,2020-01-02 03:04:05.1234567891\n1.5,2020-01-02 03:04:05.123456789\n"),
            (Lines{"NULL|NULL", "1.5|2020-01-02 03:04:05.123456789"}));
}

TEST_F(Text, EscapesSeparatorsAndLineEnds) {
  FormatSpec Spec =
      csv("s:string,t:string", {{"escape.delim", "\\"}, {"serialization.escape.crlf", "true"}});
  VectorPtr Value = Vector::constant<StringRef>(Type::string(), "a,b\\\n");
  std::string Path = write(Spec, {{Value, Value}, 1});
  EXPECT_EQ(localDisk().readFile(Path), "a\\,b\\\\\\n,a\\,b\\\\\\n\n");
  EXPECT_EQ(read(Spec, Path), Lines{"a,b\\\n|a,b\\\n"});
}

TEST_F(Text, AMapKeepsTheFirstOfEqualKeys) {
  EXPECT_EQ(parse(csv("m:map<int,int>", {{"colelction.delim", ";"}, {"mapkey.delim", "="}}),
                  "1=2;01=3;\\N=4;5\n"),
            Lines{"{1:2,5:null}"});
}

TEST_F(Text, ConvertsCharacterSets) {
  FormatSpec Spec = csv("s:string", {{"serialization.encoding", "ISO8859_1"}});
  EXPECT_EQ(parse(Spec, "caf\xe9\n"), Lines{"café"});
  EXPECT_EQ(
      localDisk().readFile(write(Spec, {{Vector::constant<StringRef>(Type::string(), "é€")}, 1})),
      "\xe9?\n");
}

TEST_F(Text, KnowsJavaNamesOfCharacterSets) {
  auto Read = [&](std::string Name, StringRef Bytes) {
    return parse(csv("s:string", {{"serialization.encoding", Name}}), Bytes);
  };
  EXPECT_EQ(Read("MS949", "\xc2\xf7\n"), Lines{"차"});
  EXPECT_EQ(Read("sjis", "\\~\xb1\n"), Lines{"\\~ｱ"});
  EXPECT_EQ(Read("Cp037", "\xc1\xf1\n"), Lines{"A1"});
  EXPECT_EQ(Read("windows-1252", "\x80\x81\n"), Lines{"€\uFFFD"});
  EXPECT_EQ(Read("EUC_JP", "\xa9\xbb\xa1\xb9\n"), Lines{"\uFFFD々"});
  failureOf(ErrorMsg::INVALID_SETTING, [&] { Read("Latin-99", "a\n"); });
}

TEST_F(Text, SerDesOnStringsReplaceMalformedBytes) {
  for (const FormatSpec &Spec :
       {csv("a:string,b:string", {}, "OpenCSVSerde"),
        csv("a:string,b:string", {{"field.delim", ","}}, "MultiDelimitSerDe"),
        csv("a:string,b:string", {{"input.regex", "(.{2}),(\\S+)"}}, "RegexSerDe")})
    EXPECT_EQ(parse(Spec, "a\xe9,\xa3z\n"), Lines{"a\uFFFD|\uFFFDz"}) << Spec.SerDe;
  FormatSpec Json = csv("a:string,b:string", {}, "JsonSerDe");
  StringRef Line = "{\"a\":\"a\xe9\",\"b\":\"\\\\ud83c\\ud83c\\ud83c\\udf75\"}";
  EXPECT_EQ(parse(Json, Line), Lines{"a\uFFFD|\\ud83c?🍵"});
  Json.SerDe = "org.openx.data.jsonserde.JsonSerDe";
  EXPECT_EQ(parse(Json, Line), Lines{"a\uFFFD|\\ud83c?🍵"});
}

TEST_F(Text, RegexIsInJavasDialect) {
  FormatSpec Spec = csv("a:string,b:string",
                        {{"input.regex", R"(([\u4e00-\u9fa5&&[^茶]]+)é(\p{Alpha}\p{InGreek}))"},
                         {"input.regex.case.insensitive", "true"}},
                        "RegexSerDe");
  EXPECT_EQ(parse(Spec, "绿éXβ\n茶éXβ\n绿ÉXβ\n"), (Lines{"绿|Xβ", "NULL|NULL", "NULL|NULL"}));
}

TEST_F(Text, ReadsTimestampsByPattern) {
  FormatSpec Spec = csv("t:timestamp", {{"timestamp.formats", "d/MMM/yyyy'T'h:mm a,yyyyMMddHHmm"}});
  EXPECT_EQ(
      parse(Spec, "3/Feb/2021T1:05 PM\n202102030405\n2021-02-03 04:05:06\n30/Feb/2021T1:05 PM"),
      (Lines{"2021-02-03 13:05:00", "2021-02-03 04:05:00", "2021-02-03 04:05:06", "NULL"}));
}

TEST_F(Text, UsesAnotherRecordDelimiter) {
  Config.set("textinputformat.record.delimiter", "##");
  EXPECT_EQ(parse(csv("s:string"), "a\nb##c"), (Lines{"a\nb", "c"}));
}

TEST_F(Text, WarnsOfUnparsedCellsWithTheirCause) {
  EXPECT_EQ(warningFor("a:int,b:int", "1,2\n\\N,\n3\n").Message, "");
  EXPECT_EQ(
      warningFor("a:int,b:int", "1,2\r\n3,x\ny,4\n").Message,
      fmt::format("2 cells did not parse and became NULL; the first is 'x' for b int at {}/file:2",
                  Directory));
  auto Mentions = [&](StringRef Columns, StringRef Content, StringRef Cause) {
    return StringRef(warningFor(Columns, Content).Note).contains(Cause);
  };
  EXPECT_TRUE(Mentions("a:int,b:int", "id,count\n1,2\n", "header row"));
  EXPECT_TRUE(Mentions("a:string,b:int", "x;1\ny;2\n", "TERMINATED BY ';'"));
  EXPECT_TRUE(Mentions("a:int",
                       "1\n\xef\xbb\xbf"
                       "2\n",
                       "byte order mark"));
  EXPECT_TRUE(Mentions("a:date", "31/12/2020\n", "yyyy-MM-dd"));
  EXPECT_TRUE(Mentions("a:int", "1\nNULL\n", "serialization.null.format"));
}

TEST_F(Text, OpenCsvReadsQuotesAndOnlyStrings) {
  FormatSpec Spec = csv("a:string,b:string", {}, "OpenCSVSerde");
  EXPECT_EQ(parse(Spec, "\"x,y\",\"say \"\"hi\"\"\"\n1,\n2\n\n3,\"open\n"),
            (Lines{"x,y|say \"hi\"", "1|", "2|NULL", "NULL|NULL", "3|NULL"}));
  Batch Row{
      {Vector::constant<StringRef>(Type::string(), "a\"b"), Vector::constantNull(Type::string())},
      1};
  EXPECT_EQ(localDisk().readFile(write(Spec, Row)), "\"a\"\"b\",\n");
}

TEST_F(Text, MultiDelimitSplitsAtTheWholeDelimiter) {
  EXPECT_EQ(
      parse(csv("a:string,b:int", {{"field.delim", "::"}}, "MultiDelimitSerDe"), "a:b::2::3\n"),
      Lines{"a:b|2"});
}

TEST_F(Text, RegexMatchesWholeLines) {
  FormatSpec Spec = csv("a:string,b:int", {{"input.regex", "(a|ab)(?: (\\S+))?"}}, "RegexSerDe");
  EXPECT_EQ(parse(Spec, "ab 12\nab\nxab 1\na 1.5\n"),
            (Lines{"ab|12", "ab|NULL", "NULL|NULL", "a|NULL"}));
  Spec.Properties["input.regex"] = "(a)";
  EXPECT_EQ(failureOf(ErrorMsg::GENERIC_ERROR, [&] { parse(Spec, "a\n"); }),
            "input.regex has 1 groups, but the table has 2 columns");
}

TEST_F(Text, JsonMatchesKeysWithoutCase) {
  FormatSpec Spec = csv("id:decimal(30,1),s:string,st:struct<x:int>", {}, "JsonSerDe");
  EXPECT_EQ(parse(Spec, R"({"ID":123456789012345678901234.5,"other":[1],"s":{"a": 1}})"
                        "\n"
                        R"({"st":null,"s":"\u00e9","st":{"X":2}})"),
            (Lines{R"(123456789012345678901234.5|{"a": 1}|NULL)", R"(NULL|é|{"x":2})"}));
  failureOf(ErrorMsg::CORRUPT_DATA, [&] { parse(Spec, R"({"id":1,"other":[1}})"); });
  failureOf(ErrorMsg::CORRUPT_DATA, [&] { parse(Spec, R"({"id":"one"})"); });
  EXPECT_EQ(parse(Spec, R"({"st":{"x":1.5E3},"id":2},)"), Lines{R"(2.0|NULL|{"x":1500})"});
}

TEST_F(Text, OpenXMapsKeysAndCanIgnoreBadLines) {
  FormatSpec Spec =
      csv("a:int,b:array<int>", {{"mapping.a", "the key"}, {"ignore.malformed.json", "true"}});
  Spec.SerDe = "org.openx.data.jsonserde.JsonSerDe";
  EXPECT_EQ(parse(Spec, "{\"the key\":\"1\",\"b\":2}\n{\"the key\":2,\"b\":[1,{}]}\nnonsense\n"),
            (Lines{"1|[2]", "NULL|NULL", "NULL|NULL"}));
}

FormatSpec openX(FormatSpec Spec) {
  Spec.SerDe = "org.openx.data.jsonserde.JsonSerDe";
  return Spec;
}

TEST_F(Text, OpenXIsLenient) {
  FormatSpec Spec = openX(csv("id:int,m:map<string,int>,s:struct<x:int>,a:array<int>,t:string"));
  auto Row = [&](StringRef Line) { return parse(Spec, Line).at(0); };
  EXPECT_EQ(Row("[2,{b:2,A:1},[7],3,two words ]"), R"(2|{"a":1,"b":2}|{"x":7}|[3]|two words)");
  EXPECT_EQ(Row(R"({id=0x1F;m=>"";s:' ';a:"",t:'it\'s',} rest)"),
            R"(31|NULL|{"x":null}|NULL|it's)");
  EXPECT_EQ(Row("{'ID':'010',a:[1,,2;],t:2.50}"), "10|NULL|NULL|[1,null,2]|2.50");
  EXPECT_EQ(Row(R"({"t":{"K":1.50,"b":[TRUE,"</"]}})"),
            R"(NULL|NULL|NULL|NULL|{"b":[true,"<\/"],"k":"1.50"})");
  EXPECT_EQ(Row("no object"), "NULL|NULL|NULL|NULL|NULL");
  for (StringRef Line : {"{id:1 t:2}", "{id}", "{t:'a}", R"({t:"\q"})", "[1", "{m:1}", "{id:x}"})
    failureOf(ErrorMsg::CORRUPT_DATA, [&] { Row(Line); });
  failureOf(ErrorMsg::CORRUPT_DATA, [&] { Row(std::string(100'000, '[')); });
}

TEST_F(Text, OpenXFitsScalarsToTheirTypes) {
  FormatSpec Spec = openX(csv("b:boolean,d:date,u:uniontype<int,array<int>,string>"));
  EXPECT_EQ(parse(Spec, "[1,'2020-01-02T10:00',5]\n[True,x,[1]]\n[,,abc]\n"),
            (Lines{"false|2020-01-02|{0:5}", "true|NULL|{1:[1]}", R"(NULL|NULL|{2:"abc"})"}));
}

TEST_F(Text, OpenXHonoursItsProperties) {
  StringRef Line = "{K:1,k:2,x.y:3}";
  EXPECT_EQ(parse(openX(csv("k:int,big:int,x_y:int", {{"case.insensitive", "false"},
                                                      {"mapping.big", "K"},
                                                      {"dots.in.keys", "true"}})),
                  Line),
            Lines{"2|1|3"});
  EXPECT_EQ(parse(openX(csv("k:int", {{"ignore.malformed.json", "true"}})), Line), Lines{"NULL"});
  EXPECT_EQ(parse(openX(csv("k:int,same:int", {{"mapping.same", "K"}})), "{k:4}"), Lines{"4|4"});
  Batch Null{{Vector::constantNull(Type::int32())}, 1};
  EXPECT_EQ(localDisk().readFile(write(openX(csv("k:int")), Null)), "{}\n");
  EXPECT_EQ(localDisk().readFile(write(openX(csv("k:int", {{"explicit.null", "true"}})), Null)),
            "{\"k\":null}\n");
}

} // namespace
} // namespace hivec
