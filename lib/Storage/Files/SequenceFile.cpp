// Hadoop's SequenceFile. Hive keeps a row in each value, and ignores the keys.
#include "Basic/Settings.h"
#include "Storage/Files/BlockFile.h"
#include "Storage/Files/Records.h"
#include "Storage/WriterNotes.h"

#include <deque>

namespace hivec {
namespace {

constexpr StringRef TextClass = "org.apache.hadoop.io.Text";
constexpr StringRef BytesClass = "org.apache.hadoop.io.BytesWritable";
constexpr size_t BlockSize = size_t(256) << 10;

class SequenceReader final : public RecordReader {
public:
  SequenceReader(const FileScan &Source, const FileRange &Range)
      : RecordReader(Source, Range), File(Range) {
    if (File.take(3) != "SEQ")
      damaged("it is not a SequenceFile");
    unsigned Version = File.byte();
    if (Version != 5 && Version != 6)
      damaged(fmt::format("SequenceFile version {} is not known", Version));
    File.vintString();
    StringRef ValueClass = File.vintString();
    HoldsText = ValueClass == TextClass;
    GivesWritables = decoder().decodeWritables(ValueClass);
    if (!HoldsText && !GivesWritables && ValueClass != BytesClass)
      damaged(fmt::format("its values are {}, not Text or BytesWritable", ValueClass));
    bool Compressed = File.byte();
    InBlocks = File.byte();
    File.finishHeader(Compressed, Version == 6);
    Clock = binaryClockOf(Source.Spec, File.Metadata);
  }

private:
  StringRef contentOf(StringRef Value) const {
    if (GivesWritables)
      return Value;
    ByteCursor In(Value);
    return HoldsText ? In.vintString() : In.take(In.bigEndian<uint32_t>());
  }

  void readBlock(uint64_t Start) {
    int64_t Count = File.vint();
    File.skip(File.vint()); // The keys' lengths.
    File.skip(File.vint()); // The keys.
    ByteCursor Lengths(Held.emplace_back(File.decompress(File.vintString())));
    ByteCursor Values(Held.emplace_back(File.decompress(File.vintString())));
    for (uint64_t Row = 0; Row < uint64_t(Count); ++Row)
      addRecord(contentOf(Values.take(Lengths.vint())), {Start, Row});
    if (!Lengths.atEnd() || !Values.atEnd())
      damaged("a block holds more than its records");
  }

  void readRecord(uint64_t Start, uint32_t Length) {
    ByteCursor Record(File.take(uint64_t(Length) + 4));
    Record.take(Record.bigEndian<uint32_t>()); // The key.
    addRecord(contentOf(Held.emplace_back(File.decompress(Record.rest()))), {Start, 0});
  }

  bool readRecords() override {
    Held.clear();
    for (uint64_t First = File.position(); !Done && File.position() - First < BlockSize;) {
      uint64_t Start = File.position();
      std::optional<int32_t> Length = File.nextLength();
      if (!Length)
        Done = true;
      else if (InBlocks && *Length != SyncEscape)
        damaged("a block has no sync marker");
      else if (InBlocks)
        readBlock(Start);
      else if (*Length != SyncEscape)
        readRecord(Start, *Length);
    }
    return !Done || !Held.empty();
  }

