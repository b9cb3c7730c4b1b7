#include "Sema/Query/From.h"

#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Query.h"
#include "Sema/Query/Tables.h"
#include "Sema/Query/Using.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

FromClause::FromClause(Analysis &Analyzer, const ast::TableRef *From, ArrayRef<ast::Hint> Hints,
                       OuterQuery *Outer)
    : Analyzer(Analyzer), Outer(Outer) {
  Rows = From ? analyze(*From) : NamedRelation{Analyzer.Build.oneRow()};
  applyHints(Hints);
}

/// A variable after a table may be its alias, or join others. It is far more often a filter, so
/// names without a table are still checked, unless its own name speaks of a join.
static void allowForGaps(Analysis &Analyzer, const ast::TableRef &Ref, Scope &Names) {
  for (const Gap &Each : Analyzer.Text.Gaps) {
    if (Each.Where != Gap::AfterTable || Each.After != Ref.Range.End)
      continue;
    Names.MayHaveOtherTables = true;
    if (Each.Variable.contains_insensitive("join") || Each.Variable.contains_insensitive("lateral"))
      Names.open();
  }
}

void FromClause::declare(const ast::Name &Alias) {
  if (Alias && !Aliases.insert(Alias.lower()).second)
    fail(ErrorMsg::AMBIGUOUS_TABLE_ALIAS, Alias.Range,
         "two tables in this FROM clause are called '{}'; give one an alias", Alias.Text);
}

NamedRelation FromClause::analyze(const ast::TableRef &Ref) {
  NamedRelation Result;
  ast::Name Alias;
  bool IsValid = Analyzer.attempt([&] {
    if (const auto *Named = dyn_cast<ast::NamedTable>(&Ref)) {
      declare(Alias = aliasOf(*Named));
      Result = analyzeNamedTable(Analyzer, *Named);
    } else if (const auto *Subquery = dyn_cast<ast::SubqueryTable>(&Ref)) {
      declare(Alias = Subquery->Alias);
      Result = analyzeDerivedTable(Analyzer, *Subquery);
    } else if (const auto *Join = dyn_cast<ast::JoinTable>(&Ref)) {
      Result = analyzeJoin(*Join);
    } else if (const auto *Unique = dyn_cast<ast::UniqueJoinTable>(&Ref)) {
      Result = analyzeUniqueJoin(*Unique);
    } else if (const auto *View = dyn_cast<ast::LateralViewTable>(&Ref)) {
      NamedRelation Input = analyze(*View->Input);
      Result = applyLateralView(Analyzer, std::move(Input), *View);
    } else if (const auto *Function = dyn_cast<ast::FunctionTable>(&Ref)) {
      declare(Alias = Function->Alias);
      Result = analyzeFunctionTable(Analyzer, *Function);
    } else {
      const auto &Call = cast<ast::PTFTable>(Ref);
      NamedRelation Input = analyze(*Call.Input);
      // The function may take over the alias of its input.
      if (!Input.Names.hasTable(Call.Alias.lower()))
        declare(Call.Alias);
      Result = applyPartitionedFunction(Analyzer, std::move(Input), Call);
    }
  });
  if (!IsValid)
    Result = invalidTable(Analyzer, Alias);
  Result.Names.MayHaveOtherTables |= Analyzer.isUnknown(Alias.Text);
  allowForGaps(Analyzer, Ref, Result.Names);
  if (NameObserver *Observer = Analyzer.observer())
    Observer->source(Analyzer, Ref, Result.Names);
  return Result;
}

static JoinKind joinKindOf(ast::JoinKind Kind) {
  switch (Kind) {
  case ast::JoinKind::Left:
    return JoinKind::Left;
  case ast::JoinKind::Right:
    return JoinKind::Right;
  case ast::JoinKind::Full:
    return JoinKind::Full;
  case ast::JoinKind::LeftSemi:
    return JoinKind::Semi;
  case ast::JoinKind::LeftAnti:
    return JoinKind::Anti;
  default:
    return JoinKind::Inner;
  }
}

void FromClause::keepSemiJoinKeys(const JoinRelation &Join, const Scope &Right) {
  for (const OpenPart &Part : Right.openParts())
    SemiJoinKeys.open(Part);
  for (const Expr *Term : conjuncts(Join.Condition)) {
    if (!asCall(Term, "=") || !llvm::all_of(Term->Args, llvm::IsaPred<ColumnExpr>))
      continue;
    ColumnId Kept = cast<ColumnExpr>(Term->Args[0])->Id, Key = cast<ColumnExpr>(Term->Args[1])->Id;
    if (!llvm::is_contained(Join.Outputs, Kept))
      std::swap(Kept, Key);
    if (!llvm::is_contained(Join.Outputs, Kept))
      continue;
    for (const NamedColumn &Column : Right.columns())
      if (Column.Id == Key && SemiJoinKeys.find(Column.Table, Column.Name).empty()) {
        SemiJoinKeys.addTable(Column.Table, Right.placeOfTable(Column.Table));
        SemiJoinKeys.add({.Table = Column.Table,
                          .Name = Column.Name,
                          .Id = Kept,
                          .Shown = NamedColumn::OnlyQualified,
                          .Declared = Column.Declared});
      }
  }
}

