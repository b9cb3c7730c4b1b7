// Joins a file that frames records to the SerDe that decodes them.
#pragma once

#include "Storage/FileFormat.h"
#include "Storage/SerDe.h"

namespace hivec {

/// Adds a batch's bad cells to the query's warning. Offset and Line are of the first one's row.
void reportBadCells(const FileScan &Source, const BadCells &Bad, const FileRef &File,
                    uint64_t Offset, StringRef Line);

class RecordReader : public FileReader {
public:
  bool next(Batch &Out) final;
  RowPlace placeOf(size_t Row) const final { return Places[Begin + Row]; }

protected:
  RecordReader(const FileScan &Source, FileRef Origin);
  /// Calls addRecord() for some more records, which must stay valid until the next call. False at
  /// the end.
  virtual bool readRecords() = 0;
  void addRecord(StringRef Record, RowPlace Place) {
    Records.push_back(Record);
    Places.push_back(Place);
  }
  RowDecoder &decoder() { return *Decoder; }

private:
  /// Where the decoder was when it threw, in a file of text.
  std::optional<uint64_t> currentLine() const;

  const FileScan &Source;
  FileRef Origin;
  BadCells Bad;
  std::unique_ptr<RowDecoder> Decoder;
  std::vector<StringRef> Records;
  std::vector<RowPlace> Places;
  size_t Begin = 0, Count = 0;
};

/// A writer that takes a row at a time.
class RowWriter : public Writer {
public:
  void write(const Batch &Rows) final;
  /// These formats hold a block at most.
  size_t heldBytes() const final { return std::min<uint64_t>(RawDataSize, 1 << 20); }
  WrittenFile finish() final;

protected:
  RowWriter(const FormatSpec &Spec, const FileRef &Target)
      : File(Target.create()), Width(Spec.Columns.size()), Rules(Spec.Rules) {}
  /// Comes before the rows of each batch.
  virtual void beginBatch(ArrayRef<const Vector *> /*Columns*/, size_t /*Rows*/) {}
  /// Gives the row's share of the raw data size.
  virtual size_t writeRow(ArrayRef<const Vector *> Columns, size_t Row) = 0;
  /// Writes what is still held.
  virtual void flush() = 0;

  const std::unique_ptr<OutputFile> File;
  /// When it is set, writeRow() gets dates and timestamps as it counts them.
  std::optional<WriterClock> Clock;

private:
  size_t Width;
  Conventions Rules;
  uint64_t RowCount = 0, RawDataSize = 0;
};

} // namespace hivec