  HadoopFile File;
  bool HoldsText = false, GivesWritables = false, InBlocks = false, Done = false;
  std::deque<std::string> Held;
};

class SequenceScan final : public FileScan {
public:
  SequenceScan(FormatSpec Format, ScanOptions Request)
      : FileScan(std::move(Format), std::move(Request)) {
    setStored(serDeFields(Spec, Options.Places));
  }

private:
  std::unique_ptr<FileReader> openFile(const FileRange &Range) const override {
    return std::make_unique<SequenceReader>(*this, Range);
  }
};

class SequenceWriter final : public RowWriter {
public:
  SequenceWriter(const FormatSpec &Spec, const FileRef &Target, const Codec *Packing, bool InBlocks)
      : RowWriter(Spec, Target), Encoder(RowEncoder::create(Spec)), Packing(Packing),
        InBlocks(InBlocks), IsBinary(serDeOf(Spec).IsBinary), OwnClass(Encoder->encodeWritables()) {
    std::string Header = "SEQ\6";
    putVIntString(Header, BytesClass);
    putVIntString(Header, !OwnClass.empty() ? StringRef(OwnClass)
                          : IsBinary        ? BytesClass
                                            : TextClass);
    Header += {char(Packing != nullptr), char(InBlocks)};
    PropertyMap Metadata = describeBinaryClock(Spec);
    Clock = binaryClockOf(Spec, Metadata);
    SyncPoint = finishHadoopHeader(Header, Packing, Metadata);
    File->write(Header);
  }

private:
  /// An empty BytesWritable.
  static constexpr StringRef Key{"\0\0\0\0", 4};

  void beginBatch(ArrayRef<const Vector *> Columns, size_t Rows) override {
    Encoder->beginBatch(Columns, Rows);
  }

  size_t writeRow(ArrayRef<const Vector *> Columns, size_t Row) override {
    Record.clear();
    Encoder->encode(Columns, Row, Record);
    size_t Start = Values.size();
    if (IsBinary)
      putBigEndian<uint32_t>(Values, Record.size());
    else if (OwnClass.empty())
      putVInt(Values, int64_t(Record.size()));
    Values += Record;
    if (InBlocks) {
      ++Count;
      putVInt(Lengths, int64_t(Values.size() - Start));
      if (Values.size() > BlockSize)
        flush();
    } else {
      writeRecord(Packing ? Packing->compress(Values) : Values);
      Values.clear();
    }
    return Record.size();
  }

  void writeRecord(StringRef Value) {
    if (File->size() - LastSync > BlockSize) {
      LastSync = File->size();
      File->write(SyncPoint);
    }
    std::string Head;
    putBigEndian<uint32_t>(Head, Key.size() + Value.size());
    putBigEndian<uint32_t>(Head, Key.size());
    File->write(Head += Key);
    File->write(Value);
  }

  void flush() override {
    if (Count == 0)
      return;
    std::string Block = SyncPoint;
    putVInt(Block, int64_t(Count));
    putVIntString(Block, Packing->compress(std::string(Count, char(Key.size()))));
    putVIntString(Block, Packing->compress(std::string(Count * Key.size(), '\0')));
    putVIntString(Block, Packing->compress(Lengths));
    putVIntString(Block, Packing->compress(Values));
    File->write(Block);
    Count = 0;
    Lengths.clear();
    Values.clear();
  }

  std::unique_ptr<RowEncoder> Encoder;
  const Codec *Packing;
  bool InBlocks, IsBinary;
  std::string OwnClass; ///< Of the values, when the encoder gives them whole.
  std::string SyncPoint, Record, Lengths, Values;
  uint64_t Count = 0, LastSync = 0;
};

class SequenceWriters final : public WriterFactory {
public:
  SequenceWriters(FormatSpec Format, const Settings &Config, const Mounts *)
      : WriterFactory(std::move(Format)), Packing(outputCodec(Config)) {
    std::string Kind =
        option(Spec, &Config, setting::MapreduceOutputFileoutputformatCompressType).upper();
    if (Kind == "NONE")
      Packing = nullptr;
    else if (Packing && Kind != "BLOCK" && Kind != "RECORD")
      fail(ErrorMsg::INVALID_SETTING, "the compression type '{}' is not NONE, RECORD or BLOCK",
           Kind);
    InBlocks = Packing && Kind == "BLOCK";
  }

  std::unique_ptr<Writer> open(const FileRef &Target) const override {
    return std::make_unique<SequenceWriter>(Spec, Target, Packing, InBlocks);
  }

private:
  const Codec *Packing;
  bool InBlocks = false;
};

} // namespace

FileFormat sequenceFormat() { return FileFormat::of<SequenceScan, SequenceWriters>(); }

} // namespace hivec
