// Chooses the partitions that a scan reads, by running its filters over their names. Only the
// chosen ones are loaded.
//
// The filters right above the scan are weakened to a condition on the partition keys alone, which
// holds for every row that they keep. The kernels that would run it on rows run it on a vector of
// each key's values, and a partition is dropped where it is not true. If it fails there, all
// partitions are read, since the failure may belong to one that has no rows. A term that has one
// value in all the chosen partitions is then replaced by that value.

#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "Metastore/Catalog.h"
#include "Plan/Conditions.h"
#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"
#include "Sema/Lookup.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace hivec {
namespace {

/// The values of a scan's partition keys, a row for each of some partitions.
class KeyValues {
public:
  KeyValues(const TableScanOp &Scan, Conventions Rules) : Rules(Rules) {
    for (const ScanColumn &Column : Scan.Columns)
      if (Column.K == ScanColumn::PartitionKey) {
        Keys[Column.Id] = {Column.Index,
                           Vector::create(Scan.Source->PartitionKeys[Column.Index].Ty)};
        Ids.insert(Column.Id);
      }
  }

  const ColumnSet &columns() const { return Ids; }
  void add(ArrayRef<std::string> Values) {
    for (auto &[Id, Key] : Keys)
      appendParsed(*Key.Values, Values[Key.Index], Rules);
    ++Rows;
  }
  /// Condition's value for each row. Null when it can only be found by running the query.
  VectorPtr evaluate(const Expr *Condition) const {
    try {
      return Rows ? compute(Condition) : nullptr;
    } catch (const Error &) {
      return nullptr;
    }
  }

private:
  VectorPtr compute(const Expr *Value) const {
    if (const auto *Constant = dyn_cast<ConstantExpr>(Value))
      return Constant->Value;
    if (const auto *Column = dyn_cast<ColumnExpr>(Value))
      return Keys.lookup(Column->Id).Values;
    SmallVector<VectorPtr, 4> Args;
    for (const Expr *Arg : Value->Args)
      if (!Args.emplace_back(compute(Arg)))
        return nullptr;
    if (const auto *Call = dyn_cast<CallExpr>(Value))
      return Call->Kernel->clone()->run(Args, Rows);
    return isa<CastExpr>(Value) ? castVector(Args[0], Rows, Value->Ty, Rules) : nullptr;
  }

  struct Key {
    unsigned Index = 0;
    VectorPtr Values;
  };
  llvm::DenseMap<ColumnId, Key> Keys;
  ColumnSet Ids;
  size_t Rows = 0;
  Conventions Rules;
};

} // namespace

static bool holds(const Vector &Results, size_t Row) {
  return !Results.isNull(Row) && Results.get<bool>(Row);
}

/// The string keys that Condition sets equal to a constant, whose siblings need not be listed.
static std::vector<std::optional<std::string>> fixedKeys(const TableScanOp &Scan,
                                                         const Expr *Condition) {
  std::vector<std::optional<std::string>> Fixed(Scan.Source->PartitionKeys.size());
  for (const Expr *Term : conjuncts(Condition)) {
    const auto *Value = asEquality(Term) ? dyn_cast<ConstantExpr>(Term->Args[1]) : nullptr;
    if (!Value || !Value->Ty->is(TypeKind::String) || Value->Value->isNull(0) ||
        Value->Value->get<StringRef>(0).empty())
      continue;
    for (const ScanColumn &Column : Scan.Columns)
      if (Column.Id == columnIdOf(Term->Args[0]) && Term->Args[0]->Ty == Value->Ty)
        Fixed[Column.Index] = Value->Value->get<StringRef>(0).str();
  }
  return Fixed;
}

/// The text of a constant that can bound a key of type Key, by the order that Catalog::KeyRange
/// has.
static std::optional<std::string> boundOf(const Expr *Value, const Type *Key, Conventions Rules) {
  const auto *Constant = dyn_cast<ConstantExpr>(Value);
  if (!Constant || Constant->Value->isNull(0) ||
      !(Key->isIntegral() ? Value->Ty->isIntegral()
                          : Key->is(TypeKind::String) && Value->Ty == Key))
    return std::nullopt;
  return cellToString(*Constant->Value, 0, Rules);
}

