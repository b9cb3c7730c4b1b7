#include "Exec/Runtime/Program.h"
#include "Vector/Compare.h"
#include <llvm/ADT/StringSwitch.h>
#include <unordered_map>

namespace hivec::exec {

bool Program::Step::operator==(const Step &Other) const {
  return Op == Other.Op && Ty == Other.Ty && Args == Other.Args && Index == Other.Index &&
         FunctionName == Other.FunctionName && VolatileCall == Other.VolatileCall &&
         (Op != Opcode::Constant || identicalCells(*Constant, 0, *Other.Constant, 0));
}

llvm::hash_code hash_value(const Program::Step &Step) {
  return llvm::hash_combine(Step.Op, Step.Ty, ArrayRef(Step.Args), Step.Index, Step.FunctionName,
                            Step.VolatileCall, Step.Constant ? hashCell(*Step.Constant, 0) : 0);
}

static Program::Opcode opcodeOf(const Function &Fn) {
  using Opcode = Program::Opcode;
  return llvm::StringSwitch<Opcode>(Fn.Name)
      .Case("and", Opcode::And)
      .Case("or", Opcode::Or)
      .Case("if", Opcode::When)
      .Case("when", Opcode::When)
      .Case("case", Opcode::Case)
      .Case("coalesce", Opcode::Coalesce)
      .Case("nvl", Opcode::Coalesce)
      .Default(Opcode::Call);
}

namespace {

/// Compiles arguments before their calls, and gives each new step the number of an equal one if
/// there is one. Arguments are numbers by then, so equal subexpressions of any depth are found by
/// comparing single steps.
class Compiler {
  using Opcode = Program::Opcode;

public:
  Compiler(Program &P, const Layout &Input) : P(P), Input(Input) {}

  unsigned compile(const Expr *E) {
    if (auto It = Compiled.find(E); It != Compiled.end())
      return It->second;
    Program::Step S{Opcode::Cast, E->Ty};
    if (const auto *Reference = dyn_cast<ColumnExpr>(E)) {
      auto It = Input.find(Reference->Id);
      if (It == Input.end())
        fail(ErrorMsg::INTERNAL_ERROR, "the plan reads column #{} where it does not exist",
             Reference->Id);
      S.Op = Opcode::Column;
      S.Index = It->second;
    } else if (const auto *Constant = dyn_cast<ConstantExpr>(E)) {
      S.Op = Opcode::Constant;
      S.Constant = Constant->Value;
    } else if (const auto *Access = dyn_cast<FieldExpr>(E)) {
      S.Op = Opcode::Field;
      S.Index = Access->Index;
    } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      S.Rules = Cast->Rules;
    } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
      S.Op = opcodeOf(*Call->Fn);
      S.Kernel = Call->Kernel.get();
      S.FunctionName = Call->Fn->Name;
      if (Call->Fn->Flags & Volatile) {
        P.IsVolatile = S.IsVariable = true;
        S.VolatileCall = Call;
      }
    }
    addArguments(E, S);
    return Compiled[E] = intern(std::move(S));
  }

private:
  /// Flattens chains of AND or OR on the way.
  void addArguments(const Expr *E, Program::Step &S) {
    for (const Expr *Arg : E->Args) {
      const auto *Call = dyn_cast<CallExpr>(Arg);
      if ((S.Op == Opcode::And || S.Op == Opcode::Or) && Call && opcodeOf(*Call->Fn) == S.Op)
        addArguments(Arg, S);
      else
        S.Args.push_back(compile(Arg));
    }
  }

  void findSoleInput(Program::Step &S) const {
    if (S.Op == Opcode::Column) {
      S.IsVariable = true;
      S.SoleInput = P.Steps.size();
    }
    for (unsigned Index : S.Args) {
      const Program::Step &Arg = P.Steps[Index];
      if (!Arg.IsVariable)
        continue;
      S.SoleInput = !S.IsVariable || S.SoleInput == Arg.SoleInput ? Arg.SoleInput : std::nullopt;
      S.IsVariable = true;
    }
  }

  unsigned intern(Program::Step Step) {
    size_t Hash = hash_value(Step);
    for (auto [SameHash, Earlier] : llvm::make_range(StepsByHash.equal_range(Hash)))
      if (P.Steps[Earlier] == Step)
        return Earlier;
    findSoleInput(Step);
    StepsByHash.emplace(Hash, P.Steps.size());
    P.Steps.push_back(std::move(Step));
    return P.Steps.size() - 1;
  }

  Program &P;
  const Layout &Input;
  llvm::DenseMap<const Expr *, unsigned> Compiled;
  std::unordered_multimap<size_t, unsigned> StepsByHash;
};

} // namespace

Program::Program(ArrayRef<const Expr *> Exprs, const Layout &Input) {
  Compiler Numbering(*this, Input);
  for (const Expr *E : Exprs)
    Results.push_back(Numbering.compile(E));
}

TypeList Program::types() const {
  TypeList Types;
  for (unsigned Result : Results)
    Types.push_back(Steps[Result].Ty);
  return Types;
}

std::optional<unsigned> Program::passedColumn(unsigned Result) const {
  const Step &S = Steps[Results[Result]];
  return S.Op == Opcode::Column ? std::optional(S.Index) : std::nullopt;
}

} // namespace hivec::exec
