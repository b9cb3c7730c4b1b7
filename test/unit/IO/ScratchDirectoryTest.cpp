#include "IO/LocalFileSystem.h"

#include <gtest/gtest.h>
#include <llvm/Support/FileSystem.h>

namespace hivec {
namespace {

TEST(ScratchDirectory, IsPrivate) {
  std::string Path = localDisk().createScratchDirectory("hivec-test-");
  EXPECT_EQ(llvm::sys::fs::getPermissions(Path).get(), llvm::sys::fs::owner_all);
  EXPECT_TRUE(localDisk().removeIfEmpty(Path));
}

} // namespace
} // namespace hivec
