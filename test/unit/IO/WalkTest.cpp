#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <gtest/gtest.h>

namespace hivec {

TEST(Walk, GoesOnAfterADirectoryThatHasJustGone) {
  const std::string Root = localDisk().createScratchDirectory("hivec-walk-");
  for (StringRef Name : {"a/inner", "b/inner", "c/inner"})
    localDisk().createDirectories(path::join(Root, Name));
  unsigned Visits = 0;
  EXPECT_TRUE(localDisk().walk(Root, [&](StringRef Entry, LocalFileSystem::EntryKind) {
    if (++Visits == 2)
      localDisk().remove(Entry);
    return true;
  }));
  EXPECT_EQ(Visits, 6U);
  localDisk().remove(Root);
}

} // namespace hivec
