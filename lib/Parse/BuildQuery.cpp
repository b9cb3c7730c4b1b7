// Builds queries, their tables, and the statements that write rows.

#include "Basic/Lexical.h"
#include "Parse/Builder.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

using namespace ast;

void refuseInsertInSubquery(SourceRange Range) {
  fail(ErrorMsg::NO_INSERT_INSUBQUERY, Range, "a subquery cannot insert");
}

void refuseRollupWithSets(SourceRange Range) {
  fail(ErrorMsg::GENERIC_ERROR, Range, "GROUPING SETS cannot be combined with ROLLUP or CUBE");
}

/// Other engines' hints have other shapes, so only words and parentheses count.
ArrayRef<Hint> Builder::hints(SourceRange Comment) {
  SmallVector<Hint, 4> Found;
  unsigned Depth = 0;
  std::string Known = maskVariables(spelling(Comment), ' ');
  StringRef Rest = Options.Gaps ? StringRef(Known) : spelling(Comment);
  while (!Rest.empty()) {
    auto Begin = uint32_t(Comment.End - Rest.size());
    StringRef Word = Text.substr(Begin, Rest.take_while(isWordCharacter).size());
    Name Id{Word, {Begin, Begin + uint32_t(Word.size())}};
    if (Word.empty())
      Depth += Rest[0] == '(' ? 1 : Rest[0] == ')' && Depth ? -1 : 0;
    else if (Depth == 0)
      Found.push_back({Id, {}});
    else if (!Found.empty())
      push(Found.back().Args, Id);
    Rest = Rest.drop_front(std::max<size_t>(Word.size(), 1));
  }
  return Context.copy(ArrayRef(Found));
}

SelectQuery *Builder::selectList(SourceRange Hint, bool Distinct, ArrayRef<SelectItem> Items,
                                 const TransformClause *Transform) {
  auto *Q = make<SelectQuery>();
  if (Hint.isValid())
    Q->Hints = hints(Hint);
  Q->Distinct = Distinct;
  Q->Items = Items;
  Q->Transform = Transform;
  return Q;
}

const TransformClause *Builder::transform(TransformClause *Script, ExprList Inputs,
                                          SourceRange Range) {
  Script->Inputs = Inputs;
  return at(Script, Range);
}

SelectQuery *Builder::filters(const Expr *Where, const GroupByClause *GroupBy, const Expr *Having,
                              ArrayRef<NamedWindow> Windows, const Expr *Qualify) {
  if (!Where && !GroupBy && !Having && Windows.empty() && !Qualify)
    return nullptr;
  auto *Q = make<SelectQuery>();
  Q->Where = Where;
  Q->GroupBy = GroupBy;
  Q->Having = Having;
  Q->Windows = Windows;
  Q->Qualify = Qualify;
  return Q;
}

SelectQuery *Builder::select(SelectQuery *List, const TableRef *From, const SelectQuery *Filters,
                             SourceRange Range) {
  List->From = From;
  if (Filters) {
    List->Where = Filters->Where;
    List->GroupBy = Filters->GroupBy;
    List->Having = Filters->Having;
    List->Windows = Filters->Windows;
    List->Qualify = Filters->Qualify;
  }
  return at(List, Range);
}

static bool isOrdered(const Query &Q) {
  return !Q.OrderBy.empty() || !Q.ClusterBy.empty() || !Q.DistributeBy.empty() || !Q.SortBy.empty();
}

Query *Builder::tail(ArrayRef<OrderItem> OrderBy, ExprList ClusterBy, ExprList DistributeBy,
                     ArrayRef<OrderItem> SortBy, const LimitClause *Limit, SourceRange Range) {
  if (!Range.isValid())
    return nullptr;
  return box(
      Query{{NodeKind::SelectQuery, Range}, {}, OrderBy, ClusterBy, DistributeBy, SortBy, Limit});
}

LimitClause *Builder::limit(SourceRange Count, SourceRange Offset, SourceRange Range) {
  return box(
      LimitClause{integer(Count), Offset.isValid() ? integer(Offset) : 0, Offset.isValid(), Range});
}

Query *Builder::selectAllFrom(const Query *Q) {
  SubqueryTable *Table = subqueryTable(Q, {}, {}, Q->Range);
  Table->Alias = {Context.copy(StringRef(fmt::format("_q{}", ++GeneratedAliases))), Q->Range};
  SelectQuery *All = selectList({}, false, *list(SelectItem{star(nullptr, Q->Range)}), nullptr);
  return select(All, Table, nullptr, Q->Range);
}

