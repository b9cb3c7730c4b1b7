#include "Sema/Expr.h"

#include "Sema/Intrinsics.h"
#include "Vector/Cast.h"
#include "Vector/Compare.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool isConstant(const Expr *E) { return isa<ConstantExpr>(E); }

static VectorPtr asConstant(VectorPtr Value) {
  return Value->isConstant() ? Value : Vector::constantOf(*Value, 0);
}

static VectorPtr selectField(const VectorPtr &Base, const FieldExpr &Access) {
  if (Base->isNull(0))
    return Vector::constantNull(Access.Ty);
  if (Base->type()->is(TypeKind::Struct))
    return Vector::constantOf(Base->child(Access.Index), 0);
  VectorPtr Result = Vector::create(Access.Ty);
  const Vector &Structs = Base->child(0);
  Span Elements = Base->get<Span>(0);
  for (uint32_t Row = Elements.Offset; Row < Elements.end(); ++Row) {
    if (Structs.isNull(Row))
      Result->child(0).appendNull();
    else
      Result->child(0).appendFrom(Structs.child(Access.Index), Row);
  }
  Result->closeList();
  return asConstant(Result);
}

VectorPtr evaluate(const Expr *E, function_ref<VectorPtr(ColumnId)> ValueOf) {
  SmallVector<VectorPtr, 4> Args;
  for (const Expr *Arg : E->Args)
    Args.push_back(evaluate(Arg, ValueOf));
  switch (E->K) {
  case Expr::Kind::Column:
    return ValueOf(cast<ColumnExpr>(E)->Id);
  case Expr::Kind::Constant:
    return cast<ConstantExpr>(E)->Value;
  case Expr::Kind::Call:
    return asConstant(cast<CallExpr>(E)->Kernel->clone()->run(Args, 1));
  case Expr::Kind::Cast:
    return asConstant(castVector(Args[0], 1, E->Ty, cast<CastExpr>(E)->Rules));
  case Expr::Kind::Field:
    return selectField(Args[0], *cast<FieldExpr>(E));
  case Expr::Kind::Invalid:
    break;
  }
  return Vector::constantNull(E->Ty);
}

/// A call that fails on its constants is an error when it is Refusable, as one that a user wrote
/// is.
static const Expr *fold(QueryContext &Ctx, const Expr *E, bool Refusable = false) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if ((Call && (Call->Fn->Flags & Volatile)) || !llvm::all_of(E->Args, isConstant))
    return E;
  try {
    auto *Folded = Ctx.make<ConstantExpr>(E->Ty);
    Folded->Value = evaluate(E, nullptr);
    Folded->Range = E->Range;
    if (const auto *Cast = dyn_cast<CastExpr>(E); Cast && !Cast->Shown)
      Folded->Written = cast<ConstantExpr>(E->Args[0]);
    return Folded;
  } catch (const Error &Failure) {
    if (Refusable && Failure.Code == ErrorMsg::FUNCTION_FAILED)
      throw Error(ErrorMsg::INVALID_ARGUMENT, E->Range, Failure.Message);
    // No row may ever reach the call, so its failure belongs to run time.
    return E;
  }
}

ColumnId QueryContext::addColumn(std::string Name, const Type *Ty) {
  Columns.push_back({std::move(Name), Ty});
  return ColumnId(Columns.size() - 1);
}

const Expr *QueryContext::column(ColumnId Id, SourceRange Range) {
  auto *E = make<ColumnExpr>(typeOf(Id));
  E->Id = Id;
  E->Range = Range;
  return E;
}

const Expr *QueryContext::constant(VectorPtr Value, SourceRange Range) {
  auto *E = make<ConstantExpr>(Value->type());
  E->Value = std::move(Value);
  E->Range = Range;
  return E;
}

const Expr *QueryContext::boolean(bool Value) {
  return constant(Vector::constant<bool>(Type::boolean(), Value));
}

const Expr *QueryContext::integer(int64_t Value, const Type *Ty) {
  return constant(Vector::constant<int64_t>(Ty, Value));
}

const Expr *QueryContext::string(StringRef Value) {
  return constant(Vector::constant<StringRef>(Type::string(), Value));
}

const Expr *QueryContext::null(const Type *Ty) { return constant(Vector::constantNull(Ty)); }

