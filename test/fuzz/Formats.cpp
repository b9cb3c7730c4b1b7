// Any file either reads or gets an error.
//
//   fuzz-formats --target=NAME CORPUS [libFuzzer's flags]
//
// A valid file for each of the target's layouts is first added to CORPUS, which must exist.
#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Storage/Reader.h"
#include "Storage/RowCodec.h"
#include "Storage/Writer.h"
#include "Vector/Text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

#include <cstdlib>
#include <deque>
#include <filesystem>

using namespace hivec;

namespace {

/// A target reads each input in all of its layouts.
struct Layout {
  StringRef Target, Format;
  StringRef SerDe = "", Codec = "";
  StringRef Property = "unused", Value = "";
};

constexpr Layout Layouts[] = {
    {"delimited", "TEXTFILE", "", "", "escape.delim", "\\"},
    {"delimited", "TEXTFILE", "", "", "timestamp.formats", "millis,EEE d MMM yy h:mm:ss.SSS a Z"},
    {"delimited", "TEXTFILE", "", "", "serialization.encoding", "GBK"},
    {"delimited", "TEXTFILE", "", "", "skip.footer.line.count", "1"},
    {"delimited", "TEXTFILE", "MultiDelimitSerDe", "", "field.delim", "::"},
    {"csv-json", "TEXTFILE", "OpenCSVSerde"},
    {"csv-json", "JSONFILE"},
    {"csv-json", "JSONFILE", "", "", "ignore.malformed.json", "true"},
    {"codecs", "TEXTFILE", "", "Default"},
    {"codecs", "TEXTFILE", "", "Gzip"},
    {"codecs", "TEXTFILE", "", "BZip2"},
    {"codecs", "TEXTFILE", "", "Snappy"},
    {"codecs", "TEXTFILE", "", "Lz4"},
    {"codecs", "TEXTFILE", "", "Lzo"},
    {"codecs", "TEXTFILE", "", "ZStandard"},
    {"sequence", "SEQUENCEFILE", "", "Snappy", "mapred.output.compression.type", "BLOCK"},
    {"sequence", "SEQUENCEFILE", "lazybinary.LazyBinarySerDe"},
    {"rcfile", "RCFILE", "columnar.LazyBinaryColumnarSerDe"},
    {"rcfile", "RCFILE", "columnar.ColumnarSerDe", "Snappy"},
    {"avro", "AVRO"},
    {"orc", "ORC", "", "", "orc.compress", "NONE"},
    {"parquet", "PARQUET"},
    {"parquet", "PARQUET", "", "", "parquet.enable.dictionary", "false"},
};

constexpr StringRef Columns =
    "struct<b:boolean,i:int,f:float,ds:decimal(9,2),dl:decimal(38,10),c:char(4),bin:binary,dt:date,"
    "ts:timestamp,m:map<string,array<bigint>>,st:struct<x:double,y:string>>";
constexpr StringRef SeedRow = "true,-7,1.5,12.34,-1e20,ab,eA==,2020-02-29,1960-01-01 01:02:03.4,"
                              "k\0031\0042\002j,2.5\002text";

class Harness {
public:
  Harness(const Layout &Chosen, StringRef SeedPath) {
    const NamedFormat &Named = *findNamedFormat(Chosen.Format);
    FormatSpec Text{.Properties = {{"field.delim", ","}},
                    .Columns = Type::parse(Columns)->fields()};
    FormatSpec Spec{Named.InputFormat.str(), Named.OutputFormat.str()};
    Spec.Columns = Text.Columns;
    Spec.Properties[Chosen.Property.str()] = Chosen.Value;
    if (!Chosen.SerDe.empty())
      Spec.SerDe = "org.apache.hadoop.hive.serde2." + Chosen.SerDe.str();
    else if (!Named.SerDe.empty())
      Spec.SerDe = Named.SerDe;

    Settings Config;
    Config.set("hive.exec.compress.output", Chosen.Codec.empty() ? "false" : "true");
    Config.set("mapred.output.compression.codec",
               fmt::format("org.apache.hadoop.io.compress.{}Codec", Chosen.Codec));
    std::unique_ptr<WriterFactory> Factory = WriterFactory::create(Spec, Config);
    std::unique_ptr<Writer> Seed = Factory->open(localDisk().at(SeedPath));
    Seed->write(RowDecoder::create(Text)->decode({SeedRow, "", SeedRow}));
    Seed->finish();
    Path = path::join(Scratch, "input" + Factory->extension().str());

    ScanOptions Options{.BlockOffset = true, .Unparsed = &Unparsed};
    Options.selectAll(Spec.Columns);
    Source = Scan::create(Spec, Options);
  }
  Harness(const Harness &) = delete;
  Harness &operator=(const Harness &) = delete;
  ~Harness() { localDisk().remove(Scratch); }

  void run(StringRef Content) const {
    localDisk().writeFile(Path, Content);
    uint64_t Size = Content.size();
    for (uint64_t Begin : {uint64_t(0), Size / 2})
      readRange({localDisk().at(Path), Begin, Size, Size});
  }

private:
  /// A few bytes may rightly stand for billions of NULL rows, so only the first batches are read.
  void readRange(const FileRange &Range) const try {
    std::unique_ptr<Reader> Rows = Source->open(Range);
    Batch Next;
    for (int Count = 0; Count < 2 && Rows->next(Next); ++Count)
      for (const BatchColumn &Values : Next.Columns)
        for (size_t Row = 0; Row < Next.Rows; ++Row)
          cellToString(*Values.get(), Row, Conventions());
  } catch (const Error &) {
    return;
  }

  std::string Scratch = localDisk().createUniqueDirectory(
      std::filesystem::temp_directory_path().string(), "hivec-fuzz");
  std::string Path;
  UnparsedCells Unparsed;
  std::unique_ptr<Scan> Source;
};

std::deque<Harness> &harnesses() {
  static std::deque<Harness> All;
  return All;
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int *Count, char ***Arguments) {
  StringRef Name = *Count > 2 ? (*Arguments)[1] : "";
  Name.consume_front("--target=");
  llvm::SetVector<StringRef> Names;
  for (const Layout &Known : Layouts) {
    Names.insert(Known.Target);
    if (Known.Target == Name)
      harnesses().emplace_back(
          Known, path::join((*Arguments)[2], fmt::format("seed-{}", harnesses().size())));
  }
  if (harnesses().empty()) {
    fmt::print(stderr, "usage: fuzz-formats --target=NAME CORPUS; the targets are {}\n",
               llvm::join(Names, ", "));
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  for (const Harness &Each : harnesses())
    Each.run({Data, Size});
  return 0;
}
