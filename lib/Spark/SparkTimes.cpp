#include "Spark/SparkTimes.h"

#include "Basic/TypeParts.h"
#include "Emit/Spark/SparkExpr.h"
#include "Vector/Text.h"

#include <llvm/ADT/Sequence.h>

namespace hivec {

using CellTest = function_ref<bool(const Vector &, size_t Row)>;

/// Whether Test holds for a primitive in that row.
static bool anyInRow(const Vector &Values, size_t Row, CellTest Test) {
  if (Values.isNull(Row))
    return false;
  if (Values.type()->isPrimitive())
    return Test(Values, Row);
  Span Items =
      Values.type()->physical() == Physical::List ? Values.get<Span>(Row) : Span{uint32_t(Row), 1};
  for (size_t Child = 0; Child < Values.numChildren(); ++Child)
    for (uint32_t Item : llvm::seq(Items.Offset, Items.end()))
      if (anyInRow(Values.child(Child), Item, Test))
        return true;
  return false;
}

static bool anyCell(const Vector &Values, CellTest Test) {
  return llvm::any_of(llvm::seq(Values.size()),
                      [&](size_t Row) { return anyInRow(Values, Row, Test); });
}

bool hasJulianDate(const Vector &Values) {
  return anyCell(Values, [](const Vector &Leaf, size_t Row) {
    return Leaf.type()->is(TypeKind::Date) && Leaf.get<int64_t>(Row) <= FirstGregorianDay;
  });
}

std::optional<std::string> findTimeBeyondSpark(const Vector &Values, Conventions Rules) {
  std::optional<std::string> Found;
  if (holdsKind(Values.type(), TypeKind::Date) || holdsKind(Values.type(), TypeKind::Timestamp))
    anyCell(Values, [&](const Vector &Leaf, size_t Row) {
      return (Found = spark::describeUnheldTime(Leaf, Row, Rules)).has_value();
    });
  return Found;
}

} // namespace hivec
