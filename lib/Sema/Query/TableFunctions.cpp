// Table functions, lateral views and partitioned table functions.

#include "Basic/Plural.h"
#include "Sema/Intrinsics.h"
#include "Sema/Query/Macros.h"
#include "Sema/Query/Query.h"
#include "Sema/Query/SelectList.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool hasUnknownName(Analysis &Analyzer, ArrayRef<ast::Name> Names) {
  bool Found =
      llvm::any_of(Names, [&](const ast::Name &Name) { return Analyzer.isUnknown(Name.Text); });
  if (Found)
    Analyzer.markSketch();
  return Found;
}

TableFunctionRelation *bindTableFunction(const Resolver &TheResolver, const ast::CallExpr &Call,
                                         ArrayRef<ast::Name> Aliases) {
  Analysis &Analyzer = TheResolver.Analyzer;
  auto [Fn, Args] = resolveTableCall(TheResolver, Call);
  const Function &Binder =
      anyUnknown(Args) ? unboundFunction(Analyzer.Ctx, Fn->Name, Fn->JavaClass) : *Fn;
  CallSite Site;
  std::vector<const Expr *> Passed;
  BoundTable Bound = Analyzer.Build.bindArguments(*Fn, Args, [&](ArrayRef<const Expr *> Given) {
    Passed = Given.vec();
    Site = Analyzer.Ctx.callSite(*Fn, Given, Analyzer.place(Call.Range));
    return Binder.BindTable(Site);
  });
  if (isUnbound(Binder) || hasUnknownName(Analyzer, Aliases))
    Bound.Columns.assign(Aliases.size(), {"", Type::unknown()});
  if (!Aliases.empty() && Aliases.size() != Bound.Columns.size())
    fail(ErrorMsg::UDTF_ALIAS_MISMATCH, {Aliases.front().Range.Begin, Aliases.back().Range.End},
         "{} gives {} here, but {} listed", Call.Function.Text,
         countOf(Bound.Columns.size(), "column"),
         Aliases.size() == 1 ? "1 name is" : fmt::format("{} names are", Aliases.size()));

  auto *Node = Analyzer.Build.make<TableFunctionRelation>();
  Node->Range = Site.Range;
  llvm::StringSet<> Seen;
  for (const ast::Name &Alias : Aliases) {
    Analyzer.spellQuoted(Alias);
    if (!Seen.insert(Alias.lower()).second)
      fail(ErrorMsg::COLUMN_ALIAS_ALREADY_EXISTS, Alias.Range, "the name '{}' is listed twice",
           Alias.Text);
  }
  for (auto [Index, Column] : llvm::enumerate(Bound.Columns)) {
    StringRef Name = Aliases.empty() ? StringRef(Column.Name) : Aliases[Index].Text;
    Node->Call.Results.push_back(Analyzer.Ctx.addColumn(Name.lower(), Column.Ty));
  }
  Node->Call.Fn = Fn;
  Node->Call.Args = Analyzer.Ctx.castArguments(Site, Passed);
  Node->Call.Bound = std::move(Bound);
  return Node;
}

/// Applies Node to Rows, and adds its columns to their names.
static void attach(Analysis &Analyzer, NamedRelation &Rows, TableFunctionRelation *Node,
                   const ast::Name &Alias, ArrayRef<ast::Name> Listed) {
  Node->Inputs = {std::exchange(Rows.Rel, Node)};
  deriveOutputs(*Node);
  Analyzer.spellQuoted(Alias);
  Rows.Names.MayHaveOtherTables |= Analyzer.isUnknown(Alias.Text);
  if (Node->Call.Results.empty()) {
    Analyzer.markSketch();
    Rows.Names.open({.Table = Alias.lower()});
  }
  for (auto [Index, Id] : llvm::enumerate(Node->Call.Results))
    Rows.Names.add({.Table = Alias.lower(),
                    .Name = Analyzer.Ctx.nameOf(Id),
                    .Id = Id,
                    .Declared = Analyzer.listedAt(Listed, Index)});
}

NamedRelation applyLateralView(Analysis &Analyzer, NamedRelation Input,
                               const ast::LateralViewTable &View) {
  bool IsValid = Analyzer.attempt([&] {
    TableFunctionRelation *Node = bindTableFunction(
        Resolver(Analyzer, Input.Names, "a LATERAL VIEW"), *View.Call, View.Columns);
    Node->Lateral = true;
    Node->Call.Outer = View.Outer;
    attach(Analyzer, Input, Node, View.Alias, View.Columns);
  });
  if (!IsValid)
    Input.Names.open({.Table = View.Alias.lower()});
  Input.Names.addTable(View.Alias.lower(), Analyzer.own(View.Alias.Range));
  return Input;
}

NamedRelation analyzeFunctionTable(Analysis &Analyzer, const ast::FunctionTable &Table) {
  NamedRelation Result{Analyzer.Build.oneRow()};
  attach(Analyzer, Result,
         bindTableFunction(Resolver(Analyzer, Result.Names, "TABLE()"), *Table.Call, Table.Columns),
         Table.Alias, Table.Columns);
  Result.Names.addTable(Table.Alias.lower(), Analyzer.own(Table.Alias.Range));
  return Result;
}

static std::string constantText(const Resolver &TheResolver, const ast::PTFArgument &Argument) {
  const auto *Constant = dyn_cast<ConstantExpr>(TheResolver.resolve(*Argument.Value));
  if (!Constant || !Constant->Ty->isText() || Constant->Value->isNull(0))
    fail(ErrorMsg::INVALID_ARGUMENT_TYPE, Argument.Value->Range,
         "this argument of matchpath must be a constant string");
  return Constant->Value->get<StringRef>(0).str();
}

