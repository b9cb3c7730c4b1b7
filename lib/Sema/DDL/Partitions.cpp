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

void checkPartitionValues(DDLAnalyzer &A, ArrayRef<std::string> Values, SourceRange Range) {
  static constexpr Setting<StringRef> Reserving[] = {
      setting::ExecDefaultPartitionName, setting::LockmgrZookeeperDefaultPartitionName,
      setting::MetastoreArchiveIntermediateOriginal, setting::MetastoreArchiveIntermediateArchived,
      setting::MetastoreArchiveIntermediateExtracted};
  for (StringRef Value : Values)
    for (Setting<StringRef> Key : Reserving)
      if (StringRef Word = A.S.Conf.get(Key); !Word.empty() && Value.contains(Word))
        fail(ErrorMsg::RESERVED_PART_VAL, Range, "a partition value cannot contain '{}'", Word);
  checkWhitelist(A.S.Conf, Values, Range);
}

static void checkAbsent(DDLAnalyzer &A, const Table &T, ArrayRef<std::string> Values,
                        SourceRange Range) {
  if (!A.S.OnlyExplained && A.S.Metadata.getPartition(T, Values))
    fail(ErrorMsg::PARTITION_EXISTS, Range, "{} already has the partition {}", T.qualifiedName(),
         partitionName(T.PartitionKeys, Values));
}

void addPartitions(DDLAnalyzer &A, const Table &T, const ast::AlterTableStmt &Stmt) {
  auto &Desc = A.make<AddPartitionsDesc>(Operation::AddPartitions, &T, Stmt.Table);
  std::set<std::vector<std::string>> Seen;
  for (const ast::PartitionClause &Clause : Stmt.Partitions) {
    SourceRange Range = Clause.Spec.Range;
    std::vector<std::string> Values = A.resolveFullSpec(T, Clause.Spec);
    checkPartitionValues(A, Values, Range);
    if (!Stmt.IfNotExists) {
      checkAbsent(A, T, Values, Range);
      if (!Seen.insert(Values).second)
        fail(ErrorMsg::PARTITION_EXISTS, Range, "this partition is named twice");
    }
    // Hive wants the view's rows of that partition to be readable under the current settings.
    if (T.isView() && !A.S.OnlyExplained)
      A.Result.Probes.push_back(readPartition(A.S, DDLAnalyzer::split(Stmt.Table), T, Values));
    AddPartitionsDesc::Item &Item = Desc.Items.emplace_back();
    Item.New = newPartition(T, std::move(Values));
    if (Clause.Location) {
      if (T.isView())
        fail(ErrorMsg::GENERIC_ERROR, Clause.Location.Range, "a view's partition has no location");
      Item.WrittenLocation = Clause.Location.Text.str();
      Item.New.Storage.Location = resolveLocation(A, Clause.Location, T.Storage.Location);
    }
    A.writes(T, &Item.New);
  }
}

namespace {
enum class KeyComparison : uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };

/// One item of DROP PARTITION, such as ds < '2020'.
struct KeyCondition {
  size_t Key;
  KeyComparison Operator;
  std::string Bound;

  /// Compares as the key's type. What is NULL in that type is only equal or unequal, by its text.
  bool holds(const Type *Ty, StringRef Value, StringRef NullName, Conventions Rules) const {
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
    }
    llvm_unreachable("every kind is handled");
  }
};
} // namespace

static KeyComparison comparisonOf(const ast::PartitionValue &Item) {
  return llvm::StringSwitch<KeyComparison>(Item.Operator)
      .Case("=", KeyComparison::Equal)
      .Case("!=", KeyComparison::NotEqual)
      .Case("<", KeyComparison::Less)
      .Case("<=", KeyComparison::LessOrEqual)
      .Case(">", KeyComparison::Greater)
      .Case(">=", KeyComparison::GreaterOrEqual);
}

