// An operation with a few sample values, which hivec's own kernels can run under any settings.
#pragma once

#include "Sema/Expr.h"

#include <llvm/ADT/DenseMap.h>

namespace hivec {

/// A value as text, or a nested one as JSON, which means the same under any version and in any
/// zone. Nothing is NULL.
using Sample = std::optional<std::string>;

/// An operand that is not constant, with the values to try in its place.
struct SampledOperand {
  const Expr *Operand;
  const Type *Ty;
  std::vector<Sample> Values;
};

struct Answers {
  const Type *Ty = nullptr; ///< Null when the operation is refused.
  std::vector<Sample> Values;
  std::vector<bool> Failed;

  bool hasValues() const;
};

struct Experiment {
  std::function<Answers(const Settings &)> Run;
  /// The operands of a case, as in "'2023-02-30' and 1". Empty when all are constant.
  std::function<std::string(size_t)> Describe;
  bool IsCondition = false; ///< So NULL is as good as false.
};

/// As HiveQL writes it, and cut short.
std::string showSample(const Sample &Value, const Type *Ty);

/// The call, cast or field that Value is, or was folded from; else Value itself.
const Expr *unfolded(const Expr *Value);
/// Those of a call are without the conversions that it asked for, which a version may choose anew.
std::vector<const Expr *> writtenOperands(const Expr *Operation);
/// Value without its implicit cast, even one that was folded.
const Expr *asWritten(const Expr *Value);

/// Path is an operation, and those that it is an operand of in turn; the last gives the answers.
/// Their other operands are among Operands, or are constants that were made under Rules.
Experiment scalarExperiment(std::vector<const Expr *> Path, std::vector<SampledOperand> Operands,
                            Conventions Rules);
/// Tries an aggregate on one row, on several, and on none.
Experiment aggregateExperiment(const Function &Fn, std::vector<const Expr *> Args, bool Windowed,
                               std::vector<SampledOperand> Operands, Conventions Rules);

/// Value as it was compiled. Places says which of Operands stands for each of its columns.
Experiment compiledExperiment(const Expr *Value, std::vector<SampledOperand> Operands,
                              llvm::DenseMap<ColumnId, size_t> Places);

} // namespace hivec
