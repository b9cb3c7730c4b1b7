// Hive's MapJoinProcessor, BucketMapJoinOptimizer and SortMergeJoinResolver: the map joins that a
// hint asks for, and those that the tables' buckets allow.
//
// When every input is a table that is bucketed on exactly the join's keys, in counts that divide
// each other, a row can match only in the corresponding buckets, and no shuffle is needed. When the
// buckets are also sorted on the keys, in one order, they can be merged with no hash table.

#include "Metastore/TableFiles.h"
#include "Plan/Joins.h"
#include "Plan/MapReduce/MapJoins.h"
#include "Plan/MapReduce/Passes.h"
#include "Plan/Tracing.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace hivec {
namespace {

enum class Alignment : uint8_t { None, Bucketed, Sorted };

/// A column by which files are sorted, as one of the join's keys.
struct SortedKey {
  size_t Position;
  bool Ascending;
  bool operator==(const SortedKey &) const = default;
};

/// What decides the bucket of a key.
struct BucketHash {
  std::vector<size_t> KeyPositions; ///< In the order in which they are hashed.
  bool IsMurmur;
  bool operator==(const BucketHash &) const = default;
};

} // namespace

static void checkBucketFiles(OperatorGraph &Graph, const TableScanOp &Scan, const Partition *Part) {
  int Buckets = storageOf(*Scan.Source, Part).NumBuckets;
  size_t Files = Graph.Planning.Files.dataFiles(*Scan.Source, Part).size();
  if (Files != 0 && Files != size_t(Buckets))
    fail(ErrorMsg::BUCKETED_TABLE_METADATA_INCORRECT, Scan.Range,
         "'{}' is declared with {} buckets but has {} files, so it cannot be joined by bucket",
         Scan.Source->Name, Buckets, Files);
}

/// How far the inputs' files line up on the join's keys.
static Alignment alignmentOf(OperatorGraph &Graph, const JoinOp &Join) {
  Alignment Result = Alignment::Sorted;
  std::vector<int> Counts;
  std::vector<TableScanOp *> Scans;
  std::optional<std::vector<SortedKey>> Order;
  for (auto [Index, Shuffle] : llvm::enumerate(Join.Inputs)) {
    std::optional<TableColumns> Keys = traceToTable(Graph, keysOf(Join, Index), *Shuffle);
    if (!Keys || Keys->Names.empty())
      return Alignment::None;
    Scans.push_back(Keys->Scan);
    for (const StorageDescriptor *Layout : Keys->Layouts) {
      if (Layout->NumBuckets <= 0 ||
          !std::ranges::is_permutation(Layout->BucketColumns, Keys->Names))
        return Alignment::None;
      Counts.push_back(Layout->NumBuckets);
      std::vector<SortedKey> Own;
      for (const SortColumn &Column : ArrayRef(Layout->SortColumns).take_front(Keys->Names.size()))
        if (auto Key = llvm::find(Keys->Names, Column.Name); Key != Keys->Names.end())
          Own.push_back({size_t(Key - Keys->Names.begin()), Column.Ascending});
      if (Own.size() != Keys->Names.size() || (Order && Own != Order))
        Result = Alignment::Bucketed;
      Order = std::move(Own);
    }
  }
  for (int Count : Counts)
    if (Count % Counts[0] != 0 && Counts[0] % Count != 0)
      return Alignment::None;
  for (const TableScanOp *Scan : Scans) {
    if (!Scan->Source->isPartitioned())
      checkBucketFiles(Graph, *Scan, nullptr);
    for (const Partition *Part : Scan->Partitions)
      checkBucketFiles(Graph, *Scan, Part);
  }
  return Result;
}

