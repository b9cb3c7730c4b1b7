// Writes ORC files: "ORC", the stripes, their statistics, the footer, the postscript and its
// length. A stripe is its columns' indexes, their data, and a footer that lists those streams.
#include "Storage/Orc/ColumnWriter.h"
#include "Storage/Orc/Ids.h"
#include "Storage/Orc/Orc.h"
#include "Storage/Orc/Types.h"
#include "Storage/WriterClock.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

using namespace orcfile;

constexpr StringRef Magic = "ORC";
constexpr size_t RowsBetweenChecks = 2048; ///< Of a stripe's size.

orc::CompressionKind compressionNamed(StringRef Name) {
  constexpr std::pair<StringRef, orc::CompressionKind> Kinds[] = {
      {"NONE", orc::CompressionKind_NONE},
      {"ZLIB", orc::CompressionKind_ZLIB},
      {"SNAPPY", orc::CompressionKind_SNAPPY},
      {"LZ4", orc::CompressionKind_LZ4},
      {"ZSTD", orc::CompressionKind_ZSTD}};
  for (auto [Known, Kind] : Kinds)
    if (Name.equals_insensitive(Known))
      return Kind;
  fail(ErrorMsg::INVALID_SETTING, "orc.compress is '{}', not NONE, ZLIB, SNAPPY, LZ4 or ZSTD",
       Name);
}

class OrcWriters final : public WriterFactory {
public:
  OrcWriters(FormatSpec Format, const Settings &Config)
      : WriterFactory(std::move(Format)), RowType(Type::structOf(Spec.Columns)),
        StripeBytes(countOption(Spec, &Config, setting::OrcStripeSize)) {
    const std::unique_ptr<orc::Type> Schema = orcType(RowType);
    recordIds(*Schema, Spec.Ids);
    describeTypes(*Schema, Types);
    Options.How = {
        compressionNamed(option(Spec, &Config, setting::OrcCompress).trim()),
        std::clamp<size_t>(countOption(Spec, &Config, setting::OrcCompressSize), 1 << 10, 4 << 20)};
    if (!Spec.get("orc.create.index").equals_insensitive("false"))
      Options.Stride =
          std::min<uint64_t>(countOption(Spec, &Config, setting::OrcRowIndexStride), INT32_MAX);
    if (option(Spec, &Config, setting::OrcWriteFormat).trim() == "0.11")
      Options.Version = RunVersion::First;
    Options.DictionaryThreshold = option(Spec, &Config, setting::OrcDictionaryKeyThreshold);
    Options.KeepsLastSecondOf1969 = !Spec.Ids.empty();
    chooseBloomFilters();
    if (holdsTimes(Spec.Columns))
      IsProleptic = !Spec.Ids.empty() || option(Spec, &Config, setting::OrcProlepticGregorian);
  }

  std::unique_ptr<Writer> open(const FileRef &Target) const override;

  const Type *const RowType;
  const uint64_t StripeBytes;
  ProtoMessage Types; ///< The footer's fields for them.
  WriteOptions Options;
  std::optional<bool> IsProleptic; ///< Nothing when the columns make it no matter.
  std::vector<size_t> Filtered;    ///< The columns that get Bloom filters.
  double FalseRate = 0;

private:
  void chooseBloomFilters() {
    for (StringRef Name : llvm::split(Spec.get("orc.bloom.filter.columns"), ','))
      for (auto [I, Column] : llvm::enumerate(Spec.Columns))
        if (Options.Stride != 0 && Column.Ty->isPrimitive() &&
            (Name == "*" || Name.trim().equals_insensitive(Column.Name)))
          Filtered.push_back(I);
    StringRef Rate = Spec.get("orc.bloom.filter.fpp", "0.05");
    if (!Filtered.empty() &&
        !(llvm::to_float(Rate.trim(), FalseRate) && FalseRate > 0 && FalseRate < 1))
      fail(ErrorMsg::INVALID_SETTING, "orc.bloom.filter.fpp is '{}', not a number between 0 and 1",
           Rate);
  }
};

class OrcWriter final : public ColumnarWriter {
public:
  OrcWriter(const OrcWriters &Factory, const FileRef &Target)
      : ColumnarWriter(Factory.Spec, Target, Factory.StripeBytes), Factory(Factory),
        Options(Factory.Options) {}

private:
  void writeHeld(ArrayRef<VectorPtr> Held, size_t Rows, bool IsLast) override {
    if (!Root)
      start();
    // The file's zone is GMT, so a TIMESTAMP is stored as its wall time.
    WriterClock Clock = WriterClock::ofWallTimes(Factory.IsProleptic.value_or(false));
    VectorPtr Table = Vector::create(Factory.RowType, Rows);
    for (auto [Index, Values] : llvm::enumerate(Held))
      Table->setChild(Index, Factory.Spec.Ids.empty()
                                 ? Clock.toFile(Values, Rows, Factory.Spec.Rules)
                                 : Values);
    const uint64_t Stride = Options.Stride ? Options.Stride : UINT64_MAX;
    for (size_t Done = 0, Step = 0; Done < Rows; Done += Step) {
      if (StripeRows % Stride == 0)
        startRowGroup();
      Step = std::min({Rows - Done, Stride - StripeRows % Stride, RowsBetweenChecks});
      Root->write(*Table, llvm::to_vector(llvm::seq<uint32_t>(Done, Done + Step)));
      StripeRows += Step;
      if (encodedBytes() >= Factory.StripeBytes)
        writeStripe();
    }
    if (IsLast && StripeRows != 0)
      writeStripe();
    if (IsLast)
      writeTail();
  }

