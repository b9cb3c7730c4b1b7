// The syntax of the clauses that only Iceberg tables take.
#pragma once

#include "AST/Node.h"

namespace hivec::ast {

/// FOR SYSTEM_VERSION AS OF, FOR SYSTEM_TIME AS OF or FOR TAG AS OF.
struct AsOf {
  enum Kind : uint8_t { Version, Time, Tag };

  Kind K;
  const Expr *Value = nullptr; ///< Null for a tag,
  Name TagName = {};           ///< which has this.
  SourceRange Range = {};
};

/// An item of PARTITIONED BY SPEC: a, year(a) or bucket(16, a).
struct PartitionTransform {
  Name Column;
  Name Function = {};
  const Expr *Width = nullptr;
};

/// 5 DAYS
struct Period {
  const Expr *Amount = nullptr;
  Name Unit;
  int Minutes = 1; ///< In that unit.
};

/// What follows CREATE or DROP in ALTER TABLE.
struct RefClause {
  Name Ref;
  const AsOf *Of = nullptr;
  Period Retain = {};
  const Expr *MinSnapshots = nullptr; ///< WITH SNAPSHOT RETENTION MinSnapshots SNAPSHOTS MaxAge
  Period MaxAge = {};
};

} // namespace hivec::ast
