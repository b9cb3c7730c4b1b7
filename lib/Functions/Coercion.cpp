#include "Functions/Coercion.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// The place in Hive's chain of widening conversions; 0 for a type outside it.
static unsigned wideningRank(const Type *Ty) {
  constexpr TypeKind Chain[] = {TypeKind::TinyInt, TypeKind::SmallInt, TypeKind::Int,
                                TypeKind::BigInt,  TypeKind::Decimal,  TypeKind::Float,
                                TypeKind::Double,  TypeKind::String};
  const auto *It = llvm::find(Chain, Ty->kind());
  return It == std::end(Chain) ? 0 : unsigned(It - Chain) + 1;
}

bool isImplicitlyConvertible(const Type *From, const Type *To) {
  if (From->is(TypeKind::Void) || From->is(TypeKind::Unknown) || To->is(TypeKind::Unknown))
    return true;
  if (From->kind() == To->kind())
    return From->fields().size() == To->fields().size() &&
           llvm::all_of_zip(From->fields(), To->fields(),
                            [](const Field &Left, const Field &Right) {
                              return isImplicitlyConvertible(Left.Ty, Right.Ty);
                            });
  if (To->isText())
    return From->isText() || From->isNumeric() || From->isDateTime();
  if (From->isText())
    return To->is(TypeKind::Double);
  return From->isNumeric() && To->isNumeric() && wideningRank(From) < wideningRank(To);
}

void checkTimeConversion(const Type *From, const Type *To, const Settings &Conf,
                         SourceRange Range) {
  // Hive lets a timestamp become a decimal, and a boolean a timestamp.
  bool ToNumber =
      From->isDateTime() && (To->isIntegral() || To->isFloating() || To->is(TypeKind::Boolean));
  if (!(ToNumber || (From->isNumeric() && To->is(TypeKind::Timestamp))) ||
      !Conf.get(setting::StrictTimestampConversion))
    return;
  throw Error(ErrorMsg::INVALID_ARGUMENT, Range,
              fmt::format("{} forbids converting {} to {}",
                          setting::StrictTimestampConversion.name(), From->name(), To->name()))
      .note(
          fmt::format("use {}, or set it to false", ToNumber ? "unix_timestamp" : "from_unixtime"));
}

const Type *decimalTypeFor(const Type *Ty) {
  switch (Ty->kind()) {
  case TypeKind::Decimal:
    return Ty;
  case TypeKind::Void:
  case TypeKind::Boolean:
    return Type::decimal(1, 0);
  case TypeKind::TinyInt:
    return Type::decimal(3, 0);
  case TypeKind::SmallInt:
    return Type::decimal(5, 0);
  case TypeKind::Int:
    return Type::decimal(10, 0);
  case TypeKind::BigInt:
    return Type::decimal(19, 0);
  default:
    return Type::decimal(38, 18);
  }
}

/// Past 38 digits, the whole part is kept at the cost of the fraction.
static const Type *commonDecimal(const Type *Left, const Type *Right) {
  const Type *First = decimalTypeFor(Left), *Second = decimalTypeFor(Right);
  unsigned Whole =
      std::max(First->precision() - First->scale(), Second->precision() - Second->scale());
  unsigned Scale = std::min(std::max(First->scale(), Second->scale()), Type::MaxPrecision - Whole);
  return Type::decimal(Whole + Scale, Scale);
}

/// Both types have a wideningRank.
static const Type *wider(const Type *Left, const Type *Right) {
  const Type *Wider = wideningRank(Left) < wideningRank(Right) ? Right : Left;
  return Wider->is(TypeKind::Decimal) ? commonDecimal(Left, Right) : Wider;
}

using Unifier = const Type *(*)(const Type *, const Type *);

