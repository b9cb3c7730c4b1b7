// Avro's binary encoding of values, and the rules for reading them under another schema.
#pragma once

#include "IO/Bytes.h"
#include "Storage/Avro/Schema.h"
#include "Storage/WriterClock.h"
#include "Vector/Vector.h"

#include <llvm/ADT/DenseMap.h>

namespace hivec::avro {

/// Belongs to one thread.
class Decoder {
public:
  /// Reads a record that was written as Written, and appends each field of Wanted to its vector,
  /// unless that is null. The vectors have the types of Wanted's fields.
  void readRecord(ByteCursor &In, const Node &Written, const Node &Wanted, ArrayRef<Vector *> Out);

  WriterClock Clock;
  Conventions Rules; ///< Of the session that reads.

private:
  struct RecordPlan {
    std::vector<std::optional<size_t>> Targets; ///< For each written field, the wanted one.
    std::vector<size_t> Missing;
  };

  const RecordPlan &planFor(const Node &Written, const Node &Wanted);
  void readWhole(int64_t Value, const Node &Written, const Node &Wanted, Vector &Out) const;
  void read(ByteCursor &In, const Node &Written, const Node &Wanted, Vector &Out);

  llvm::DenseMap<std::pair<const Node *, const Node *>, std::unique_ptr<RecordPlan>> Plans;
};

/// Appends a value whose type is that of Shape, or one that Hive stores as it.
void encode(const Vector &Values, size_t Row, const Node &Shape, std::string &Out);

} // namespace hivec::avro
