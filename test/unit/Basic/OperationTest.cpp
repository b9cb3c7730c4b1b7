// The table of statement kinds.
#include "Basic/Operation.h"

#include "Basic/Error.h"

#include <gtest/gtest.h>

namespace hivec {

TEST(Operation, AKindThatTheTableLacksIsRefused) {
  try {
    operationInfo(Operation::Unlisted);
    FAIL() << "it was allowed";
  } catch (const Error &Refusal) {
    EXPECT_EQ(Refusal.Code, ErrorMsg::ACCESS_DENIED);
  }
}

TEST(Operation, NamesOnlyWhatGrantCanGive) {
  EXPECT_EQ(grantableNames(Privileges::Delete | Privileges::Insert | Privileges::Owner),
            (SmallVector<StringRef, 2>{"INSERT", "DELETE"}));
}

} // namespace hivec