/// Marks a join of aligned inputs, and says which files belong together if equal keys hash alike in
/// all of them. They may not when the tables list their bucket columns in different orders or use
/// different hashes, or when a key has two forms, as 0.0 and -0.0 are.
static void joinByBucket(OperatorGraph &Graph, JoinOp &Join) {
  Join.ByBucket = true;
  std::vector<JoinOp::BucketedInput> Inputs;
  std::optional<BucketHash> Hashing;
  int Common = 0;
  for (auto [Index, Shuffle] : llvm::enumerate(Join.Inputs)) {
    std::optional<TableColumns> Keys = traceToTable(Graph, keysOf(Join, Index), *Shuffle);
    if (!Keys || Keys->Scan->Sample)
      return;
    const Table &Source = *Keys->Scan->Source;
    JoinOp::BucketedInput &Input = Inputs.emplace_back(Keys->Scan);
    for (const StorageDescriptor *Layout : Keys->Layouts) {
      BucketHash Own{{}, Source.hasMurmurBuckets()};
      Input.BucketColumns.clear();
      for (const std::string &Name : Layout->BucketColumns) {
        auto Column = llvm::find_if(Source.Storage.Columns,
                                    [&](const auto &Stored) { return Stored.Name == Name; });
        if (!Column->Ty->isPrimitive() || Column->Ty->physical() == Physical::Double)
          return;
        Input.BucketColumns.push_back(Column - Source.Storage.Columns.begin());
        Own.KeyPositions.push_back(llvm::find(Keys->Names, Name) - Keys->Names.begin());
      }
      if (Hashing && Own != Hashing)
        return;
      Hashing = std::move(Own);
      Common = std::gcd(Common, Layout->NumBuckets);
    }
  }
  Join.CommonBuckets = Common;
  Join.Bucketed = std::move(Inputs);
}

static void applyHint(StageGraph &Stages, Stage &Current, JoinOp &Join, unsigned Big) {
  OperatorGraph &Graph = Stages.Graph;
  bool WantsMerge = Graph.enabled(setting::OptimizeBucketmapjoinSortedmerge);
  bool WantsBuckets = WantsMerge || Graph.enabled(setting::OptimizeBucketmapjoin);
  Alignment Found = WantsBuckets ? alignmentOf(Graph, Join) : Alignment::None;
  if (WantsBuckets && Found == Alignment::None && Graph.enabled(setting::EnforceBucketmapjoin))
    fail(ErrorMsg::BUCKET_MAPJOIN_NOT_POSSIBLE, Join.Range,
         "hive.enforce.bucketmapjoin is on, but these tables are not bucketed alike on the join's "
         "keys");
  if (WantsMerge && Found != Alignment::Sorted &&
      Graph.enabled(setting::EnforceSortmergebucketmapjoin))
    fail(ErrorMsg::SORTMERGE_MAPJOIN_FAILED, Join.Range,
         "hive.enforce.sortmergebucketmapjoin is on, but these tables are not bucketed and sorted "
         "alike on the join's keys");
  if (Found != Alignment::None)
    joinByBucket(Graph, Join);
  bool Merges = WantsMerge && Found == Alignment::Sorted;
  convertJoin(Stages, Current, Merges ? JoinOp::SortMergeBucket : JoinOp::Map, Big);
  mergeIntoChild(Stages, Current);
}

void applyMapJoinHints(StageGraph &Stages) {
  for (Stage *Current : Stages.lastToFirst())
    if (JoinOp *Join = shuffleJoinOf(*Current))
      if (std::optional<unsigned> Big = hintedBigTable(Stages.Graph, *Join))
        applyHint(Stages, *Current, *Join, *Big);
}

void resolveSortMergeJoins(StageGraph &Stages) {
  OperatorGraph &Graph = Stages.Graph;
  if (!Graph.enabled(setting::AutoConvertSortmergeJoin))
    return;
  for (Stage *Current : Stages.lastToFirst()) {
    JoinOp *Join = shuffleJoinOf(*Current);
    if (!Join || alignmentOf(Graph, *Join) != Alignment::Sorted)
      continue;
    std::vector<unsigned> Candidates = bigTableCandidates(*Join);
    if (Candidates.empty())
      continue;
    unsigned Big = *std::ranges::max_element(Candidates, {}, [&](unsigned Input) {
      return bytesRead(Graph, scansBelow(Join->Inputs[Input]));
    });
    joinByBucket(Graph, *Join);
    convertJoin(Stages, *Current, JoinOp::SortMergeBucket, Big);
    mergeIntoChild(Stages, *Current);
  }
}

} // namespace hivec
