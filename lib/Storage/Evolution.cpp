#include "Storage/Evolution.h"

#include "Basic/Decimal.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

std::optional<size_t> matchField(ArrayRef<Field> Stored, ArrayRef<Field> Wanted, size_t Index,
                                 FieldMatch Match) {
  StringRef Name = Wanted[Index].Name;
  if (Match == FieldMatch::ByPosition || Name.empty())
    return Index < Stored.size() ? std::optional(Index) : std::nullopt;
  if (Index < Stored.size() && Stored[Index].Name == Name)
    return Index;
  for (size_t I = 0; I < Stored.size(); ++I)
    if (Name.equals_insensitive(Stored[I].Name))
      return I;
  return std::nullopt;
}

bool canEvolve(const Type *From, const Type *To, FieldMatch Match) {
  if (From->is(TypeKind::Void) || (From->isPrimitive() && To->isPrimitive()))
    return true;
  if (From->kind() != To->kind())
    return false;
  for (size_t I = 0; I < To->fields().size(); ++I)
    if (std::optional<size_t> Source = matchField(From->fields(), To->fields(), I, Match))
      if (!canEvolve(From->fields()[*Source].Ty, To->fields()[I].Ty, Match))
        return false;
  return true;
}

VectorPtr spellEach(const Vector &Values, function_ref<std::string(size_t Row)> Spell) {
  VectorPtr Texts = Vector::create(Type::string());
  for (size_t Row = 0; Row < Values.size(); ++Row)
    if (Values.isNull(Row))
      Texts->appendNull();
    else
      Texts->append<StringRef>(Spell(Row));
  return Texts;
}

VectorPtr trimmedDecimalText(const Vector &Values) {
  return spellEach(Values, [&](size_t Row) {
    std::string Text;
    printDecimal(Text, Decimal{Values.getDecimal(Row), Values.type()->scale()}.trimmed());
    return Text;
  });
}

VectorPtr nullVector(const Type *Ty, size_t Rows) {
  return flatten(Vector::constantNull(Ty), Rows);
}

VectorPtr evolve(const VectorPtr &Values, const Type *To, FieldMatch Match, Conventions Rules,
                 Conversion Convert) {
  const Type *From = Values->type();
  size_t Rows = Values->size();
  if (From == To)
    return Values;
  if (From->isPrimitive() && To->isPrimitive())
    return flatten(Convert(Values, Rows, To, Rules), Rows);
  if (From->kind() != To->kind())
    return nullVector(To, Rows);

  VectorPtr Result = Vector::create(To, Rows);
  for (size_t I = 0; I < To->fields().size(); ++I) {
    const Type *Part = To->fields()[I].Ty;
    std::optional<size_t> Source = matchField(From->fields(), To->fields(), I, Match);
    Result->setChild(I, Source ? evolve(Values->childPtr(*Source), Part, Match, Rules, Convert)
                               : nullVector(Part, Rows));
  }
  if (To->physical() == Physical::List)
    std::copy_n(Values->data<Span>(), Rows, Result->data<Span>());
  if (Values->mayHaveNulls())
    std::copy_n(Values->nulls(), Rows, Result->mutableNulls());
  if (To->is(TypeKind::Union))
    for (size_t Row = 0; Row < Rows; ++Row) {
      bool Kept = !Values->isNull(Row) && size_t(Values->get<int64_t>(Row)) < To->fields().size();
      Result->data<int64_t>()[Row] = Kept ? Values->get<int64_t>(Row) : 0;
      if (!Kept)
        Result->setNull(Row);
    }
  return Result;
}

std::optional<Int128> rescaleStored(Int128 Unscaled, int64_t Scale, const Type *To) {
  if (Scale < 0 || Scale > Type::MaxPrecision || !fitsPrecision(Unscaled, Type::MaxPrecision))
    return std::nullopt;
  return rescaleDecimal({Unscaled, unsigned(Scale)}, To);
}

void appendRescaled(Vector &Out, Int128 Unscaled, int64_t Scale) {
  if (std::optional<Int128> Value = rescaleStored(Unscaled, Scale, Out.type()))
    Out.appendDecimal(*Value);
  else
    Out.appendNull();
}

} // namespace hivec
