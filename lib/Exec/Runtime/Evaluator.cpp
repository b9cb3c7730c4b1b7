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

/// For each row, 1 if the BOOLEAN has the given value, and 0 if it has the other or is NULL.
Buffer<uint8_t> whereEqual(const Vector &Condition, bool Value, size_t Rows) {
  if (Condition.isConstant())
    return Buffer<uint8_t>(Rows, !Condition.isNull(0) && Condition.get<bool>(0) == Value);
  Buffer<uint8_t> Flags;
  Flags.resize_for_overwrite(Rows);
  uint8_t *__restrict Out = Flags.data();
  const auto *In = Condition.data<uint8_t>();
  for (size_t Row = 0; Row < Rows; ++Row)
    Out[Row] = (In[Row] != 0) == Value;
  if (const auto *Nulls = reinterpret_cast<const uint8_t *>(Condition.nulls()))
    for (size_t Row = 0; Row < Rows; ++Row)
      Out[Row] &= Nulls[Row] ^ 1;
  return Flags;
}

/// Sets the rows of Out that are flagged to those of In, with no branch.
template <typename T>
void blend(const uint8_t *Flags, VectorView<T> In, T *__restrict Out, size_t Rows) {
  auto Loop = [&](auto ValueAt) {
    for (size_t Row = 0; Row < Rows; ++Row)
      Out[Row] ^= (Out[Row] ^ ValueAt(Row)) & T(-T(Flags[Row]));
  };
  if (In.Mask)
    Loop([Values = In.Values](size_t Row) { return Values[Row]; });
  else
    Loop([Value = In[0]](size_t) { return Value; });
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
  const unsigned Index = Code.Results[0];
  if (std::optional<unsigned> Column = soleColumnOf(Index))
    if (std::optional<Selection> Kept = ByEntry[Index].select(
            F.coded(*Column), std::bind_front(&Evaluator::computeOnEntries, this, Index)))
      return std::move(*Kept);
  Buffer<uint8_t> Flags = whereEqual(*compute(Index, F), true, Input.Rows);
  return selectWhere(Input.Rows, [Holds = Flags.data()](uint32_t Row) { return Holds[Row]; });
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

std::optional<unsigned> Evaluator::soleColumnOf(unsigned Index) const {
  std::optional<unsigned> Input = Code.Steps[Index].SoleInput;
  return Input ? std::optional(Code.Steps[*Input].Index) : std::nullopt;
}

VectorPtr Evaluator::computeOnEntries(unsigned Index, const VectorPtr &Entries) {
  Batch All{std::vector<BatchColumn>(*soleColumnOf(Index) + 1), Entries->size()};
  All.Columns.back() = Entries;
  Frame Whole{All, All.Rows};
  return compute(Index, Whole);
}

CodedColumn Evaluator::evaluateCoded(unsigned Index, Frame &F) {
  std::optional<unsigned> Column = soleColumnOf(Index);
  if (!Column)
    return {};
  return ByEntry[Index].find(F.coded(*Column),
                             std::bind_front(&Evaluator::computeOnEntries, this, Index));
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
    return Current.IsCheap ? computeCheapLogical(Current, F) : computeLogical(Current, F);
  case Opcode::When:
    return canBlend(Current) ? computeByBlending(Current, F) : computeCase(Current, F);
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

/// Each term is computed for all rows, which costs less than choosing among them.
VectorPtr Evaluator::computeCheapLogical(const Program::Step &Current, Frame &F) {
  const bool Decisive = Current.Op == Opcode::Or;
  const size_t Rows = F.Rows;
  VectorPtr Result = Vector::create(Current.Ty, Rows);
  uint8_t *__restrict Decided = Result->data<uint8_t>();
  std::fill_n(Decided, Rows, 0);
  for (unsigned Arg : Current.Args) {
    VectorPtr Term = flatten(evaluate(Arg, F), Rows);
    Buffer<uint8_t> Decides = whereEqual(*Term, Decisive, Rows);
    std::transform(Decided, Decided + Rows, Decides.data(), Decided, std::bit_or());
    if (bool *Nulls = Term->mayHaveNulls() ? Result->mutableNulls() : nullptr)
      std::transform(Nulls, Nulls + Rows, Term->nulls(), Nulls, std::bit_or());
  }
  if (auto *Nulls =
          reinterpret_cast<uint8_t *>(Result->mayHaveNulls() ? Result->mutableNulls() : nullptr))
    for (size_t Row = 0; Row < Rows; ++Row)
      Nulls[Row] &= Decided[Row] ^ 1;
  for (size_t Row = 0; Row < Rows; ++Row)
    Decided[Row] ^= !Decisive;
  return Result;
}

/// The first test is computed for all rows in any case.
bool Evaluator::canBlend(const Program::Step &Current) const {
  constexpr size_t MostArguments = 9;
  ArrayRef<unsigned> Args = Current.Args;
  for (size_t I = 1; I < Args.size(); ++I) {
    const Program::Step &Arg = Code.Steps[Args[I]];
    if (!Arg.IsCheap || ((I % 2 == 1 || I + 1 == Args.size()) && Arg.Ty != Current.Ty))
      return false;
  }
  return Args.size() <= MostArguments && !Current.Ty->is(TypeKind::Void) &&
         llvm::is_contained({Physical::Int64, Physical::Double}, Current.Ty->physical());
}

/// Each THEN is computed for all rows, and laid over the later ones where its test holds.
VectorPtr Evaluator::computeByBlending(const Program::Step &Current, Frame &F) {
  static constexpr uint8_t NotNull = 0;
  VectorPtr Result = Vector::create(Current.Ty, F.Rows);
  std::fill_n(Result->data<uint64_t>(), F.Rows, 0);
  auto LayOver = [&](const Vector &Values, const Buffer<uint8_t> &Flags) {
    blend(Flags.data(), Values.view<uint64_t>(), Result->data<uint64_t>(), F.Rows);
    VectorView<uint8_t> Nulls{&NotNull, nullptr, 0};
    if (Values.mayHaveNulls())
      Nulls = {reinterpret_cast<const uint8_t *>(Values.nulls()), nullptr,
               Values.view<char>().Mask};
    if (Values.mayHaveNulls() || Result->mayHaveNulls())
      blend(Flags.data(), Nulls, reinterpret_cast<uint8_t *>(Result->mutableNulls()), F.Rows);
  };
  ArrayRef<unsigned> Args = Current.Args;
  LayOver(Args.size() % 2 ? *evaluate(Args.consume_back(), F) : *Vector::constantNull(Current.Ty),
          Buffer<uint8_t>(F.Rows, 1));
  for (; !Args.empty(); Args = Args.drop_back(2))
    LayOver(*evaluate(Args.back(), F), whereEqual(*evaluate(Args.end()[-2], F), true, F.Rows));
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
