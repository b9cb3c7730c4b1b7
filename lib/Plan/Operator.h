// Hive's operators. This one graph is what the passes rewrite, EXPLAIN prints and Exec lowers.
//
// Join, GroupBy and PTF say all that is needed to compute them, and never rely on the order of
// their input. So a ReduceSink below one only marks a shuffle, which decides the order of a small
// result.
#pragma once

#include "Sema/Statement.h"

#include <llvm/ADT/DenseMap.h>

namespace hivec {

class ColumnMeasures;
struct Partition;
struct FileSinkOp;
struct Vertex;

struct Estimate {
  double Rows = 0, Bytes = 0;
};

struct Operator {
  enum class Kind : uint8_t {
    TableScan,
    Filter,
    Select,
    ReduceSink,
    GroupBy,
    Join,
    PTF,
    UDTF,
    LateralViewForward,
    LateralViewJoin,
    Script,
    Limit,
    Union,
    /// Pass their input on: Hive's Forward, HashTable Sink, Dummy Store, Demux and Mux.
    Forward,
    FileSink,
  };

  const Kind K;
  std::vector<Operator *> Inputs;
  std::vector<Operator *> Consumers;
  /// What consumers may read, in the order in which EXPLAIN numbers it. Any operator may leave out
  /// columns that it could give.
  std::vector<ColumnId> Outputs;
  Estimate Size;
  /// Of an operator that names its columns _colN: each one's N, which is its place before pruning.
  llvm::DenseMap<ColumnId, unsigned> Slots;

  /// The input of an operator that has only one; the first of any other.
  Operator *input() const { return Inputs[0]; }

protected:
  explicit Operator(Kind K) : K(K) {}
};

template <Operator::Kind Which> struct OperatorOf : Operator {
  OperatorOf() : Operator(Which) {}
  static bool classof(const Operator *Op) { return Op->K == Which; }
};

/// Rows that one stage leaves for later ones, under the same column ids.
struct HandOff {
  /// One; or one in each branch of a conditional stage, of which one runs.
  std::vector<FileSinkOp *> Writers;
};

/// Reads a table, VALUES, or a hand-off.
struct TableScanOp : OperatorOf<Operator::Kind::TableScan> {
  std::string Alias;
  std::string Scope; ///< The aliases of the query blocks around it, each with a colon after it.
  const Table *Source = nullptr;
  std::vector<ScanColumn> Columns;
  /// Of a partitioned table: those left after pruning, in order of name.
  std::vector<const Partition *> Partitions;
  std::string OnlyPartition; ///< As in ScanRelation.
  std::optional<TableSample> Sample;
  /// When not empty, only these buckets' files are read, in each partition that has a file a
  /// bucket.
  std::vector<unsigned> Buckets;
  std::optional<int64_t> StopAfter; ///< No more than this many rows are needed.
  SourceRange Range;

