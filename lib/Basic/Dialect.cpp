#include "Basic/Dialect.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Every version that hivec imitates. The first is the standard one.
static constexpr Dialect Dialects[] = {
    {.Version = "2.3",
     .Features = {Feature::NullsAreSmallest, Feature::LenientDates, Feature::TrimmedDecimalText,
                  Feature::JavaHashBuckets, Feature::TransactionsNeedBuckets},
     .Defaults = {},
     .ReservedWords = {}},
};

bool Dialect::reserves(StringRef Word) const {
  return llvm::any_of(ReservedWords, [&](StringRef Own) { return Own.equals_insensitive(Word); });
}

const Dialect &Dialect::standard() { return Dialects[0]; }

} // namespace hivec