CallSite QueryContext::callSite(const Function &Fn, ArrayRef<const Expr *> Args,
                                SourceRange Range) const {
  CallSite Site{.Name = Fn.Name, .Range = Range, .Context = &Functions, .Fn = &Fn};
  Site.Args.reserve(Args.size());
  for (const Expr *Arg : Args) {
    const auto *Known = dyn_cast<ConstantExpr>(Arg);
    Site.Args.push_back(
        {Arg->Ty, Known ? Known->Value : nullptr, Arg->Range.isValid() ? Arg->Range : Range});
  }
  return Site;
}

std::vector<const Expr *> QueryContext::castArguments(const CallSite &Site,
                                                      ArrayRef<const Expr *> Args) {
  std::vector<const Expr *> Result;
  Result.reserve(Args.size());
  for (auto [Arg, Bound] : llvm::zip(Args, Site.Args))
    Result.push_back(Bound.Wanted ? implicitCast(Arg, Bound.Wanted, Bound.CastIsShown) : Arg);
  return Result;
}

const Expr *QueryContext::call(const Function &Fn, ArrayRef<const Expr *> Args, SourceRange Range) {
  CallSite Site = callSite(Fn, Args, Range);
  BoundScalar Bound = anyUnknown(Args) ? bindOverUnknown(Site) : Fn.BindScalar(Site);
  auto *E = make<CallExpr>(Bound.Result);
  E->Fn = &Fn;
  E->Kernel = std::move(Bound.Kernel);
  E->Args = castArguments(Site, Args);
  E->Range = Range;
  return fold(*this, E, /*Refusable=*/Range.isValid());
}

const Expr *QueryContext::call(StringRef Name, ArrayRef<const Expr *> Args, SourceRange Range) {
  return call(builtin(Name), Args, Range);
}

namespace {
/// Who asked for a cast, and whether a plan shows it.
enum class CastForm : uint8_t { Written, ImplicitShown, ImplicitHidden };
} // namespace

static const Expr *makeCast(QueryContext &Ctx, const Expr *E, const Type *Ty, CastForm Form,
                            SourceRange Range) {
  if (E->Ty == Ty)
    return E;
  auto *Cast = Ctx.make<CastExpr>(Ty);
  Cast->Rules = Ctx.Functions.rules();
  Cast->Args = {E};
  Cast->Range = Range;
  Cast->Implicit = Form != CastForm::Written;
  Cast->Shown = Form != CastForm::ImplicitHidden;
  return fold(Ctx, Cast);
}

const Expr *QueryContext::implicitCast(const Expr *E, const Type *Ty, bool Shown) {
  return makeCast(*this, E, Ty, Shown ? CastForm::ImplicitShown : CastForm::ImplicitHidden,
                  E->Range);
}

const Expr *QueryContext::explicitCast(const Expr *E, const Type *Ty, SourceRange Range) {
  return makeCast(*this, E, Ty, CastForm::Written, Range);
}

const Expr *QueryContext::field(const Expr *Base, unsigned Index, SourceRange Range) {
  const Type *Ty = Base->Ty->is(TypeKind::Array)
                       ? Type::array(Base->Ty->element()->fields()[Index].Ty)
                       : Base->Ty->fields()[Index].Ty;
  auto *E = make<FieldExpr>(Ty);
  E->Args = {Base};
  E->Index = Index;
  E->Range = Range;
  return fold(*this, E);
}

static void collectConjuncts(const Expr *E, SmallVectorImpl<const Expr *> &Terms) {
  if (!asCall(E, "and"))
    return Terms.push_back(E);
  for (const Expr *Arg : E->Args)
    collectConjuncts(Arg, Terms);
}

const Expr *QueryContext::conjunction(ArrayRef<const Expr *> Terms) {
  SmallVector<const Expr *, 4> Flat;
  for (const Expr *Term : Terms)
    if (Term)
      collectConjuncts(Term, Flat);
  if (Flat.size() <= 1)
    return Flat.empty() ? nullptr : Flat[0];
  return call("and", Flat);
}

