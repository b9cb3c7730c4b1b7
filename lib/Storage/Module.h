// What the ORC and Parquet modules share. Each defines hivecFileFormat.
#pragma once

#include "IO/Bytes.h"
#include "Storage/FileFormat.h"

extern "C" const hivec::FileFormat hivecFileFormat;

namespace hivec {

/// Runs Action, and takes whatever a library throws for damage to the file at Path.
void readWithLibrary(StringRef Path, function_ref<void()> Action);

/// Holds rows until there are enough to encode a column at a time, and few enough for the cache.
class ColumnarWriter : public Writer {
public:
  void write(const Batch &Rows) final;
  size_t heldBytes() const final { return unencodedBytes() + EncodedBytes; }
  WrittenFile finish() final;

protected:
  /// It holds little more than MostToHold bytes.
  ColumnarWriter(const FormatSpec &Spec, const FileRef &Target, size_t MostToHold);
  /// Columns are flat. Rows is 0 only in the last call.
  virtual void writeHeld(ArrayRef<VectorPtr> Columns, size_t Rows, bool IsLast) = 0;
  /// What writeHeld() was given and has not put in the file.
  virtual size_t encodedBytes() const = 0;

  const std::unique_ptr<OutputFile> File;

private:
  void flush(bool IsLast);

  size_t unencodedBytes() const;

  size_t BytesToHold, EncodedBytes = 0;
  std::vector<VectorPtr> Held;
  uint64_t HeldRows = 0, RowCount = 0, RawDataSize = 0;
};

} // namespace hivec
