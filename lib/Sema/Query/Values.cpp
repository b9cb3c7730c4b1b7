// VALUES, as a query and as the source of an INSERT.

#include "Basic/Plural.h"
#include "Functions/Coercion.h"
#include "Sema/Intrinsics.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Query.h"
#include "Sema/Query/Syntax.h"
#include "Vector/Cast.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static void checkRowLengths(const ast::ValuesQuery &Values) {
  size_t Width = Values.Rows[0].size();
  for (ast::ExprList Row : Values.Rows)
    if (Row.size() != Width)
      fail(ErrorMsg::GENERIC_ERROR, {Row.front()->Range.Begin, Row.back()->Range.End},
           "this row has {}, but the first has {}", countOf(Row.size(), "value"), Width);
}

static bool cannotBeComputed(const Expr *Value) {
  return anyUnknown(Value) || llvm::any_of(Value->Args, cannotBeComputed);
}

/// Cells, each converted to Ty.
static VectorPtr evaluateCells(Analysis &Analyzer, ArrayRef<const Expr *> Cells, const Type *Ty) {
  VectorPtr Column = Vector::create(Ty);
  for (const Expr *Cell : Cells) {
    if (holdsUnknownValue(Cell) ||
        (Analyzer.Sema.Assumed && (Ty->is(TypeKind::Unknown) || cannotBeComputed(Cell))))
      Column->appendNull();
    else
      Column->appendFrom(*castVector(evaluate(Cell, nullptr), 1, Ty, Analyzer.Conf), 0);
  }
  return Column;
}

/// Rows of which one has a variable that may be a list: only their expressions can be checked.
static std::optional<NamedRelation> openValues(Analysis &Analyzer, const ast::ValuesQuery &Values) {
  auto IsOpen = [&](ast::ExprList Row) {
    return llvm::any_of(Row, [&](const ast::Expr *Cell) { return mayBeList(Analyzer, *Cell); });
  };
  if (llvm::none_of(Values.Rows, IsOpen))
    return std::nullopt;
  Analyzer.markSketch();
  Scope NoColumns;
  for (ast::ExprList Row : Values.Rows)
    for (const ast::Expr *Cell : Row)
      if (!isa<ast::DefaultExpr>(Cell))
        Resolver(Analyzer, NoColumns, "VALUES").resolve(*Cell);
  return Analyzer.invalidRelation();
}

static NamedRelation makeValues(Analysis &Analyzer, const ast::ValuesQuery &Values,
                                function_ref<VectorPtr(size_t)> ColumnAt) {
  if (std::optional<NamedRelation> Open = openValues(Analyzer, Values))
    return *Open;
  checkRowLengths(Values);
  auto *Node = Analyzer.Build.make<ValuesRelation>();
  Node->Range = Analyzer.place(Values.Range);
  Node->Rows = Values.Rows.size();
  NamedRelation Result{Node};
  for (size_t Index = 0; Index < Values.Rows[0].size(); ++Index) {
    const Type *Ty = Node->Columns.emplace_back(ColumnAt(Index))->type();
    bool IsNamed = !Values.Aliases.empty() && Values.Aliases[Index];
    std::string Name = IsNamed ? Values.Aliases[Index].lower() : fmt::format("col{}", Index + 1);
    Node->Outputs.push_back(Analyzer.Ctx.addColumn(Name, Ty));
    Result.Names.add({.Name = Name,
                      .Id = Node->Outputs.back(),
                      .Declared = Analyzer.listedAt(Values.Aliases, Node->Outputs.size() - 1)});
  }
  return Result;
}

