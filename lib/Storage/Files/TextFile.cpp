// Files of lines, plain or compressed.
#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/Bytes.h"
#include "Storage/Files/DelimitedReader.h"
#include "Storage/Files/Records.h"
#include "Storage/SerDe/Charset.h"
#include "Storage/SerDe/Delimited.h"

namespace hivec {
namespace {

/// The LZO input formats pass over every file that is not lzop's, unless they are told otherwise.
bool readsOnlyLzop(const FormatSpec &Spec, const Settings *Config) {
  return isLzoInputFormat(Spec.InputFormat) &&
         option(Spec, Config, setting::LzoTextInputFormatIgnoreNonlzo);
}

class LineReader final : public RecordReader {
public:
  LineReader(const FileScan &Source, const FileRef &Origin, const LineOptions &Lines,
             ChunkSupply NextChunk)
      : RecordReader(Source, Origin), Lines(Lines), NextChunk(std::move(NextChunk)) {}

private:
  bool readRecords() override {
    if (!NextChunk(Chunk))
      return false;
    for (StringRef Text = Chunk.Text; !Text.empty();) {
      StringRef Line = Lines.takeLine(Text);
      addRecord(Line, {Chunk.offsetOf(Line.data()), 0});
    }
    return true;
  }

  const LineOptions &Lines;
  ChunkSupply NextChunk;
  LineChunk Chunk;
};

/// While one thread decompresses a chunk, the others parse theirs.
class SharedLines final : public SharedRange {
public:
  using Opener = std::function<std::unique_ptr<Reader>(ChunkSupply)>;

  SharedLines(const FileRange &Range, const LineOptions &Lines, unsigned Threads, Opener Open)
      : Path(Range.Path), Chunks(Range, Lines), Hands(Threads), Open(std::move(Open)) {}

  bool deal(unsigned Thread) override {
    return namingFile(Path, [&] { return Chunks.next(Hands[Thread].Dealt); });
  }

  Reader &readerOf(unsigned Thread) override {
    Hand &Own = Hands[Thread];
    if (!Own.Rows)
      Own.Rows = Open([&Own](LineChunk &Out) {
        Out = std::exchange(Own.Dealt, {});
        return !Out.Text.empty();
      });
    return *Own.Rows;
  }

private:
  struct Hand {
    LineChunk Dealt;
    std::unique_ptr<Reader> Rows;
  };

  const std::string Path;
  LineChunks Chunks;
  std::vector<Hand> Hands;
  const Opener Open;
};

class TextScan final : public FileScan {
public:
  TextScan(FormatSpec Format, ScanOptions Request)
      : FileScan(std::move(Format), std::move(Request)) {
    setStored(serDeFields(Spec, Options.Places));
    auto LinesToSkip = [&](StringRef Name) {
      return Spec.get(Name).starts_with("-") ? 0 : countProperty(Spec, Name);
    };
    Lines.Header = LinesToSkip("skip.header.line.count");
    Lines.Footer = LinesToSkip("skip.footer.line.count");
    if (auto Most = countOption(Spec, Options.Config, setting::FileMaxFooter); Lines.Footer > Most)
      fail(ErrorMsg::GENERIC_ERROR,
           "the table skips {} footer lines, but hive.file.max.footer allows {}", Lines.Footer,
           Most);
    Lines.Terminator = option(Spec, Options.Config, setting::TextinputformatRecordDelimiter);
    if (&serDeOf(Spec) == &DelimitedSerDe && Lines.Terminator.empty() && Charset(Spec).isUtf8())
      Syntax.emplace(Spec, Options.Config);
  }

  std::vector<FileRange> split(const FileStatus &File) const override {
    StringRef Path = File.Path;
    // An index says where the blocks of an lzop file start. The indexer writes it as .tmp first.
    if (Path.ends_with(".lzo.index") || Path.ends_with(".lzo.index.tmp") ||
        (OnlyLzop && !Path.ends_with(".lzo")))
      return {};
    return FileScan::split(File);
  }

