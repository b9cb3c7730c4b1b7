// The resolved clauses that both query blocks and plan operators carry.
#pragma once

#include "Sema/Expr.h"

#include <map>
#include <optional>

namespace hivec {

/// Semi and Anti give only the left side's columns.
enum class JoinKind : uint8_t { Inner, Left, Right, Full, Semi, Anti };

struct AggregateCall {
  ColumnId Id;
  const Function *Fn;
  BoundAggregate Bound;
  std::vector<const Expr *> Args; ///< None for count(*).
  bool Distinct = false;
  SourceRange Range = {};
};

struct Aggregation {
  std::vector<Binding> Keys; ///< Each has a new id. With none, there is one row even for no input.
  std::vector<AggregateCall> Calls;
  /// Empty for a plain GROUP BY. Else each input row counts once for each set. A set is its
  /// GROUPING__ID: bit Keys.size() - 1 - I is 1 when key I is left out, and so is NULL.
  std::vector<uint64_t> GroupingSets;
  ColumnId GroupingId = NoColumn; ///< Set exactly when there are grouping sets.
};

struct WindowFrame {
  struct Bound {
    enum Kind : uint8_t {
      UnboundedPreceding,
      Preceding,
      CurrentRow,
      Following,
      UnboundedFollowing
    };
    Kind K;
    int64_t Amount = 0;
    bool operator==(const Bound &) const = default;
  };
  bool ByRange = false;
  Bound Begin{Bound::UnboundedPreceding}, End{Bound::UnboundedFollowing};
  bool InWholeSeconds = false; ///< As Feature::RangeInWholeSeconds says.
  bool operator==(const WindowFrame &) const = default;
};

struct WindowCall {
  ColumnId Id;
  const Function *Fn;
  BoundWindow Window;       ///< Set when Fn is a window function,
  BoundAggregate Aggregate; ///< and this when it is an aggregate.
  std::vector<const Expr *> Args;
  bool Distinct = false;
  WindowFrame Frame; ///< With Hive's default filled in.
  SourceRange Range = {};
};

/// How a window or a partitioned table function divides and orders its input.
struct Partitioning {
  std::vector<const Expr *> Keys;
  std::vector<SortKey> Order;
};

/// A partitioned table function. The noop family passes its input on, in partition order.
struct PartitionedFunction {
  std::string Name;
  /// For matchpath: a pattern such as "A+.B", over named conditions. Each row where a match starts
  /// gives a row of the input's columns and Path, an array of structs of PathColumns.
  std::string Pattern;
  std::vector<std::pair<std::string, const Expr *>> Symbols;
  ColumnId Path = NoColumn;
  std::vector<ColumnId> PathColumns;
};

struct TableFunctionCall {
  const Function *Fn;
  BoundTable Bound;
  std::vector<const Expr *> Args;
  std::vector<ColumnId> Results;
  bool Outer = false; ///< An input row that makes no rows gives one row of NULLs.
};

/// How rows become bytes for a script or a directory: a SerDe, and its properties.
struct RowFormat {
  std::string SerDe, InputFormat, OutputFormat;
  std::map<std::string, std::string> Properties;
};

/// TRANSFORM, MAP or REDUCE.
struct ScriptCall {
  std::string Command;
  std::vector<const Expr *> Args;
  std::vector<ColumnId> Results;
  RowFormat ToScript, FromScript;
};

struct RowLimit {
  int64_t Offset = 0, Count = 0;
};

/// TABLESAMPLE. A bucket sample is also a filter above the scan; this lets the plan skip files.
struct TableSample {
  enum Kind : uint8_t { Bucket, Percent, Bytes, Rows };
  Kind K;
  double Amount = 0;
  unsigned Numerator = 0, Denominator = 0;
  bool OnBucketColumns = false;
};

/// A column that a scan gives.
struct ScanColumn {
  /// PartitionText is a key as its partition's name spells it, such as 01 for the INT 1.
  enum Kind : uint8_t {
    Stored,
    PartitionKey,
    PartitionText,
    FileName,
    BlockOffset,
    RowOffset,
    RowId,
    OfFormat, ///< One that the table's format adds.
  };
  ColumnId Id;
  Kind K;
  /// Among the table's stored columns, its partition keys, or those of its format.
  unsigned Index = 0;
};

} // namespace hivec