/// In t NATURAL JOIN u, t SEMI JOIN u and t ANTI JOIN u, Hive takes the word for t's alias.
static void warnOfSparkJoin(Analysis &Analyzer, const ast::JoinTable &Join) {
  const auto *Earlier = dyn_cast<ast::JoinTable>(Join.Left);
  const auto *Table =
      dyn_cast<ast::NamedTable>(Earlier && !Earlier->On ? Earlier->Right : Join.Left);
  if (!Table || !llvm::is_contained({"natural", "semi", "anti"}, Table->Alias.lower()))
    return;
  bool IsNatural = Table->Alias.lower() == "natural";
  Analyzer.warn(Warning::SparkSyntax, Table->Alias.Range,
                fmt::format("to Spark this is a kind of join, but to Hive it is an alias of {}",
                            Table->Table.Table.Text),
                IsNatural ? "write JOIN with USING"
                          : fmt::format("write LEFT {} JOIN", Table->Alias.Text.upper()));
}

/// A shuffle sorts by the keys, and Hive 4 has no order of maps or unions.
static void checkShuffledKeys(Analysis &Analyzer, const Expr *Condition) {
  if (!Analyzer.has(Feature::ShuffledKeysNeedOrder) || Analyzer.Conf.get(setting::AutoConvertJoin))
    return;
  for (const Expr *Term : conjuncts(Condition))
    if (asCall(Term, "=") && llvm::all_of(Term->Args, llvm::IsaPred<ColumnExpr>))
      if (const Type *Ty = Term->Args[0]->Ty; Ty->is(TypeKind::Map) || Ty->is(TypeKind::Union))
        Analyzer.report(Error(ErrorMsg::GENERIC_ERROR, Term->Range,
                              fmt::format("only a map join can have a key of type {}", Ty->name()))
                            .note(fmt::format("set {}=true", setting::AutoConvertJoin)));
}

NamedRelation FromClause::analyzeJoin(const ast::JoinTable &Join) {
  warnOfSparkJoin(Analyzer, Join);
  for (const ast::TableRef *Side : {Join.Left, Join.Right})
    if (isa<ast::LateralViewTable>(Side))
      Analyzer.report(Error(ErrorMsg::LATERAL_VIEW_WITH_JOIN, Side->Range,
                            "a table with a LATERAL VIEW cannot be joined")
                          .note("put the two in a subquery, and join that"));
  NamedRelation Result = analyze(*Join.Left);
  if (const auto *Earlier = dyn_cast<ast::JoinTable>(Join.Left);
      Earlier && !Earlier->Using.empty() && Analyzer.has(Feature::OnlyLastUsingMerges))
    Result.Names = withUsingColumnsApart(Result.Names);
  NamedRelation Right = analyze(*Join.Right);
  JoinKind Kind = joinKindOf(Join.Join);
  std::vector<UsingPair> Pairs = resolveUsing(Analyzer, Join.Using, Result.Names, Right.Names);
  std::optional<Scope> LeftOnly;
  if (Kind == JoinKind::Semi || Kind == JoinKind::Anti)
    LeftOnly = Result.Names;
  Result.Names.append(Right.Names);

  std::vector<const Expr *> Terms;
  for (const UsingPair &Pair : Pairs) {
    warnIfLossy(Analyzer, Pair.Left, Pair.Right, Pair.Range);
    Terms.push_back(Analyzer.Ctx.call("=", {Pair.Left, Pair.Right}, Analyzer.place(Join.Range)));
  }
  if (Join.On) {
    allowForGaps(Analyzer, Join, Result.Names);
    std::optional<Scope> WithKeys;
    if (!SemiJoinKeys.columns().empty() || SemiJoinKeys.isOpen())
      WithKeys.emplace(Result.Names).append(SemiJoinKeys);
    Resolver TheResolver(Analyzer, WithKeys ? *WithKeys : Result.Names, "the ON clause of a join");
    TheResolver.InJoinCondition = true;
    TheResolver.Outer = Outer;
    Terms.push_back(TheResolver.condition(*Join.On));
    if (Kind == JoinKind::Left && Outer && Outer->isUsedBy(Terms.back()) &&
        Analyzer.has(Feature::NarrowSubqueries))
      Analyzer.error(
          ErrorMsg::UNSUPPORTED_SUBQUERY_EXPRESSION, Join.On->Range,
          "the outer query's columns cannot be used in the ON clause of a subquery's outer join");
  }
  const Expr *Condition = Terms.size() == 1 ? Terms[0] : Analyzer.Ctx.conjunction(Terms);
  checkShuffledKeys(Analyzer, Condition);
  JoinRelation *Node = Analyzer.Build.join(Kind, Result.Rel, Right.Rel, Condition);
  Node->Range = Analyzer.place(Join.Right->Range);
  Joins.push_back(Node);
  if (Join.Join == ast::JoinKind::Cross)
    Intended.insert(Node);
  Result.Rel = Node;
  if (Kind == JoinKind::Semi)
    keepSemiJoinKeys(*Node, Right.Names);
  if (LeftOnly)
    Result.Names = std::move(*LeftOnly);
  else if (!Pairs.empty())
    mergeUsingColumns(Analyzer, Result, Kind, Pairs);
  return Result;
}

