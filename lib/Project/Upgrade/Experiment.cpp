#include "Project/Upgrade/Experiment.h"

#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "Project/JsonValues.h"
#include "Sema/Query/InList.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

/// For each operand, which of its values a case takes.
using SampleChoice = SmallVector<uint8_t, 4>;

/// Every combination while they are few; else each value once, beside the first of the others.
std::vector<SampleChoice> chooseCases(ArrayRef<SampledOperand> Operands) {
  constexpr size_t MostCombinations = 150;
  std::vector<SampleChoice> Cases = {SampleChoice(Operands.size())};
  for (auto [Index, Operand] : llvm::enumerate(Operands)) {
    size_t Bases = Cases.size() * Operand.Values.size() <= MostCombinations ? Cases.size() : 1;
    for (size_t Value = 1; Value < Operand.Values.size(); ++Value)
      for (size_t Base = 0; Base < Bases; ++Base) {
        SampleChoice Next = Cases[Base];
        Next[Index] = uint8_t(Value);
        Cases.push_back(std::move(Next));
      }
  }
  return Cases;
}

VectorPtr vectorOf(ArrayRef<Sample> Values, const Type *Ty, Conventions Rules) {
  VectorPtr Parsed = Vector::create(Ty);
  for (const Sample &Each : Values)
    if (Each && Ty->isPrimitive())
      appendParsed(*Parsed, *Each, Rules);
    else if (Each && appendJsonValue(*Vector::create(Ty), *Each, Rules))
      appendJsonValue(*Parsed, *Each, Rules);
    else
      Parsed->appendNull();
  return Parsed;
}

void record(Answers &Given, Conventions Rules, function_ref<VectorPtr()> Compute) {
  Given.Values.emplace_back();
  Given.Failed.push_back(false);
  try {
    if (VectorPtr Value = Compute(); !Value->isNull(0))
      Given.Values.back() = cellToString(*Value, 0, Rules);
  } catch (const Error &) {
    Given.Failed.back() = true;
  }
}

/// Builds an experiment's expressions anew under one side's settings.
class Rebuilder {
public:
  Rebuilder(const Settings &Conf, ArrayRef<SampledOperand> Operands, Conventions Original)
      : Ctx(FunctionContext{.Conf = &Conf}), Operands(Operands), Original(Original) {
    for (const SampledOperand &Each : Operands)
      Ctx.addColumn("", Each.Ty);
  }

  const Expr *operand(const Expr *Value) {
    for (auto [Index, Each] : llvm::enumerate(Operands))
      if (Each.Operand == Value)
        return Ctx.column(ColumnId(Index));
    const VectorPtr &Known = cast<ConstantExpr>(Value)->Value;
    if (!Value->Ty->isDateTime() || Known->isNull(0))
      return Ctx.constant(Known);
    // How a date or a time is held depends on the calendar and the zone.
    Sample Text = cellToString(*Known, 0, Original);
    return Ctx.constant(Vector::constantOf(*vectorOf(Text, Value->Ty, Ctx.Functions.rules()), 0));
  }

  const Expr *operation(ArrayRef<const Expr *> Path) {
    const Expr *Node = Path.back();
    Path = Path.drop_back();
    std::vector<const Expr *> Args = writtenOperands(Node);
    for (const Expr *&Arg : Args)
      Arg = !Path.empty() && unfolded(Arg) == Path.back() ? operation(Path) : operand(Arg);
    if (asCall(Node, "in") && Ctx.Functions.rules().has(Feature::InItemsStandAlone))
      return inListsByType(Ctx, Args, {});
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      return Ctx.call(*Call->Fn, Args);
    return cast<CastExpr>(Node)->Implicit ? Ctx.implicitCast(Args[0], Node->Ty)
                                          : Ctx.explicitCast(Args[0], Node->Ty);
  }

  QueryContext Ctx;

private:
  ArrayRef<SampledOperand> Operands;
  Conventions Original;
};

/// The samples, as one side's vectors.
class CaseValues {
public:
  CaseValues(ArrayRef<SampledOperand> Operands, Conventions Rules) {
    for (const SampledOperand &Each : Operands)
      Columns.push_back(vectorOf(Each.Values, Each.Ty, Rules));
  }
  VectorPtr cell(size_t Operand, const SampleChoice &Case) const {
    return Vector::constantOf(*Columns[Operand], Case[Operand]);
  }
  /// Value is over the columns of a Rebuilder.
  VectorPtr of(const Expr *Value, const SampleChoice &Case) const {
    return evaluate(Value, [&](ColumnId Id) { return cell(Id, Case); });
  }

private:
  std::vector<VectorPtr> Columns;
};

auto describerOf(std::vector<SampledOperand> Operands, std::vector<SampleChoice> Cases) {
  return [Operands = std::move(Operands), Cases = std::move(Cases)](size_t Case) {
    std::vector<std::string> Shown;
    for (auto [Operand, Value] : llvm::zip_equal(Operands, Cases[Case]))
      Shown.push_back(showSample(Operand.Values[Value], Operand.Ty));
    return llvm::join(Shown, " and ");
  };
}

