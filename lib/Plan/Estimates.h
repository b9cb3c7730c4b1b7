// Estimates of rows and bytes: from statistics where there are any, else from the sizes of files.
// No row is ever read for them.
#pragma once

#include "Plan/Plan.h"

namespace hivec {

/// What is known of the values that an expression can take.
struct Domain {
  double Values = 0; ///< How many there are; unless IsCounted, only an upper bound.
  bool IsCounted = false;
  const Operator *Source = nullptr; ///< The scan or aggregation that makes them.

  /// The domain of two expressions that a join equates. Without counts, the smaller table is taken
  /// to hold the key to which the other refers.
  static Domain common(const Domain &Left, const Domain &Right);
};

/// Finds the number by which a join's keys divide the product of its inputs' rows.
class KeyCombinations {
public:
  void add(const Domain &Left, const Domain &Right);
  double count() const;

private:
  double Product = 1, Widest = 1;
  double LargestSource = 0; ///< In rows.
  unsigned Keys = 0;
  const Operator *Sources[2] = {};
};

class Estimator {
public:
  explicit Estimator(PlanContext &P) : P(P) {}

  /// Sets Op's size from those of its inputs.
  void estimate(Operator &Op);
  /// The size of the files that a scan of a table, or of VALUES, reads.
  double bytesRead(const TableScanOp &Scan) { return storedSize(Scan).Bytes; }

  /// The share of rows for which Condition holds.
  double selectivity(const Expr *Condition) const;
  Domain domainOf(const Expr *E) const;
  /// Records that E, if it is a column, has the values of another domain.
  void narrow(const Expr *E, const Domain &To);
  /// The share of a semi or anti join's left rows that are kept.
  double survivors(const JoinStep &Step, double RightRows) const;

private:
  Estimate storedSize(const TableScanOp &Scan);
  Estimate storedSize(const Table &T, const Partition *Part);
  double scanRows(const TableScanOp &Scan);
  double groupRows(const GroupByOp &Op);
  double joinRows(const JoinOp &Op) const;
  double rowsOf(Operator &Op);
  double equalShare(const Expr *E) const;

  PlanContext &P;
  llvm::DenseMap<const void *, Estimate> Stored; ///< By table or partition.
  llvm::DenseMap<ColumnId, Domain> Domains;
};

} // namespace hivec
