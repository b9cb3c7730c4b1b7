#include "Sema/Query/Syntax.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

using ExprTest = function_ref<bool(const ast::Expr &)>;

static bool anyOf(ast::ExprList List, ExprTest Test) {
  return llvm::any_of(List, [&](const ast::Expr *Written) { return Written && Test(*Written); });
}

static bool anyOf(ArrayRef<ast::OrderItem> Items, ExprTest Test) {
  return llvm::any_of(Items, [&](const ast::OrderItem &Item) { return Test(*Item.Value); });
}

static bool anyKey(const ast::WindowSpec &Spec, ExprTest Test) {
  return anyOf(Spec.PartitionBy, Test) || anyOf(Spec.OrderBy, Test);
}

bool anyOperand(const ast::Expr &Written, ExprTest Test) {
  if (const auto *Interval = dyn_cast<ast::IntervalExpr>(&Written))
    return Test(*Interval->Value);
  if (const auto *Field = dyn_cast<ast::FieldExpr>(&Written))
    return Test(*Field->Base);
  if (const auto *Operator = dyn_cast<ast::OperatorExpr>(&Written))
    return anyOf(Operator->Operands, Test);
  if (const auto *Cast = dyn_cast<ast::CastExpr>(&Written))
    return Test(*Cast->Operand);
  if (const auto *Subquery = dyn_cast<ast::SubqueryExpr>(&Written))
    return anyOf(Subquery->Operand, Test);
  if (const auto *Call = dyn_cast<ast::CallExpr>(&Written))
    return anyOf(Call->Args, Test) || anyOf(Call->WithinGroup, Test) ||
           (Call->Over && anyKey(*Call->Over, Test));
  if (const auto *Case = dyn_cast<ast::CaseExpr>(&Written))
    return anyOf({Case->Operand, Case->Else}, Test) ||
           llvm::any_of(Case->Whens, [&](const ast::WhenClause &Clause) {
             return Test(*Clause.When) || Test(*Clause.Then);
           });
  return false;
}

bool anySubexpression(const ast::Expr &Written, ExprTest Test) {
  return Test(Written) || anyOperand(Written, [&](const ast::Expr &Operand) {
           return anySubexpression(Operand, Test);
         });
}

bool anySubexpression(const ast::WindowSpec &Spec, ExprTest Test) {
  return anyKey(Spec, [&](const ast::Expr &Key) { return anySubexpression(Key, Test); });
}

const ast::OperatorExpr *asOperator(const ast::Expr &Written, StringRef Operator) {
  const auto *Found = dyn_cast<ast::OperatorExpr>(&Written);
  return Found && !Found->Negated && Found->Operator == Operator ? Found : nullptr;
}

void splitConjuncts(const ast::Expr &Written, SmallVectorImpl<const ast::Expr *> &Terms) {
  const ast::OperatorExpr *And = asOperator(Written, "and");
  if (!And)
    return Terms.push_back(&Written);
  for (const ast::Expr *Operand : And->Operands)
    splitConjuncts(*Operand, Terms);
}

bool isNullLiteral(const ast::Expr &Written) {
  const auto *Literal = dyn_cast<ast::Literal>(&Written);
  return Literal && Literal->Form == ast::LiteralKind::Null;
}

std::optional<uint64_t> asPosition(const ast::Expr &Written) {
  const auto *Literal = dyn_cast<ast::Literal>(&Written);
  uint64_t Position = 0;
  if (!Literal || Literal->Form != ast::LiteralKind::Integer ||
      Literal->Text.getAsInteger(10, Position))
    return std::nullopt;
  return Position;
}

} // namespace hivec