  size_t encodedBytes() const override {
    size_t Bytes = 0;
    for (const ColumnWriter *Column : Columns)
      Bytes += Column->heldBytes();
    return Bytes;
  }

  void start() {
    Root = ColumnWriter::create(Options, Factory.RowType);
    Root->listColumns(Columns);
    for (size_t Index : Factory.Filtered)
      Root->part(Index).keepBloomFilters(Factory.FalseRate);
    File->write(Magic);
  }

  void startRowGroup() {
    for (ColumnWriter *Column : Columns) {
      if (StripeRows != 0)
        Column->endRowGroup();
      Column->startRowGroup();
    }
  }

  void writeStripe() {
    ProtoMessage Footer, Where, Summaries;
    auto WriteStreams = [&](void (ColumnWriter::*TakeFrom)(StreamVisitor)) {
      const uint64_t Start = File->size();
      for (auto [Number, Column] : llvm::enumerate(Columns))
        (Column->*TakeFrom)([&](StreamKind Kind, OutputStream &Bytes) {
          Footer.add(field::FooterStream, ProtoMessage()
                                              .add(field::StreamCode, uint64_t(Kind))
                                              .add(field::StreamColumn, Number)
                                              .add(field::StreamLength, Bytes.moveTo(*File)));
        });
      return File->size() - Start;
    };
    for (ColumnWriter *Column : Columns)
      Column->endRowGroup();
    Where.add(field::StripeOffset, File->size());
    Where.add(field::StripeIndexLength, WriteStreams(&ColumnWriter::takeIndexes));
    Where.add(field::StripeDataLength, WriteStreams(&ColumnWriter::takeData));
    for (ColumnWriter *Column : Columns) {
      auto [Encoding, Summary] = Column->endStripe();
      Footer.add(field::FooterEncoding, Encoding);
      Summaries.add(field::MetadataColumn, Summary);
    }
    Footer.add(field::FooterZone, "GMT");
    Where.add(field::StripeFooterLength, writeStream(*File, Options.How, Footer.Bytes));
    Stripes.add(field::FileStripe, Where.add(field::StripeRows, std::exchange(StripeRows, 0)));
    Metadata.add(field::MetadataStripe, Summaries);
  }

  void writeTail() {
    ProtoMessage Footer, Postscript;
    Footer.add(field::FileHeaderLength, Magic.size()).add(field::FileContentLength, File->size());
    Footer.Bytes += Stripes.Bytes + Factory.Types.Bytes;
    Footer.add(field::FileRows, Root->ofFile().Count);
    for (const ColumnWriter *Column : Columns)
      Footer.add(field::FileStatistics, Column->ofFile().encode());
    // Readers tell by the writer's number how it orders text and counts time. We do as that one.
    Footer.add(field::FileStride, Options.Stride).add(field::FileWriter, orc::ORC_CPP_WRITER);
    if (Factory.IsProleptic)
      Footer.add(field::FileCalendar,
                 uint64_t(*Factory.IsProleptic ? NamedCalendar::Proleptic
                                               : NamedCalendar::JulianGregorian));
    Footer.add(field::FileSoftware, "hivec " HIVEC_VERSION);

    const uint64_t MetadataLength = writeStream(*File, Options.How, Metadata.Bytes);
    Postscript.add(field::PostscriptFooterLength, writeStream(*File, Options.How, Footer.Bytes))
        .add(field::PostscriptCompression, Options.How.Codec)
        .add(field::PostscriptChunkSize, Options.How.ChunkSize)
        .addPacked(field::PostscriptVersion, {0, Options.Version == RunVersion::First ? 11u : 12u})
        .add(field::PostscriptMetadataLength, MetadataLength)
        .add(field::PostscriptWriterVersion, orc::WriterVersion_ORC_135)
        .add(field::PostscriptMagic, Magic);
    File->write(Postscript.Bytes + char(Postscript.Bytes.size()));
  }

  const OrcWriters &Factory;
  const WriteOptions &Options;
  std::unique_ptr<ColumnWriter> Root;
  std::vector<ColumnWriter *> Columns; ///< By their numbers.
  uint64_t StripeRows = 0;
  ProtoMessage Stripes, Metadata;
};

std::unique_ptr<Writer> OrcWriters::open(const FileRef &Target) const {
  return std::make_unique<OrcWriter>(*this, Target);
}

} // namespace

std::unique_ptr<WriterFactory> makeOrcWriters(FormatSpec Spec, const Settings &Config,
                                              const Mounts *) {
  return std::make_unique<OrcWriters>(std::move(Spec), Config);
}

} // namespace hivec
