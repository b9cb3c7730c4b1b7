// UNION, INTERSECT and EXCEPT, all made of UNION ALL and aggregation.

#include "Basic/Plural.h"
#include "Functions/Coercion.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Query.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static StringRef keywordOf(ast::SetOperator Operator) {
  return Operator == ast::SetOperator::Union       ? "UNION"
         : Operator == ast::SetOperator::Intersect ? "INTERSECT"
                                                   : "EXCEPT";
}

static std::vector<const Type *> commonTypes(Analysis &Analyzer, const ast::SetQuery &Set,
                                             ArrayRef<NamedRelation> Operands) {
  std::vector<const Type *> Types(Operands[0].Rel->Outputs.size(), Type::null());
  for (auto [Operand, Syntax] : llvm::zip(Operands, Set.Operands)) {
    ArrayRef<NamedColumn> Columns = Operand.Names.columns();
    if (Columns.size() != Types.size())
      fail(ErrorMsg::GENERIC_ERROR, Syntax->Range, "this side of {} has {}, but the first has {}",
           keywordOf(Set.Operator), countOf(Columns.size(), "column"), Types.size());
    for (auto [Ty, Column] : llvm::zip(Types, Columns)) {
      const Type *Own = Analyzer.Ctx.typeOf(Column.Id);
      const Type *Common = commonTypeForUnion(Ty, Own);
      if (!Common ||
          (!Common->isPrimitive() && !(fitsNested(Ty, Common) && fitsNested(Own, Common))))
        fail(ErrorMsg::GENERIC_ERROR, Syntax->Range,
             "column '{}' is {} on this side of {}, but {} before it", Column.Name, Own->name(),
             keywordOf(Set.Operator), Ty->name());
      Ty = Common;
    }
  }
  return Types;
}

static Relation *castColumns(Analysis &Analyzer, Relation *Input, ArrayRef<const Type *> Types) {
  std::vector<Binding> Columns;
  bool Changes = false;
  for (auto [Id, Ty] : llvm::zip(Input->Outputs, Types))
    Changes |= Analyzer.Ctx.typeOf(Id) != Ty;
  if (!Changes)
    return Input;
  for (auto [Id, Ty] : llvm::zip(Input->Outputs, Types))
    Columns.push_back(Analyzer.Build.bind(Analyzer.Ctx.implicitCast(Analyzer.Ctx.column(Id), Ty),
                                          Analyzer.Ctx.nameOf(Id)));
  return Analyzer.Build.project(Input, std::move(Columns));
}

/// The rows of Input, each Times times; Times is at least 1.
static Relation *repeatRows(Analysis &Analyzer, Relation *Input, const Expr *Times,
                            ArrayRef<const Expr *> Values) {
  std::vector<const Expr *> Args = {Times};
  llvm::append_range(Args, Values);
  auto *Node = Analyzer.Build.make<TableFunctionRelation>(Input);
  TableFunctionCall &Call = Node->Call;
  Call.Fn = &builtin("replicate_rows");
  CallSite Site = Analyzer.Ctx.callSite(*Call.Fn, Args, {});
  Call.Bound = Call.Fn->BindTable(Site);
  Call.Args = Analyzer.Ctx.castArguments(Site, Args);
  for (const Field &Column : Call.Bound.Columns)
    Call.Results.push_back(Analyzer.Ctx.addColumn("", Column.Ty));
  deriveOutputs(*Node);
  return Analyzer.Build.project(
      Node, Analyzer.Build.columns(ArrayRef(Node->Outputs).take_back(Values.size())));
}

/// Groups Input by all but its last Tags columns, and sums those.
static AggregateRelation *sumTags(Analysis &Analyzer, Relation *Input, size_t Tags) {
  std::vector<const Expr *> Columns = Analyzer.Build.columns(Input->Outputs);
  Aggregation Groups;
  for (const Expr *Column : ArrayRef(Columns).drop_back(Tags))
    Groups.Keys.push_back(Analyzer.Build.bind(Column));
  for (const Expr *Column : ArrayRef(Columns).take_back(Tags))
    Groups.Calls.push_back(Analyzer.Build.aggregateCall("sum", Column));
  return Analyzer.Build.aggregate(Input, std::move(Groups));
}

/// INTERSECT and EXCEPT of two inputs of the same types. Each left row is tagged (1, 0) and each
/// right row (0, 1). Their UNION ALL is grouped by all the columns, and the sums of the tags say
/// that a row occurs L times on the left and R times on the right. It is then kept this often:
///
///   INTERSECT      once, if L > 0 and R > 0
///   INTERSECT ALL  least(L, R) times
///   EXCEPT         once, if R = 0
///   EXCEPT ALL     L - R times, if that is positive
///
/// Grouping takes two NULLs for equal, as these operators must and a join on = would not. INTERSECT
/// may have more sides, with a tag for each.
static Relation *compareCounts(Analysis &Analyzer, const ast::SetQuery &Set,
                               ArrayRef<Relation *> Sides) {
  QueryContext &Ctx = Analyzer.Ctx;
  std::vector<Relation *> Tagged;
  for (Relation *Side : Sides) {
    std::vector<const Expr *> Values = Analyzer.Build.columns(Side->Outputs);
    for (const Relation *Other : Sides)
      Values.push_back(Ctx.integer(Side == Other, Type::int64()));
    Tagged.push_back(Analyzer.Build.project(Side, Values));
    if (Analyzer.Conf.dialect().has(Feature::SetOperationsByOperand)) {
      AggregateRelation *Own = sumTags(Analyzer, Tagged.back(), Sides.size());
      Own->IsOptional = true;
      Tagged.back() = Own;
    }
  }
  Relation *Counted = sumTags(Analyzer, Analyzer.Build.unionAll(Tagged), Sides.size());

  std::vector<const Expr *> Columns = Analyzer.Build.columns(Counted->Outputs);
  ArrayRef<const Expr *> Values = ArrayRef(Columns).drop_back(Sides.size());
  const Expr *InRight = Columns.back();
  const Expr *Zero = Ctx.integer(0, Type::int64());
  bool IsExcept = Set.Operator == ast::SetOperator::Except;
  const Expr *Times = Ctx.call(IsExcept ? "-" : "least", ArrayRef(Columns).take_back(Sides.size()));
  Relation *Kept =
      Analyzer.Build.filter(Counted, IsExcept && !Set.All ? Ctx.call("=", {InRight, Zero})
                                                          : Ctx.call(">", {Times, Zero}));
  return Set.All ? repeatRows(Analyzer, Kept, Times, Values) : Analyzer.Build.project(Kept, Values);
}

