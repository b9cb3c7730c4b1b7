// Says a condition in the terms by which Iceberg's manifests can judge whole files.
#pragma once

#include "Metastore/Model.h"
#include "Sema/Clauses.h"

namespace hivec {

/// T, with Condition as its view's filter. Columns are those of a scan of T. What the filter cannot
/// say of Condition is Unknown, so that it neither rules out a row that matches, nor claims one
/// that does not.
const Table &withRowFilter(QueryContext &Ctx, const Table &T, ArrayRef<ScanColumn> Columns,
                           const Expr *Condition, Conventions Rules);

} // namespace hivec