NamedRelation analyzeValues(Analysis &Analyzer, const ast::ValuesQuery &Values) {
  Scope NoColumns;
  Resolver TheResolver(Analyzer, NoColumns, "VALUES");
  return makeValues(Analyzer, Values, [&](size_t Index) {
    std::vector<const Expr *> Cells;
    const Type *Ty = Type::null();
    for (ast::ExprList Row : Values.Rows) {
      const Type *Own = Cells.emplace_back(TheResolver.resolve(*Row[Index]))->Ty;
      const Type *Common = commonType(Ty, Own);
      if (!Common)
        fail(ErrorMsg::GENERIC_ERROR, Row[Index]->Range, "this value is {}, but those above are {}",
             Own->name(), Ty->name());
      Ty = Common;
    }
    return evaluateCells(Analyzer, Cells, Ty);
  });
}

/// The text of a string; or, where numbers are read from their text, that of one with its sign.
static std::optional<std::string> literalText(const Analysis &Analyzer, const ast::Expr &Written) {
  const ast::OperatorExpr *Minus = asOperator(Written, "negative");
  const auto *Literal = dyn_cast<ast::Literal>(Minus ? Minus->Operands[0] : &Written);
  if (!Literal)
    return std::nullopt;
  if ((Literal->Form == ast::LiteralKind::Integer || Literal->Form == ast::LiteralKind::Number) &&
      !Analyzer.has(Feature::TypedValues))
    return (Minus ? "-" : "") + Literal->Text.str();
  if (Literal->Form == ast::LiteralKind::String && !Minus)
    return Literal->Text.str();
  return std::nullopt;
}

/// The column as strings; null when it holds anything but literals with a text.
static VectorPtr textColumn(const Analysis &Analyzer, const ast::ValuesQuery &Values,
                            size_t Index) {
  VectorPtr Column = Vector::create(Type::string());
  for (ast::ExprList Row : Values.Rows) {
    if (std::optional<std::string> Text = literalText(Analyzer, *Row[Index]))
      Column->append<StringRef>(*Text);
    else if (isNullLiteral(*Row[Index]))
      Column->appendNull();
    else
      return nullptr;
  }
  return Column;
}

static const Expr *insertedCell(const Resolver &TheResolver, const ast::Expr &Written,
                                const ValuesTarget &Target) {
  if (isa<ast::DefaultExpr>(Written))
    return Target.Default();
  std::optional<std::string> Text = literalText(TheResolver.Analyzer, Written);
  const Expr *Cell = Text ? TheResolver.Analyzer.Ctx.string(*Text) : TheResolver.resolve(Written);
  bool IsKnown = !anyUnknown(Cell);
  if (IsKnown && !(Cell->Ty->isPrimitive() && Target.Ty->isPrimitive()) &&
      !canCast(Cell->Ty, Target.Ty))
    fail(ErrorMsg::TARGET_TABLE_COLUMN_MISMATCH, Written.Range,
         "cannot store {} in a column of type {}", Cell->Ty->name(), Target.Ty->name());
  return Cell;
}

NamedRelation analyzeInsertedValues(Analysis &Analyzer, const ast::ValuesQuery &Values,
                                    ArrayRef<ValuesTarget> Targets) {
  Scope NoColumns;
  Resolver TheResolver(Analyzer, NoColumns, "VALUES");
  return makeValues(Analyzer, Values, [&](size_t Index) {
    // The caller refuses a surplus column, once it can say how many there are.
    const ValuesTarget Surplus{Type::unknown(), [&] { return Analyzer.Ctx.null(); }};
    if (Index >= Targets.size() && !Analyzer.Sema.Assumed)
      return flatten(Vector::constantNull(Type::null()), Values.Rows.size());
    const ValuesTarget &Target = Index < Targets.size() ? Targets[Index] : Surplus;
    if (VectorPtr Text = Target.Ty->isPrimitive() ? textColumn(Analyzer, Values, Index) : nullptr)
      return Text;
    std::vector<const Expr *> Cells;
    for (ast::ExprList Row : Values.Rows)
      Cells.push_back(insertedCell(TheResolver, *Row[Index], Target));
    return evaluateCells(Analyzer, Cells, Target.Ty);
  });
}

} // namespace hivec
