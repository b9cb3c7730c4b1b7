#include "Exec/Runtime/Evaluator.h"

#include "Vector/Cast.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

using Opcode = Program::Opcode;

namespace {

/// A struct's field, or the arrays of that field in arrays of structs.
VectorPtr fieldOf(const Vector &Values, unsigned Index, const Type *Ty) {
  if (Values.type()->is(TypeKind::Array)) {
    VectorPtr Result = Vector::create(Ty, Values.size());
    std::copy_n(Values.data<Span>(), Values.size(), Result->data<Span>());
    if (Values.mayHaveNulls())
      std::copy_n(Values.nulls(), Values.size(), Result->mutableNulls());
    Result->setChild(0, fieldOf(Values.child(0), Index, Ty->element()));
    if (Values.isConstant())
      Result->makeConstant();
    return Result;
  }
  if (!Values.mayHaveNulls())
    return Values.childPtr(Index);
  if (Values.isConstant())
    return Values.isNull(0) ? Vector::constantNull(Ty) : Values.childPtr(Index);
  Selection Rows(Values.size());
  for (uint32_t Row = 0; Row < Rows.size(); ++Row)
    Rows[Row] = Values.isNull(Row) ? NoRow : Row;
  return Values.child(Index).gather(Rows);
}

/// Moves the rows at whose position in Open the test holds from Open to the result.
template <typename F> Selection extractRows(Selection &Open, F Test) {
  Selection Taken(Open.size());
  size_t NumTaken = 0, NumLeft = 0;
  for (size_t I = 0, Count = Open.size(); I < Count; ++I) {
    uint32_t Row = Open[I];
    bool Holds = Test(I, Row);
    Taken[NumTaken] = Open[NumLeft] = Row;
    NumTaken += Holds;
    NumLeft += !Holds;
  }
  Taken.resize(NumTaken);
  Open.resize(NumLeft);
  return Taken;
}

/// The rows for which the flat Condition is true at PlaceOf(Row). Every row is written, and the end
/// moves on only past those that are kept, so there is no branch to mispredict.
template <typename F> Selection selectTrue(const Vector &Condition, uint32_t Rows, F PlaceOf) {
  Selection Kept(Rows);
  uint32_t *Out = Kept.data();
  auto Keep = [&](auto Holds) {
#pragma GCC unroll 4
    for (uint32_t Row = 0; Row < Rows; ++Row) {
      *Out = Row;
      Out += Holds(PlaceOf(Row));
    }
  };
  const auto *Values = Condition.data<uint8_t>();
  if (const bool *Nulls = Condition.nulls())
    Keep([=](uint32_t At) { return (Values[At] != 0) & !Nulls[At]; });
  else
    Keep([=](uint32_t At) { return Values[At] != 0; });
  Kept.resize(Out - Kept.data());
  return Kept;
}

} // namespace

/// The rows that are being computed: the input's, or those of another frame that reach some branch.
/// A frame remembers the steps that it has computed. It gathers from its parent what that has
/// already, and computes the rest for its own rows alone.
struct Evaluator::Frame {
  const Batch &Input;
  size_t Rows;
  Frame *Parent = nullptr;
  const Selection *InParent = nullptr; ///< The row of Parent that each of its own is.
  llvm::SmallDenseMap<unsigned, VectorPtr, 16> Known{0};

  bool knows(unsigned Index) const {
    return Known.contains(Index) || (Parent && Parent->knows(Index));
  }

  CodedColumn coded(unsigned Column) const {
    if (!Parent)
      return Input.Columns[Column].coded();
    CodedColumn Coded = Parent->coded(Column);
    if (!Coded.Codes)
      return {};
    Selection Codes = *InParent;
    for (uint32_t &Code : Codes)
      Code = (*Coded.Codes)[Code];
    return {Coded.Dictionary, share(std::move(Codes))};
  }
};

/// Puts together a result whose rows come from several branches, which cover every row.
class Evaluator::Branches {
public:
  Branches(const Type *Ty, size_t Rows) : Ty(Ty), Rows(Rows) {}

  void add(VectorPtr Values, Selection Targets) {
    // Sema has cast the branches, so at most a length, a scale or the type of a NULL differs.
    if (Values->type() != Ty)
      Values = castVector(Values, Targets.size(), Ty, Conventions());
    Parts.push_back({std::move(Values), std::move(Targets)});
  }

