// The inner step of a hash join: a build side in memory, and the probe rows that stream past it.
// HashJoin.cpp decides what is joined with what when memory is short.
#pragma once

#include "Basic/Error.h"
#include "Exec/Nodes/HashJoin.h"
#include "Exec/Runtime/JoinTable.h"

namespace hivec::exec {

using Side = JoinSpec::Side;

/// Which of a side's rows are given on their own, without a row of the other side.
enum class Alone : uint8_t { None, Matched, Unmatched };

inline Alone aloneOf(JoinKind Kind, Side Of) {
  if (Kind == JoinKind::Full || Kind == (Of == Side::Left ? JoinKind::Left : JoinKind::Right))
    return Alone::Unmatched;
  if (Of == Side::Left && (Kind == JoinKind::Semi || Kind == JoinKind::Anti))
    return Kind == JoinKind::Semi ? Alone::Matched : Alone::Unmatched;
  return Alone::None;
}

inline bool givesPairs(JoinKind Kind) { return Kind != JoinKind::Semi && Kind != JoinKind::Anti; }

/// A JoinSpec, seen from the build and probe sides.
struct Roles {
  Roles(const JoinSpec &Spec, ArrayRef<Node *> Inputs, Side Build)
      : Spec(Spec), Build(Build), Probe(Side(1 - Build)), BuildTypes(Inputs[Build]->Types),
        ProbeTypes(Inputs[Probe]->Types), Pairs(givesPairs(Spec.Kind)),
        BuildAlone(aloneOf(Spec.Kind, Build)), ProbeAlone(aloneOf(Spec.Kind, Probe)) {}

  /// The values that the shortcut compares, and then the keys. Nothing when one fails, which the
  /// condition might never have computed for that row.
  std::optional<Batch> shortcutValues(Evaluator &Compute, const Batch &Rows, Side Of) const try {
    Batch Values = Compute.run(Rows);
    Values.materialize();
    for (unsigned Key : Spec.Keys[Of])
      Values.Columns.emplace_back(Rows[Key]);
    return Values;
  } catch (const Error &Failure) {
    if (Failure.Code != ErrorMsg::FUNCTION_FAILED)
      throw;
    return std::nullopt;
  }

  /// Puts Others, the columns of the side that is not Own, beside those of Rows.
  static Batch beside(Batch Rows, Side Own, std::vector<BatchColumn> Others) {
    Rows.Columns.insert(Own == Side::Left ? Rows.Columns.end() : Rows.Columns.begin(),
                        std::make_move_iterator(Others.begin()),
                        std::make_move_iterator(Others.end()));
    return Rows;
  }

  const JoinSpec &Spec;
  const Side Build, Probe;
  const TypeList &BuildTypes, &ProbeTypes;
  const bool Pairs;
  Alone BuildAlone, ProbeAlone;
  bool OnlyMarks = false; ///< The pairs are given by another pass.
};

/// A build side in memory, as the sink of the probe side.
class Probing : public Sink {
public:
  Probing(Run &TheRun, const Roles &Sides, Batch BuildRows, Sink &Next);

  Consumer &open(Lane &TheLane) override;
  bool isSatisfied() const override { return Next.isSatisfied(); }

  bool isMarked(uint32_t Row) const { return Marks[Row].load(std::memory_order_relaxed); }
  void mark(uint32_t Row) {
    if (!isMarked(Row))
      Marks[Row].store(true, std::memory_order_relaxed);
  }

  /// Gives the build rows that stand alone.
  void finish();

  Run &TheRun;
  const Roles &Sides;
  const Batch Build;
  Sink &Next;
  const JoinTable Table;
  std::unique_ptr<CandidateIndex> Candidates;

private:
  std::vector<std::atomic<bool>> Marks;
};

} // namespace hivec::exec