Query *Builder::attachTail(Query *Q, const Query *Tail, SourceRange Range) {
  if (!Tail)
    return Q->Parenthesized ? Q : at(Q, Range);
  if (Q->Limit || (isOrdered(*Q) && isOrdered(*Tail)))
    Q = selectAllFrom(Q);
  if (isOrdered(*Tail)) {
    Q->OrderBy = Tail->OrderBy;
    Q->ClusterBy = Tail->ClusterBy;
    Q->DistributeBy = Tail->DistributeBy;
    Q->SortBy = Tail->SortBy;
  }
  Q->Limit = Tail->Limit;
  Q->Parenthesized = false;
  return at(Q, Range);
}

Query *Builder::attachWith(ArrayRef<CommonTable> With, Query *Q, SourceRange Range) {
  if (With.empty())
    return Q;
  if (!Q->With.empty())
    Q = selectAllFrom(Q);
  Q->With = With;
  return at(Q, Range);
}

ValuesQuery *Builder::values(ArrayRef<SelectItem> FirstRow, ArrayRef<ExprList> OtherRows,
                             SourceRange Range) {
  auto *Q = make<ValuesQuery>(Range);
  bool HasAliases = llvm::any_of(FirstRow, [](const auto &Item) { return !Item.Aliases.empty(); });
  ExprList First;
  for (const SelectItem &Item : FirstRow) {
    push(First, Item.Value);
    if (HasAliases)
      push(Q->Aliases, Item.Aliases.empty() ? Name() : Item.Aliases[0]);
  }
  findDefaults(First);
  push(Q->Rows, First);
  for (ExprList Row : OtherRows)
    push(Q->Rows, Row);
  return Q;
}

SetQuery *Builder::setOperator(SetOperator Operator, bool All) {
  auto *Q = make<SetQuery>();
  Q->Operator = Operator;
  Q->All = All;
  return Q;
}

Query *Builder::combine(Query *Left, SetQuery *Operator, const Query *Right, SourceRange Token) {
  if (!Left->Parenthesized && (isOrdered(*Left) || Left->Limit))
    fail(ErrorMsg::SYNTAX_ERROR, Token,
         "a query with ORDER BY, CLUSTER BY, DISTRIBUTE BY, SORT BY or LIMIT needs parentheses "
         "before {}",
         spelling(Token).upper());
  auto *Chain = dyn_cast<SetQuery>(Left);
  if (!Chain || Chain->Parenthesized || Chain->Operator != Operator->Operator ||
      Chain->All != Operator->All) {
    lengthenTableChain(Token);
    Chain = Operator;
    push(Chain->Operands, Left);
  }
  push(Chain->Operands, Right);
  return Chain;
}

void Builder::lengthenTableChain(SourceRange Range) {
  if (++TableChainLength > MaxChainLength)
    refuseChain(Range);
}

NamedTable *Builder::namedTable(const TableName &Table, ArrayRef<Property> Properties,
                                const TableSample *Sample, SourceRange Alias, SourceRange Range,
                                const AsOf *Time) {
  auto *T = make<NamedTable>(Range);
  T->Table = Table;
  T->Properties = Properties;
  T->Sample = Sample;
  T->Time = Time;
  T->Alias = name(Alias);
  return T;
}

TableSample *Builder::byteSample(SourceRange Word) {
  StringRef Size = spelling(Word);
  bool IsSize = Size.size() >= 2 && llvm::all_of(Size.drop_back(), llvm::isDigit) &&
                StringRef("bkmg").contains(llvm::toLower(Size.back()));
  if (!IsSize && !isUnknown(Word))
    fail(ErrorMsg::SYNTAX_ERROR, Word,
         "expected BUCKET, a number, or a size such as 100M, but found '{}'", Size);
  return box(TableSample{TableSample::Bytes, name(Word)});
}

SubqueryTable *Builder::subqueryTable(const Query *Q, SourceRange Alias, ArrayRef<Name> Columns,
                                      SourceRange Range) {
  auto *T = make<SubqueryTable>(Range);
  T->Subquery = Q;
  T->Alias = name(Alias);
  T->Columns = Columns;
  return T;
}

TableRef *Builder::functionTable(const CallExpr *Call, SourceRange Alias, ArrayRef<Name> Columns,
                                 SourceRange Range) {
  auto *T = make<FunctionTable>(Range);
  T->Call = Call;
  T->Alias = name(Alias);
  T->Columns = Columns;
  return T;
}

TableRef *Builder::ptf(const TableName &Function, const TableRef *Input,
                       const WindowSpec *Partitioning, ArrayRef<PTFArgument> Args,
                       SourceRange Alias, SourceRange Range) {
  auto *T = make<PTFTable>(Range);
  T->Function = dottedName(Function);
  T->Input = Input;
  T->PartitionBy = unbox(Partitioning).PartitionBy;
  T->OrderBy = unbox(Partitioning).OrderBy;
  T->Args = Args;
  T->Alias = name(Alias);
  return T;
}