static Relation *combineSides(Analysis &Analyzer, const ast::SetQuery &Set,
                              ArrayRef<Relation *> Sides) {
  // Wider ones would make plans that are deep, or tags that grow with the square of their width.
  constexpr size_t MostReshaped = 16;
  bool AsHive =
      Analyzer.Conf.dialect().has(Feature::SetOperationsByOperand) && Sides.size() <= MostReshaped;
  if (Set.Operator == ast::SetOperator::Intersect && AsHive)
    return compareCounts(Analyzer, Set, Sides);
  Relation *Result = Sides[0];
  if (Set.Operator != ast::SetOperator::Union) {
    for (Relation *Side : Sides.drop_front())
      Result = compareCounts(Analyzer, Set, {Result, Side});
    return Result;
  }
  if (Set.All)
    return Analyzer.Build.unionAll(Sides);
  auto Unite = [&](ArrayRef<Relation *> Inputs) {
    Relation *All = Analyzer.Build.unionAll(Inputs);
    return Analyzer.Build.distinct(All, Analyzer.Build.columns(All->Outputs));
  };
  if (!AsHive)
    return Unite(Sides);
  for (Relation *Side : Sides.drop_front()) {
    AggregateRelation *SoFar = Unite({Result, Side});
    SoFar->IsOptional = Side != Sides.back();
    Result = SoFar;
  }
  return Result;
}

/// The column of Operand at Index. Where its place is not known, the sides are taken to name their
/// columns alike.
static const Expr *matchingColumn(Analysis &Analyzer, const Scope &Operand, size_t Index,
                                  StringRef Name) {
  if (ArrayRef<NamedColumn> Placed = Operand.placedColumns(); Index < Placed.size())
    return Analyzer.Ctx.column(Placed[Index].Id);
  SmallVector<const NamedColumn *, 1> Named = Operand.find({}, Name);
  if (!Named.empty())
    return Analyzer.Ctx.column(Named[0]->Id);
  // A name that the first side made up says nothing of a table's columns.
  if (Operand.placedColumns().empty() && !Name.starts_with("_"))
    unlistedColumn(Analyzer, Operand, {}, Name);
  return Analyzer.invalidExpr();
}

/// Where a side's columns are not all known, the result only says what the sides read. It has the
/// names of the first side, and no known type.
static NamedRelation combineOpenSides(Analysis &Analyzer, ArrayRef<NamedRelation> Operands) {
  Analyzer.markSketch();
  const Scope &First = Operands[0].Names;
  size_t Placed = First.placedColumns().size();
  std::vector<Relation *> Inputs;
  for (const NamedRelation &Operand : Operands) {
    std::vector<const Expr *> Values;
    for (auto [Index, Column] : llvm::enumerate(First.columns()))
      Values.push_back(Analyzer.Ctx.implicitCast(
          matchingColumn(Analyzer, Operand.Names, Index < Placed ? Index : SIZE_MAX, Column.Name),
          Type::unknown()));
    ProjectRelation *Side = Analyzer.Build.project(Operand.Rel, Values);
    Side->Others = ProjectRelation::Unlisted::Unplaced;
    Inputs.push_back(Side);
  }
  NamedRelation Result{Analyzer.Build.unionAll(Inputs)};
  for (OpenPart Part : First.openParts()) {
    Part.Table.clear();
    Result.Names.open(std::move(Part));
  }
  for (auto [Column, Id] : llvm::zip(First.columns(), Result.Rel->Outputs))
    Result.Names.add({.Name = Column.Name, .Id = Id, .Declared = Column.Declared});
  return Result;
}

NamedRelation analyzeSetOperation(Analysis &Analyzer, const ast::SetQuery &Set, OuterQuery *Outer) {
  std::vector<NamedRelation> Operands;
  for (const ast::Query *Operand : Set.Operands)
    Operands.push_back(analyzeInnerQuery(Analyzer, *Operand, Outer));
  if (llvm::any_of(Operands, [](const NamedRelation &Each) { return Each.Names.isOpen(); }))
    return combineOpenSides(Analyzer, Operands);

  std::vector<const Type *> Types = commonTypes(Analyzer, Set, Operands);
  std::vector<Relation *> Inputs;
  for (const NamedRelation &Operand : Operands)
    Inputs.push_back(castColumns(Analyzer, Operand.Rel, Types));
  NamedRelation Result{combineSides(Analyzer, Set, Inputs)};
  Result.Rel->Range = Analyzer.place(Set.Range);
  for (auto [Column, Id] : llvm::zip(Operands[0].Names.columns(), Result.Rel->Outputs))
    Result.Names.add(
        {.Name = Column.Name, .Id = Id, .Origin = Column.Origin, .Declared = Column.Declared});
  return Result;
}

} // namespace hivec
