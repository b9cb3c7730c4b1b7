// Writes a table's data files and delete files, as its properties say, into a staging directory.
#pragma once

#include "Iceberg/Write/Metrics.h"
#include "Java/Uuid.h"
#include "Storage/Reader.h"
#include "Storage/Writer.h"

#include <atomic>

namespace hivec::iceberg {

/// A file that is to be moved to its Location, and to join the table.
struct NewFile {
  DataFile File;
  std::string Staged;
};

/// The format of new data files, or of new position deletes. Fails with INVALID_SETTING.
FileKind formatToWrite(const Metadata &Table, Content Holds);

/// Thread-safe. It must outlive its files.
class FileMaker {
public:
  /// Holds is data, of the current schema, or position deletes.
  FileMaker(const Metadata &Table, Content Holds, const Settings &Config, FileRef Staging);

  /// Belongs to one thread at a time.
  class OpenFile {
  public:
    OpenFile(FileMaker &Maker, const PartitionSpec &Spec, PartitionValues Partition);

    /// Columns are as toStored() gives them.
    void write(ArrayRef<VectorPtr> Columns);
    size_t heldBytes() const { return Out->heldBytes(); }
    /// Whether it has reached write.target-file-size-bytes.
    bool isFull();
    NewFile finish();

  private:
    FileMaker &Maker;
    NewFile Made;
    MetricsCollector Metrics;
    std::unique_ptr<Writer> Out;
    uint64_t BytesSinceMeasured = 0;
  };

private:
  const Metadata &Table;
  const Content Holds;
  const FileKind Format;
  const std::vector<SchemaField> Columns;
  const FileRef Staging;
  const uint64_t TargetBytes;
  const std::string Batch = randomUuid();
  const MetricsCollector NoMetrics;
  std::unique_ptr<WriterFactory> Writers;
  std::unique_ptr<Scan> Footers;
  std::atomic<unsigned> FilesMade = 0;
};

} // namespace hivec::iceberg
