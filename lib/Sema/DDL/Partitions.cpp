// The forms of ALTER TABLE that add, drop, move and mark partitions; and MSCK.
#include "AST/Expr.h"
#include "Basic/Settings.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/Queries.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ErrorHandling.h>

#include <set>

namespace hivec::ddl {

void checkPartitionValues(DDLAnalyzer &Analyzer, ArrayRef<std::string> Values, SourceRange Range) {
  static constexpr Setting<StringRef> Reserving[] = {
      setting::ExecDefaultPartitionName, setting::LockmgrZookeeperDefaultPartitionName,
      setting::MetastoreArchiveIntermediateOriginal, setting::MetastoreArchiveIntermediateArchived,
      setting::MetastoreArchiveIntermediateExtracted};
  for (StringRef Value : Values)
    for (Setting<StringRef> Key : Reserving)
      if (StringRef Word = Analyzer.Sema.Conf.get(Key); !Word.empty() && Value.contains(Word))
        fail(ErrorMsg::RESERVED_PART_VAL, Range, "a partition value cannot contain '{}'", Word);
  checkWhitelist(Analyzer.Sema.Conf, Values, Range);
}

static void checkAbsent(DDLAnalyzer &Analyzer, const Table &T, ArrayRef<std::string> Values,
                        SourceRange Range) {
  if (!Analyzer.Sema.OnlyExplained && Analyzer.Sema.Metadata.getPartition(T, Values))
    fail(ErrorMsg::PARTITION_EXISTS, Range, "{} already has the partition {}", T.qualifiedName(),
         partitionName(T.PartitionKeys, Values));
}

void addPartitions(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  auto &Desc = Analyzer.make<AddPartitionsDesc>(Operation::AddPartitions, &T, Stmt.Table);
  std::set<std::vector<std::string>> Seen;
  for (const ast::PartitionClause &Clause : Stmt.Partitions) {
    SourceRange Range = Clause.Spec.Range;
    std::vector<std::string> Values = Analyzer.resolveFullSpec(T, Clause.Spec);
    checkPartitionValues(Analyzer, Values, Range);
    if (!Stmt.IfNotExists) {
      checkAbsent(Analyzer, T, Values, Range);
      if (!Seen.insert(Values).second)
        fail(ErrorMsg::PARTITION_EXISTS, Range, "this partition is named twice");
    }
    // Hive wants the view's rows of that partition to be readable under the current settings.
    if (T.isView() && !Analyzer.Sema.OnlyExplained)
      Analyzer.Result.Probes.push_back(
          readPartition(Analyzer.Sema, DDLAnalyzer::split(Stmt.Table), T, Values));
    AddPartitionsDesc::Item &Item = Desc.Items.emplace_back();
    Item.New = newPartition(T, std::move(Values));
    if (Clause.Location) {
      if (T.isView())
        fail(ErrorMsg::GENERIC_ERROR, Clause.Location.Range, "a view's partition has no location");
      Item.WrittenLocation = Clause.Location.Text.str();
      Item.New.Storage.Location = resolveLocation(Analyzer, Clause.Location, T.Storage.Location);
    }
    Analyzer.writes(T, &Item.New);
  }
}

namespace {
enum class KeyComparison : uint8_t {
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Like
};

/// One item of DROP PARTITION, such as ds < '2020'.
struct KeyCondition {
  size_t Key;
  KeyComparison Operator;
  std::string Bound;