/// What a comparison of a key with constants says of its range.
static std::optional<Catalog::KeyRange> rangeOf(const TableScanOp &Scan, const Expr *Term,
                                                Conventions Rules) {
  const auto *Call = dyn_cast<CallExpr>(Term);
  if (!Call || Term->Args.size() < 2)
    return std::nullopt;
  const Expr *Tested = Term->Args[0];
  // A wider integer has the same value.
  if (isa<CastExpr>(Tested) && Tested->Ty->isIntegral() && Tested->Args[0]->Ty->isIntegral() &&
      integerBits(Tested->Ty) >= integerBits(Tested->Args[0]->Ty))
    Tested = Tested->Args[0];
  auto Key = llvm::find_if(Scan.Columns, [&](const ScanColumn &Column) {
    return Column.K == ScanColumn::PartitionKey && Column.Id == columnIdOf(Tested);
  });
  if (Key == Scan.Columns.end())
    return std::nullopt;
  std::vector<std::string> Bounds;
  for (const Expr *Value : llvm::drop_begin(Term->Args))
    if (std::optional<std::string> Bound = boundOf(Value, Tested->Ty, Rules))
      Bounds.push_back(std::move(*Bound));
    else
      return std::nullopt;
  llvm::sort(Bounds, [&](const std::string &Left, const std::string &Right) {
    return Tested->Ty->isIntegral() ? std::stoll(Left) < std::stoll(Right) : Left < Right;
  });
  StringRef Name = Call->Fn->Name;
  if (asEquality(Term) || Name == "in" || Name == "between")
    return Catalog::KeyRange{Key->Index, Bounds.front(), Bounds.back()};
  if (Name == ">" || Name == ">=")
    return Catalog::KeyRange{Key->Index, Bounds.front(), std::nullopt};
  if (Name == "<" || Name == "<=")
    return Catalog::KeyRange{Key->Index, std::nullopt, Bounds.front()};
  return std::nullopt;
}

/// A live catalog need not send the names of partitions outside these.
static std::vector<Catalog::KeyRange> keyRanges(const TableScanOp &Scan, const Expr *Condition,
                                                Catalog::FixedKeys Fixed, Conventions Rules) {
  std::vector<Catalog::KeyRange> Ranges;
  for (const Expr *Term : conjuncts(Condition))
    if (std::optional<Catalog::KeyRange> Range = rangeOf(Scan, Term, Rules);
        Range && !Fixed[Range->Key])
      Ranges.push_back(std::move(*Range));
  return Ranges;
}

/// Says whether a filter limits the partitions.
static bool choose(OperatorGraph &Graph, TableScanOp &Scan) {
  KeyValues Candidates(Scan, Graph.Conf);
  const Expr *Condition = Graph.Optimize ? demandOn(Graph, Scan, Candidates.columns()) : nullptr;
  std::vector<std::optional<std::string>> Fixed = fixedKeys(Scan, Condition);
  std::vector<std::string> Names =
      Scan.OnlyPartition.empty()
          ? Graph.Planning.Metadata.listPartitionNamesWithin(
                *Scan.Source, Fixed, keyRanges(Scan, Condition, Fixed, Graph.Conf))
          : std::vector{Scan.OnlyPartition};
  if (Condition)
    for (const std::string &Name : Names)
      Candidates.add(partitionValues(Name));
  VectorPtr Results = Candidates.evaluate(Condition);
  std::vector<std::string> Chosen;
  for (auto [Row, Name] : llvm::enumerate(Names))
    if (!Results || holds(*Results, Row))
      Chosen.push_back(std::move(Name));
  Scan.Partitions.clear();
  for (const PartitionPtr &Part : *Graph.Ctx.make<std::vector<PartitionPtr>>(
           Graph.Planning.Metadata.getPartitions(*Scan.Source, Chosen)))
    Scan.Partitions.push_back(Part.get());
  return Condition || !Scan.OnlyPartition.empty();
}

static bool readsPartitions(const TableScanOp *Scan) {
  return Scan->Source && Scan->Source->isPartitioned();
}

void choosePartitions(OperatorGraph &Graph) {
  for (TableScanOp *Scan : llvm::make_filter_range(Graph.Scans, readsPartitions))
    choose(Graph, *Scan);
}

/// Whether a filter right above Op names a partition key, even in a way that rules nothing out.
static bool namesKey(const Operator &Op, const ColumnSet &Keys) {
  return llvm::any_of(Op.Consumers, [&](const Operator *Consumer) {
    const auto *Filter = dyn_cast<FilterOp>(Consumer);
    bool Found = Filter && namesKey(*Filter, Keys);
    if (Filter)
      forEachColumn(Filter->Condition, [&](ColumnId Id) { Found |= Keys.contains(Id); });
    return Found;
  });
}

static void reportUnfiltered(OperatorGraph &Graph, const TableScanOp &Scan) {
  std::string Message = fmt::format("every partition of '{}' is read, since no filter tests '{}'",
                                    Scan.Source->Name, Scan.Source->PartitionKeys[0].Name);
  StringRef Mode = Graph.Conf.get(setting::MapredMode);
  bool IsStrict = Mode.empty() ? Graph.Conf.get(setting::StrictChecksLargeQuery) ||
                                     Graph.Conf.get(setting::StrictChecksNoPartitionFilter)
                               : Mode.equals_insensitive("strict");
  if (IsStrict && !namesKey(Scan, KeyValues(Scan, Graph.Conf).columns()))
    throw Error(Graph.Conf.dialect().has(Feature::QueryErrorsOfHive3)
                    ? ErrorMsg::NO_VALID_PARTN
                    : ErrorMsg::NO_PARTITION_PREDICATE,
                Scan.Range, Message)
        .note("strict mode asks for a filter on a partition key");
  Graph.Planning.Diags.warn(Warning::NoPartitionFilter, Scan.Range, Message);
}