  VectorPtr finish() {
    if (Parts.size() == 1 && Parts[0].Targets.size() == Rows)
      return Parts[0].Values;
    if (!Ty->isPrimitive())
      return reorder();
    return withScalarType(Ty->physical(), [&]<typename T>(T) { return scatter<T>(); });
  }

private:
  template <typename T> VectorPtr scatter() {
    VectorPtr Result = Vector::create(Ty, Rows);
    for (const Part &P : Parts) {
      VectorView<T> In = P.Values->view<T>();
      T *Out = Result->data<T>();
      for (size_t I = 0; I < P.Targets.size(); ++I)
        std::memcpy(&Out[P.Targets[I]], &In[I], sizeof(T));
      if (In.Nulls || Result->mayHaveNulls()) {
        bool *Nulls = Result->mutableNulls();
        for (size_t I = 0; I < P.Targets.size(); ++I)
          Nulls[P.Targets[I]] = In.isNull(I);
      }
      Result->shareStrings(*P.Values);
    }
    return Result;
  }

  VectorPtr reorder() {
    VectorPtr All = Vector::create(Ty);
    Selection Sources(Rows);
    for (const Part &P : Parts) {
      for (size_t I = 0; I < P.Targets.size(); ++I)
        Sources[P.Targets[I]] = All->size() + I;
      All->appendRange(*P.Values, 0, P.Targets.size());
    }
    return All->gather(Sources);
  }

  struct Part {
    VectorPtr Values;
    Selection Targets;
  };
  const Type *Ty;
  size_t Rows;
  SmallVector<Part, 2> Parts;
};

Evaluator::Evaluator(const Program &Code)
    : Code(Code), Kernels(Code.Steps.size()), ByEntry(Code.Steps.size()) {}

Batch Evaluator::run(const Batch &Input) {
  Frame F{Input, Input.Rows};
  for (unsigned Step : Code.StatefulSteps)
    evaluate(Step, F);
  Batch Result{std::vector<BatchColumn>(Code.Results.size()), Input.Rows};
  for (unsigned I = 0; I < Code.Results.size(); ++I) {
    if (Code.passedColumn(I))
      continue;
    CodedColumn Coded = evaluateCoded(Code.Results[I], F);
    Result.Columns[I] = Coded.Codes ? BatchColumn(std::move(Coded)) : evaluate(Code.Results[I], F);
  }
  // These come last, so that those that were loaded above are not loaded again.
  for (unsigned I = 0; I < Code.Results.size(); ++I)
    if (std::optional<unsigned> Source = Code.passedColumn(I))
      Result.Columns[I] = Input.Columns[*Source];
  return Result;
}

Selection Evaluator::select(const Batch &Input) {
  Frame F{Input, Input.Rows};
  CodedColumn Coded = evaluateCoded(Code.Results[0], F);
  VectorPtr Condition = Coded.Codes ? Coded.Dictionary : evaluate(Code.Results[0], F);
  if (Condition->isConstant())
    return rowRange(0, isTrue(*Condition, 0) ? Input.Rows : 0);
  if (Coded.Codes)
    return selectTrue(*Condition, Input.Rows,
                      [Codes = Coded.Codes->data()](uint32_t Row) { return Codes[Row]; });
  return selectTrue(*Condition, Input.Rows, std::identity());
}

VectorPtr Evaluator::evaluate(unsigned Index, Frame &F) {
  const Program::Step &Current = Code.Steps[Index];
  if (Current.Op == Opcode::Constant)
    return Current.Constant;
  if (Current.Op == Opcode::Column && !F.Parent)
    return F.Input[Current.Index];
  if (auto It = F.Known.find(Index); It != F.Known.end())
    return It->second;
  VectorPtr Values;
  if (F.Parent && (Current.Op == Opcode::Column || F.Parent->knows(Index))) {
    Values = evaluate(Index, *F.Parent);
    if (!Values->isConstant())
      Values = Values->gather(*F.InParent);
  } else {
    CodedColumn Coded = evaluateCoded(Index, F);
    Values = Coded.Codes ? Coded.Dictionary->gather(*Coded.Codes) : compute(Index, F);
  }
  return F.Known[Index] = std::move(Values);
}

/// The step is computed on a batch whose rows are the dictionary's entries.
CodedColumn Evaluator::evaluateCoded(unsigned Index, Frame &F) {
  std::optional<unsigned> Input = Code.Steps[Index].SoleInput;
  if (!Input)
    return {};
  unsigned Column = Code.Steps[*Input].Index;
  return ByEntry[Index].find(F.coded(Column), [&](const VectorPtr &Entries) {
    Batch All{std::vector<BatchColumn>(Column + 1), Entries->size()};
    All.Columns[Column] = Entries;
    Frame Whole{All, All.Rows};
    return compute(Index, Whole);
  });
}

VectorPtr Evaluator::evaluateFor(unsigned Index, Frame &F, const Selection &Rows) {
  if (Rows.size() == F.Rows)
    return evaluate(Index, F);
  Frame Some{F.Input, Rows.size(), &F, &Rows};
  return evaluate(Index, Some);
}

