#include "Storage/Orc/Statistics.h"

#include "Basic/Decimal.h"
#include "Java/DateTime.h"
#include "Storage/Orc/Fields.h"
#include "Storage/Orc/Protobuf.h"
#include "Vector/Text.h"

#include <cmath>

namespace hivec::orcfile {

template <typename T, typename Value>
static void widen(std::optional<std::pair<T, T>> &Known, const Value &Least,
                  const Value &Greatest) {
  if (!Known)
    Known.emplace(Least, Greatest);
  if (Least < Known->first)
    Known->first = Least;
  if (Known->second < Greatest)
    Known->second = Greatest;
}

template <typename T, typename Value>
static void widenTo(std::optional<std::pair<T, T>> &Known, ArrayRef<Value> Values) {
  if (Values.empty())
    return;
  Value Least = Values.front(), Greatest = Least;
  for (const Value &Next : Values) {
    Least = std::min(Least, Next);
    Greatest = std::max(Greatest, Next);
  }
  widen(Known, Least, Greatest);
}

void Statistics::add(ArrayRef<int64_t> Values) {
  widenTo(Whole, Values);
  Int128 Added = 0;
  for (int64_t Value : Values)
    Added += Value;
  addToSum(Added);
}

void Statistics::add(ArrayRef<Int128> Values) {
  widenTo(Whole, Values);
  for (Int128 Value : Values)
    addToSum(Value);
}

/// Readers learn of a NaN from the sum.
void Statistics::add(ArrayRef<double> Values) {
  for (double Value : Values) {
    RealSum += Value;
    if (!std::isnan(Value))
      widen(Real, Value, Value);
  }
}

void Statistics::add(ArrayRef<StringRef> Values) {
  if (Ty->isText())
    widenTo(Text, Values);
  for (StringRef Value : Values)
    Sum += Value.size();
}

void Statistics::merge(const Statistics &Other) {
  auto Merge = [](auto &Own, const auto &Added) {
    if (Added)
      widen(Own, Added->first, Added->second);
  };
  Merge(Whole, Other.Whole);
  Merge(Real, Other.Real);
  Merge(Text, Other.Text);
  addToSum(Other.Sum);
  RealSum += Other.RealSum;
  Overflowed |= Other.Overflowed;
  Count += Other.Count;
  HasNull |= Other.HasNull;
}

std::string decimalText(Int128 Unscaled, unsigned Scale) {
  std::string Text;
  printDecimal(Text, Decimal{Unscaled, Scale}.trimmed());
  return Text;
}

/// A bound is milliseconds, and one more than the nanoseconds beyond them.
static ProtoMessage timeBounds(Int128 Least, Int128 Greatest) {
  return ProtoMessage()
      .addSigned(field::MinimumMillis, int64_t(floorDiv(Least, NanosPerMilli)))
      .addSigned(field::MaximumMillis, int64_t(floorDiv(Greatest, NanosPerMilli)))
      .add(field::MinimumNanos, floorMod(Least, NanosPerMilli) + 1)
      .add(field::MaximumNanos, floorMod(Greatest, NanosPerMilli) + 1);
}

std::string Statistics::encode() const {
  using namespace field;
  ProtoMessage All, Own;
  All.add(ValueCount, Count);
  if (Ty->is(TypeKind::Boolean)) {
    All.add(BooleanStatistics, Own.addPacked(TrueCount, {uint64_t(Sum)}));
  } else if (Ty->is(TypeKind::Binary)) {
    All.add(BinaryStatistics, Own.addSigned(BinaryLength, int64_t(Sum)));
  } else if (Ty->isText()) {
    if (Text)
      Own.add(Minimum, Text->first).add(Maximum, Text->second);
    All.add(TextStatistics, Own.addSigned(field::Sum, int64_t(Sum)));
  } else if (Ty->physical() == Physical::Double) {
    if (Count != 0)
      Own.addReal(Minimum, Real ? Real->first : RealSum)
          .addReal(Maximum, Real ? Real->second : RealSum);
    All.add(RealStatistics, Own.addReal(field::Sum, RealSum));
  } else if (Ty->is(TypeKind::Decimal)) {
    if (Whole)
      Own.add(Minimum, decimalText(Whole->first, Ty->scale()))
          .add(Maximum, decimalText(Whole->second, Ty->scale()));
    if (!Overflowed && fitsPrecision(Sum, Type::MaxPrecision))
      Own.add(field::Sum, decimalText(Sum, Ty->scale()));
    All.add(DecimalStatistics, Own);
  } else if (Ty->is(TypeKind::Timestamp) || Ty->is(TypeKind::TimestampTZ)) {
    All.add(TimeStatistics, Whole ? timeBounds(Whole->first, Whole->second) : Own);
  } else if (Ty->isPrimitive()) {
    if (Whole)
      Own.addSigned(Minimum, int64_t(Whole->first)).addSigned(Maximum, int64_t(Whole->second));
    if (Ty->isIntegral() && Sum == int64_t(Sum))
      Own.addSigned(field::Sum, int64_t(Sum));
    All.add(Ty->is(TypeKind::Date) ? DateStatistics : IntegerStatistics, Own);
  } else if (Whole) {
    Own.add(Minimum, uint64_t(Whole->first)).add(Maximum, uint64_t(Whole->second));
    All.add(ListStatistics, Own.add(field::Sum, uint64_t(Sum)));
  }
  return std::move(All.add(field::HasNull, HasNull).Bytes);
}

} // namespace hivec::orcfile