static void checkPattern(const PartitionedFunction &Call, SourceRange Range) {
  SmallVector<StringRef, 4> Steps;
  StringRef(Call.Pattern).split(Steps, '.');
  for (StringRef Step : Steps) {
    StringRef Symbol = Step.trim().rtrim("*+");
    if (llvm::none_of(Call.Symbols,
                      [&](const auto &Known) { return Symbol.equals_insensitive(Known.first); }))
      fail(ErrorMsg::INVALID_ARGUMENT, Range, "the pattern uses '{}', which no argument defines",
           Symbol);
  }
}

/// matchpath(pattern, name, condition, ..., select list): Rows become those of the select list.
static void applyMatchPath(Analysis &Analyzer, NamedRelation &Rows,
                           PartitionedFunctionRelation &Node, const ast::PTFTable &Call) {
  ArrayRef<ast::PTFArgument> Args = Call.Args;
  if (Args.size() < 4 || Args.size() % 2 != 0)
    fail(ErrorMsg::INVALID_ARGUMENT_LENGTH, Call.Range,
         "matchpath takes a pattern, pairs of a name and a condition, and a select list");
  Resolver TheResolver(Analyzer, Rows.Names, "matchpath");
  Node.Call.Pattern = constantText(TheResolver, Args[0]);
  for (size_t I = 1; I + 1 < Args.size(); I += 2)
    Node.Call.Symbols.emplace_back(constantText(TheResolver, Args[I]),
                                   TheResolver.condition(*Args[I + 1].Value));
  checkPattern(Node.Call, Args[0].Value->Range);
  std::string Selected = constantText(TheResolver, Args.back());

  std::vector<Field> Fields;
  for (const NamedColumn *Column : Rows.Names.expandStar({})) {
    Fields.push_back({Column->Name, Analyzer.Ctx.typeOf(Column->Id)});
    Node.Call.PathColumns.push_back(Column->Id);
  }
  Node.Call.Path = Analyzer.Ctx.addColumn("tpath", Type::array(Type::structOf(Fields)));
  Rows.Names.add({.Name = "tpath", .Id = Node.Call.Path});
  deriveOutputs(Node);

  Expansion Expanding(Analyzer, "the result of matchpath", Args.back().Value->Range, &Call);
  bool HasKeyword = StringRef(Selected).ltrim().starts_with_insensitive("select ");
  const ast::Query &Query = Expanding.parseQuery(HasKeyword ? Selected : "select " + Selected);
  const auto *Select = dyn_cast<ast::SelectQuery>(&Query);
  if (!Select || Select->Items.empty() || Select->From)
    fail(ErrorMsg::INVALID_ARGUMENT, Args.back().Value->Range,
         "the last argument of matchpath must be a select list");
  SelectList List = resolveSelectList(TheResolver, *Select);
  Rows = {Analyzer.Build.project(&Node, std::move(List.Columns)), std::move(List.Names)};
}

/// A temporary function whose class is ptf.MatchPath$MatchPathResolver is matchpath, and so on.
static std::string partitionedFunctionName(Analysis &Analyzer, const ast::Name &Written) {
  const auto &Classes = Analyzer.Sema.Functions.Classes;
  auto Found = Classes.find(Written.lower());
  StringRef Class = Found == Classes.end() ? StringRef() : Found->second;
  return Class.consume_front("org.apache.hadoop.hive.ql.udf.ptf.") ? Class.split('$').first.lower()
                                                                   : Written.lower();
}

NamedRelation applyPartitionedFunction(Analysis &Analyzer, NamedRelation Input,
                                       const ast::PTFTable &Call) {
  static const std::string Known[] = {"matchpath", "noop", "noopstreaming", "noopwithmap",
                                      "noopwithmapstreaming"};
  auto *Node = Analyzer.Build.make<PartitionedFunctionRelation>(Input.Rel);
  Node->Range = Analyzer.place(Call.Range);
  Node->Call.Name = partitionedFunctionName(Analyzer, Call.Function);
  if (!llvm::is_contained(Known, Node->Call.Name))
    throw Error(Error(ErrorMsg::INVALID_FUNCTION, Call.Function.Range,
                      fmt::format("no partitioned table function named '{}'", Call.Function.Text))
                    .suggest(Call.Function.Text, Known));

  Resolver TheResolver(Analyzer, Input.Names, "the keys of a partitioned table function");
  Node->Over.Keys = TheResolver.list(Call.PartitionBy);
  for (const ast::OrderItem &Item : Call.OrderBy)
    Node->Over.Order.push_back(TheResolver.sortKey(Item));
  deriveOutputs(*Node);
  Input.Rel = Node;
  if (Node->Call.Name == "matchpath" &&
      Analyzer.isUnknown(Analyzer.Text.Source->slice(Call.Range))) {
    Analyzer.markSketch();
    Input.Names.open();
  } else if (Node->Call.Name == "matchpath") {
    applyMatchPath(Analyzer, Input, *Node, Call);
  }
  if (!Call.Alias)
    return Input;

  Analyzer.spellQuoted(Call.Alias);
  NamedRelation Result{Input.Rel, Input.Names.withoutColumnsAs(Call.Alias.lower())};
  Result.Names.addTable(Call.Alias.lower(), Analyzer.own(Call.Alias.Range));
  for (NamedColumn Column : Input.Names.columns()) {
    Column.Table = Call.Alias.lower();
    Result.Names.add(std::move(Column));
  }
  return Result;
}

} // namespace hivec