  /// Compares as the key's type. What is NULL in that type is only equal or unequal, by its text.
  bool holds(QueryContext &Ctx, const Type *Ty, StringRef Value) const {
    const Settings &Rules = *Ctx.Functions.Conf;
    StringRef NullName = Rules.get(setting::ExecDefaultPartitionName);
    if (Operator == KeyComparison::Like)
      return Value != NullName &&
             evaluate(Ctx.call("like", {Ctx.string(Value), Ctx.string(Bound)}), nullptr)
                 ->get<bool>(0);
    VectorPtr Pair = Vector::create(Ty);
    if (Value == NullName || Bound == NullName || !appendParsed(*Pair, Value, Rules) ||
        !appendParsed(*Pair, Bound, Rules))
      return Operator == (Value == Bound ? KeyComparison::Equal : KeyComparison::NotEqual);
    int Order = compareCells(*Pair, 0, *Pair, 1);
    switch (Operator) {
    case KeyComparison::Equal:
      return Order == 0;
    case KeyComparison::NotEqual:
      return Order != 0;
    case KeyComparison::Less:
      return Order < 0;
    case KeyComparison::LessOrEqual:
      return Order <= 0;
    case KeyComparison::Greater:
      return Order > 0;
    case KeyComparison::GreaterOrEqual:
      return Order >= 0;
    case KeyComparison::Like:
      break;
    }
    llvm_unreachable("every kind is handled");
  }
};
} // namespace

static KeyComparison comparisonOf(const ast::PartitionValue &Item) {
  return llvm::StringSwitch<KeyComparison>(Item.Operator)
      .Case("=", KeyComparison::Equal)
      .Case("like", KeyComparison::Like)
      .Case("!=", KeyComparison::NotEqual)
      .Case("<", KeyComparison::Less)
      .Case("<=", KeyComparison::LessOrEqual)
      .Case(">", KeyComparison::Greater)
      .Case(">=", KeyComparison::GreaterOrEqual);
}

static KeyCondition resolveCondition(DDLAnalyzer &Analyzer, const Table &T,
                                     const ast::PartitionValue &Item, StringRef NullName) {
  size_t Key = getColumn(T.PartitionKeys, Item.Column, ErrorMsg::GENERIC_ERROR,
                         "the partition columns of " + T.qualifiedName());
  if (!Item.Value)
    fail(ErrorMsg::GENERIC_ERROR, Item.Column.Range, "'{}' needs a value", Item.Column.Text);
  const auto *Literal = dyn_cast<ast::Literal>(Item.Value);
  std::string Bound =
      Literal && Literal->Form != ast::LiteralKind::Null
          ? Literal->Text.str()
          : cellToString(*evaluateConstant(Analyzer.Sema, *Item.Value), 0, Analyzer.Sema.Conf);
  KeyComparison Operator = comparisonOf(Item);
  if (Operator == KeyComparison::Like)
    Analyzer.require(Feature::PartitionFilters, "LIKE for partitions", Item.Value->Range);
  if (Bound == NullName && Operator != KeyComparison::Equal && Operator != KeyComparison::NotEqual)
    fail(ErrorMsg::GENERIC_ERROR, Item.Value->Range,
         "the default partition is compared only with = and !=");
  return {Key, Operator, std::move(Bound)};
}

void dropPartitions(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  if (Stmt.Value)
    notImplemented("replication", Stmt.Value.Range);
  auto &Desc = Analyzer.make<DropPartitionsDesc>(Operation::DropPartitions, &T, Stmt.Table);
  Desc.Purge = Stmt.Purge;
  StringRef NullName = Analyzer.Sema.Conf.get(setting::ExecDefaultPartitionName);
  std::set<std::vector<std::string>> Seen;
  for (const ast::PartitionClause &Clause : Stmt.Partitions) {
    std::vector<KeyCondition> Conditions;
    PartialSpec Fixed(T.PartitionKeys.size());
    for (const ast::PartitionValue &Item : Clause.Spec.Values) {
      KeyCondition &New = Conditions.emplace_back(resolveCondition(Analyzer, T, Item, NullName));
      if (New.Operator == KeyComparison::Equal && T.PartitionKeys[New.Key].Ty->is(TypeKind::String))
        Fixed[New.Key] = New.Bound;
    }
    std::vector<PartitionPtr> Found =
        Analyzer.Sema.Metadata.listPartitions(T, Fixed, [&](ArrayRef<std::string> Leading) {
          return llvm::all_of(Conditions, [&](const KeyCondition &C) {
            return C.Key + 1 != Leading.size() ||
                   C.holds(Analyzer.Sema.Ctx, T.PartitionKeys[C.Key].Ty, Leading.back());
          });
        });
    if (Found.empty() && !ignoresMissing(Analyzer, Stmt.IfExists) && !Analyzer.mayLackPartitions(T))
      fail(ErrorMsg::INVALID_PARTITION, Clause.Spec.Range, "no partition of {} matches",
           T.qualifiedName());
    for (PartitionPtr &P : Found)
      if (Seen.insert(P->Values).second)
        Desc.Partitions.push_back(std::move(P));
  }
  Analyzer.writes(T, Desc.Partitions);
}

void renamePartition(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  const ast::PartitionSpec &NewSpec = Stmt.Partitions.front().Spec;
  auto &Desc = Analyzer.make<MovePartitionsDesc>(Operation::RenamePartition, &T, Stmt.Table);
  Desc.Destination = &T;
  Desc.Partitions = {Analyzer.getPartition(T, Stmt.Partition)};
  Desc.NewValues = Analyzer.resolveFullSpec(T, NewSpec);
  checkPartitionValues(Analyzer, Desc.NewValues, NewSpec.Range);
  checkAbsent(Analyzer, T, Desc.NewValues, NewSpec.Range);
  Analyzer.writes(T, Desc.Partitions);
  Partition Renamed = newPartition(T, Desc.NewValues);
  Analyzer.writes(T, &Renamed);
}

void exchangePartitions(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  const ast::PartitionSpec &Spec = Stmt.Partitions.front().Spec;
  const Table &Source = Analyzer.getTable(Stmt.Other);
  checkExchangeable(Analyzer.Sema.Conf, Source, T, Stmt.Other.Range, Stmt.Table.Range);
  auto &Desc = Analyzer.make<MovePartitionsDesc>(Operation::ExchangePartition, &Source, Stmt.Other);
  Desc.Destination = &T;
  Desc.Spec = Analyzer.resolveSpec(Source, Spec);
  checkPartitionValues(
      Analyzer, leadingValues(Desc.Spec, ErrorMsg::PARTITION_VALUE_NOT_CONTINUOUS, Spec.Range),
      Spec.Range);
  Desc.Partitions = Analyzer.getPartitions(Source, Desc.Spec, Spec.Range);
  for (const std::string &Taken : Analyzer.Sema.Metadata.listPartitionNames(T, Desc.Spec))
    checkAbsent(Analyzer, T, partitionValues(Taken), Spec.Range);
  Analyzer.reads(Source);
  Analyzer.writes(Source, Desc.Partitions);
  Analyzer.writes(T, Desc.Partitions);
}

void touch(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  auto &Desc = Analyzer.make<AlterTableDesc>(Operation::Touch, &T, Stmt.Table);
  Desc.Action = "touch";
  for (const ast::PartitionClause &Clause : Stmt.Partitions)
    Analyzer.writes(T, &Desc.NewPartitions.emplace_back(*Analyzer.getPartition(T, Clause.Spec)));
  if (Stmt.Partitions.empty())
    Analyzer.writes(Desc.NewTable.emplace(T));
}

/// The files stay as they are, since a HAR only spares a name node. What ARCHIVE means to a script
/// is kept: the partition is marked, and cannot be written until it is unarchived.
void archive(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  bool Archiving = Stmt.Action == ast::AlterAction::Archive;
  if (!Analyzer.Sema.Conf.get(setting::ArchiveEnabled))
    fail(ErrorMsg::ARCHIVE_METHODS_DISABLED, "archiving needs hive.archive.enabled=true");
  if (Stmt.Partitions.empty())
    fail(ErrorMsg::ARCHIVE_ON_TABLE, Stmt.Table.Range, "only partitions can be archived");
  if (Stmt.Partitions.size() > 1) // Hive gives this code for ARCHIVE too.
    fail(ErrorMsg::UNARCHIVE_ON_MULI_PARTS, Stmt.Partitions[1].Spec.Range,
         "this statement takes one PARTITION clause");
  SourceRange Range = Stmt.Partitions.front().Spec.Range;
  if (T.Kind != TableKind::Managed)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range, "only a managed table can be archived");
  PartialSpec Spec = Analyzer.resolveSpec(T, Stmt.Partitions.front().Spec);
  for (auto [Item, Key] : llvm::zip(Stmt.Partitions.front().Spec.Values, T.PartitionKeys))
    if (Item.Column.lower() != Key.Name)
      fail(ErrorMsg::PARTSPEC_DIFFER_FROM_SCHEMA, Item.Column.Range,
           "the partition columns are named in their order here, so this one must be '{}'",
           Key.Name);
  std::vector<std::string> Prefix = leadingValues(Spec, ErrorMsg::GENERIC_ERROR, Range);
  checkPartitionValues(Analyzer, Prefix, Range);

