// For a join whose keys, if it has any, leave many pairs to test: finds the few build rows that
// the rest of its condition may hold for. The condition is still tested on each of them.
#pragma once

#include "Exec/Runtime/Program.h"
#include "Exec/Runtime/Run.h"

#include <array>

namespace hivec::exec {

/// What a join's condition implies of some values of its two sides.
struct JoinShortcut {
  enum Kind : uint8_t {
    /// The left side's first value is at most the right side's, and its second at least.
    Range,
    /// For one of the alternatives, the two sides' values are all equal.
    Alternatives,
  };
  struct Alternative {
    std::vector<unsigned> Values;
    std::vector<bool> NullSafe;
    bool operator==(const Alternative &) const = default;
  };

  Kind K;
  std::array<Program, 2> Values; ///< Of the left side, and of the right side.
  std::vector<Alternative> Choices;

  bool operator==(const JoinShortcut &) const = default;
};

/// Built once, and then read by any number of threads.
class CandidateIndex {
public:
  /// One thread's lookups.
  class Search {
  public:
    virtual ~Search() = default;
    /// Values has the probe side's values, and then its keys.
    virtual void begin(const Batch &Values) = 0;
    /// Adds the candidates of a row to Out. They may repeat.
    virtual void find(uint32_t Row, Selection &Out) = 0;
  };

  /// Values has the build side's values, and then its keys, all flat. NULL equals no key.
  static std::unique_ptr<CandidateIndex> create(const Run &TheRun, const JoinShortcut &Shortcut,
                                                bool BuildsLeft, Batch Values);
  virtual ~CandidateIndex() = default;
  virtual std::unique_ptr<Search> search() const = 0;
};

} // namespace hivec::exec
