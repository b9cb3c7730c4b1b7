// Resolves what a statement means by an Iceberg table: which version, and which branch, tag, time
// or metadata table of it. The result is a copy of the table's record, with the columns that are
// meant, and with Table::View set. It lives as long as Sema.Ctx.
//
// A dry run has not made the snapshots of earlier statements, so there a snapshot, branch or tag
// that is missing is no error.
#pragma once

#include "Iceberg/Write/Actions.h"
#include "Metastore/Model.h"
#include "Sema/Sema.h"

namespace hivec {

namespace ast {
struct AsOf;
struct Expr;
struct TableName;
} // namespace ast

/// T itself, unless it is an Iceberg table.
const Table &currentVersionOf(SemaContext &Sema, const Table &T);

// Of any other table, these give T, and refuse a Name of three parts, or a time.
const Table &resolveForReading(SemaContext &Sema, const Table &T, const ast::TableName &Name,
                               const ast::AsOf *Time = nullptr);
const Table &resolveForWriting(SemaContext &Sema, const Table &T, const ast::TableName &Name);
/// Fails if there is a time.
void refuseTimeTravel(const ast::AsOf *Time, StringRef Name);

/// T, with this view in place of its own.
const Table &withView(QueryContext &Ctx, const Table &T, iceberg::TableView View);

iceberg::SnapshotName resolveSnapshotName(SemaContext &Sema, const ast::AsOf &Written);
std::string evaluateText(SemaContext &Sema, const ast::Expr &Written);
/// A whole number from 1 to Most.
int64_t evaluateCount(SemaContext &Sema, const ast::Expr &Written, int64_t Most);
/// The instant that a constant names. Without a zone, it is in the session's.
int64_t evaluateMillis(SemaContext &Sema, const ast::Expr &Written);

} // namespace hivec