/// Nested types meet part by part, and keep the left one's field names.
static const Type *commonNested(const Type *Left, const Type *Right, Unifier Unify) {
  if (Left->kind() != Right->kind() || Left->fields().size() != Right->fields().size())
    return nullptr;
  std::vector<Field> Fields = Left->fields();
  SmallVector<const Type *> Parts;
  for (auto [F, Other] : llvm::zip_equal(Fields, Right->fields())) {
    F.Ty = Unify(F.Ty, Other.Ty);
    if (!F.Ty)
      return nullptr;
    Parts.push_back(F.Ty);
  }
  switch (Left->kind()) {
  case TypeKind::Array:
    return Type::array(Parts[0]);
  case TypeKind::Map:
    return Type::map(Parts[0], Parts[1]);
  case TypeKind::Struct:
    return Type::structOf(Fields);
  default:
    return Type::unionOf(Parts);
  }
}

/// What all the rules agree on: types meet within their group.
static const Type *commonInGroup(const Type *Left, const Type *Right, Unifier Unify) {
  if (Left == Right || Right->is(TypeKind::Void) || Left->is(TypeKind::Unknown))
    return Left;
  if (Left->is(TypeKind::Void) || Right->is(TypeKind::Unknown))
    return Right;
  if (!Left->isPrimitive())
    return commonNested(Left, Right, Unify);
  if (Left->isNumeric() && Right->isNumeric())
    return wider(Left, Right);
  if (Left->isText() && Right->isText())
    return Left->kind() != Right->kind()      ? Type::string()
           : Left->length() < Right->length() ? Right
                                              : Left;
  if (Left->isDateTime() && Right->isDateTime())
    return Left->kind() < Right->kind() ? Right : Left;
  return nullptr;
}

const Type *commonTypeForUnion(const Type *Left, const Type *Right) {
  return commonInGroup(Left, Right, commonTypeForUnion);
}

const Type *commonType(const Type *Left, const Type *Right) {
  if (Left != Right && Left->isText() && Right->isText())
    return Type::string();
  if (const Type *Common = commonInGroup(Left, Right, commonType))
    return Common;
  if ((Left->isText() && Right->isDateTime()) || (Left->isDateTime() && Right->isText()))
    return Type::string();
  return wideningRank(Left) && wideningRank(Right) ? wider(Left, Right) : nullptr;
}

static const Type *commonTypeKeepingText(const Type *Left, const Type *Right) {
  if (const Type *Common = commonInGroup(Left, Right, commonTypeKeepingText))
    return Common;
  for (auto [Text, Other] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (Text->isText() && (Other->isNumeric() || Other->isDateTime()))
      return Text->is(TypeKind::Varchar) ? Type::varchar(Type::MaxVarcharLength) : Type::string();
  return nullptr;
}

const Type *commonTypeOfBranches(const Type *Left, const Type *Right, Conventions Rules) {
  return (Rules.has(Feature::BranchesKeepTextTypes) ? commonTypeKeepingText : commonType)(Left,
                                                                                          Right);
}

const Type *commonTypeForComparison(const Type *Left, const Type *Right) {
  if (const Type *Common = commonInGroup(Left, Right, commonTypeForComparison))
    return Common;
  for (auto [First, Second] : {std::pair(Left, Right), std::pair(Right, Left)}) {
    if (First->isText() && Second->isDateTime())
      return Second;
    if (First->isNumeric() && (Second->isText() || Second->isTimestamp()))
      return Type::float64();
    if (First->isNumeric() && Second->is(TypeKind::Date))
      return Type::string();
  }
  return nullptr;
}

const Type *commonTypeForArithmetic(const Type *Left, const Type *Right) {
  if (Left->is(TypeKind::Unknown) || Right->is(TypeKind::Unknown))
    return Type::unknown();
  auto AsNumber = [](const Type *Ty) {
    return Ty->isText() || Ty->is(TypeKind::Void) ? Type::float64() : Ty;
  };
  Left = AsNumber(Left);
  Right = AsNumber(Right);
  return Left->isNumeric() && Right->isNumeric() ? wider(Left, Right) : nullptr;
}

} // namespace hivec
