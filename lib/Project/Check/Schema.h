// Learns a repository's tables from its jobs' own DDL, whatever their order.
#pragma once

#include "Driver/Session.h"
#include "Jobs/Job.h"
#include "Metastore/Model.h"

#include <set>

namespace hivec {

namespace ast {
struct TableName;
} // namespace ast

/// A statement that does the same, whichever job runs it.
struct StatementKey {
  std::string File;
  uint32_t Offset;
  std::string Database;
  uint64_t TextHash;

  auto operator<=>(const StatementKey &) const = default;
};
StatementKey keyOf(Session &TheSession, const SourceText &Text);

struct TableKey {
  std::string Database, Name;

  std::string qualifiedName() const { return Database + "." + Name; }
  auto operator<=>(const TableKey &) const = default;
};
TableKey keyOf(Session &TheSession, const ast::TableName &Name);

/// The permanent table or view that Statement creates; null for any other statement.
const ast::TableName *tableCreatedBy(const ast::Stmt &Statement);

/// A table as it was at some point. Definition is null when it did not exist.
struct TableState {
  TableKey Key;
  TablePtr Definition;
};
/// Makes the session's transaction have the table in that state.
void restoreTable(Session &TheSession, const TableState &State);

/// One of the shapes that a table has in the repository.
struct TableVersion {
  TablePtr Definition;
  /// The table's name in a CREATE. Nowhere for the shape that it had before an ALTER.
  SourcePlace CreatedAt;
};

struct LearnedSchema {
  /// For each ALTER that was applied: the tables that it changed, as they were before.
  std::map<StatementKey, std::vector<TableState>> Changes;
  /// The first CREATE is the one that the catalog has.
  std::map<TableKey, std::vector<TableVersion>> Versions;
  std::set<std::string> Databases; ///< Those that a script creates.
  std::set<StatementKey> Done;     ///< The definitions that have run.
  /// The tables that each file creates or alters, or tries to.
  std::map<std::string, std::set<TableKey>> TablesOfFile;
};

struct SchemaSources {
  ArrayRef<Script> Init; ///< Each job starts with these.
  /// Hold the schema and nothing else, so their partitions count too.
  ArrayRef<Job> Declarations;
  std::vector<const Job *> Others;
  ArrayRef<std::string> Databases; ///< Exist, if no script creates them.
};

/// Runs the statements that define databases, tables, views and functions. One that fails is tried
/// again for as long as others succeed. Failures are reported to the session's client each time.
/// What Known has done already is not done again.
LearnedSchema learnSchema(Session &TheSession, const SchemaSources &Sources,
                          LearnedSchema Known = {});

} // namespace hivec
