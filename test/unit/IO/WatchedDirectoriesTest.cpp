#include "IO/WatchedDirectories.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace hivec {
namespace {

class Watched : public testing::Test {
protected:
  void SetUp() override {
    localDisk().createDirectories(Directory);
    EXPECT_FALSE(Watcher.totals(Directory));
    for (int Listing = 0; Listing < 10; ++Listing)
      Watcher.noteListing(Directory, 1000);
  }
  void TearDown() override { localDisk().remove(Root); }

  const std::string Root = localDisk().realPath(localDisk().createScratchDirectory("watched"));
  const std::string Directory = path::join(Root, "above/table");
  WatchedDirectories Watcher;
};

TEST_F(Watched, FollowsEveryChange) {
  std::mt19937 Random(1);
  auto AnyPath = [&] {
    return fmt::format("{}/{}{}", Directory, Random() % 4 ? "" : "_", Random() % 9);
  };
  for (int Step = 0; Step < 500; ++Step) {
    const std::string Path = AnyPath();
    if (unsigned Kind = Random() % 4; Kind < 2)
      std::ofstream(Path, Kind ? std::ios::app : std::ios::trunc)
          << std::string(Random() % 50, 'x');
    else if (localDisk().exists(Path))
      Kind == 2 ? localDisk().remove(Path) : localDisk().rename(Path, AnyPath());
    if (Random() % 3 != 0)
      continue;
    const FileTotals Listed = FileTotals::of(localDisk().listDataFiles(Directory));
    const FileTotals Known = Watcher.totals(Directory).value_or(FileTotals{99});
    ASSERT_EQ(std::pair(Known.Count, Known.Bytes), std::pair(Listed.Count, Listed.Bytes)) << Step;
  }
}

TEST_F(Watched, KnowsOnlyPlainFiles) {
  localDisk().createDirectories(Directory + "/base_1");
  EXPECT_FALSE(Watcher.totals(Directory));
  localDisk().remove(Directory + "/base_1");
  EXPECT_TRUE(Watcher.totals(Directory));
  std::filesystem::create_symlink(Root, Directory + "/link");
  EXPECT_FALSE(Watcher.totals(Directory));
}

TEST_F(Watched, NoticesThatThePathLeadsElsewhere) {
  localDisk().rename(Root + "/above", Root + "/moved");
  localDisk().createDirectories(Directory);
  EXPECT_FALSE(Watcher.totals(Directory));
}

} // namespace
} // namespace hivec
