// Computes expressions over batches. Equal subexpressions are computed once, and the branches of
// AND, OR, CASE, IF and COALESCE only for the rows that reach them.
#pragma once

#include "Exec/Runtime/Dictionaries.h"
#include "Sema/Expr.h"

#include <llvm/ADT/DenseMap.h>

namespace hivec::exec {

/// Where each column is in a batch.
using Layout = llvm::DenseMap<ColumnId, unsigned>;

/// Expressions, compiled for batches of one layout.
class Program {
public:
  enum class Opcode : uint8_t {
    Column,
    Constant,
    Call,
    Cast,
    Field,
    And,
    Or,
    When,
    Case,
    Coalesce
  };
  struct Step {
    Opcode Op;
    const Type *Ty;
    SmallVector<unsigned, 3> Args; ///< Earlier steps.
    unsigned Index = 0;            ///< Of a column or a field.
    VectorPtr Constant;
    const ScalarKernel *Kernel = nullptr;
    /// The Column step that alone decides the value, if there is one.
    std::optional<unsigned> SoleInput;
    bool IsVariable = false; ///< Whether the value may differ from row to row.
  };

  Program(ArrayRef<const Expr *> Exprs, const Layout &Input);

  TypeList types() const;
  /// The input column that a result merely passes on.
  std::optional<unsigned> passedColumn(unsigned Result) const;

  std::vector<Step> Steps;
  std::vector<unsigned> Results;
  bool IsVolatile = false;
  /// Equal for programs that compute the same.
  std::string Signature;
};

/// Runs a program on one thread.
class Evaluator {
public:
  explicit Evaluator(const Program &P);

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
  VectorPtr compute(unsigned Index, Frame &F);
  VectorPtr computeLogical(const Program::Step &S, Frame &F);
  VectorPtr computeCase(const Program::Step &S, Frame &F);
  VectorPtr computeCoalesce(const Program::Step &S, Frame &F);

  const Program &P;
  std::vector<std::unique_ptr<ScalarKernel>> Kernels;
  std::vector<DictionaryResults> ByEntry; ///< For each step.
};

/// Whether a BOOLEAN is true, and so not NULL.
inline bool isTrue(const Vector &Condition, size_t Row) {
  return !Condition.isNull(Row) && Condition.get<bool>(Row);
}

} // namespace hivec::exec
