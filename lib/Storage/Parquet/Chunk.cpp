// A chunk is an optional dictionary page, and then data pages. A data page holds entries, each with
// two levels: how much of its path is not NULL (definition), and which list it continues
// (repetition). Only the entries at the highest definition level have a value, either plain or as
// an index into the dictionary. A writer whose dictionary grows too large goes on with plain pages.
//
// The library only finds the pages, checks them and decompresses them. They are decoded here, so
// that indexes can stay indexes until a row is used, and pages can be skipped unread.
#include "Storage/Parquet/Chunk.h"

#include "IO/Compression/Snappy.h"
#include "IO/FileSystem.h"
#include "Storage/Evolution.h"
#include "Storage/Parquet/Conversion.h"

#include <arrow/io/memory.h>
#include <arrow/memory_pool.h>
#include <parquet/column_page.h>
#include <parquet/column_reader.h>
#include <parquet/file_reader.h>

#include <bit>

namespace hivec::pq {

using parquet::Encoding;

constexpr size_t SkipStep = 4096;

static StringRef bytesOf(const parquet::Page &Page) {
  return {reinterpret_cast<const char *>(Page.data()), size_t(Page.size())};
}

ByteRange bytesOfChunk(const parquet::ColumnChunkMetaData &Chunk, uint64_t FileSize) {
  // Early writers left the header of the dictionary's page out of a chunk's size.
  constexpr uint64_t UncountedBytes = 100;
  auto Start = uint64_t(Chunk.data_page_offset()), Size = uint64_t(Chunk.total_compressed_size());
  if (Chunk.has_dictionary_page() && Chunk.dictionary_page_offset() > 0)
    Start = std::min<uint64_t>(Start, Chunk.dictionary_page_offset());
  if (Start > FileSize || Size > FileSize - Start)
    damaged("a column lies outside the file");
  return {Start, std::min(Start + Size + UncountedBytes, FileSize)};
}

/// For Snappy, the library is told that the pages are not compressed, so that unpack() can use our
/// own faster decoder on them. An encrypted chunk is left to the library.
ChunkPages::ChunkPages(const InputFile &File, parquet::RowGroupReader &Group, int Column) {
  std::unique_ptr<parquet::ColumnChunkMetaData> Chunk = Group.metadata()->ColumnChunk(Column);
  ArePacked = Chunk->compression() == parquet::Compression::SNAPPY && !Chunk->crypto_metadata();
  if (!ArePacked) {
    Reader = Group.GetColumnPageReader(Column);
    return;
  }
  auto [Start, End] = bytesOfChunk(*Chunk, File.size());
  uint64_t Size = End - Start;
  parquet::ReaderProperties Properties = readerProperties();
  std::shared_ptr<arrow::ResizableBuffer> Bytes =
      parquet::AllocateBuffer(Properties.memory_pool(), int64_t(Size));
  if (File.read(Start, Bytes->mutable_data_as<char>(), Size) != Size)
    damaged("the file ends too soon");
  Reader = parquet::PageReader::Open(std::make_shared<arrow::io::BufferReader>(Bytes),
                                     Chunk->num_values(), parquet::Compression::UNCOMPRESSED,
                                     Properties, *Group.metadata()->schema()->Column(Column));
}

parquet::ReaderProperties readerProperties() {
  // Arrow's own allocator would keep a second heap beside the executor's.
  parquet::ReaderProperties Properties(arrow::system_memory_pool());
  Properties.set_page_checksum_verification(true);
  return Properties;
}

ChunkReader::ChunkReader(const Leaf &Format, ChunkPages Pages, bool KeepsLevels)
    : Format(Format), Pages(std::move(Pages)), KeepsLevels(KeepsLevels),
      MaxDefinition(Format.Column.max_definition_level()),
      MaxRepetition(Format.Column.max_repetition_level()) {
  this->Pages.Reader->set_data_page_filter([this](const parquet::DataPageStats &Page) {
    bool Skipped = LeftToSkip > uint64_t(Page.num_values);
    LeftToSkip -= Skipped ? Page.num_values : 0;
    return Skipped;
  });
  // Booleans are packed as dictionary indexes are.
  if (Format.Column.physical_type() == parquet::Type::BOOLEAN) {
    Dictionary = Vector::create(Type::boolean());
    Dictionary->append<bool>(false);
    Dictionary->append<bool>(true);
    Dictionary =
        evolve(Dictionary, Format.Wanted, FieldMatch::ByName, Format.Rules, convertAsParquet);
  }
}

ChunkReader::~ChunkReader() = default;

void ChunkReader::startLevels(const parquet::DataPage &Page, ByteCursor &In) {
  if (Page.type() == parquet::PageType::DATA_PAGE_V2) {
    const auto &Header = static_cast<const parquet::DataPageV2 &>(Page);
    Repetitions = {In.take(Header.repetition_levels_byte_length()),
                   unsigned(std::bit_width(MaxRepetition))};
    Definitions = {In.take(Header.definition_levels_byte_length()),
                   unsigned(std::bit_width(MaxDefinition))};
    // Only the values of such a page are packed, and some writers do not say that they are.
    if (Header.is_compressed() || Header.size() != Header.uncompressed_size())
      unpack(In);
    return;
  }
  auto Start = [&](uint32_t Max, Encoding::type Kind) {
    if (Max && Kind != Encoding::RLE)
      notImplemented("Parquet's withdrawn BIT_PACKED encoding of levels");
    return Max ? HybridDecoder(In.take(In.littleEndian<uint32_t>()), std::bit_width(Max))
               : HybridDecoder();
  };
  const auto &Header = static_cast<const parquet::DataPageV1 &>(Page);
  Repetitions = Start(MaxRepetition, Header.repetition_level_encoding());
  Definitions = Start(MaxDefinition, Header.definition_level_encoding());
}

void ChunkReader::startValues(const parquet::DataPage &Page, ByteCursor &In) {
  Encoding::type Kind = Page.encoding();
  bool IsBoolean = Format.Column.physical_type() == parquet::Type::BOOLEAN;
  UsesDictionary =
      IsBoolean || Kind == Encoding::RLE_DICTIONARY || Kind == Encoding::PLAIN_DICTIONARY;
  if (In.atEnd()) { // Every entry is NULL.
    UsesDictionary = false;
    Plain = In;
  } else if (IsBoolean) {
    Indexes = Kind == Encoding::RLE ? HybridDecoder(In.take(In.littleEndian<uint32_t>()), 1)
                                    : HybridDecoder::packed(In.rest(), 1);
  } else if (UsesDictionary) {
    if (!Dictionary)
      damaged("a page needs a dictionary that its column lacks");
    unsigned Width = In.byte();
    Indexes = {In.rest(), Width};
  } else if (Kind == Encoding::PLAIN) {
    Plain = In;
  } else {
    Plain = ByteCursor(Transcoded = Format.transcode(Kind, In.rest(), LeftInPage));
  }
}

void ChunkReader::unpack(ByteCursor &In) {
  if (!Pages.ArePacked || In.atEnd())
    return;
  unpackSnappy(In.rest(), INT32_MAX, Unpacked);
  In = ByteCursor(Unpacked);
}

void ChunkReader::nextPage() {
  while (LeftInPage == 0) {
    UnreadValues = 0;
    Current = Pages.Reader->NextPage();
    if (!Current)
      damaged(fmt::format("column '{}' ends too soon", Format.Column.name()));
    ByteCursor In(bytesOf(*Current));
    if (Current->type() != parquet::PageType::DATA_PAGE_V2)
      unpack(In);
    if (Current->type() == parquet::PageType::DICTIONARY_PAGE) {
      Dictionary = Format.readPlain(
          In, uint32_t(static_cast<const parquet::DictionaryPage &>(*Current).num_values()));
      continue;
    }
    const auto &Page = static_cast<const parquet::DataPage &>(*Current);
    LeftInPage = uint32_t(Page.num_values());
    startLevels(Page, In);
    startValues(Page, In);
  }
}

size_t ChunkReader::readDefinitions(size_t Count, std::vector<uint32_t> *Levels) {
  const size_t First = Present.size();
  if (MaxDefinition == 0 || Definitions.skipRunOf(MaxDefinition, Count)) {
    Present.appendRun(true, Count);
    if (Levels)
      Levels->resize(First + Count, MaxDefinition);
    return Count;
  }
  if (!Levels) {
    Definitions.readBits(Present, Count);
    return Present.count(First);
  }
  Levels->resize(First + Count);
  Definitions.read(Levels->data() + First, Count);
  for (uint32_t Level : ArrayRef(*Levels).drop_front(First))
    Present.append(Level == MaxDefinition, 1);
  return Present.count(First);
}

void ChunkReader::passUnreadValues() {
  if (UsesDictionary)
    Indexes.skip(std::exchange(UnreadValues, 0));
  else
    Format.takePlain(Plain, std::exchange(UnreadValues, 0));
}

void ChunkReader::skip(uint64_t Count) {
  assert(!KeepsLevels);
  Position += Count;
  for (LeftToSkip = Count; LeftToSkip;) {
    if (LeftToSkip >= LeftInPage) {
      LeftToSkip -= std::exchange(LeftInPage, 0);
      if (LeftToSkip)
        nextPage();
      continue;
    }
    size_t Step = std::min<uint64_t>(LeftToSkip, SkipStep);
    Present.reset(Step);
    UnreadValues += readDefinitions(Step);
    LeftInPage -= Step;
    LeftToSkip -= Step;
  }
}

bool ChunkReader::defer(size_t Count) {
  nextPage();
  if (LeftInPage < Count)
    return false;
  passUnreadValues();
  Present.reset(Count);
  UnreadValues = readDefinitions(Count);
  LeftInPage -= Count;
  Position += Count;
  return true;
}

StoredRows ChunkReader::pickDeferred(const Selection &Rows) const {
  Selection Places = UnreadValues == Present.size() ? Rows : Present.placesOf(Rows);
  if (UsesDictionary) {
    HybridDecoder(Indexes).pick(Places);
    // Adding one turns NoRow into 0.
    if (llvm::any_of(Places, [&](uint32_t Index) { return Index + 1 > Dictionary->size(); }))
      damaged("a dictionary index is out of range");
    return {Dictionary, std::move(Places)};
  }
  std::string Chosen;
  ByteCursor In = Plain;
  uint32_t Passed = 0, Count = 0;
  for (uint32_t &Place : Places) {
    if (Place == NoRow)
      continue;
    if (Place >= Passed) {
      Format.takePlain(In, Place - std::exchange(Passed, Place + 1));
      Chosen += Format.takePlain(In, 1);
      ++Count;
    }
    Place = Count - 1;
  }
  In = ByteCursor(Chosen);
  return {Count ? Format.readPlain(In, Count) : Vector::create(Format.Wanted), std::move(Places)};
}

void ChunkReader::readDeferred(StoredRows &Out) {
  Out.Values.reset();
  Out.Indexes.clear();
  readValues(UnreadValues, Out);
  if (!Out.Values)
    Out.Values = Vector::create(Format.Wanted);
  if (std::exchange(UnreadValues, 0) < Present.size())
    Out.spread(Present);
}

/// Adds values, without regard to NULLs, to those that Out has.
void ChunkReader::readValues(size_t Count, StoredRows &Out) {
  if (Count == 0)
    return;
  if (UsesDictionary && (!Out.Values || Out.Values == Dictionary)) {
    size_t Start = Out.Indexes.size();
    Out.Values = Dictionary;
    Out.Indexes.resize(Start + Count);
    Indexes.read(Out.Indexes.data() + Start, Count);
    // An index beyond the last makes the difference negative, or has its own high bit set. So the
    // loop only ORs, which SSE2 can vectorize; it has no maximum of unsigned numbers.
    uint32_t Last = Dictionary->size() - 1, Beyond = 0;
    for (uint32_t Index : ArrayRef(Out.Indexes).drop_front(Start))
      Beyond |= Index | (Last - Index);
    if (Beyond >> 31)
      damaged("a dictionary index is out of range");
    return;
  }
  StoredRows More;
  if (UsesDictionary)
    readValues(Count, More);
  else
    More.Values = Format.readPlain(Plain, Count);
  if (!Out.Values) {
    Out.Values = More.Values;
    return;
  }
  Out.Values = Out.select(nullptr);
  Out.Indexes.clear();
  Out.Values->appendRange(*More.select(nullptr), 0, Count);
}

void ChunkReader::read(size_t Count, Entries &Out) {
  Out.Values.reset();
  Out.Indexes.clear();
  Out.Definitions.clear();
  Out.Repetitions.assign(KeepsLevels ? Count : 0, 0);
  Present.reset(Count);
  for (size_t Done = 0; Done < Count;) {
    nextPage();
    passUnreadValues();
    size_t Step = std::min<uint64_t>(Count - Done, LeftInPage);
    if (KeepsLevels && MaxRepetition)
      Repetitions.read(Out.Repetitions.data() + Done, Step);
    readValues(readDefinitions(Step, KeepsLevels ? &Out.Definitions : nullptr), Out);
    LeftInPage -= Step;
    Done += Step;
  }
  Position += Count;
  if (!Out.Values)
    Out.Values = Vector::create(Format.Wanted);
  if (Present.count() < Count)
    Out.spread(Present);
}

} // namespace hivec::pq