  auto &Desc = Analyzer.make<AlterTableDesc>(Archiving ? Operation::Archive : Operation::Unarchive,
                                             &T, Stmt.Table);
  Desc.Action = Archiving ? "archive" : "unarchive";
  Desc.Stamp = false;
  std::string Level = std::to_string(Prefix.size());
  for (const PartitionPtr &Old : Analyzer.getPartitions(T, Spec, Range)) {
    Partition &P = Desc.NewPartitions.emplace_back(*Old);
    std::string Name = partitionName(T.PartitionKeys, P.Values);
    if (P.Params.contains("is_archived") == Archiving)
      fail(ErrorMsg::GENERIC_ERROR, Range, "the partition {} is {} archived", Name,
           Archiving ? "already" : "not");
    if (Archiving) {
      P.Params["is_archived"] = "true";
      P.Params["archiving_level"] = Level;
    } else {
      if (P.Params["archiving_level"] != Level)
        fail(ErrorMsg::GENERIC_ERROR, Range,
             "the partition {} was archived by {} column(s), not {}", Name,
             P.Params["archiving_level"], Level);
      P.Params.erase("is_archived");
      P.Params.erase("archiving_level");
    }
    Analyzer.writes(T, &P);
  }
}

static std::function<bool(ArrayRef<std::string>)>
resolveFilter(DDLAnalyzer &Analyzer, const Table &T, const ast::PartitionSpec &Filter) {
  Analyzer.require(Feature::PartitionFilters, "filter for MSCK", Filter.Range);
  StringRef NullName = Analyzer.Sema.Conf.get(setting::ExecDefaultPartitionName);
  std::vector<KeyCondition> Conditions;
  for (const ast::PartitionValue &Item : Filter.Values)
    Conditions.push_back(resolveCondition(Analyzer, T, Item, NullName));
  return [Conditions, &T, &Ctx = Analyzer.Sema.Ctx](ArrayRef<std::string> Values) {
    return llvm::all_of(Conditions, [&](const KeyCondition &C) {
      return C.holds(Ctx, T.PartitionKeys[C.Key].Ty, Values[C.Key]);
    });
  };
}

