// Writes batches to a table's files.
#pragma once

#include "IO/FileSystem.h"
#include "Storage/Format.h"
#include "Vector/Batch.h"

namespace hivec {

class Settings;

struct WrittenFile {
  std::string Path;
  uint64_t Rows = 0, Bytes = 0;
  uint64_t RawDataSize = 0; ///< Hive's statistic of that name, as this SerDe counts it.
};

/// Writes one file, and belongs to one thread at a time. It holds no descriptor between calls, so
/// any number may be open.
class Writer {
public:
  virtual ~Writer() = default;
  /// Rows has the spec's columns, in their types; further columns are ignored.
  virtual void write(const Batch &Rows) = 0;
  /// Roughly the memory taken by rows that are not in the file yet.
  virtual size_t heldBytes() const = 0;
  /// Completes the file, but does not sync it.
  virtual WrittenFile finish() = 0;
};

/// Makes the writers of one table or partition. Thread-safe; it must outlive them.
class WriterFactory {
public:
  /// Config and the spec's properties choose the codec. Fails with UNKNOWN_CLASS for a format,
  /// SerDe, handler or codec that hivec does not have. Places is for avro.schema.url.
  static std::unique_ptr<WriterFactory> create(FormatSpec Spec, const Settings &Config,
                                               const Mounts *Places = nullptr);
  virtual ~WriterFactory() = default;

  /// What the file's name must end with, such as ".gz"; mostly empty.
  virtual StringRef extension() const { return ""; }
  /// Target's name ends with extension(), and its directory exists.
  virtual std::unique_ptr<Writer> open(const FileRef &Target) const = 0;

  const FormatSpec Spec;

protected:
  explicit WriterFactory(FormatSpec Spec) : Spec(std::move(Spec)) {}
};

} // namespace hivec
