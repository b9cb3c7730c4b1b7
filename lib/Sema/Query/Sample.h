// TABLESAMPLE.
#pragma once

#include "Sema/Query/Analysis.h"

namespace hivec {

/// Rows is the scan of a table. A sample of buckets also gets a filter.
void applySample(Analysis &Analyzer, NamedRelation &Rows, const ast::TableSample &Written);

} // namespace hivec