/// A key gives rows when a PRESERVE table has it, or when every table does.
NamedRelation FromClause::analyzeUniqueJoin(const ast::UniqueJoinTable &Join) {
  QueryContext &Ctx = Analyzer.Ctx;
  NamedRelation Result;
  std::vector<const Expr *> Keys, InPreserved, InEach;
  for (const ast::UniqueJoinSource &Source : Join.Sources) {
    if (Source.Keys.size() != Join.Sources[0].Keys.size())
      fail(ErrorMsg::GENERIC_ERROR, Source.Table->Range,
           "each table of a UNIQUEJOIN must have the same number of keys");
    NamedRelation Table = analyze(*Source.Table);
    std::vector<NamedColumn> Columns = Table.Names.columns().vec();
    ColumnMap Computed;
    Computed[Columns.emplace_back(NamedColumn{.Id = Ctx.addColumn("", Type::boolean())}).Id] =
        Ctx.boolean(true);
    for (const NamedColumn *Column : Table.Names.expandStar({}))
      Analyzer.markRead(Column->Id);
    Relation *Marked = passOnWith(Analyzer, Table.Rel, Columns, Computed);
    InEach.push_back(Ctx.call("isnotnull", Ctx.column(Columns.back().Id)));
    if (Source.Preserve)
      InPreserved.push_back(InEach.back());

    Scope Names = Table.Names.withoutColumns();
    for (const NamedColumn &Column : ArrayRef(Columns).drop_back())
      Names.add(Column);
    std::vector<const Expr *> Own =
        Resolver(Analyzer, Names, "the keys of a UNIQUEJOIN").list(Source.Keys);
    Result.Names.append(Names);
    if (!Result.Rel) {
      Result.Rel = Marked;
      Keys = Own;
      continue;
    }
    std::vector<const Expr *> Terms;
    for (auto [Key, Other] : llvm::zip(Keys, Own)) {
      const Expr *Equal = Terms.emplace_back(Ctx.call("=", {Key, Other}, Other->Range));
      Key = Ctx.call("coalesce", Equal->Args.empty() ? ArrayRef(Key) : ArrayRef(Equal->Args));
    }
    Result.Rel = Analyzer.Build.join(JoinKind::Full, Result.Rel, Marked, Ctx.conjunction(Terms));
  }
  InPreserved.push_back(Ctx.conjunction(InEach));
  Result.Rel = Analyzer.Build.filter(
      Result.Rel, InPreserved.size() == 1 ? InPreserved[0] : Ctx.call("or", InPreserved));
  return Result;
}

static bool isSparkHint(StringRef Name) {
  return llvm::is_contained({"broadcast", "broadcastjoin", "coalesce", "merge", "rebalance",
                             "repartition", "repartition_by_range", "shuffle_hash", "shuffle_merge",
                             "shuffle_replicate_nl"},
                            Name);
}

void FromClause::applyHints(ArrayRef<ast::Hint> Hints) {
  static const std::string Known[] = {"hold_ddltime", "mapjoin", "pkfk_join", "semi",
                                      "streamtable"};
  for (const ast::Hint &Hint : Hints) {
    std::string Name = Hint.Id.lower();
    if (isSparkHint(Name))
      Analyzer.warn(Warning::SparkSyntax, Hint.Id.Range,
                    fmt::format("the hint {} is Spark's; Hive refuses it", Hint.Id.Text),
                    StringRef(Name).starts_with("broadcast") ? "Hive calls it MAPJOIN" : "");
    else if (!llvm::is_contained(Known, Name))
      Analyzer.report(Error(ErrorMsg::GENERIC_ERROR, Hint.Id.Range,
                            fmt::format("no hint named '{}'", Hint.Id.Text))
                          .suggest(Name, Known));
    if (Name != "mapjoin" && Name != "streamtable")
      continue;
    for (JoinRelation *Join : Joins)
      for (const ast::Name &Alias : Hint.Args)
        (Name == "mapjoin" ? Join->MapJoinHint : Join->StreamTableHint).push_back(Alias.lower());
  }
}

} // namespace hivec
