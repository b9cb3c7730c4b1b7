// Reads a table's files as batches.
//
// A Scan stands for the files of one table or partition. It cuts them into ranges; threads take
// ranges as they become free, and open a Reader for each.
#pragma once

#include "IO/FileSystem.h"
#include "Storage/Format.h"
#include "Vector/Batch.h"

#include <mutex>

namespace hivec {

class Settings;

/// Counts a query's cells that did not parse and so became NULL. Thread-safe.
class UnparsedCells {
public:
  struct Cell {
    FileRef File;
    uint64_t Offset = 0; ///< Of its line in the uncompressed text, or else of its block.
    bool InTextFile = false;
    std::string Column, Text, Line;
    const Type *Ty = nullptr;
    bool InCsv = false; ///< Whether OpenCSVSerde read it.
  };
  struct Summary {
    std::string Message, Note;
  };

  /// Notes Count more cells, of which First comes first in its file.
  void add(uint64_t Count, Cell First);
  /// The text of Warning::UnparsedCell; nothing when every cell parsed.
  std::optional<Summary> summarize() const;

private:
  mutable std::mutex Mutex;
  uint64_t Total = 0;
  Cell Earliest;
};

/// "column Op value" holds for every row that the query keeps. A reader may use it to skip stripes
/// and row groups; it never filters single rows.
struct ColumnPredicate {
  enum Comparison : uint8_t { Equal, Less, LessEqual, Greater, GreaterEqual };
  unsigned Column; ///< Index in ScanOptions::TableColumns.
  Comparison Op;
  VectorPtr Value; ///< A constant of the column's type, not NULL.

  /// Whether it can hold for a value from the first row of Least to that of Greatest.
  bool mayHoldBetween(const Vector &Least, const Vector &Greatest) const;
};

struct ScanOptions {
  /// The table's columns today, without partition columns. Where those of the FormatSpec, or of a
  /// file, differ from them, values are matched and converted as Hive does for that format.
  std::vector<Field> TableColumns;
  /// The batches' columns, as indexes in TableColumns. With none, batches only count rows.
  std::vector<unsigned> Projection;
  /// Each adds a BIGINT column, in this order: BLOCK__OFFSET__INSIDE__FILE and
  /// ROW__OFFSET__INSIDE__BLOCK.
  bool BlockOffset = false, RowOffset = false;
  /// Adds a BIGINT after those: the row's number in its Parquet, ORC or Avro file.
  bool Position = false;
  /// The last columns, as indexes among those that the table's format adds.
  std::vector<unsigned> FormatColumns;
  /// The type of ROW__ID, which is then a last column. Only a transactional table's own scan
  /// gives one, and it makes this null where it cannot.
  const Type *RowId = nullptr;
  std::vector<ColumnPredicate> Predicates;
  /// The rows are to replace their file. So a time of an ORC file that the session's calendar or
  /// zone lacks, and would shift, is an error.
  bool KeepsTimes = false;
  size_t BatchRows = 4096;
  /// How many threads would like a part of each file. It pays to cut a row group or a stripe only
  /// when they would else be idle.
  unsigned ThreadsForFile = 1;
  // Each may be null, and must outlive the scan.
  const Settings *Config = nullptr;
  const Mounts *Places = nullptr; ///< For avro.schema.url.
  UnparsedCells *Unparsed = nullptr;

  /// Makes these the table's columns, and projects them all.
  void selectAll(std::vector<Field> Columns);
};

/// The rows that start in bytes [Begin, End) of a file.
struct FileRange : FileRef {
  uint64_t Begin = 0, End = 0;
  uint64_t FileSize = 0;
};

/// Where the rows and columns of a Parquet or ORC file lie.
struct FileLayout {
  std::vector<uint64_t> Starts;            ///< Of the row groups or stripes.
  std::map<int32_t, uint64_t> ColumnBytes; ///< By the ids of the primitive fields that have one.
};

/// Belongs to one thread. A damaged file fails with CORRUPT_DATA.
class Reader {
public:
  virtual ~Reader() = default;
  /// Gives the next rows, at least one, or false at the end. Out's columns may be lazy: they can
  /// be read until the next call. A vector, once read, stays valid.
  virtual bool next(Batch &Out) = 0;
};

/// A range that can only be read from its start, as a compressed file, whose rows several threads
/// may still decode. They take blocks of it in turn.
class SharedRange {
public:
  virtual ~SharedRange() = default;
  /// Gives the next block to the thread of that number; false at the end. One call at a time.
  virtual bool deal(unsigned Thread) = 0;
  /// Gives the rows of the block that the thread was dealt last.
  virtual Reader &readerOf(unsigned Thread) = 0;
};

/// Thread-safe. It must outlive its readers.
class Scan {
public:
  /// Fails with UNKNOWN_CLASS for a format, SerDe or handler that hivec does not have.
  static std::unique_ptr<Scan> create(FormatSpec Spec, ScanOptions Options);
  virtual ~Scan() = default;

  /// The file's ranges, in order; none for an empty file.
  virtual std::vector<FileRange> split(const FileStatus &File) const = 0;
  virtual std::unique_ptr<Reader> open(const FileRange &Range) const = 0;
  /// Null unless the range is one to share.
  virtual std::unique_ptr<SharedRange> share(const FileRange &, unsigned /*Threads*/) const {
    return nullptr;
  }
  /// The bytes that a reader of Range is likely to want, so that a remote file can send them ahead.
  virtual std::vector<ByteRange> bytesOf(const FileRange &Range) const;
  /// The number of rows, where the file's footer has it.
  virtual std::optional<uint64_t> recordedRowCount(const FileStatus &) const { return {}; }
  virtual FileLayout recordedLayout(const FileStatus &) const { return {}; }
  /// The spec under which the file can be read and written again without loss, whatever has become
  /// of the table's columns.
  virtual FormatSpec ownFormat(const FileStatus &) const { return Spec; }
  /// The columns that the file itself names, in a format whose files do.
  virtual std::vector<Field> recordedColumns(const FileStatus &File) const {
    return ownFormat(File).Columns;
  }

  /// Reads a whole file on this thread.
  void forEachBatch(const FileStatus &File, function_ref<void(const Batch &)> Consume) const;
  /// From the footer, or else by reading.
  uint64_t countRows(const FileStatus &File) const;

  const FormatSpec Spec;
  const ScanOptions Options;

protected:
  Scan(FormatSpec Spec, ScanOptions Options) : Spec(std::move(Spec)), Options(std::move(Options)) {}
};

} // namespace hivec
