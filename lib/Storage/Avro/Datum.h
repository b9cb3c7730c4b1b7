// Avro's binary encoding of values, and the rules for reading them under another schema.
#pragma once

#include "IO/Bytes.h"
#include "Storage/Avro/Schema.h"
#include "Storage/WriterClock.h"
#include "Vector/Vector.h"

#include <llvm/ADT/DenseMap.h>

namespace hivec::avro {

/// Calls ReadItem for each item of an array or map.
template <typename F> void forEachItem(ByteCursor &In, F &&ReadItem) {
  // Items of no bytes, such as nulls, are not bounded by the size of their block.
  constexpr uint64_t MaxEmptyItems = 1 << 16;
  uint64_t Budget = In.rest().size() + MaxEmptyItems;
  while (int64_t Signed = In.zigzag()) {
    if (Signed < 0)
      In.zigzag(); // The block's size.
    uint64_t Count = Signed < 0 ? -uint64_t(Signed) : Signed;
    if (Count > Budget)
      damaged("a collection claims more items than its block holds");
    for (Budget -= Count; Count; --Count)
      ReadItem();
  }
}

inline size_t readIndex(ByteCursor &In, size_t Count) {
  auto Index = size_t(In.zigzag());
  if (Index >= Count)
    damaged("the index of a union or enum is out of range");
  return Index;
}

/// The branch that the next value has, if Written is a union; else Written.
inline const Node &readBranch(ByteCursor &In, const Node &Written) {
  if (Written.Tag != Kind::Union)
    return Written;
  return *Written.Members[readIndex(In, Written.Members.size())].Value;
}

/// Of a string, bytes, fixed or enum.
StringRef readBytes(ByteCursor &In, const Node &Written);
/// Of any number.
double readReal(ByteCursor &In, const Node &Written);
void skip(ByteCursor &In, const Node &Shape);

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
