// Work that is done once for each entry of a dictionary, instead of once for each row. Dictionaries
// come from ORC and Parquet files, and from the build sides of joins.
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
  VectorPtr Results;            ///< With one more, for NULL, unless that gives NULL.
  std::vector<uint8_t> AreTrue; ///< The first is for NULL.
  size_t RowsSeen = 0;
  bool HasFailed = false;
};

/// Remembers a number for each combination of the codes of some columns. The codes are taken as the
/// digits of one index into an array, with a further digit for NULL. An aggregation keeps its group
/// numbers here, and so neither reads nor hashes the keys of a combination that it has seen.
///
/// A dimension has many rows for each brand or month. So where there would be too many
/// combinations, a digit stands for a class of codes whose values are equal.
class CodeCombinations {
public:
  /// Sets Slots to each row's combination of the first Count columns. False when those have no
  /// dictionaries, or too many combinations.
  bool locate(const Batch &Rows, size_t Count, Selection &Slots);
  /// NoRow until it is set, and again once a dictionary changes.
  uint32_t &operator[](uint32_t Slot) { return Numbers[Slot]; }

private:
  /// The columns that have the same codes, as those of one join's build side do.
  struct Digit {
    VectorList Dictionaries;
    Selection Classes; ///< For each code plus one. Empty while each code is a class.
    size_t Base = 0;

    void findClasses();
  };

  size_t combinations() const;
  bool rest();

  std::vector<Digit> Digits;
  /// Each column's dictionary, and its digit unless it is a constant.
  SmallVector<std::pair<VectorPtr, std::optional<size_t>>, 4> Shape;
  Selection Numbers;
  size_t RowsSeen = 0;
  size_t RowsOfEntry = 2; ///< That must come before classes are worth finding.
  unsigned Resting = 0;   ///< The batches left until columns that did not suit are looked at again.
};

} // namespace hivec::exec