  const ValuesRelation *Values = nullptr;
  const HandOff *From = nullptr;
};

struct FilterOp : OperatorOf<Operator::Kind::Filter> {
  const Expr *Condition = nullptr;
  bool IsSample = false;
};

struct SelectOp : OperatorOf<Operator::Kind::Select> {
  std::vector<Binding> Columns;
  bool KeepsNames = false; ///< Its columns go by the names that they have in its input.
  bool IsStar = false;     ///< The query names none of its columns.
};

struct ReduceSinkOp : OperatorOf<Operator::Kind::ReduceSink> {
  std::vector<SortKey> Keys;
  std::vector<const Expr *> Distribution;
  /// The user asked for this order, so it holds at any size. When the consumer is a GroupBy or a
  /// Join, as after two sinks were merged, it is that operator's output that is in this order: key
  /// I here is its key I, unless KeyOrder says otherwise.
  bool OrderMatters = false;
  std::vector<unsigned> KeyOrder;
  /// Only the first N rows in key order are needed; below a GroupBy, the first N groups.
  std::optional<int64_t> TopN;
  static constexpr int AnyNumber = -1;
  int Reducers = AnyNumber;      ///< How many Hive must use, as for ORDER BY or buckets.
  bool AtRandom = false;         ///< Rows go to any reducer, whatever their keys.
  bool ByRange = false;          ///< A sample of the keys splits this ORDER BY among reducers.
  bool GroupsPartitions = false; ///< Its order only spares the sink from keeping many files open.
  bool KeepsPlaces = false;      ///< Its input is divided and sorted so already.
  bool ServesLaterOperator = false; ///< It feeds a join, and stands for a shuffle after that too.
  /// Set when the reducers of this shuffle and of others also run that later join or aggregation.
  const Operator *SharesReducersOf = nullptr;
};

/// Hive aggregates in a chain of up to three of these, with only ReduceSinks and hand-offs between.
/// Each has the same Groups, over the chain's input columns, and Exec runs a chain as one operator.
struct GroupByOp : OperatorOf<Operator::Kind::GroupBy> {
  enum Mode : uint8_t {
    Complete,     ///< From rows to results.
    Hash,         ///< From rows to partial results, in the mappers.
    Partial1,     ///< From rows to partial results, in the reducers.
    Partials,     ///< From partial results to fewer of them.
    MergePartial, ///< From the mappers' partial results to results.
    Final,        ///< From the reducers' partial results, or from sorted rows, to results.
  };
  Mode Phase = Complete;
  Aggregation Groups;
  bool IsFirst = true, IsLast = true; ///< In its chain.
  /// What follows gives the same rows if each input row is taken for a group of its own, so Exec
  /// may skip it. Any calls are sums of bigints.
  bool IsOptional = false;
  bool OnSortedInput = false; ///< The files hold each group's rows together.
};

/// Step I joins the result of inputs 0 to I with input I + 1.
struct JoinStep {
  JoinKind Kind = JoinKind::Inner;
  /// Each pair of keys has one type. With no keys, every pair of rows is a candidate.
  std::vector<const Expr *> LeftKeys, RightKeys;
  std::vector<bool> NullSafe;      ///< For each pair of keys: whether it is compared by <=>.
  const Expr *Condition = nullptr; ///< The rest of ON, which a pair must also meet to match.
  unsigned Partner = 0;            ///< The input whose columns LeftKeys read.
};

struct JoinOp : OperatorOf<Operator::Kind::Join> {
  enum Method : uint8_t {
    Shuffle,
    Map,
    SortMergeBucket,
    Merge, ///< Tez's join of sorted inputs, be they shuffles, buckets or aggregations.
  };
  Method How = Shuffle;
  std::vector<JoinStep> Steps;
  unsigned Streamed = 0; ///< The big input.
  bool ByBucket = false; ///< Of a map join: the inputs are bucketed alike, on the keys.
  bool IsNotIn = false;  ///< It is the anti join of a NOT IN.
  struct BucketedInput {
    const TableScanOp *Scan;
    std::vector<unsigned> BucketColumns; ///< Among the table's stored columns.
  };
  /// When not 0, rows can match only in files whose numbers are equal modulo this, and Bucketed has
  /// an entry for each input.
  unsigned CommonBuckets = 0;
  std::vector<BucketedInput> Bucketed;
  std::vector<std::string> MapJoinHint, StreamTableHint;
  /// Each input's keys before constants were put in, as EXPLAIN shows those of a shuffle join.
  std::vector<std::vector<const Expr *>> WrittenKeys;
  /// For each input, the aliases by which the query block names it.
  std::vector<std::vector<std::string>> Aliases;
  SourceRange Range;
};

/// Window functions, or a partitioned table function when Function has a name.
struct PTFOp : OperatorOf<Operator::Kind::PTF> {
  Partitioning Over;
  std::vector<WindowCall> Calls;
  PartitionedFunction Function;
  std::vector<unsigned> CallNumbers; ///< The place of each among its query block's window calls.
  /// Every call is a rank or a row number, and only the rows in which one of them is at most
  /// this are needed.
  std::optional<int64_t> MostRanks;
  std::string InputAlias; ///< Of a function that reads a subquery.
};

struct UDTFOp : OperatorOf<Operator::Kind::UDTF> {
  TableFunctionCall Call;
};

/// A lateral view is a diamond: Forward -> Select -> Join, and Forward -> Select -> UDTF -> Join.
struct LateralViewForwardOp : OperatorOf<Operator::Kind::LateralViewForward> {};
struct LateralViewJoinOp : OperatorOf<Operator::Kind::LateralViewJoin> {
  /// The Select of the columns that pass the function by.
  Operator *keptRows() const { return Inputs[0]; }
  /// The UDTF, or a Filter over it.
  Operator *madeRows() const { return Inputs[1]; }
  /// The diamond's Forward.
  Operator *fork() const { return keptRows()->input(); }
};

struct ScriptOp : OperatorOf<Operator::Kind::Script> {
  ScriptCall Call;
};

struct LimitOp : OperatorOf<Operator::Kind::Limit> {
  RowLimit Limit;
  /// Applies to each mapper or reducer, and a later Limit has the last word; so Exec may ignore it.
  bool IsPartial = false;
};

struct UnionOp : OperatorOf<Operator::Kind::Union> {
  /// Output I is column Sources[J][I] of input J.
  std::vector<std::vector<ColumnId>> Sources;
};

struct ForwardOp : OperatorOf<Operator::Kind::Forward> {
  enum Role : uint8_t { Forward, HashTableSink, DummyStore, Demux, Mux };
  Role Purpose = Forward;
};

/// Whether Op is where an input of a map join ends in a hash table.
inline bool isHashTableSink(const Operator *Op) {
  const auto *Forward = dyn_cast<ForwardOp>(Op);
  return Forward && Forward->Purpose == ForwardOp::HashTableSink;
}

/// Whether Op is where a sorted input waits for the join, in the same vertex, that merges it.
inline bool isDummyStore(const Operator *Op) {
  const auto *Forward = dyn_cast<ForwardOp>(Op);
  return Forward && Forward->Purpose == ForwardOp::DummyStore;
}

/// Writes Columns to a destination, or its Outputs to a hand-off. In a fetch stage it is Hive's
/// ListSink. It buckets, sorts and partitions as its target's definition says.
struct FileSinkOp : OperatorOf<Operator::Kind::FileSink> {
  const Destination *To = nullptr;
  std::vector<ColumnId> Columns;
  HandOff *For = nullptr;
  /// When set, its rows are not To's own but their statistics: for each partition, its keys and
  /// then these measures.
  const ColumnMeasures *Measures = nullptr;
};

} // namespace hivec