static KeyCondition resolveCondition(DDLAnalyzer &A, const Table &T,
                                     const ast::PartitionValue &Item, StringRef NullName) {
  size_t Key = getColumn(T.PartitionKeys, Item.Column, ErrorMsg::GENERIC_ERROR,
                         "the partition columns of " + T.qualifiedName());
  if (!Item.Value)
    fail(ErrorMsg::GENERIC_ERROR, Item.Column.Range, "'{}' needs a value", Item.Column.Text);
  const auto *Literal = dyn_cast<ast::Literal>(Item.Value);
  std::string Bound = Literal && Literal->Form != ast::LiteralKind::Null
                          ? Literal->Text.str()
                          : cellToString(*evaluateConstant(A.S, *Item.Value), 0, A.S.Conf);
  KeyComparison Operator = comparisonOf(Item);
  if (Bound == NullName && Operator != KeyComparison::Equal && Operator != KeyComparison::NotEqual)
    fail(ErrorMsg::GENERIC_ERROR, Item.Value->Range,
         "the default partition is compared only with = and !=");
  return {Key, Operator, std::move(Bound)};
}

void dropPartitions(DDLAnalyzer &A, const Table &T, const ast::AlterTableStmt &Stmt) {
  if (Stmt.Value)
    notImplemented("replication", Stmt.Value.Range);
  auto &Desc = A.make<DropPartitionsDesc>(Operation::DropPartitions, &T, Stmt.Table);
  Desc.Purge = Stmt.Purge;
  StringRef NullName = A.S.Conf.get(setting::ExecDefaultPartitionName);
  std::set<std::vector<std::string>> Seen;
  for (const ast::PartitionClause &Clause : Stmt.Partitions) {
    std::vector<KeyCondition> Conditions;
    PartialSpec Fixed(T.PartitionKeys.size());
    for (const ast::PartitionValue &Item : Clause.Spec.Values) {
      KeyCondition &New = Conditions.emplace_back(resolveCondition(A, T, Item, NullName));
      if (New.Operator == KeyComparison::Equal && T.PartitionKeys[New.Key].Ty->is(TypeKind::String))
        Fixed[New.Key] = New.Bound;
    }
    std::vector<PartitionPtr> Found =
        A.S.Metadata.listPartitions(T, Fixed, [&](ArrayRef<std::string> Leading) {
          return llvm::all_of(Conditions, [&](const KeyCondition &C) {
            return C.Key + 1 != Leading.size() ||
                   C.holds(T.PartitionKeys[C.Key].Ty, Leading.back(), NullName, A.S.Conf);
          });
        });
    if (Found.empty() && !ignoresMissing(A, Stmt.IfExists))
      fail(ErrorMsg::INVALID_PARTITION, Clause.Spec.Range, "no partition of {} matches",
           T.qualifiedName());
    for (PartitionPtr &P : Found)
      if (Seen.insert(P->Values).second)
        Desc.Partitions.push_back(std::move(P));
  }
  A.writes(T, Desc.Partitions);
}

void renamePartition(DDLAnalyzer &A, const Table &T, const ast::AlterTableStmt &Stmt) {
  const ast::PartitionSpec &NewSpec = Stmt.Partitions.front().Spec;
  auto &Desc = A.make<MovePartitionsDesc>(Operation::RenamePartition, &T, Stmt.Table);
  Desc.Destination = &T;
  Desc.Partitions = {A.getPartition(T, Stmt.Partition)};
  Desc.NewValues = A.resolveFullSpec(T, NewSpec);
  checkPartitionValues(A, Desc.NewValues, NewSpec.Range);
  checkAbsent(A, T, Desc.NewValues, NewSpec.Range);
  A.writes(T, Desc.Partitions);
  Partition Renamed = newPartition(T, Desc.NewValues);
  A.writes(T, &Renamed);
}

void exchangePartitions(DDLAnalyzer &A, const Table &T, const ast::AlterTableStmt &Stmt) {
  const ast::PartitionSpec &Spec = Stmt.Partitions.front().Spec;
  const Table &Source = A.getTable(Stmt.Other);
  auto &Desc = A.make<MovePartitionsDesc>(Operation::ExchangePartition, &Source, Stmt.Other);
  Desc.Destination = &T;
  Desc.Spec = A.resolveSpec(Source, Spec);
  auto Same = [](const Column &L, const Column &R) { return L.Name == R.Name && L.Ty == R.Ty; };
  if (Source.isView() || !llvm::equal(T.Storage.Columns, Source.Storage.Columns, Same) ||
      !llvm::equal(T.PartitionKeys, Source.PartitionKeys, Same))
    fail(ErrorMsg::TABLES_INCOMPATIBLE_SCHEMAS, Stmt.Other.Range,
         "{} and {} do not have the same columns and partition columns", T.qualifiedName(),
         Source.qualifiedName());
  checkPartitionValues(
      A, leadingValues(Desc.Spec, ErrorMsg::PARTITION_VALUE_NOT_CONTINUOUS, Spec.Range),
      Spec.Range);
  Desc.Partitions = A.getPartitions(Source, Desc.Spec, Spec.Range);
  for (const std::string &Taken : A.S.Metadata.listPartitionNames(T, Desc.Spec))
    checkAbsent(A, T, partitionValues(Taken), Spec.Range);
  A.reads(Source);
  A.writes(Source, Desc.Partitions);
  A.writes(T, Desc.Partitions);
}