  /// A user's SerDe may count on seeing the whole of such a file.
  std::unique_ptr<SharedRange> share(const FileRange &Range, unsigned Threads) const override {
    if (isSplittable(Range.Path) || !isBuiltInSerDe(Spec.SerDe))
      return nullptr;
    return std::make_unique<SharedLines>(Range, Lines, Threads, [this, Range](ChunkSupply Next) {
      return asTable(Range, openLines(Range, std::move(Next)));
    });
  }

private:
  bool isSplittable(StringRef Path) const override {
    return Lines.allowSplitting() && !codecOfFile(Path);
  }

  std::unique_ptr<FileReader> openLines(const FileRef &Origin, ChunkSupply NextChunk) const {
    if (Syntax)
      return openDelimitedReader(*this, *Syntax, Origin, std::move(NextChunk));
    return std::make_unique<LineReader>(*this, Origin, Lines, std::move(NextChunk));
  }

  std::unique_ptr<FileReader> openFile(const FileRange &Range) const override {
    return openLines(
        Range, std::bind_front(&LineChunks::next, std::make_shared<LineChunks>(Range, Lines)));
  }

  const bool OnlyLzop = readsOnlyLzop(Spec, Options.Config);
  LineOptions Lines;
  std::optional<DelimitedSyntax> Syntax; ///< Set where the fast path applies.
};

class TextWriter final : public RowWriter {
public:
  TextWriter(const FormatSpec &Spec, const FileRef &Target, const Codec *Packing)
      : RowWriter(Spec, Target), Encoder(RowEncoder::create(Spec)), Packing(Packing),
        EndsLines(!StringRef(Spec.OutputFormat).ends_with(".HiveBinaryOutputFormat")) {}

private:
  void beginBatch(ArrayRef<const Vector *> Columns, size_t Rows) override {
    Encoder->beginBatch(Columns, Rows);
  }

  size_t writeRow(ArrayRef<const Vector *> Columns, size_t Row) override {
    // Each block is compressed on its own, so an idle writer holds no codec state.
    constexpr size_t PlainBlock = size_t(64) << 10, CompressedBlock = size_t(896) << 10;
    size_t Start = Text.size();
    Encoder->encode(Columns, Row, Text);
    size_t Length = Text.size() - Start;
    if (EndsLines)
      Text += '\n';
    if (Text.size() > (Packing ? CompressedBlock : PlainBlock))
      writeBlock(/*IsLast=*/false);
    return Length;
  }

  void flush() override { writeBlock(/*IsLast=*/true); }

  void writeBlock(bool IsLast) {
    std::string Packed;
    if (Packing) {
      bool IsFirst = File->size() == 0;
      if (IsFirst && Packing->Start)
        Packing->Start(Packed);
      if (IsFirst || !Text.empty())
        Packing->Compress(Text, Packed);
      if (IsLast && Packing->Finish)
        Packing->Finish(Packed);
    }
    File->write(Packing ? Packed : Text);
    Text.clear();
  }

  std::unique_ptr<RowEncoder> Encoder;
  const Codec *Packing;
  bool EndsLines;
  std::string Text;
};

class TextWriters final : public WriterFactory {
public:
  TextWriters(FormatSpec Format, const Settings &Config, const Mounts *)
      : WriterFactory(std::move(Format)), Packing(outputCodec(Config)) {
    // The table would never show rows that were written in any other way.
    if (readsOnlyLzop(Spec, &Config))
      Packing = &codecNamed(LzopCodecClass);
  }

  StringRef extension() const override { return Packing ? Packing->Extension : ""; }
  std::unique_ptr<Writer> open(const FileRef &Target) const override {
    return std::make_unique<TextWriter>(Spec, Target, Packing);
  }

private:
  const Codec *Packing;
};

} // namespace

FileFormat textFormat() { return FileFormat::of<TextScan, TextWriters>(); }

} // namespace hivec
