// Makes a kernel from the logic for one row:
//
//   return lift(Type::int32(), [](StringRef Text) { return int64_t(Text.size()); });
//
// Each thread runs a copy of the lambda, so a mutable one may keep buffers and caches in its
// captures. A kernel reports a failure at run time with fail(ErrorMsg::FUNCTION_FAILED, ...).
#pragma once

#include "Functions/Function.h"

#include <optional>

namespace hivec {

/// A result that points into an argument's text, or into static text, and so is not copied.
struct Substring {
  StringRef Text;
};

/// What was made from a text argument, such as a compiled pattern. It is made again only when the
/// text changes, and so once for a constant. A copy starts empty, so T need not be copyable.
template <typename T> class Prepared {
public:
  Prepared() = default;
  Prepared(const Prepared &) {}

  /// Make takes the text, which stays valid as long as its result is kept, and returns a T.
  template <typename F> T &get(StringRef Text, F Make) {
    if (!Value || Text.size() != Key.size() ||
        (Text.size() == 1 ? Text[0] != Key[0] : Text != Key)) {
      Value.reset();
      Key = Text;
      Value.emplace(Make(StringRef(Key)));
    }
    return *Value;
  }
  /// The same for a text that never changes.
  template <typename F> T &once(StringRef Text, F Make) { return Value ? *Value : get(Text, Make); }

private:
  std::string Key;
  std::optional<T> Value;
};

bool allConstant(ArrayRef<VectorPtr> Args);
/// A vector for a function that is NULL whenever an argument is: it has those NULLs set, and Rows
/// rows, or one row when the result is going to be constant.
VectorPtr startResult(const Type *Ty, ArrayRef<VectorPtr> Args, size_t Rows);
/// Makes what startResult gave constant, if it was going to be.
VectorPtr finishResult(VectorPtr Result, size_t Rows, ArrayRef<VectorPtr> Args);

namespace detail {

template <typename F> class CallableKernel final : public ScalarKernel {
public:
  explicit CallableKernel(F Fn) : Fn(std::move(Fn)) {}
  std::unique_ptr<ScalarKernel> clone() const override {
    return std::unique_ptr<ScalarKernel>(static_cast<ScalarKernel *>(new CallableKernel(Fn)));
  }
  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override { return Fn(Args, Rows); }

private:
  F Fn;
};

/// Takes ownership. Not a template, so that shared_ptr is instantiated once.
BoundScalar adoptKernel(const Type *Result, const ScalarKernel *Kernel);

inline void store(Vector &Out, size_t Row, bool Value) { Out.data<bool>()[Row] = Value; }
inline void store(Vector &Out, size_t Row, int Value) { Out.data<int64_t>()[Row] = Value; }
inline void store(Vector &Out, size_t Row, int64_t Value) { Out.data<int64_t>()[Row] = Value; }
inline void store(Vector &Out, size_t Row, double Value) { Out.data<double>()[Row] = Value; }
inline void store(Vector &Out, size_t Row, Int128 Value) {
  if (Out.type()->physical() == Physical::Int64)
    Out.data<int64_t>()[Row] = int64_t(Value);
  else
    Out.data<Int128>()[Row] = Value;
}
inline void store(Vector &Out, size_t Row, Substring Value) {
  Out.data<StringRef>()[Row] = Value.Text;
}
inline void store(Vector &Out, size_t Row, StringRef Value) {
  Out.data<StringRef>()[Row] = Out.copyString(Value);
}
template <typename T> void store(Vector &Out, size_t Row, const std::optional<T> &Value) {
  if (Value)
    store(Out, Row, *Value);
  else
    Out.setNull(Row);
}

template <typename F, typename... Views> void forEachRow(F &Fn, Vector &Out, Views... In) {
  const bool *Nulls = Out.nulls();
  for (size_t Row = 0, End = Out.size(); Row < End; ++Row)
    if (!Nulls || !Nulls[Row])
      store(Out, Row, Fn(In[Row]...));
}

template <typename Method> struct Lifter;
template <typename C, typename Returned, typename... As> struct Lifter<Returned (C::*)(As...)> {
  static constexpr size_t Arity = sizeof...(As);

  template <typename F, size_t... Is>
  static void run(F &Fn, Vector &Out, ArrayRef<VectorPtr> Args, std::index_sequence<Is...>) {
    assert(Args.size() >= Arity && "the binder let too few arguments through");
    if constexpr (std::is_same_v<Returned, Substring> ||
                  std::is_same_v<Returned, std::optional<Substring>>)
      for (const VectorPtr &Arg : Args)
        Out.shareStrings(*Arg);
    forEachRow(Fn, Out, Args[Is]->template view<As>()...);
  }
};
template <typename C, typename Returned, typename... As>
struct Lifter<Returned (C::*)(As...) const> : Lifter<Returned (C::*)(As...)> {};

} // namespace detail

/// A kernel from Fn(ArrayRef<VectorPtr> Args, size_t Rows), which does what ScalarKernel::run does.
template <typename F> BoundScalar batchKernel(const Type *Result, F Fn) {
  return detail::adoptKernel(Result, new detail::CallableKernel<F>(std::move(Fn)));
}

/// A kernel that is NULL when any argument is, and else calls the lambda Fn. Its parameters are the
/// physical types of the first arguments, by value. It returns bool, int, int64_t, double, Int128
/// (for a decimal of either width too), Substring, or text that is copied (StringRef, std::string);
/// or a std::optional of one, which is empty for NULL.
template <typename F> BoundScalar lift(const Type *Result, F Fn) {
  using Lifter = detail::Lifter<decltype(&F::operator())>;
  return batchKernel(Result,
                     [Result, Fn = std::move(Fn)](ArrayRef<VectorPtr> Args, size_t Rows) mutable {
                       VectorPtr Out = startResult(Result, Args, Rows);
                       Lifter::run(Fn, *Out, Args, std::make_index_sequence<Lifter::Arity>());
                       return finishResult(std::move(Out), Rows, Args);
                     });
}

/// Appends exactly one value, or NULL, to Out.
using RowFunction = std::function<void(ArrayRef<VectorPtr> Args, size_t Row, Vector &Out)>;

enum class OnNull : uint8_t {
  GiveNull, ///< The function is not called for a row in which an argument is NULL.
  Call,
};

/// The general form: for any number of arguments, nested types, or NULLs that matter.
BoundScalar liftRows(const Type *Result, OnNull Policy, RowFunction Fn);

/// A kernel that always gives Value, which is constant.
BoundScalar constantKernel(VectorPtr Value);
/// A kernel that gives its first argument, of type Ty.
BoundScalar identityKernel(const Type *Ty);

} // namespace hivec
