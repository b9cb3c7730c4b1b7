#include "Sema/Intrinsics.h"

#include "AST/Expr.h"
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

} // namespace

static const Expr *makeCall(QueryContext &Ctx, StringRef Name, unsigned Flags, const Expr *Arg,
                            const Type *Result, KernelBody Body) {
  auto *Call = Ctx.make<CallExpr>(Result);
  Call->Fn = Ctx.make<Function>(Function{.Name = Name, .Flags = Flags | Hidden});
  Call->Kernel = std::make_shared<StatelessKernel>(std::move(Body));
  Call->Range = Arg->Range;
  return Ctx.withArgs(Call, Arg);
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

const Expr *jsonText(QueryContext &Ctx, const Expr *Value) {
  auto Print = [](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorPtr Result = Vector::create(Type::string());
    for (size_t Row = 0; Row < Rows; ++Row) {
      if (Args[0]->isNull(Row))
        Result->appendNull();
      else
        Result->append<StringRef>(cellToString(*Args[0], Row));
    }
    return Result;
  };
  return makeCall(Ctx, "json_text", NullOnNull, Value, Type::string(), Print);
}

namespace {
struct UnitInfo {
  StringRef FunctionName;
  bool InMonths;
  int64_t Size; ///< In months or nanoseconds; 0 for a unit of several fields.
};
} // namespace

static UnitInfo describeUnit(ast::IntervalUnit Unit) {
  switch (Unit) {
  case ast::IntervalUnit::YearToMonth:
    return {"interval_year_to_month", true, 0};
  case ast::IntervalUnit::DayToSecond:
    return {"interval_day_to_second", false, 0};
  case ast::IntervalUnit::Year:
    return {"interval_years", true, 12};
  case ast::IntervalUnit::Month:
    return {"interval_months", true, 1};
  case ast::IntervalUnit::Day:
    return {"interval_days", false, NanosPerDay};
  case ast::IntervalUnit::Hour:
    return {"interval_hours", false, 3600 * NanosPerSecond};
  case ast::IntervalUnit::Minute:
    return {"interval_minutes", false, 60 * NanosPerSecond};
  case ast::IntervalUnit::Second:
    break;
  }
  return {"interval_seconds", false, NanosPerSecond};
}

static bool appendInterval(Vector &Out, StringRef Text, const UnitInfo &Unit) {
  if (Unit.Size == 0)
    return appendParsed(Out, Text);
  Int128 Amount = 0;
  int32_t Count = 0;
  bool Valid = false;
  if (Unit.Size == NanosPerSecond) {
    Valid = parseDecimal(Text, /*Precision=*/19, /*Scale=*/9, Amount);
  } else {
    Text.consume_front("+");
    Valid = !Text.getAsInteger(10, Count);
    Amount = Int128(Count) * Unit.Size;
  }
  if (!Valid)
    Out.appendNull();
  else if (Unit.InMonths)
    Out.append<int64_t>(int64_t(Amount));
  else
    Out.append<Int128>(Amount);
  return Valid;
}

const Expr *intervalOf(QueryContext &Ctx, const Expr *Amount, ast::IntervalUnit Unit,
                       SourceRange Range) {
  UnitInfo Info = describeUnit(Unit);
  const Type *Ty =
      Type::get(Info.InMonths ? TypeKind::IntervalYearMonth : TypeKind::IntervalDayTime);
  auto Convert = [Info, Ty](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorPtr Result = Vector::create(Ty);
    for (size_t Row = 0; Row < Rows; ++Row) {
      if (Args[0]->isNull(Row))
        Result->appendNull();
      else
        appendInterval(*Result, Args[0]->get<StringRef>(Row).trim(), Info);
    }
    return Result;
  };
  return makeCall(Ctx, Info.FunctionName, NullOnNull,
                  Ctx.explicitCast(Amount, Type::string(), Range), Ty, Convert);
}

/// A callable that takes any arguments and fails, in place of the function at Site.
template <typename Result> static auto failWhenRun(const CallSite &Site) {
  Error Failure(ErrorMsg::UNBOUND_FUNCTION, Site.Range,
                fmt::format("'{}' is a Java function, and nothing is bound to it", Site.Name));
  Failure.note("bind it to a SQL expression or a program under 'functions' in hivec.yaml");
  return [Failure](auto &&...) -> Result { throw Error(Failure); };
}

static BoundScalar bindUnboundScalar(CallSite &Site) {
  return {Type::unknown(), std::make_shared<StatelessKernel>(failWhenRun<VectorPtr>(Site))};
}

static BoundAggregate bindUnboundAggregate(CallSite &Site) {
  return {Type::unknown(), Type::unknown(), failWhenRun<std::unique_ptr<Accumulator>>(Site)};
}

static BoundTable bindUnboundTable(CallSite &Site) { return {{}, failWhenRun<void>(Site)}; }

const Function &unboundFunction(QueryContext &Ctx, StringRef Name, StringRef JavaClass) {
  return *Ctx.make<Function>(Function{.Name = *Ctx.make<std::string>(Name),
                                      .JavaClass = *Ctx.make<std::string>(JavaClass),
                                      .Flags = Volatile | Hidden,
                                      .BindScalar = bindUnboundScalar,
                                      .BindAggregate = bindUnboundAggregate,
                                      .BindTable = bindUnboundTable});
}

bool isUnbound(const Function &Fn) { return Fn.BindScalar == bindUnboundScalar; }

bool anyUnknown(ArrayRef<const Expr *> Args) {
  return llvm::any_of(Args, [](const Expr *Arg) { return Arg->Ty->is(TypeKind::Unknown); });
}

BoundScalar bindOverUnknown(CallSite &Site) { return bindUnboundScalar(Site); }

} // namespace hivec
