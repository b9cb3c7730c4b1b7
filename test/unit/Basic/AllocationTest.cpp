#include "Basic/Allocation.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/ErrorHandling.h>

#include <gtest/gtest.h>

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

namespace hivec {
namespace {

TEST(Allocation, FailuresInsideLlvmThrow) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  __lsan::ScopedDisabler
      Unchecked; // LLVM is built without exceptions, so it cannot free its message.
#endif
  throwOnFailedAllocations();
  EXPECT_THROW(llvm::report_bad_alloc_error("Allocation failed"), std::bad_alloc);
  llvm::SmallVector<int> Numbers = {1, 2};
  EXPECT_THROW(Numbers.reserve(size_t(1) << 40), std::bad_alloc);
  EXPECT_EQ(Numbers, (llvm::SmallVector<int>{1, 2}));
}

} // namespace
} // namespace hivec
