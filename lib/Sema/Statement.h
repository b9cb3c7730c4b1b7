// What Sema makes of a statement: queries with their destinations, a DDL descriptor, or both.
#pragma once

#include "Basic/Operation.h"
#include "Sema/Relation.h"

namespace hivec {

namespace ast {
struct Stmt;
} // namespace ast
struct DDLDesc;

/// Where a query's rows go.
struct Destination {
  enum Kind : uint8_t {
    Result,
    ExistingTable,
    NewTable, ///< CREATE ... AS SELECT. The statement's DDL descriptor creates Target.
    Directory,
  };

  Kind K = Result;
  /// Its outputs are the result's columns; or the target's stored columns and then its dynamic
  /// partition keys, the stored ones cast to the target's types.
  Relation *Query = nullptr;
  std::vector<std::string> ColumnNames; ///< As hive.cli.print.header shows them.

  const Table *Target = nullptr;
  std::vector<std::string> StaticPartition; ///< The values of the leading partition keys.
  unsigned DynamicKeys = 0;
  bool Overwrite = false;
  bool IfNotExists = false;
  /// For UPDATE, DELETE and MERGE on a partitioned table: Query has one more output, a boolean. A
  /// row in which it is false is not written, but its partition is overwritten, even if with no
  /// rows.
  bool HasKeepColumn = false;
  /// For those on an Iceberg table: update, delete or merge. Query then has only the rows that
  /// change, and before that boolean, the file and the position of the row that each replaces.
  StringRef RowChange = {};

  std::string Path; ///< A directory, as written.
  bool IsLocal = false;
  RowFormat Format;
};

/// Something that a statement reads or writes: for locks, privileges, hooks and lineage.
struct Entity {
  enum Kind : uint8_t { Database, Table, Partition, Directory, Function };

  Kind K;
  std::string DatabaseName, Name;   ///< Name is a table's, a function's or a directory's.
  std::string PartitionName;        ///< "ds=1/hr=2"; only the static part of a dynamic write.
  std::vector<std::string> Columns; ///< The columns of a table that are read.
  bool ThroughView = false;         ///< It is named by a view, not by the statement.
  bool Exclusive = false;           ///< A write that others may not run beside.
};

struct ResolvedStatement {
  const ast::Stmt *Syntax = nullptr;
  Operation Kind = Operation::Unlisted;
  std::vector<Destination> Destinations;
  const DDLDesc *DDL = nullptr;
  /// Queries that do not run, but that the planner must not refuse.
  std::vector<Relation *> Probes;
  std::vector<Entity> Inputs, Outputs;
  /// Only in a check: something in it is unknown, such as the columns of a table. Its relations say
  /// what it reads and writes, but cannot be planned. Its descriptor takes effect only when it
  /// creates a table.
  bool IsSketch = false;
};

} // namespace hivec
