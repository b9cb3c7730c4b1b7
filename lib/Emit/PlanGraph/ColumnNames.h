// The names by which the user knows the columns of a plan, where EXPLAIN has _col0 and KEY._col1.
#pragma once

#include "Emit/PlanGraph/QueryBlocks.h"

namespace hivec {

class ColumnNames {
public:
  /// With Qualifies, a table's column has the table's alias before its name.
  ColumnNames(const QueryContext &Ctx, const QueryBlocks &Blocks, bool Qualifies)
      : Ctx(Ctx), Blocks(Blocks), Qualifies(Qualifies) {}

  /// Names the columns that Op defines. Its inputs have been added.
  void add(const Operator &Op);
  /// From here on, the columns that Block gives go by their names outside it.
  void leave(const BlockRelation &Block, ArrayRef<ColumnId> Columns);

  /// A column that the user did not name goes by its expression.
  std::string of(ColumnId Id) const;
  /// As HiveQL, without the casts that the user did not write.
  std::string print(const Expr *Value) const;
  std::string print(ArrayRef<const Expr *> Values) const;
  std::string print(ArrayRef<SortKey> Keys) const;
  std::string printCall(const Function &Fn, ArrayRef<const Expr *> Args,
                        bool IsDistinct = false) const;
  /// The same, in a form that can be an operand.
  std::string printOperand(const Expr *Value) const;

private:
  void define(ColumnId Id, std::string Name);
  void defineResult(ColumnId Id, std::string Call);
  void define(const Binding &Column);
  /// Empty when the compiler made the name up.
  StringRef givenName(ColumnId Id) const;

  const QueryContext &Ctx;
  const QueryBlocks &Blocks;
  unsigned WindowCalls = 0; ///< One with no alias goes by its number.
  const bool Qualifies;
  llvm::DenseMap<ColumnId, std::string> Names;
};

} // namespace hivec