const Expr *QueryContext::withArgs(const Expr *E, ArrayRef<const Expr *> Args) {
  if (llvm::equal(E->Args, Args))
    return E;
  Expr *Copy = nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(E))
    Copy = make<CallExpr>(*Call);
  else if (const auto *Cast = dyn_cast<CastExpr>(E))
    Copy = make<CastExpr>(*Cast);
  else
    Copy = make<FieldExpr>(*cast<FieldExpr>(E));
  Copy->Args = Args.vec();
  return fold(*this, Copy);
}

const Expr *QueryContext::rewrite(const Expr *E, function_ref<const Expr *(const Expr *)> Replace) {
  if (const Expr *Replacement = Replace(E))
    return Replacement;
  SmallVector<const Expr *, 4> Args;
  for (const Expr *Arg : E->Args)
    Args.push_back(rewrite(Arg, Replace));
  return withArgs(E, Args);
}

const Function &builtin(StringRef Name) {
  const Function *Fn = findFunction(Name);
  if (!Fn)
    notImplemented(fmt::format("the function '{}'", Name));
  return *Fn;
}

const CallExpr *asCall(const Expr *E, StringRef Name) {
  const auto *Call = dyn_cast_or_null<CallExpr>(E);
  return Call && Call->Fn->Name == Name ? Call : nullptr;
}

SmallVector<const Expr *, 4> conjuncts(const Expr *E) {
  SmallVector<const Expr *, 4> Terms;
  if (E)
    collectConjuncts(E, Terms);
  return Terms;
}

void forEachColumn(const Expr *E, function_ref<void(ColumnId)> Visit) {
  if (const auto *Column = dyn_cast<ColumnExpr>(E))
    Visit(Column->Id);
  for (const Expr *Arg : E->Args)
    forEachColumn(Arg, Visit);
}

bool isDeterministic(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E);
  return !(Call && (Call->Fn->Flags & Volatile)) && llvm::all_of(E->Args, isDeterministic);
}

static bool sameNode(const Expr *A, const Expr *B) {
  switch (A->K) {
  case Expr::Kind::Column:
    return cast<ColumnExpr>(A)->Id == cast<ColumnExpr>(B)->Id;
  case Expr::Kind::Constant:
    return identicalCells(*cast<ConstantExpr>(A)->Value, 0, *cast<ConstantExpr>(B)->Value, 0);
  case Expr::Kind::Call:
    return cast<CallExpr>(A)->Fn->Name == cast<CallExpr>(B)->Fn->Name;
  case Expr::Kind::Field:
    return cast<FieldExpr>(A)->Index == cast<FieldExpr>(B)->Index;
  case Expr::Kind::Cast:
  case Expr::Kind::Invalid:
    break;
  }
  return true;
}

bool sameExpr(const Expr *A, const Expr *B) {
  if (A == B)
    return true;
  return A->K == B->K && A->Ty == B->Ty && sameNode(A, B) && sameExprs(A->Args, B->Args);
}

bool sameExprs(ArrayRef<const Expr *> A, ArrayRef<const Expr *> B) {
  // From the last, since chains such as a + b + ... are deep on the left.
  return A.size() == B.size() && std::equal(A.rbegin(), A.rend(), B.rbegin(), sameExpr);
}

size_t hashExpr(const Expr *E) {
  llvm::hash_code Hash = llvm::hash_combine(E->K, E->Ty);
  if (const auto *Column = dyn_cast<ColumnExpr>(E))
    Hash = llvm::hash_combine(Hash, Column->Id);
  else if (const auto *Constant = dyn_cast<ConstantExpr>(E))
    Hash = llvm::hash_combine(Hash, hashCell(*Constant->Value, 0));
  else if (const auto *Call = dyn_cast<CallExpr>(E))
    Hash = llvm::hash_combine(Hash, Call->Fn->Name);
  else if (const auto *Access = dyn_cast<FieldExpr>(E))
    Hash = llvm::hash_combine(Hash, Access->Index);
  for (const Expr *Arg : E->Args)
    Hash = llvm::hash_combine(Hash, hashExpr(Arg));
  return Hash;
}

const Expr *withoutHiddenCasts(const Expr *E) {
  const auto *Cast = dyn_cast<CastExpr>(E);
  return Cast && !Cast->Shown ? withoutHiddenCasts(E->Args[0]) : E;
}

} // namespace hivec