void analyze(DDLAnalyzer &Analyzer, const ast::MsckStmt &Stmt) {
  const Table *Named = Stmt.Table ? &Analyzer.getTable(Stmt.Table) : nullptr;
  auto &Desc = Analyzer.make<MsckDesc>(Operation::Msck, Named, Stmt.Table);
  Desc.Results = textColumns("result");
  Desc.Add = Stmt.Repair && Stmt.AddPartitions;
  Desc.Drop = Stmt.Repair && Stmt.DropPartitions;
  if (Named) {
    Desc.Tables = {Named};
    for (const ast::PartitionSpec &Spec : Stmt.Partitions)
      Desc.Specs.push_back(Analyzer.resolveSpec(*Named, Spec));
    if (Stmt.Filter)
      Desc.Filter = resolveFilter(Analyzer, *Named, Stmt.Filter);
  } else {
    for (const std::string &Name :
         Analyzer.Sema.Metadata.listTables(Analyzer.Sema.Ctx.Functions.Database))
      Desc.Tables.push_back(&Analyzer.getTable({{}, {Name, {}}, {}}));
  }
  for (const Table *T : Desc.Tables)
    Stmt.Repair ? Analyzer.writes(*T) : Analyzer.reads(*T);
}

} // namespace hivec::ddl
