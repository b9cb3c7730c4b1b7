#include "Sema/Intrinsics.h"

#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

using KernelBody = std::function<VectorPtr(ArrayRef<VectorPtr> Args, size_t Rows)>;

class StatelessKernel final : public ScalarKernel {
public:
  explicit StatelessKernel(KernelBody Body) : Body(std::move(Body)) {}
  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<StatelessKernel>(Body);
  }
  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override { return Body(Args, Rows); }

private:
  KernelBody Body;
};

struct UnboundFunction : Function {
  std::vector<std::string> Notes;
};

} // namespace

static const Expr *makeCall(QueryContext &Ctx, StringRef Name, unsigned Flags,
                            ArrayRef<const Expr *> Args, const Type *Result, KernelBody Body) {
  auto *Call = Ctx.make<CallExpr>(Result);
  Call->Fn = Ctx.make<Function>(Function{.Name = Name, .Flags = Flags | Hidden});
  Call->Kernel = std::make_shared<StatelessKernel>(std::move(Body));
  Call->Range = Args.front()->Range;
  return Ctx.withArgs(Call, Args);
}

const Expr *runtimeCheck(QueryContext &Ctx, StringRef Name, const Expr *Holds, Error Failure) {
  auto Check = [Failure = std::move(Failure)](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorView<bool> Values = Args[0]->view<bool>();
    for (size_t Row = 0; Row < Rows; ++Row)
      if (!Values.isNull(Row) && !Values[Row])
        throw Error(Failure);
    return Vector::constant<bool>(Type::boolean(), true);
  };
  return makeCall(Ctx, Name, Volatile, Holds, Type::boolean(), std::move(Check));
}

const Expr *countingRows(QueryContext &Ctx, const Expr *Value, const Expr *Counts,
                         std::atomic<uint64_t> &Count) {
  auto Tally = [&Count](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorView<bool> Flags = Args[1]->view<bool>();
    uint64_t Found = 0;
    for (size_t Row = 0; Row < Rows; ++Row)
      Found += !Flags.isNull(Row) && Flags[Row];
    Count += Found;
    return Args[0];
  };
  return makeCall(Ctx, "count_rows", Volatile, {Value, Counts}, Type::boolean(), Tally);
}

static const Expr *printedBy(std::string (*Spell)(const Vector &, size_t, Conventions),
                             StringRef Name, QueryContext &Ctx, const Expr *Value) {
  auto Print = [Spell, Rules = Ctx.Functions.rules()](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorPtr Result = Vector::create(Type::string());
    for (size_t Row = 0; Row < Rows; ++Row) {
      if (Args[0]->isNull(Row))
        Result->appendNull();
      else
        Result->append<StringRef>(Spell(*Args[0], Row, Rules));
    }
    return Result;
  };
  return makeCall(Ctx, Name, NullOnNull, Value, Type::string(), Print);
}

const Expr *jsonText(QueryContext &Ctx, const Expr *Value) {
  return printedBy(cellToString, "json_text", Ctx, Value);
}

const Expr *partitionTextOf(QueryContext &Ctx, const Expr *Value) {
  return printedBy(partitionText, "partition_text", Ctx, Value);
}

/// A callable that takes any arguments and fails, in place of the function at Site.
template <typename Result> static auto failWhenRun(const CallSite &Site) {
  Error Failure(ErrorMsg::UNBOUND_FUNCTION, Site.Range,
                fmt::format("'{}' is a Java function, and nothing is bound to it", Site.Name));
  if (isUnbound(*Site.Fn))
    Failure.Notes = static_cast<const UnboundFunction *>(Site.Fn)->Notes;
  Failure.note("add its JAR, or bind it to a SQL expression or a program under 'functions' in "
               "hivec.yaml");
  return [Failure](auto &&...) -> Result { throw Error(Failure); };
}

static BoundScalar bindUnboundScalar(CallSite &Site) {
  return {Type::unknown(), std::make_shared<StatelessKernel>(failWhenRun<VectorPtr>(Site))};
}

static BoundAggregate bindUnboundAggregate(CallSite &Site) {
  return {Type::unknown(), Type::unknown(), failWhenRun<std::unique_ptr<Accumulator>>(Site)};
}

