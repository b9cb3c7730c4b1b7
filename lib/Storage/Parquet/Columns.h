// Builds a table's column from the chunks of a row group that hold its parts.
#pragma once

#include "IO/FileSystem.h"
#include "Vector/Batch.h"

namespace parquet {
class RowGroupReader;
namespace schema {
class Node;
} // namespace schema
} // namespace parquet

namespace hivec::pq {

class Origin;

class ColumnReader {
public:
  /// Reads the file's column Stored as type Wanted. Fails when they nest differently.
  static std::unique_ptr<ColumnReader> create(const InputFile &File, parquet::RowGroupReader &Group,
                                              const parquet::schema::Node &Stored,
                                              const Type *Wanted, const Origin &Writer);
  virtual ~ColumnReader() = default;

  /// Of the group's rows [Begin, Begin + Count), those in Rows, or all when that is null. Each call
  /// asks for the same rows as the one before, or for later ones.
  virtual VectorPtr read(uint64_t Begin, size_t Count, const Selection *Rows) = 0;
  /// The same rows, if all of them are codes in the chunk's dictionary.
  virtual CodedColumn readCoded(uint64_t /*Begin*/, size_t /*Count*/, const Selection * /*Rows*/) {
    return {};
  }
};

} // namespace hivec::pq