TableRef *Builder::join(JoinKind Kind, const TableRef *Left, const TableRef *Right, const Expr *On,
                        ArrayRef<Name> Using, SourceRange Range) {
  if (Kind == JoinKind::Comma && (On || !Using.empty()))
    throw Error(ErrorMsg::SYNTAX_ERROR, On ? On->Range : Using[0].Range,
                "tables that a comma joins take neither ON nor USING")
        .note("write JOIN for the comma");
  lengthenTableChain(Right->Range);
  auto *T = make<JoinTable>(Range);
  T->Join = Kind;
  T->Left = Left;
  T->Right = Right;
  T->On = On;
  T->Using = Using;
  return T;
}

TableRef *Builder::uniqueJoin(ArrayRef<UniqueJoinSource> Sources, SourceRange Range) {
  auto *T = make<UniqueJoinTable>(Range);
  T->Sources = Sources;
  return T;
}

LateralViewTable *Builder::lateralView(bool Outer, const CallExpr *Call, SourceRange Alias,
                                       ArrayRef<Name> Columns, SourceRange Range) {
  lengthenTableChain(Range);
  auto *T = make<LateralViewTable>(Range);
  T->Outer = Outer;
  T->Call = Call;
  T->Alias = name(Alias);
  T->Columns = Columns;
  return T;
}

TableRef *Builder::attachLateralView(const TableRef *Input, LateralViewTable *View,
                                     SourceRange Range) {
  View->Input = Input;
  return at(View, Range);
}

/// As in Hive, this is LATERAL VIEW inline(array(struct(...), ...)) on the table before it.
TableRef *Builder::lateralValues(TableRef *Input, const ValuesQuery &Values, SourceRange Alias,
                                 ArrayRef<Name> Columns, SourceRange Range) {
  auto Call = [&](StringRef Function, ExprList Args) {
    return call({Function, Values.Range}, Args, Values.Range);
  };
  SmallVector<const Expr *> Rows;
  for (ExprList Row : Values.Rows)
    Rows.push_back(Call("struct", Row));
  return lateralOnLast(
      Input, lateralView(false, Call("inline", {Call("array", Rows)}), Alias, Columns, Range));
}

TableRef *Builder::lateralOnLast(TableRef *Input, LateralViewTable *View) {
  SourceRange Range = View->Range;
  auto *Join = dyn_cast<JoinTable>(Input);
  if (!Join)
    return attachLateralView(Input, View, span(Input->Range, Range));
  Join->Right = attachLateralView(Join->Right, View, span(Join->Right->Range, Range));
  return at(Join, span(Join->Range, Range));
}

Stmt *Builder::queryStatement(const Query *Q) {
  auto *Statement = make<QueryStmt>();
  Statement->Body = Q;
  return Statement;
}

Stmt *Builder::insert(ArrayRef<CommonTable> With, const Destination *Target, Query *Source) {
  auto *Statement = make<InsertStmt>();
  Statement->Target = Target;
  Statement->Source = attachWith(With, Source, Source->Range);
  return Statement;
}

InsertBranch *Builder::branch(const Destination *Target, SelectQuery *Select, const Query *Tail,
                              SourceRange Range) {
  return box(InsertBranch{Target, cast<SelectQuery>(attachTail(Select, Tail, Range))});
}

Stmt *Builder::multiInsert(ArrayRef<CommonTable> With, const TableRef *From,
                           ArrayRef<InsertBranch> Branches) {
  if (Branches.size() == 1) {
    SelectQuery *Source = box(*Branches[0].Select);
    Source->From = From;
    return insert(With, Branches[0].Target, Source);
  }
  auto *Statement = make<MultiInsertStmt>();
  Statement->With = With;
  Statement->From = From;
  Statement->Branches = Branches;
  return Statement;
}

SelectQuery *Builder::firstBranch(Query *First, SourceRange Next) {
  auto *Select = dyn_cast<SelectQuery>(First);
  auto FirstItem = [&] {
    return Select->Transform ? Select->Transform->Range : Select->Items[0].Value->Range;
  };
  if (!Select || !Select->From || Select->Parenthesized ||
      Select->From->Range.Begin >= FirstItem().Begin)
    throw Error(ErrorMsg::SYNTAX_ERROR, Next,
                fmt::format("expected the end of the statement, but found '{}'", spelling(Next)))
        .note("a semicolon may be missing before it");
  return Select;
}

Stmt *Builder::continueBranches(SelectQuery &First, ArrayRef<InsertBranch> Others) {
  SmallVector<InsertBranch> Branches = {{nullptr, &First}};
  llvm::append_range(Branches, Others);
  return multiInsert(std::exchange(First.With, {}), std::exchange(First.From, nullptr),
                     Context.copy(ArrayRef(Branches)));
}