static void checkCount(OperatorGraph &Graph, const TableScanOp &Scan) {
  // EXPLAIN opens none, and a fetch that stops at its LIMIT need not open them all.
  if (Graph.Planning.OnlyExplained || (Graph.FetchLimit && Graph.all<ReduceSinkOp>().empty()))
    return;
  for (auto Limit : {setting::LimitQueryMaxTablePartition, setting::MetastoreLimitPartitionRequest})
    if (int64_t Most = Graph.Conf.get(Limit); Most >= 0 && int64_t(Scan.Partitions.size()) > Most)
      fail(ErrorMsg::PARTITION_SCAN_LIMIT_EXCEEDED, Scan.Range,
           "{} partitions of '{}' would be read, and {} allows {}", Scan.Partitions.size(),
           Scan.Source->Name, Limit, Most);
}

/// The database, the table and the name of each partition that is among the inputs already.
using RecordedPartitions = std::set<std::tuple<StringRef, StringRef, std::string>>;

static void recordInputs(OperatorGraph &Graph, const TableScanOp &Scan,
                         RecordedPartitions &Recorded) {
  const Table &T = *Scan.Source;
  std::vector<Entity> &Inputs = Graph.Statement.Inputs;
  auto Whole = llvm::find_if(Inputs, [&](const Entity &Input) {
    return Input.K == Entity::Table && Input.DatabaseName == T.Database && Input.Name == T.Name;
  });
  bool ThroughView = Whole != Inputs.end() && Whole->ThroughView;
  for (const Partition *Part : Scan.Partitions) {
    std::string Name = partitionName(T.PartitionKeys, Part->Values);
    if (Recorded.emplace(T.Database, T.Name, Name).second)
      Inputs.emplace_back(entityOf(T, Name)).ThroughView = ThroughView;
  }
}

/// Value with each test of partition keys that all the chosen partitions agree on replaced by a
/// constant.
static const Expr *settle(OperatorGraph &Graph, const Expr *Value, const KeyValues &Chosen,
                          size_t Count) {
  if (readsOnly(Value, Chosen.columns()) && isDeterministic(Value))
    if (VectorPtr Results = Chosen.evaluate(Value)) {
      size_t Row = 0;
      while (Row < Count && holds(*Results, Row) == holds(*Results, 0))
        ++Row;
      if (Row == Count)
        return Graph.Ctx.boolean(holds(*Results, 0));
    }
  if (!asCall(Value, "and") && !asCall(Value, "or"))
    return Value;
  Predicates Terms = asCall(Value, "or") ? disjuncts(Value) : Value->Args;
  for (const Expr *&Term : Terms)
    Term = settle(Graph, Term, Chosen, Count);
  return Graph.Ctx.call(*cast<CallExpr>(Value)->Fn, Terms, Value->Range);
}

static void settleFilters(OperatorGraph &Graph, Operator &Op, const KeyValues &Chosen,
                          size_t Count) {
  for (Operator *Consumer : std::vector(Op.Consumers))
    if (auto *Filter = dyn_cast<FilterOp>(Consumer)) {
      settleFilters(Graph, *Filter, Chosen, Count);
      Filter->Condition = simplifyLogic(Graph, settle(Graph, Filter->Condition, Chosen, Count));
      if (truthOf(Filter->Condition) == true)
        bypass(Filter);
    }
}

static void removeSettledTerms(OperatorGraph &Graph, TableScanOp &Scan) {
  KeyValues Chosen(Scan, Graph.Conf);
  for (const Partition *Part : Scan.Partitions)
    Chosen.add(Part->Values);
  settleFilters(Graph, Scan, Chosen, Scan.Partitions.size());
}

void prunePartitions(OperatorGraph &Graph) {
  RecordedPartitions Recorded;
  for (TableScanOp *Scan : llvm::make_filter_range(Graph.Scans, readsPartitions)) {
    bool IsFiltered = choose(Graph, *Scan);
    recordInputs(Graph, *Scan, Recorded);
    if (!Graph.Optimize)
      continue;
    if (!IsFiltered)
      reportUnfiltered(Graph, *Scan);
    checkCount(Graph, *Scan);
    if (Graph.enabled(setting::OptimizePpd))
      removeSettledTerms(Graph, *Scan);
  }
}

} // namespace hivec
