#include "Sema/Expr.h"

#include "Sema/Intrinsics.h"
#include "Vector/Cast.h"
#include "Vector/Compare.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool isConstant(const Expr *Value) { return isa<ConstantExpr>(Value); }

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

VectorPtr evaluate(const Expr *Value, function_ref<VectorPtr(ColumnId)> ValueOf) {
  SmallVector<VectorPtr, 4> Args;
  for (const Expr *Arg : Value->Args)
    Args.push_back(evaluate(Arg, ValueOf));
  switch (Value->K) {
  case Expr::Kind::Column:
    return ValueOf(cast<ColumnExpr>(Value)->Id);
  case Expr::Kind::Constant:
    return cast<ConstantExpr>(Value)->Value;
  case Expr::Kind::Call:
    return asConstant(cast<CallExpr>(Value)->Kernel->clone()->run(Args, 1));
  case Expr::Kind::Cast:
    return asConstant(castVector(Args[0], 1, Value->Ty, cast<CastExpr>(Value)->Rules));
  case Expr::Kind::Field:
    return selectField(Args[0], *cast<FieldExpr>(Value));
  case Expr::Kind::Invalid:
    break;
  }
  return Vector::constantNull(Value->Ty);
}

/// A call that fails on its constants is an error when it is Refusable, as one that a user wrote
/// is.
static const Expr *fold(QueryContext &Ctx, const Expr *Value, bool Refusable = false) {
  const auto *Call = dyn_cast<CallExpr>(Value);
  if ((Call && (Call->Fn->Flags & Volatile)) || !llvm::all_of(Value->Args, isConstant))
    return Value;
  try {
    auto *Folded = Ctx.make<ConstantExpr>(Value->Ty);
    Folded->Value = evaluate(Value, nullptr);
    Folded->Range = Value->Range;
    Folded->Unfolded = Value;
    if (const auto *Cast = dyn_cast<CastExpr>(Value); Cast && !Cast->Shown)
      Folded->Written = cast<ConstantExpr>(Value->Args[0]);
    return Folded;
  } catch (Error &Failure) {
    if (Failure.Code == ErrorMsg::CANCELLED)
      throw;
    if (Refusable && Failure.Code == ErrorMsg::FUNCTION_FAILED) {
      Failure.Code = ErrorMsg::INVALID_ARGUMENT;
      Failure.Range = Value->Range;
      throw;
    }
    // No row may ever reach the call, so its failure belongs to run time.
    return Value;
  }
}

ColumnId QueryContext::addColumn(std::string Name, const Type *Ty) {
  Columns.push_back({std::move(Name), Ty});
  return ColumnId(Columns.size() - 1);
}

const Expr *QueryContext::column(ColumnId Id, SourceRange Range) {
  auto *Node = make<ColumnExpr>(typeOf(Id));
  Node->Id = Id;
  Node->Range = Range;
  return Node;
}

const Expr *QueryContext::constant(VectorPtr Value, SourceRange Range) {
  auto *Node = make<ConstantExpr>(Value->type());
  Node->Value = std::move(Value);
  Node->Range = Range;
  return Node;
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
  BoundScalar Bound = !anyUnknown(Args)   ? Fn.BindScalar(Site)
                      : InfersOverUnknown ? inferOverUnknown(Site)
                                          : bindOverUnknown(Site);
  auto *Call = make<CallExpr>(Bound.Result);
  Call->Fn = &Fn;
  Call->Kernel = std::move(Bound.Kernel);
  Call->Args = castArguments(Site, Args);
  Call->Range = Range;
  return fold(*this, Call, /*Refusable=*/Range.isValid());
}

const Expr *QueryContext::call(StringRef Name, ArrayRef<const Expr *> Args, SourceRange Range) {
  return call(builtin(Name), Args, Range);
}

namespace {
/// Who asked for a cast, and whether a plan shows it.
enum class CastForm : uint8_t { Written, ImplicitShown, ImplicitHidden };
} // namespace

static const Expr *makeCast(QueryContext &Ctx, const Expr *Value, const Type *Ty, CastForm Form,
                            SourceRange Range) {
  if (Value->Ty == Ty)
    return Value;
  auto *Cast = Ctx.make<CastExpr>(Ty);
  Cast->Rules = Ctx.Functions.rules();
  Cast->Args = {Value};
  Cast->Range = Range;
  Cast->Implicit = Form != CastForm::Written;
  Cast->Shown = Form != CastForm::ImplicitHidden;
  return fold(Ctx, Cast);
}

const Expr *QueryContext::implicitCast(const Expr *Value, const Type *Ty, bool Shown) {
  return makeCast(*this, Value, Ty, Shown ? CastForm::ImplicitShown : CastForm::ImplicitHidden,
                  Value->Range);
}

const Expr *QueryContext::explicitCast(const Expr *Value, const Type *Ty, SourceRange Range) {
  return makeCast(*this, Value, Ty, CastForm::Written, Range);
}

const Expr *QueryContext::field(const Expr *Base, unsigned Index, SourceRange Range) {
  const Type *Ty = Base->Ty->is(TypeKind::Array)
                       ? Type::array(Base->Ty->element()->fields()[Index].Ty)
                       : Base->Ty->fields()[Index].Ty;
  auto *Node = make<FieldExpr>(Ty);
  Node->Args = {Base};
  Node->Index = Index;
  Node->Range = Range;
  return fold(*this, Node);
}

