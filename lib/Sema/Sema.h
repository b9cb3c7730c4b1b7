// The way into semantic analysis.
#pragma once

#include "Sema/Statement.h"

#include <atomic>

namespace hivec {

class Assumptions;
class Catalog;
class DiagnosticEngine;
class NameObserver;
class TableFiles;

/// A session's macros and temporary functions.
class SessionFunctions;
std::shared_ptr<SessionFunctions> createSessionFunctions();

struct SemaContext {
  const Settings &Conf;
  DiagnosticEngine &Diags;
  Catalog &Metadata;
  TableFiles &Files;
  QueryContext &Ctx; ///< Its FunctionContext has the current database and user.
  SessionFunctions &Functions;
  const SourceText &Source;
  /// Under EXPLAIN, what Hive finds only when it runs a statement, such as a name that is taken, is
  /// no error.
  bool OnlyExplained = false;
  /// Set in a check, where what is unknown is not wrong.
  Assumptions *Assumed = nullptr;
  NameObserver *Observer = nullptr;
  /// If set, an UPDATE, DELETE or MERGE that writes whole partitions again counts here, as it runs,
  /// the rows that it changes.
  std::atomic<uint64_t> *ChangedRows = nullptr;
};

/// Reports errors to Diags, or throws them; the result means something only when there were none.
/// The driver unwraps EXPLAIN, and runs transaction control itself.
ResolvedStatement analyze(SemaContext &Sema, const ast::Stmt &Statement);

} // namespace hivec
