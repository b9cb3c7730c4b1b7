// Tries each call, cast and aggregate of a statement by itself, so that a change is reported where
// it starts.
#include "Project/Upgrade/Examination.h"
#include "Sema/Query/Builder.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace hivec {
namespace {

std::string subjectOf(const Expr *Operation) {
  if (const auto *Call = dyn_cast<CallExpr>(Operation)) {
    StringRef Name = Call->Fn->Name;
    if (Name == "when" || Name == "case" || Name == "in" || Name == "between")
      return "this " + (Name == "when" ? "CASE" : Name.upper());
    return llvm::isAlpha(Name[0]) ? fmt::format("{}()", Name) : fmt::format("this '{}'", Name);
  }
  return fmt::format("this {} of {} to {}",
                     cast<CastExpr>(Operation)->Implicit ? "conversion" : "cast",
                     Operation->Args[0]->Ty->name(), Operation->Ty->name());
}

class OperationExaminer {
public:
  explicit OperationExaminer(Examination &Exam) : Exam(Exam), Rules(Exam.Versions.Old) {}

  void examine(Relation &Rel) {
    if (const auto *Aggregate = dyn_cast<AggregateRelation>(&Rel))
      for (const AggregateCall &Call : Aggregate->Groups.Calls)
        judgeAggregate(*Call.Fn, Call.Args, Call.Range, /*Windowed=*/false);
    if (const auto *Window = dyn_cast<WindowRelation>(&Rel))
      for (const WindowCall &Call : Window->Calls)
        judgeAggregate(*Call.Fn, Call.Args, Call.Range, /*Windowed=*/true);
    forEachExpr(Rel,
                [&](const Expr *&Value) { visit(Value, isa<FilterRelation, JoinRelation>(Rel)); });
  }

private:
  void visit(const Expr *Value, bool IsCondition) {
    const Expr *Operation = unfolded(Value);
    bool Connects = asCall(Operation, "and") || asCall(Operation, "or");
    // UPDATE and MERGE choose their values by a CASE that nobody wrote.
    bool IsUnwritten = asCall(Operation, "when") && !Operation->Range.isValid();
    Enclosing.push_back(Operation);
    for (const Expr *Operand : IsUnwritten ? Operation->Args : writtenOperands(Operation))
      visit(Operand, IsCondition && Connects);
    Enclosing.pop_back();
    // A CTE's expressions are there once for each use. All of a view's have the place of its name.
    SourceRange Range = Operation->Range;
    if (!Connects && !IsUnwritten && !Cleared.contains(Operation) && isRepeatable(Operation) &&
        (Exam.InView || !Range.isValid() ||
         Judged.emplace(Range.Begin, Range.End, Operation->Ty, Operation->K).second))
      judge(Operation, IsCondition);
  }

  void judge(const Expr *Operation, bool IsCondition) {
    for (Sampler::Scope Scope : {Sampler::AsComputed, Sampler::AnyOfType}) {
      auto Operands = Exam.Values.operandsOf(Operation, Scope);
      if (!Operands)
        return;
      Experiment Trying = scalarExperiment({Operation}, *Operands, Rules);
      Trying.IsCondition = IsCondition;
      Laboratory::Verdict Result = Exam.Lab.compare(Trying);
      if (Result.Differs && !isUndone(Operation, *Operands))
        report(Trying, Result, subjectOf(Operation), placeOf(Operation));
      if (Result.HadValues || Result.Differs || Operands->empty())
        return;
    }
  }

  /// Whether what encloses Operation, with nothing but constants beside it, takes its change back.
  /// A test of samples proves nothing, as they may just miss the values that it looks for.
  bool isUndone(const Expr *Operation, const std::vector<SampledOperand> &Operands) {
    std::vector<const Expr *> Path = {Operation};
    for (const Expr *Outer : llvm::reverse(Enclosing)) {
      auto IsSettled = [&](const Expr *Each) {
        return unfolded(Each) == Path.back() || isFixed(Each);
      };
      bool Tests = Outer->Ty->is(TypeKind::Boolean) || asCall(Outer, "case");
      if (!isRepeatable(Outer) || !llvm::all_of(writtenOperands(Outer), IsSettled) ||
          (Tests && !Operands.empty()))
        return false;
      Path.push_back(Outer);
      Laboratory::Verdict Result = Exam.Lab.compare(scalarExperiment(Path, Operands, Rules));
      if (!Result.Differs && Result.HadValues) {
        Cleared.insert_range(Path);
        return true;
      }
    }
    return false;
  }

  SourceRange placeOf(const Expr *Operation) const {
    if (!Operation->Range.isValid())
      for (const Expr *Outer : llvm::reverse(Enclosing))
        if (Outer->Range.isValid())
          return Outer->Range;
    return Exam.placeOf(Operation);
  }

  void judgeAggregate(const Function &Fn, std::vector<const Expr *> Args, SourceRange Range,
                      bool Windowed) {
    llvm::transform(Args, Args.begin(), asWritten);
    if (!Fn.BindAggregate || Args.empty() || !Range.isValid() || findFunction(Fn.Name) != &Fn)
      return;
    for (Sampler::Scope Scope : {Sampler::AsComputed, Sampler::CloseNumbers}) {
      auto Operands = Exam.Values.sample(Args, Scope);
      if (!Operands)
        return;
      Experiment Trying = aggregateExperiment(Fn, Args, Windowed, *Operands, Rules);
      if (Laboratory::Verdict Result = Exam.Lab.compare(Trying); Result.Differs)
        return report(Trying, Result, fmt::format("{}()", Fn.Name), Range);
      if (!Args[0]->Ty->isNumeric())
        return;
    }
  }

  void report(const Experiment &Trying, const Laboratory::Verdict &Result, StringRef Subject,
              SourceRange Range) {
    Change Found = Exam.Lab.explain(Trying, Result, Subject);
    Found.Range = Range;
    Exam.HasRetypedExpression |= Result.Before.Ty != Result.After.Ty;
    Exam.add(std::move(Found));
  }

  Examination &Exam;
  Conventions Rules;
  std::vector<const Expr *> Enclosing;  ///< The operations around the one that is visited.
  llvm::DenseSet<const Expr *> Cleared; ///< Their changes cancel out.
  std::set<std::tuple<uint32_t, uint32_t, const Type *, Expr::Kind>> Judged;
};

} // namespace

void findOperationChanges(Examination &Exam) {
  OperationExaminer Examiner(Exam);
  Exam.forEachRelation([&](Relation &Rel, bool) { Examiner.examine(Rel); });
}

} // namespace hivec
