// What a node does to its inputs, as a value that can be compared.
//
// A key must hold all that decides the node's rows and their order, and should hold nothing else:
// what it omits makes different nodes one, and what it adds makes equal nodes run twice. A node
// that may give other rows each time, such as a script, a sample or a filter on rand(), has no key.
#pragma once

#include "Exec/Nodes/HashJoin.h"
#include "Exec/Runtime/Sorting.h"

#include <variant>

namespace hivec::exec {

namespace key {

struct Scan {
  std::string Database, Table;
  std::vector<std::pair<ScanColumn::Kind, unsigned>> Columns;
  std::vector<std::vector<std::string>> Partitions;
  /// Set when it reads one bucket of a join, or an Iceberg table.
  std::optional<std::vector<std::string>> Files;
  /// Of an Iceberg table: its snapshot and its schema.
  std::pair<const void *, const void *> Version;
  bool operator==(const Scan &) const = default;
};

struct Filter {
  Program Terms; ///< None for one that only takes key filters.
  bool operator==(const Filter &) const = default;
};

struct Project {
  Program Columns;
  bool operator==(const Project &) const = default;
};

struct Limit {
  int64_t Offset, Count;
  bool operator==(const Limit &) const = default;
};

struct Sort {
  std::vector<OrderKey> Keys;
  std::optional<uint64_t> TopN;
  std::optional<unsigned> KeepTogether;
  bool operator==(const Sort &) const = default;
};

/// Of an aggregate, a window function or a table function. Its constants are input columns too.
struct Call {
  StringRef FunctionName;
  std::vector<unsigned> Args;
  bool Distinct = false;
  bool operator==(const Call &) const = default;
};

struct Aggregate {
  unsigned NumKeys;
  std::vector<uint64_t> GroupingSets;
  std::vector<Call> Calls;
  bool operator==(const Aggregate &) const = default;
};

struct Join {
  JoinKind Kind;
  std::array<std::vector<unsigned>, 2> Keys;
  std::vector<bool> NullSafe;
  std::optional<Program> Condition;
  std::optional<JoinShortcut> Shortcut;
  bool InKeyOrder;
  /// Set where it shows in the order of the rows.
  std::optional<JoinSpec::Side> Build;
  bool operator==(const Join &) const = default;
};

struct Window {
  std::vector<unsigned> PartitionKeys;
  std::vector<OrderKey> Order;
  std::vector<std::pair<Call, WindowFrame>> Calls;
  bool operator==(const Window &) const = default;
};

struct TableFunction {
  Call Function;
  bool Outer;
  bool operator==(const TableFunction &) const = default;
};

struct Union {
  bool Alternates = false;
  bool operator==(const Union &) const = default;
};

struct Meter {

  bool operator==(const Meter &) const = default;
};

} // namespace key

using NodeKey =
    std::variant<key::Scan, key::Filter, key::Project, key::Limit, key::Sort, key::Aggregate,
                 key::Join, key::Window, key::TableFunction, key::Union, key::Meter>;

} // namespace hivec::exec