/// An odd number of rows has a mean that is rounded.
constexpr size_t GroupSizes[] = {1, 4, 3, 5, 0};

} // namespace

std::string showSample(const Sample &Value, const Type *Ty) {
  constexpr size_t MostShown = 60;
  if (!Value)
    return "NULL";
  std::string Text = Value->size() > MostShown ? Value->substr(0, MostShown) + "..." : *Value;
  return Ty->isText() || Ty->is(TypeKind::Binary) ? quoteString(Text) : Text;
}

bool Answers::hasValues() const {
  return llvm::any_of(Values, [](const Sample &Each) { return Each.has_value(); });
}

const Expr *unfolded(const Expr *Value) {
  const auto *Known = dyn_cast<ConstantExpr>(Value);
  return Known && Known->Unfolded ? Known->Unfolded : Value;
}

const Expr *asWritten(const Expr *Value) {
  const auto *Cast = dyn_cast<CastExpr>(unfolded(Value));
  return Cast && Cast->Implicit ? Cast->Args[0] : Value;
}

std::vector<const Expr *> writtenOperands(const Expr *Operation) {
  std::vector<const Expr *> Operands = Operation->Args;
  if (isa<CallExpr>(Operation))
    llvm::transform(Operands, Operands.begin(), asWritten);
  return Operands;
}

Experiment scalarExperiment(std::vector<const Expr *> Path, std::vector<SampledOperand> Operands,
                            Conventions Rules) {
  std::vector<SampleChoice> Cases = chooseCases(Operands);
  auto Run = [=, Path = std::move(Path)](const Settings &Conf) {
    Rebuilder Builder(Conf, Operands, Rules);
    const Expr *Root = nullptr;
    try {
      Root = Builder.operation(Path);
    } catch (const Error &) {
      return Answers();
    }
    Answers Given{Root->Ty};
    CaseValues Values(Operands, Conf);
    for (const SampleChoice &Case : Cases)
      record(Given, Conf, [&] { return Values.of(Root, Case); });
    return Given;
  };
  return {std::move(Run), describerOf(std::move(Operands), std::move(Cases))};
}

Experiment aggregateExperiment(const Function &Fn, std::vector<const Expr *> Args, bool Windowed,
                               std::vector<SampledOperand> Operands, Conventions Rules) {
  auto CaseOfRow = [Operands](size_t Row) {
    SampleChoice Case;
    for (const SampledOperand &Each : Operands)
      Case.push_back(uint8_t(Row % Each.Values.size()));
    return Case;
  };
  auto Run = [=, &Fn, Args = std::move(Args)](const Settings &Conf) {
    Rebuilder Builder(Conf, Operands, Rules);
    std::vector<const Expr *> Built;
    for (const Expr *Arg : Args)
      Built.push_back(Builder.operand(Arg));
    CallSite Site = Builder.Ctx.callSite(Fn, Built, {});
    Site.Windowed = Windowed;
    BoundAggregate Bound;
    try {
      Bound = Fn.BindAggregate(Site);
      Built = Builder.Ctx.castArguments(Site, Built);
    } catch (const Error &) {
      return Answers();
    }
    Answers Given{Bound.Result};
    CaseValues Values(Operands, Conf);
    for (size_t Rows : GroupSizes)
      record(Given, Conf, [&] {
        std::unique_ptr<Accumulator> Group = Bound.Create();
        Group->resize(1);
        for (size_t Row = 0; Row < Rows; ++Row) {
          std::vector<VectorPtr> Cells;
          for (const Expr *Arg : Built)
            Cells.push_back(Values.of(Arg, CaseOfRow(Row)));
          Group->update(nullptr, Cells, 1);
        }
        VectorPtr Result = Vector::create(Bound.Result);
        Group->finish(0, 1, *Result);
        return Result;
      });
    return Given;
  };
  auto Describe = [=](size_t Case) -> std::string {
    if (GroupSizes[Case] == 0)
      return "no rows";
    if (Operands.size() != 1)
      return GroupSizes[Case] == 1 ? "one row" : "several rows";
    std::vector<std::string> Shown;
    for (size_t Row = 0; Row < GroupSizes[Case]; ++Row)
      Shown.push_back(showSample(Operands[0].Values[CaseOfRow(Row)[0]], Operands[0].Ty));
    return fmt::format("the {} {}", Shown.size() == 1 ? "one value" : "values",
                       llvm::join(Shown, ", "));
  };
  return {std::move(Run), std::move(Describe)};
}

Experiment compiledExperiment(const Expr *Value, std::vector<SampledOperand> Operands,
                              llvm::DenseMap<ColumnId, size_t> Places) {
  std::vector<SampleChoice> Cases = chooseCases(Operands);
  auto Run = [=, Places = std::move(Places)](const Settings &Conf) {
    Answers Given{Value->Ty};
    CaseValues Values(Operands, Conf);
    for (const SampleChoice &Case : Cases)
      record(Given, Conf, [&] {
        return evaluate(Value, [&](ColumnId Id) { return Values.cell(Places.at(Id), Case); });
      });
    return Given;
  };
  return {std::move(Run), describerOf(std::move(Operands), std::move(Cases))};
}

} // namespace hivec
