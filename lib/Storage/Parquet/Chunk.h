// Reads one column chunk, page by page.
#pragma once

#include "IO/FileSystem.h"
#include "Storage/Parquet/Hybrid.h"
#include "Storage/Parquet/Leaf.h"
#include "Vector/Batch.h"

namespace parquet {
class ColumnChunkMetaData;
class DataPage;
class Page;
class PageReader;
class ReaderProperties;
class RowGroupReader;
} // namespace parquet

namespace hivec::pq {

/// A run of a chunk's entries.
struct Entries : StoredRows {
  /// Only for a nested column.
  std::vector<uint32_t> Definitions, Repetitions;
};

parquet::ReaderProperties readerProperties();

/// Where a chunk is in a file of that size.
ByteRange bytesOfChunk(const parquet::ColumnChunkMetaData &Chunk, uint64_t FileSize);

/// The pages of a chunk.
struct ChunkPages {
  ChunkPages(const InputFile &File, parquet::RowGroupReader &Group, int Column);

  std::unique_ptr<parquet::PageReader> Reader;
  bool ArePacked = false; ///< By Snappy, which the library has not been told of.
};

class ChunkReader {
public:
  ChunkReader(const Leaf &Format, ChunkPages Pages, bool KeepsLevels);
  ChunkReader(const ChunkReader &) = delete;
  ChunkReader &operator=(const ChunkReader &) = delete;
  ~ChunkReader();

  /// The number of entries read or skipped so far.
  uint64_t position() const { return Position; }
  const VectorPtr &dictionary() const { return Dictionary; }
  /// Whether the current page holds indexes into it.
  bool usesDictionary() const { return UsesDictionary; }
  /// Pages that are skipped whole are not decompressed.
  void skip(uint64_t Count);
  void read(size_t Count, Entries &Out);

  /// Passes Count entries of a flat column, and leaves their values to be decoded as they are
  /// needed. False, with nothing passed, unless they lie in one page.
  bool defer(size_t Count);
  /// Of those entries, the given ones, in ascending order.
  StoredRows pickDeferred(const Selection &Rows) const;
  /// All of them, after which they are no longer deferred.
  void readDeferred(StoredRows &Out);

private:
  void nextPage();
  void unpack(ByteCursor &In);
  void startLevels(const parquet::DataPage &Page, ByteCursor &In);
  void startValues(const parquet::DataPage &Page, ByteCursor &In);
  /// Adds the page's next Count entries to Present, and gives how many of them have values.
  size_t readDefinitions(size_t Count, std::vector<uint32_t> *Levels = nullptr);
  void readValues(size_t Count, StoredRows &Out);
  void passUnreadValues();

  Leaf Format;
  ChunkPages Pages;
  std::shared_ptr<parquet::Page> Current;
  bool KeepsLevels;
  uint32_t MaxDefinition, MaxRepetition;
  uint64_t Position = 0, LeftInPage = 0, LeftToSkip = 0;
  VectorPtr Dictionary;
  bool UsesDictionary = false;
  HybridDecoder Definitions, Repetitions, Indexes;
  ByteCursor Plain;
  std::string Unpacked, Transcoded;
  Presence Present;        ///< Of the latest entries.
  size_t UnreadValues = 0; ///< Of those that were passed in this page.
};

} // namespace hivec::pq
