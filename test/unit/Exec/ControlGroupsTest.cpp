#include "Exec/Runtime/ControlGroups.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

using namespace hivec::exec;

namespace {

class ControlGroups : public testing::Test {
protected:
  void SetUp() override {
    Root = testing::TempDir() + "hivec-cgroups-XXXXXX";
    ASSERT_NE(::mkdtemp(Root.data()), nullptr);
  }
  void TearDown() override { std::filesystem::remove_all(Root); }

  void write(const std::string &Name, const std::string &Text) const {
    std::filesystem::path Path = Root + "/" + Name;
    std::filesystem::create_directories(Path.parent_path());
    std::ofstream(Path) << Text << "\n";
  }

  std::string Root;
};

TEST_F(ControlGroups, NoGroupSetsNoLimit) { EXPECT_FALSE(controlGroupMemoryLimit(Root)); }

TEST_F(ControlGroups, Version1TakesTheLeastOfTheGroupAndItsAncestors) {
  write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:blkio,memory:/jobs/a:b\n0::/");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712");
  write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "100");
  write("sys/fs/cgroup/memory/jobs/a:b/memory.limit_in_bytes", "3000");
  EXPECT_EQ(controlGroupMemoryLimit(Root), 3000U);
  write("sys/fs/cgroup/memory/jobs/memory.limit_in_bytes", "2000");
  EXPECT_EQ(controlGroupMemoryLimit(Root), 2000U);
}

TEST_F(ControlGroups, AContainerSeesItsGroupAtTheRoot) {
  write("proc/self/cgroup", "4:memory:/docker/0123");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000");
  EXPECT_EQ(controlGroupMemoryLimit(Root), 5000U);
}

TEST_F(ControlGroups, Version2SkipsGroupsWithoutALimit) {
  write("proc/self/cgroup", "0::/user.slice/session");
  write("sys/fs/cgroup/user.slice/session/memory.max", "max");
  EXPECT_FALSE(controlGroupMemoryLimit(Root));
  write("sys/fs/cgroup/user.slice/memory.max", "7000");
  EXPECT_EQ(controlGroupMemoryLimit(Root), 7000U);
}

} // namespace
