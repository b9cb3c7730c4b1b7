// Analysis of every statement that is not a query, a change of rows or transaction control.
#pragma once

#include "Sema/Sema.h"

namespace hivec {

namespace ast {
struct FileFormat;
struct RowFormat;
} // namespace ast

/// Throws the first mistake; those in a statement's query may be reported to Sema.Diags instead.
ResolvedStatement analyzeDDL(SemaContext &Sema, const ast::Stmt &Statement);

/// The SerDe, file format and SerDe properties that ROW FORMAT and STORED AS ask for. Either may be
/// null; what they leave open is delimited text.
RowFormat resolveRowFormat(SemaContext &Sema, const ast::RowFormat *Rows,
                           const ast::FileFormat *File);

} // namespace hivec
