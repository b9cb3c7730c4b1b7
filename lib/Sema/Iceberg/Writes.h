// The rules for writing to an Iceberg table. Each T has its view.
#pragma once

#include "Metastore/Model.h"
#include "Sema/Sema.h"

namespace hivec {

namespace ast {
struct PartitionValue;
} // namespace ast

/// Which partition fields a PARTITION clause may name, by their source columns.
enum class NamedPartitions : uint8_t {
  Current,    ///< Any of the current spec, as for an INSERT.
  Identities, ///< Those of any spec that are a column's own value, as for removing rows.
};

struct FixedColumn {
  size_t Index;      ///< Among T's columns.
  const Expr *Value; ///< In the column's type. Null when the clause gives none.
};

/// An item of a PARTITION clause. Iceberg's partitions are hidden, so it only speaks of a column.
FixedColumn resolvePartitionColumn(SemaContext &Sema, const Table &T,
                                   const ast::PartitionValue &Item, NamedPartitions Which);

/// An overwrite replaces the partitions that its rows fall into. Like Hive, this refuses it where
/// that would remove other rows than a user expects, or leave some.
void checkOverwritable(SemaContext &Sema, const Table &T, SourceRange Range);

/// Whether each file in which the filter of T's view may hold has no other rows.
bool matchesWholeFiles(SemaContext &Sema, const Table &T);

} // namespace hivec
