#include "Functions/Kernel.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

bool allConstant(ArrayRef<VectorPtr> Args) {
  return llvm::all_of(Args, [](const VectorPtr &Arg) { return Arg->isConstant(); });
}

static bool isAlwaysNull(const VectorPtr &Arg) {
  return Arg->type()->is(TypeKind::Void) || (Arg->isConstant() && Arg->isNull(0));
}

VectorPtr startResult(const Type *Ty, ArrayRef<VectorPtr> Args, size_t Rows) {
  if (llvm::any_of(Args, isAlwaysNull)) {
    VectorPtr Result = Vector::create(Ty);
    Result->appendNull();
    return Result;
  }
  VectorPtr Result = Vector::create(Ty, allConstant(Args) ? 1 : Rows);
  for (const VectorPtr &Arg : Args) {
    if (Arg->isConstant() || !Arg->mayHaveNulls())
      continue;
    bool *Out = Result->mutableNulls();
    const bool *In = Arg->nulls();
    for (size_t Row = 0; Row < Rows; ++Row)
      Out[Row] |= In[Row];
  }
  return Result;
}

VectorPtr finishResult(VectorPtr Result, size_t Rows, ArrayRef<VectorPtr> Args) {
  if (Result->size() != Rows || allConstant(Args))
    Result->makeConstant();
  return Result;
}

BoundScalar detail::adoptKernel(const Type *Result, const ScalarKernel *Kernel) {
  return {Result, std::shared_ptr<const ScalarKernel>(Kernel)};
}

BoundScalar liftRows(const Type *Result, OnNull Policy, RowFunction Fn) {
  return batchKernel(Result, [=, Fn = std::move(Fn)](ArrayRef<VectorPtr> Args, size_t Rows) {
    size_t Count = allConstant(Args) ? 1 : Rows;
    VectorPtr Out = Vector::create(Result);
    Out->reserve(Count);
    for (size_t Row = 0; Row < Count; ++Row) {
      if (Policy == OnNull::GiveNull &&
          llvm::any_of(Args, [&](const VectorPtr &Arg) { return Arg->isNull(Row); }))
        Out->appendNull();
      else
        Fn(Args, Row, *Out);
    }
    assert(Out->size() == Count && "a row function appends one value");
    return finishResult(std::move(Out), Rows, Args);
  });
}

BoundScalar constantKernel(VectorPtr Value) {
  return batchKernel(Value->type(), [Value](ArrayRef<VectorPtr>, size_t) { return Value; });
}

BoundScalar identityKernel(const Type *Ty) {
  return batchKernel(Ty, [](ArrayRef<VectorPtr> Args, size_t) { return Args[0]; });
}

} // namespace hivec