static void collectTerms(const Expr *Value, StringRef Connective,
                         SmallVectorImpl<const Expr *> &Terms) {
  if (!asCall(Value, Connective))
    return Terms.push_back(Value);
  for (const Expr *Arg : Value->Args)
    collectTerms(Arg, Connective, Terms);
}

const Expr *QueryContext::conjunction(ArrayRef<const Expr *> Terms) {
  SmallVector<const Expr *, 4> Flat;
  for (const Expr *Term : Terms)
    if (Term)
      collectTerms(Term, "and", Flat);
  if (Flat.size() <= 1)
    return Flat.empty() ? nullptr : Flat[0];
  return call("and", Flat);
}

const Expr *QueryContext::withArgs(const Expr *Value, ArrayRef<const Expr *> Args) {
  if (llvm::equal(Value->Args, Args))
    return Value;
  Expr *Copy = nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(Value))
    Copy = make<CallExpr>(*Call);
  else if (const auto *Cast = dyn_cast<CastExpr>(Value))
    Copy = make<CastExpr>(*Cast);
  else
    Copy = make<FieldExpr>(*cast<FieldExpr>(Value));
  Copy->Args = Args.vec();
  return fold(*this, Copy);
}

const Expr *QueryContext::rewrite(const Expr *Value,
                                  function_ref<const Expr *(const Expr *)> Replace) {
  if (const Expr *Replacement = Replace(Value))
    return Replacement;
  SmallVector<const Expr *, 4> Args;
  for (const Expr *Arg : Value->Args)
    Args.push_back(rewrite(Arg, Replace));
  return withArgs(Value, Args);
}

const Function &builtin(StringRef Name) {
  const Function *Fn = findFunction(Name);
  if (!Fn)
    notImplemented(fmt::format("the function '{}'", Name));
  return *Fn;
}

const CallExpr *asCall(const Expr *Value, StringRef Name) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Value);
  return Call && Call->Fn->Name == Name ? Call : nullptr;
}

SmallVector<const Expr *, 4> conjuncts(const Expr *Value) {
  SmallVector<const Expr *, 4> Terms;
  if (Value)
    collectTerms(Value, "and", Terms);
  return Terms;
}

std::vector<const Expr *> disjuncts(const Expr *Value) {
  SmallVector<const Expr *, 4> Terms;
  collectTerms(Value, "or", Terms);
  return ArrayRef(Terms).vec();
}

void forEachColumn(const Expr *Value, function_ref<void(ColumnId)> Visit) {
  if (const auto *Column = dyn_cast<ColumnExpr>(Value))
    Visit(Column->Id);
  for (const Expr *Arg : Value->Args)
    forEachColumn(Arg, Visit);
}

bool isDeterministic(const Expr *Value) {
  const auto *Call = dyn_cast<CallExpr>(Value);
  return !(Call && (Call->Fn->Flags & Volatile)) && llvm::all_of(Value->Args, isDeterministic);
}

static bool sameNode(const Expr *Left, const Expr *Right) {
  switch (Left->K) {
  case Expr::Kind::Column:
    return cast<ColumnExpr>(Left)->Id == cast<ColumnExpr>(Right)->Id;
  case Expr::Kind::Constant:
    return identicalCells(*cast<ConstantExpr>(Left)->Value, 0, *cast<ConstantExpr>(Right)->Value,
                          0);
  case Expr::Kind::Call:
    return cast<CallExpr>(Left)->Fn->Name == cast<CallExpr>(Right)->Fn->Name;
  case Expr::Kind::Field:
    return cast<FieldExpr>(Left)->Index == cast<FieldExpr>(Right)->Index;
  case Expr::Kind::Cast:
  case Expr::Kind::Invalid:
    break;
  }
  return true;
}

bool sameExpr(const Expr *Left, const Expr *Right) {
  if (Left == Right)
    return true;
  return Left->K == Right->K && Left->Ty == Right->Ty && sameNode(Left, Right) &&
         sameExprs(Left->Args, Right->Args);
}

bool sameExprs(ArrayRef<const Expr *> Left, ArrayRef<const Expr *> Right) {
  // From the last, since chains such as a + b + ... are deep on the left.
  return Left.size() == Right.size() &&
         std::equal(Left.rbegin(), Left.rend(), Right.rbegin(), sameExpr);
}

size_t hashExpr(const Expr *Value) {
  llvm::hash_code Hash = llvm::hash_combine(Value->K, Value->Ty);
  if (const auto *Column = dyn_cast<ColumnExpr>(Value))
    Hash = llvm::hash_combine(Hash, Column->Id);
  else if (const auto *Constant = dyn_cast<ConstantExpr>(Value))
    Hash = llvm::hash_combine(Hash, hashCell(*Constant->Value, 0));
  else if (const auto *Call = dyn_cast<CallExpr>(Value))
    Hash = llvm::hash_combine(Hash, Call->Fn->Name);
  else if (const auto *Access = dyn_cast<FieldExpr>(Value))
    Hash = llvm::hash_combine(Hash, Access->Index);
  for (const Expr *Arg : Value->Args)
    Hash = llvm::hash_combine(Hash, hashExpr(Arg));
  return Hash;
}

const Expr *withoutHiddenCasts(const Expr *Value) {
  const auto *Cast = dyn_cast<CastExpr>(Value);
  return Cast && !Cast->Shown ? withoutHiddenCasts(Value->Args[0]) : Value;
}

const Expr *withoutImplicitCast(const Expr *Value) {
  const auto *Cast = dyn_cast<CastExpr>(Value);
  return Cast && Cast->Implicit ? Cast->Args[0] : Value;
}

} // namespace hivec