static BoundTable bindUnboundTable(CallSite &Site) { return {{}, failWhenRun<void>(Site)}; }

const Function &unboundFunction(QueryContext &Ctx, StringRef Name, StringRef JavaClass,
                                std::vector<std::string> Notes) {
  return *Ctx.make<UnboundFunction>(UnboundFunction{{.Name = *Ctx.make<std::string>(Name),
                                                     .JavaClass = *Ctx.make<std::string>(JavaClass),
                                                     .Flags = Volatile | Hidden,
                                                     .BindScalar = bindUnboundScalar,
                                                     .BindAggregate = bindUnboundAggregate,
                                                     .BindTable = bindUnboundTable},
                                                    std::move(Notes)});
}

bool isUnbound(const Function &Fn) { return Fn.BindScalar == bindUnboundScalar; }

static BoundScalar bindUnknownValue(CallSite &Site) {
  Error Failure(ErrorMsg::GENERIC_ERROR, Site.Range,
                fmt::format("the value of {} is not known", Site.Name));
  auto Fail = [Failure](ArrayRef<VectorPtr>, size_t) -> VectorPtr { throw Error(Failure); };
  return {Type::unknown(), std::make_shared<StatelessKernel>(Fail)};
}

const Expr *unknownValue(QueryContext &Ctx, StringRef Spelling, const Type *Ty, SourceRange Range) {
  auto *Call = Ctx.make<CallExpr>(Ty);
  Call->Fn = Ctx.make<Function>(Function{
      .Name = *Ctx.make<std::string>(Spelling), .Flags = Hidden, .BindScalar = bindUnknownValue});
  CallSite Site = Ctx.callSite(*Call->Fn, {}, Range);
  Call->Kernel = bindUnknownValue(Site).Kernel;
  Call->Range = Range;
  return Call;
}

static bool isUnknownValue(const Expr *Value) {
  while (isa<CastExpr>(Value))
    Value = Value->Args[0];
  const auto *Call = dyn_cast<CallExpr>(Value);
  return Call && Call->Fn->BindScalar == bindUnknownValue;
}

bool holdsUnknownValue(const Expr *Value) {
  return isa<InvalidExpr>(Value) || isUnknownValue(Value) ||
         llvm::any_of(Value->Args, holdsUnknownValue);
}

const Expr *fieldOfUnknown(QueryContext &Ctx, const Expr *Base, StringRef Name, SourceRange Range) {
  auto *Call = Ctx.make<CallExpr>(Type::unknown());
  Call->Fn = Ctx.make<Function>(
      Function{.Name = *Ctx.make<std::string>("." + Name.str()), .Flags = Hidden});
  CallSite Site = Ctx.callSite(*Call->Fn, {}, Range);
  Call->Kernel = bindUnknownValue(Site).Kernel;
  Call->Args = {Base};
  Call->Range = Range;
  return Call;
}

StringRef unknownFieldName(const Expr *Value) {
  const auto *Call = dyn_cast<CallExpr>(Value);
  return Call && Call->Fn->Name.starts_with(".") ? Call->Fn->Name.drop_front() : "";
}

bool anyUnknown(ArrayRef<const Expr *> Args) {
  return llvm::any_of(
      Args, [](const Expr *Arg) { return Arg->Ty->is(TypeKind::Unknown) || isUnknownValue(Arg); });
}

BoundScalar bindOverUnknown(CallSite &Site) { return bindUnboundScalar(Site); }

BoundScalar inferOverUnknown(CallSite &Site) {
  static constexpr StringRef Connectives[] = {"and", "or", "not"};
  static constexpr StringRef Tests[] = {"=",     "<>",     "<=>",      "<",       "<=",
                                        ">",     ">=",     "in",       "between", "like",
                                        "rlike", "isnull", "isnotnull"};
  BoundScalar Bound = bindOverUnknown(Site);
  bool Connects = llvm::is_contained(Connectives, Site.Name);
  if (!Connects && !llvm::is_contained(Tests, Site.Name))
    return Bound;
  Bound.Result = Type::boolean();
  for (CallSite::Argument &Arg : Site.Args)
    Arg.Wanted = Connects ? Type::boolean() : Type::unknown();
  return Bound;
}

} // namespace hivec
