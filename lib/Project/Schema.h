// Learns a repository's tables from its scripts' own DDL, whatever their order.
#pragma once

#include "Driver/Session.h"
#include "Metastore/Model.h"

namespace hivec {

/// A statement, by its file and its offset there.
using StatementKey = std::pair<const SourceFile *, uint32_t>;
StatementKey keyOf(const SourceText &Text);

/// A table as it was at some point. Definition is null when it did not exist.
struct TableState {
  std::string Database, Name;
  TablePtr Definition;
};

/// For each ALTER that was applied: the tables that it changed, as they were before.
using LearnedChanges = std::map<StatementKey, std::vector<TableState>>;

/// Runs the statements of Scripts that define databases, tables, views and functions, each script
/// after Init. One that fails is tried again for as long as others succeed. Failures are reported
/// to the session's client each time.
LearnedChanges learnSchema(Session &TheSession, ArrayRef<Script> Init, ArrayRef<Script> Scripts);

} // namespace hivec
