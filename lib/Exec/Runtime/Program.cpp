#include "Exec/Runtime/Program.h"

#include "Exec/Runtime/InstancePool.h"
#include "Functions/Parts.h"
#include "Vector/Compare.h"

#include <llvm/ADT/StringSwitch.h>
#include <map>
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

/// Its clones share the instances of a user's class.
class PooledKernel final : public ScalarKernel {
public:
  explicit PooledKernel(const ScalarKernel &Model) : Model(&Model) {}

  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<PooledKernel>(*this);
  }
  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override {
    return Instances->use([&](std::unique_ptr<ScalarKernel> &Own) {
      if (!Own)
        Own = Model->clone();
      return Own->run(Args, Rows);
    });
  }

private:
  using Pool = InstancePool<std::unique_ptr<ScalarKernel>>;

  const ScalarKernel *Model;
  std::shared_ptr<Pool> Instances = std::make_shared<Pool>();
};

/// Compiles arguments before their calls, and gives each new step the number of an equal one if
/// there is one. Arguments are numbers by then, so equal subexpressions of any depth are found by
/// comparing single steps.
class Compiler {
  using Opcode = Program::Opcode;

public:
  Compiler(Program &Code, const Layout &Input) : Code(Code), Input(Input) {}

  unsigned compile(const Expr *Value) {
    if (auto It = Compiled.find(Value); It != Compiled.end())
      return It->second;
    Program::Step Current{Opcode::Cast, Value->Ty};
    if (const auto *Reference = dyn_cast<ColumnExpr>(Value)) {
      auto It = Input.find(Reference->Id);
      if (It == Input.end())
        fail(ErrorMsg::INTERNAL_ERROR, "the plan reads column #{} where it does not exist",
             Reference->Id);
      Current.Op = Opcode::Column;
      Current.Index = It->second;
    } else if (const auto *Constant = dyn_cast<ConstantExpr>(Value)) {
      Current.Op = Opcode::Constant;
      Current.Constant = Constant->Value;
    } else if (const auto *Access = dyn_cast<FieldExpr>(Value)) {
      Current.Op = Opcode::Field;
      Current.Index = Access->Index;
    } else if (const auto *Cast = dyn_cast<CastExpr>(Value)) {
      Current.Rules = Cast->Rules;
    } else if (const auto *Call = dyn_cast<CallExpr>(Value)) {
      Current.Op = opcodeOf(*Call->Fn);
      Current.Kernel = Call->Fn->Flags & UserClass ? std::make_shared<PooledKernel>(*Call->Kernel)
                                                   : Call->Kernel;
      Code.CallFlags |= Call->Fn->Flags;
      Current.IsVariable = Call->Fn->Flags & UserClass; // So it sees rows, and never a dictionary.
      Current.FunctionName = Call->Fn->Name;
      if (Call->Fn->Flags & Volatile) {
        Code.IsVolatile = Current.IsVariable = true;
        Current.VolatileCall = Call;
      }
    }
    addArguments(Value, Current);
    unsigned Index = intern(std::move(Current));
    if (const auto *Call = dyn_cast<CallExpr>(Value); Call && (Call->Fn->Flags & Stateful))
      Code.StatefulSteps.push_back(Index);
    return Compiled[Value] = Index;
  }

