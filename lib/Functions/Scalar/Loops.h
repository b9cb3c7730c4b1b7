// The inner loop of operators that are cheap and cannot trap. It computes under NULLs too, and has
// a form for each side being constant, so that the compiler can unroll and vectorize it.
#pragma once

#include "Functions/Kernel.h"

namespace hivec {

template <typename LeftType, typename RightType, typename ResultType, typename F>
void binaryLoop(const Vector &Left, const Vector &Right, Vector &Result, F Fn) {
  const LeftType *__restrict X = Left.data<LeftType>();
  const RightType *__restrict Y = Right.data<RightType>();
  ResultType *__restrict Out = Result.data<ResultType>();
  size_t Rows = Result.size();
  if (Right.isConstant()) {
    RightType Fixed = *Y;
    for (size_t Row = 0; Row < Rows; ++Row)
      Out[Row] = Fn(X[Row], Fixed);
  } else if (Left.isConstant()) {
    LeftType Fixed = *X;
    for (size_t Row = 0; Row < Rows; ++Row)
      Out[Row] = Fn(Fixed, Y[Row]);
  } else {
    for (size_t Row = 0; Row < Rows; ++Row)
      Out[Row] = Fn(X[Row], Y[Row]);
  }
}

/// Whether what startResult gave is one NULL, in which case the arguments must not be read.
inline bool isOnlyNull(const Vector &Result) { return Result.size() == 1 && Result.isNull(0); }

/// A kernel that runs Fn(LeftType, RightType) in binaryLoop. Fn must be defined for any bits: use
/// unsigned types where a signed one could overflow.
template <typename LeftType, typename RightType, typename F>
BoundScalar liftBinary(const Type *Result, F Fn) {
  return batchKernel(Result, [Result, Fn](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorPtr Out = startResult(Result, Args, Rows);
    if (!isOnlyNull(*Out))
      binaryLoop<LeftType, RightType, decltype(Fn(LeftType(), RightType()))>(*Args[0], *Args[1],
                                                                             *Out, Fn);
    return finishResult(std::move(Out), Rows, Args);
  });
}

} // namespace hivec