void touch(DDLAnalyzer &A, const Table &T, const ast::AlterTableStmt &Stmt) {
  auto &Desc = A.make<AlterTableDesc>(Operation::Touch, &T, Stmt.Table);
  Desc.Action = "touch";
  for (const ast::PartitionClause &Clause : Stmt.Partitions)
    A.writes(T, &Desc.NewPartitions.emplace_back(*A.getPartition(T, Clause.Spec)));
  if (Stmt.Partitions.empty())
    A.writes(Desc.NewTable.emplace(T));
}

/// The files stay as they are, since a HAR only spares a name node. What ARCHIVE means to a script
/// is kept: the partition is marked, and cannot be written until it is unarchived.
void archive(DDLAnalyzer &A, const Table &T, const ast::AlterTableStmt &Stmt) {
  bool Archiving = Stmt.Action == ast::AlterAction::Archive;
  if (!A.S.Conf.get(setting::ArchiveEnabled))
    fail(ErrorMsg::ARCHIVE_METHODS_DISABLED, "archiving needs hive.archive.enabled=true");
  if (Stmt.Partitions.empty())
    fail(ErrorMsg::ARCHIVE_ON_TABLE, Stmt.Table.Range, "only partitions can be archived");
  if (Stmt.Partitions.size() > 1) // Hive gives this code for ARCHIVE too.
    fail(ErrorMsg::UNARCHIVE_ON_MULI_PARTS, Stmt.Partitions[1].Spec.Range,
         "this statement takes one PARTITION clause");
  SourceRange Range = Stmt.Partitions.front().Spec.Range;
  if (T.Kind != TableKind::Managed)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range, "only a managed table can be archived");
  PartialSpec Spec = A.resolveSpec(T, Stmt.Partitions.front().Spec);
  for (auto [Item, Key] : llvm::zip(Stmt.Partitions.front().Spec.Values, T.PartitionKeys))
    if (Item.Column.lower() != Key.Name)
      fail(ErrorMsg::PARTSPEC_DIFFER_FROM_SCHEMA, Item.Column.Range,
           "the partition columns are named in their order here, so this one must be '{}'",
           Key.Name);
  std::vector<std::string> Prefix = leadingValues(Spec, ErrorMsg::GENERIC_ERROR, Range);
  checkPartitionValues(A, Prefix, Range);

  auto &Desc =
      A.make<AlterTableDesc>(Archiving ? Operation::Archive : Operation::Unarchive, &T, Stmt.Table);
  Desc.Action = Archiving ? "archive" : "unarchive";
  Desc.Stamp = false;
  std::string Level = std::to_string(Prefix.size());
  for (const PartitionPtr &Old : A.getPartitions(T, Spec, Range)) {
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
    A.writes(T, &P);
  }
}

void analyze(DDLAnalyzer &A, const ast::MsckStmt &Stmt) {
  const Table *Named = Stmt.Table ? &A.getTable(Stmt.Table) : nullptr;
  auto &Desc = A.make<MsckDesc>(Operation::Msck, Named, Stmt.Table);
  Desc.Results = textColumns("result");
  Desc.Add = Stmt.Repair && Stmt.AddPartitions;
  Desc.Drop = Stmt.Repair && Stmt.DropPartitions;
  if (Named) {
    Desc.Tables = {Named};
    for (const ast::PartitionSpec &Spec : Stmt.Partitions)
      Desc.Specs.push_back(A.resolveSpec(*Named, Spec));
  } else {
    for (const std::string &Name : A.S.Metadata.listTables(A.S.Ctx.Functions.Database))
      Desc.Tables.push_back(&A.getTable({{}, {Name, {}}, {}}));
  }
  for (const Table *T : Desc.Tables)
    Stmt.Repair ? A.writes(*T) : A.reads(*T);
}

} // namespace hivec::ddl
