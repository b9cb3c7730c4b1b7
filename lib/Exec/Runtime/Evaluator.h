// Computes a program's expressions over batches, a step at a time for all rows. It saves work in
// three ways:
//
// - Equal subexpressions are one step, whose values are remembered for the batch.
// - The branches of AND, OR, CASE, IF and COALESCE are computed only for the rows that reach them.
//   That is needed as well as quick, since a branch may fail on the other rows. Only cheap ones,
//   which cannot, are computed for all.
// - A step that depends on one column alone, when that column is a dictionary and codes, is
//   computed once for each entry of the dictionary. Its result has the same codes, so the steps and
//   nodes after it can do likewise.
#pragma once

#include "Exec/Runtime/Dictionaries.h"
#include "Exec/Runtime/Program.h"

namespace hivec::exec {

/// Runs a program on one thread.
class Evaluator {
public:
  explicit Evaluator(const Program &Code);

  /// A column for each result. Those that are passed on stay lazy.
  Batch run(const Batch &Input);
  /// The rows for which the first result is true.
  Selection select(const Batch &Input);

private:
  struct Frame;
  class Branches;

  VectorPtr evaluate(unsigned Index, Frame &F);
  VectorPtr evaluateFor(unsigned Index, Frame &F, const Selection &Rows);
  /// Empty unless the step's results can be looked up by the codes of a column.
  CodedColumn evaluateCoded(unsigned Index, Frame &F);
  std::optional<unsigned> soleColumnOf(unsigned Index) const;
  VectorPtr computeOnEntries(unsigned Index, const VectorPtr &Entries);
  VectorPtr compute(unsigned Index, Frame &F);
  VectorPtr computeCheapLogical(const Program::Step &Current, Frame &F);
  bool canBlend(const Program::Step &Current) const;
  VectorPtr computeByBlending(const Program::Step &Current, Frame &F);
  VectorPtr computeLogical(const Program::Step &Current, Frame &F);
  VectorPtr computeCase(const Program::Step &Current, Frame &F);
  VectorPtr computeCoalesce(const Program::Step &Current, Frame &F);

  const Program &Code;
  std::vector<std::unique_ptr<ScalarKernel>> Kernels; ///< This thread's clone for each step.
  std::vector<DictionaryResults> ByEntry;             ///< For each step.
};

} // namespace hivec::exec
