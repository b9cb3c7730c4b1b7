// Resolved expressions: typed, immutable, over columns that have query-wide ids.
#pragma once

#include "Basic/Arena.h"
#include "Functions/Function.h"

namespace hivec {

/// An id is defined once in a statement, and keeps its value and type wherever it is passed on.
using ColumnId = uint32_t;
constexpr ColumnId NoColumn = ~0u - 2; // Clear of DenseMap's own keys.

struct Expr {
  enum class Kind : uint8_t { Column, Constant, Call, Cast, Field, Invalid };

  const Kind K;
  const Type *Ty;
  std::vector<const Expr *> Args;
  SourceRange Range;

protected:
  Expr(Kind K, const Type *Ty) : K(K), Ty(Ty) {}
};

template <Expr::Kind Which> struct ExprOf : Expr {
  explicit ExprOf(const Type *Ty) : Expr(Which, Ty) {}
  static bool classof(const Expr *Value) { return Value->K == Which; }
};

struct ColumnExpr : ExprOf<Expr::Kind::Column> {
  using ExprOf::ExprOf;
  ColumnId Id = NoColumn;
};

struct ConstantExpr : ExprOf<Expr::Kind::Constant> {
  using ExprOf::ExprOf;
  VectorPtr Value;                       ///< A constant vector.
  const ConstantExpr *Written = nullptr; ///< What a hidden cast was folded from.
  const Expr *Unfolded = nullptr;        ///< The call, cast or field that it is the value of.
};

/// A scalar function or an operator. Args already have the types that the kernel wants.
struct CallExpr : ExprOf<Expr::Kind::Call> {
  using ExprOf::ExprOf;
  const Function *Fn = nullptr;
  std::shared_ptr<const ScalarKernel> Kernel;
};

/// Args[0], converted to Ty by castVector.
struct CastExpr : ExprOf<Expr::Kind::Cast> {
  using ExprOf::ExprOf;
  bool Implicit = false;
  bool Shown = true; ///< Hive's plans leave out the conversions that a function does itself.
  Conventions Rules;
};

/// A field of the struct Args[0]; or, of an array of structs, the array of that field.
struct FieldExpr : ExprOf<Expr::Kind::Field> {
  using ExprOf::ExprOf;
  unsigned Index = 0;
};

/// Stands for an expression whose error was reported, so that analysis can go on; or in a check,
/// for one of which nothing is known.
struct InvalidExpr : ExprOf<Expr::Kind::Invalid> {
  using ExprOf::ExprOf;
  std::string Column; ///< Its name, when it is a column of one of several open tables.
};

/// Defines column Id. When Value is a reference to Id itself, the column is only passed on.
struct Binding {
  ColumnId Id;
  const Expr *Value;
};

struct SortKey {
  const Expr *Value;
  bool Descending = false;
  bool NullsFirst = true;
};

/// Owns a statement's expressions, relations and operators, and knows its columns.
class QueryContext : public Arena {
public:
  explicit QueryContext(FunctionContext Functions) : Functions(std::move(Functions)) {}

  /// Name is the user's name for the column, or empty.
  ColumnId addColumn(std::string Name, const Type *Ty);
  const Type *typeOf(ColumnId Id) const { return Columns[Id].Ty; }
  const std::string &nameOf(ColumnId Id) const { return Columns[Id].Name; }

  // Building expressions. A deterministic call or cast of constants is folded, by its kernel.
  const Expr *column(ColumnId Id, SourceRange Range = {});
  const Expr *constant(VectorPtr Value, SourceRange Range = {});
  const Expr *boolean(bool Value);
  const Expr *integer(int64_t Value, const Type *Ty = Type::int32());
  const Expr *string(StringRef Value);
  const Expr *null(const Type *Ty = Type::null());
  /// Binds the call and casts its arguments; throws Error when they do not fit.
  const Expr *call(const Function &Fn, ArrayRef<const Expr *> Args, SourceRange Range = {});
  const Expr *call(StringRef Name, ArrayRef<const Expr *> Args, SourceRange Range = {});
  /// Value itself when it has the type already.
  const Expr *implicitCast(const Expr *Value, const Type *Ty, bool Shown = true);
  const Expr *explicitCast(const Expr *Value, const Type *Ty, SourceRange Range = {});
  const Expr *field(const Expr *Base, unsigned Index, SourceRange Range = {});
  /// The two halves of binding any kind of call: what its binder gets, and what it asked for.
  CallSite callSite(const Function &Fn, ArrayRef<const Expr *> Args, SourceRange Range) const;
  std::vector<const Expr *> castArguments(const CallSite &Site, ArrayRef<const Expr *> Args);
  /// The AND of Terms, flattened: null for none, the term itself for one.
  const Expr *conjunction(ArrayRef<const Expr *> Terms);
  /// Value over other arguments of the same types, folded if it can be.
  const Expr *withArgs(const Expr *Value, ArrayRef<const Expr *> Args);
  /// Rebuilds Value from the top down. Replace gives a node's replacement, or null to look inside
  /// it.
  const Expr *rewrite(const Expr *Value, function_ref<const Expr *(const Expr *)> Replace);

  const FunctionContext Functions;
  /// Whether a comparison or a connective of unknown values is bound as the boolean that it is, so
  /// that a check still sees the terms of a condition.
  bool InfersOverUnknown = false;

private:
  std::vector<Field> Columns;
};

/// A function that the compiler itself calls.
const Function &builtin(StringRef Name);
/// Value over one row, whose columns ValueOf gives as constant vectors. The result is constant.
VectorPtr evaluate(const Expr *Value, function_ref<VectorPtr(ColumnId)> ValueOf);

/// Value, if it is a call of the function with that name.
const CallExpr *asCall(const Expr *Value, StringRef Name);
/// The terms of nested ANDs. None when Value is null.
SmallVector<const Expr *, 4> conjuncts(const Expr *Value);
/// The terms of nested ORs.
std::vector<const Expr *> disjuncts(const Expr *Value);
void forEachColumn(const Expr *Value, function_ref<void(ColumnId)> Visit);
bool isDeterministic(const Expr *Value);
/// Whether two expressions are the same, but for their ranges.
bool sameExpr(const Expr *Left, const Expr *Right);
bool sameExprs(ArrayRef<const Expr *> Left, ArrayRef<const Expr *> Right);
size_t hashExpr(const Expr *Value);

/// Value without the conversions that its reader does by itself.
const Expr *withoutHiddenCasts(const Expr *Value);
/// The operand, if Value is a cast that nobody wrote; else Value.
const Expr *withoutImplicitCast(const Expr *Value);

} // namespace hivec