VectorPtr Evaluator::compute(unsigned Index, Frame &F) {
  const Program::Step &Current = Code.Steps[Index];
  switch (Current.Op) {
  case Opcode::Column:
  case Opcode::Constant:
    return evaluate(Index, F);
  case Opcode::Cast:
    return castVector(evaluate(Current.Args[0], F), F.Rows, Current.Ty, Current.Rules);
  case Opcode::Field:
    return fieldOf(*evaluate(Current.Args[0], F), Current.Index, Current.Ty);
  case Opcode::And:
  case Opcode::Or:
    return computeLogical(Current, F);
  case Opcode::When:
  case Opcode::Case:
    return computeCase(Current, F);
  case Opcode::Coalesce:
    return computeCoalesce(Current, F);
  case Opcode::Call:
    break;
  }
  VectorList Args;
  for (unsigned Arg : Current.Args)
    Args.push_back(evaluate(Arg, F));
  if (!Kernels[Index])
    Kernels[Index] = Current.Kernel->clone();
  return Kernels[Index]->run(Args, F.Rows);
}

/// A true term decides an OR, and a false one an AND. Each term is computed for the rows that are
/// still open. A NULL decides nothing: it marks its row, and the mark is taken back at the end if a
/// later term decided.
VectorPtr Evaluator::computeLogical(const Program::Step &Current, Frame &F) {
  bool Decisive = Current.Op == Opcode::Or;
  VectorPtr Result = Vector::create(Current.Ty, F.Rows);
  bool *Values = Result->data<bool>();
  std::fill_n(Values, F.Rows, !Decisive);
  Selection Open = rowRange(0, F.Rows);
  for (size_t Next = 0; Next < Current.Args.size() && !Open.empty(); ++Next) {
    VectorPtr Term = evaluateFor(Current.Args[Next], F, Open);
    VectorView<uint8_t> In = Term->view<uint8_t>();
    size_t Left = 0;
    for (size_t I = 0, Count = Open.size(); I < Count; ++I) {
      uint32_t Row = Open[I];
      bool IsNull = In.isNull(I), Decided = !IsNull & ((In[I] != 0) == Decisive);
      if (IsNull)
        Result->setNull(Row);
      Values[Row] = Decided == Decisive;
      Open[Left] = Row;
      Left += !Decided;
    }
    Open.resize(Left);
  }
  if (Result->mayHaveNulls())
    for (size_t Row = 0; Row < F.Rows; ++Row)
      Result->mutableNulls()[Row] &= Values[Row] != Decisive;
  return Result;
}

/// Each WHEN takes its rows out of those that are open, and its THEN is computed for just those.
VectorPtr Evaluator::computeCase(const Program::Step &Current, Frame &F) {
  ArrayRef<unsigned> Args = Current.Args;
  VectorPtr Subject;
  if (Current.Op == Opcode::Case) {
    Subject = evaluate(Args.front(), F);
    Args = Args.drop_front();
  }
  Branches Result(Current.Ty, F.Rows);
  Selection Open = rowRange(0, F.Rows);
  for (; Args.size() >= 2 && !Open.empty(); Args = Args.drop_front(2)) {
    VectorPtr Test = evaluateFor(Args[0], F, Open);
    VectorView<uint8_t> Truth = Test->view<uint8_t>();
    auto Holds = [&](size_t I, uint32_t) { return !Truth.isNull(I) && Truth[I]; };
    auto Matches = [&](size_t I, uint32_t Row) {
      return !Test->isNull(I) && !Subject->isNull(Row) && equalCells(*Subject, Row, *Test, I);
    };
    Selection Taken = Subject ? extractRows(Open, Matches) : extractRows(Open, Holds);
    if (Taken.empty())
      continue;
    VectorPtr Values = evaluateFor(Args[1], F, Taken);
    Result.add(std::move(Values), std::move(Taken));
  }
  if (!Open.empty()) {
    VectorPtr Values =
        Args.empty() ? Vector::constantNull(Current.Ty) : evaluateFor(Args[0], F, Open);
    Result.add(std::move(Values), std::move(Open));
  }
  return Result.finish();
}

VectorPtr Evaluator::computeCoalesce(const Program::Step &Current, Frame &F) {
  Branches Result(Current.Ty, F.Rows);
  Selection Open = rowRange(0, F.Rows);
  for (size_t Next = 0; Next < Current.Args.size() && !Open.empty(); ++Next) {
    VectorPtr Values = evaluateFor(Current.Args[Next], F, Open);
    // Later parts overwrite the NULLs of this one.
    Selection Targets = Open;
    extractRows(Open, [&](size_t I, uint32_t) { return !Values->isNull(I); });
    if (Open.size() != Targets.size() || Next + 1 == Current.Args.size())
      Result.add(std::move(Values), std::move(Targets));
  }
  return Result.finish();
}

} // namespace hivec::exec