  /// Turns the calls that take parts of one text into fields of one call that takes them all.
  void joinParts() {
    std::map<std::pair<unsigned, StringRef>, SmallVector<unsigned>> ByWhole;
    for (auto [Index, Step] : llvm::enumerate(Code.Steps))
      if (const PartKernel *Part = Step.Kernel ? Step.Kernel->asPart() : nullptr)
        ByWhole[{Step.Args[0], Part->Opening}].push_back(Index);
    for (const auto &[Whole, Calls] : ByWhole) {
      if (Calls.size() == 1)
        continue;
      Program::Step All = Code.Steps[Calls[0]];
      SmallVector<const PartKernel *> Parts;
      All.Args.truncate(1);
      for (auto [Field, Index] : llvm::enumerate(Calls)) {
        Program::Step &Call = Code.Steps[Index];
        Parts.push_back(Call.Kernel->asPart());
        // The constants are not read, but they tell this step from others.
        llvm::append_range(All.Args, llvm::drop_begin(Call.Args));
        Call.Op = Opcode::Field;
        Call.Index = Field;
        Call.Args = {unsigned(Code.Steps.size())};
      }
      BoundScalar Together = Parts[0]->together(Parts);
      All.Ty = Together.Result;
      All.Kernel = Together.Kernel;
      Code.Steps.push_back(std::move(All));
    }
  }

private:
  /// Flattens chains of AND or OR on the way.
  void addArguments(const Expr *Value, Program::Step &Current) {
    for (const Expr *Arg : Value->Args) {
      const auto *Call = dyn_cast<CallExpr>(Arg);
      if ((Current.Op == Opcode::And || Current.Op == Opcode::Or) && Call &&
          opcodeOf(*Call->Fn) == Current.Op)
        addArguments(Arg, Current);
      else
        Current.Args.push_back(compile(Arg));
    }
  }

  void findSoleInput(Program::Step &Current) const {
    if (Current.Op == Opcode::Column) {
      Current.IsVariable = true;
      Current.SoleInput = Code.Steps.size();
    }
    for (unsigned Index : Current.Args) {
      const Program::Step &Arg = Code.Steps[Index];
      if (!Arg.IsVariable)
        continue;
      Current.SoleInput =
          !Current.IsVariable || Current.SoleInput == Arg.SoleInput ? Arg.SoleInput : std::nullopt;
      Current.IsVariable = true;
    }
  }

  bool isCheap(const Program::Step &Current) const {
    static constexpr StringRef Simple[] = {"=",  "==",     "<>",        "!=",      "<",   "<=",
                                           ">",  ">=",     "+",         "between", "not", "and",
                                           "or", "isnull", "isnotnull", "-"};
    if (Current.Ty->physical() > Physical::Double)
      return false;
    if (Current.Op == Opcode::Column || Current.Op == Opcode::Constant)
      return true;
    return llvm::is_contained(Simple, Current.FunctionName) && !(Code.CallFlags & UserClass) &&
           (Current.Ty->isNumeric() || Current.Ty->is(TypeKind::Boolean)) &&
           llvm::all_of(Current.Args, [&](unsigned Arg) { return Code.Steps[Arg].IsCheap; });
  }

  unsigned intern(Program::Step Step) {
    size_t Hash = hash_value(Step);
    for (auto [SameHash, Earlier] : llvm::make_range(StepsByHash.equal_range(Hash)))
      if (Code.Steps[Earlier] == Step)
        return Earlier;
    findSoleInput(Step);
    Step.IsCheap = isCheap(Step);
    StepsByHash.emplace(Hash, Code.Steps.size());
    Code.Steps.push_back(std::move(Step));
    return Code.Steps.size() - 1;
  }

  Program &Code;
  const Layout &Input;
  llvm::DenseMap<const Expr *, unsigned> Compiled;
  std::unordered_multimap<size_t, unsigned> StepsByHash;
};

} // namespace

Program::Program(ArrayRef<const Expr *> Exprs, const Layout &Input) {
  Compiler Numbering(*this, Input);
  for (const Expr *Value : Exprs)
    Results.push_back(Numbering.compile(Value));
  Numbering.joinParts();
}

TypeList Program::types() const {
  TypeList Types;
  for (unsigned Result : Results)
    Types.push_back(Steps[Result].Ty);
  return Types;
}

std::optional<unsigned> Program::passedColumn(unsigned Result) const {
  const Step &Current = Steps[Results[Result]];
  return Current.Op == Opcode::Column ? std::optional(Current.Index) : std::nullopt;
}

} // namespace hivec::exec
