// Expressions, compiled for batches of one layout into a list of steps in which nothing repeats.
#pragma once

#include "Exec/Runtime/Columns.h"
#include "Sema/Expr.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/Hashing.h>

namespace hivec::exec {

/// Where each column is in a batch.
using Layout = llvm::DenseMap<ColumnId, unsigned>;

/// A program names columns by their positions and not by their ids, so the programs for two copies
/// of a subquery are equal.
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
    SmallVector<unsigned, 3> Args; ///< Other steps.
    unsigned Index = 0;            ///< Of a column or a field.
    VectorPtr Constant;
    StringRef FunctionName;
    /// Set for a call such as rand(), which is the same as no other call in the query.
    const CallExpr *VolatileCall = nullptr;

    // These follow from the members above.
    std::shared_ptr<const ScalarKernel> Kernel;
    Conventions Rules = {}; ///< A cast's, which are the same throughout a statement.
    /// The Column step that alone decides the value, if there is one.
    std::optional<unsigned> SoleInput;
    bool IsVariable = false; ///< Whether the value may differ from row to row.
    bool IsCheap = false;    ///< It cannot fail, and takes a few instructions for a row.

    /// Whether they give the same values, if their arguments do.
    bool operator==(const Step &Other) const;
  };

  Program(ArrayRef<const Expr *> Exprs, const Layout &Input);

  TypeList types() const;
  /// The input column that a result merely passes on.
  std::optional<unsigned> passedColumn(unsigned Result) const;
  bool operator==(const Program &) const = default;

  std::vector<Step> Steps;
  std::vector<unsigned> Results; ///< The step of each expression.
  /// Calls that see every row, though they stand in a branch that only some rows take.
  std::vector<unsigned> StatefulSteps;
  bool IsVolatile = false;
  unsigned CallFlags = 0; ///< The FunctionFlags that any of its calls has.
};

llvm::hash_code hash_value(const Program::Step &Step); // NOLINT(readability-identifier-naming)

} // namespace hivec::exec
