// Work that is done once for each entry of a dictionary, instead of once for each row. Dictionaries
// come from Parquet files, and from the build sides of joins.
#pragma once

#include "Exec/Runtime/Columns.h"

namespace hivec::exec {

/// The results of an expression of one column, for each entry of that column's dictionary.
class DictionaryResults {
public:
  using Computation = function_ref<VectorPtr(const VectorPtr &Values)>;

  /// The results for Column's rows. There are none until enough rows have come with its dictionary
  /// to pay for computing all entries.
  CodedColumn find(const CodedColumn &Column, Computation Compute);
  /// The same for a condition: the rows for which it is true.
  std::optional<Selection> select(const CodedColumn &Column, Computation Compute);

private:
  bool prepare(const CodedColumn &Column, Computation Compute);

  VectorPtr Dictionary;
  VectorPtr Results; ///< With one more, for NULL, unless that gives NULL.
  std::vector<uint8_t> AreTrue;  ///< The first is for NULL.
  size_t RowsSeen = 0;
  bool HasFailed = false;
};

/// Remembers a number for each combination of the codes of some columns. The codes are taken as the
/// digits of one index into an array, with a further digit for NULL. An aggregation keeps its group
/// numbers here, and so neither reads nor hashes the keys of a combination that it has seen.
class CodeCombinations {
public:
  /// Sets Slots to each row's combination of the first Count columns. False when those have no
  /// dictionaries, or too many combinations.
  bool locate(const Batch &Rows, size_t Count, Selection &Slots);
  /// NoRow until it is set, and again once a dictionary changes.
  uint32_t &operator[](uint32_t Slot) { return Numbers[Slot]; }

private:
  /// Each column's dictionary, and what its codes are multiplied by.
  using Shape = SmallVector<std::pair<VectorPtr, uint32_t>, 4>;

  Shape Current;
  Selection Numbers;
  size_t RowsSeen = 0;
  unsigned Resting = 0; ///< The batches left until columns that did not suit are looked at again.
};

} // namespace hivec::exec