Stmt *Builder::merge(const NamedTable *Target, const TableRef *Source, const Expr *On,
                     ArrayRef<MergeClause> Clauses) {
  for (const MergeClause &Clause : Clauses.drop_back())
    if (Clause.Action == MergeClause::Insert)
      fail(ErrorMsg::SYNTAX_ERROR, Clause.Range, "WHEN NOT MATCHED must be the last clause");
  auto *Statement = make<MergeStmt>();
  Statement->Target = Target;
  Statement->Source = Source;
  Statement->On = On;
  Statement->Clauses = Clauses;
  return Statement;
}

TransactionStmt *Builder::transaction(TransactionStmt::ActionKind Action, bool Autocommit) {
  auto *Statement = make<TransactionStmt>();
  Statement->Action = Action;
  Statement->Autocommit = Autocommit;
  return Statement;
}

void Builder::requirePreparedStatements(SourceRange Word) const {
  if (!Options.Version->has(Feature::PreparedStatements))
    fail(ErrorMsg::SYNTAX_ERROR, Word, "Hive {} has no statement {}", Options.Version->version(),
         spelling(Word).upper());
}

void Builder::beginPrepare(SourceRange Word, SourceRange Id) {
  requirePreparedStatements(Word);
  Preparing = make<PrepareStmt>();
  Preparing->Id = name(Id);
}

Literal *Builder::parameter(SourceRange Mark) {
  if (!Preparing) {
    Error Failure(ErrorMsg::SYNTAX_ERROR, Mark, "unexpected character '?'");
    if (Options.Version->has(Feature::PreparedStatements))
      Failure.note("only a statement in PREPARE has parameters");
    throw Error(Failure);
  }
  push(Preparing->Parameters, Mark);
  std::string Number = fmt::format("${}", Preparing->Parameters.size());
  return literal(LiteralKind::Parameter, Context.copy(StringRef(Number)), Mark);
}

Stmt *Builder::endPrepare(const Stmt *Body) {
  if (!isa<QueryStmt, InsertStmt, MultiInsertStmt>(Body))
    fail(ErrorMsg::SYNTAX_ERROR, Body->Range, "PREPARE takes a query or an INSERT");
  Preparing->Body = Body;
  return std::exchange(Preparing, nullptr);
}

ExecuteStmt *Builder::execute(SourceRange Word, SourceRange Id) {
  requirePreparedStatements(Word);
  auto *Statement = make<ExecuteStmt>();
  Statement->Id = name(Id);
  return Statement;
}

void Builder::addExplainOption(ExplainStmt &Statement, SourceRange Word) {
  static constexpr std::pair<StringRef, bool ExplainStmt::*> Flags[] = {
      {"EXTENDED", &ExplainStmt::Extended},
      {"FORMATTED", &ExplainStmt::Formatted},
      {"DEPENDENCY", &ExplainStmt::Dependency},
      {"LOGICAL", &ExplainStmt::Logical},
      {"AUTHORIZATION", &ExplainStmt::Authorization},
      {"ANALYZE", &ExplainStmt::Analyze},
      {"AST", &ExplainStmt::Ast},
      {"REWRITE", &ExplainStmt::Rewrite},
      {"CBO", &ExplainStmt::Cbo},
      {"COST", &ExplainStmt::Cost},
      {"JOINCOST", &ExplainStmt::Cost},
      {"LOCKS", &ExplainStmt::Locks},
      {"REOPTIMIZATION", &ExplainStmt::Reoptimization},
      {"DEBUG", &ExplainStmt::Debug},
      {"DDL", &ExplainStmt::Ddl},
      {"VECTORIZATION", &ExplainStmt::Vectorization},
  };
  static constexpr StringRef Levels[] = {"SUMMARY", "OPERATOR", "EXPRESSION", "DETAIL"};
  std::string Option = spelling(Word).upper();
  std::vector<std::string> Known = {"SELECT", "INSERT", "CREATE"};
  for (auto [Spelling, Flag] : Flags) {
    if (Option == Spelling) {
      Statement.*Flag = true;
      return;
    }
    Known.push_back(Spelling.str());
  }
  const StringRef *Level = llvm::find(Levels, Option);
  if (Statement.Vectorization && Option == "ONLY")
    Statement.VectorizationOnly = true;
  else if (Statement.Vectorization && Level != std::end(Levels))
    Statement.VectorizationLevel = ExplainStmt::DetailLevel(Level - Levels);
  else
    throw Error(
        ErrorMsg::SYNTAX_ERROR, Word,
        fmt::format("expected a statement or an option of EXPLAIN, but found '{}'", spelling(Word)))
        .suggest(Option, Known);
}

} // namespace hivec
