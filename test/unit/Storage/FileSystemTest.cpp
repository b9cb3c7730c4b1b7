// The file layer and mounts.
#include "Fixture.h"

#include "IO/LocalFileSystem.h"
#include "IO/Mounts.h"

#include <unistd.h>

namespace hivec {
namespace {

class Files : public StorageTest {
protected:
  Lines relative(const std::vector<FileStatus> &Entries) const {
    Lines Names;
    for (const FileStatus &Entry : Entries)
      Names.push_back(Entry.Path.substr(Directory.size() + 1));
    return Names;
  }
};

TEST_F(Files, DataFilesLeaveOutHiddenOnes) {
  for (StringRef Name : {"b", "a", "_SUCCESS", ".a.crc", "sub/c", "_tmp/d"})
    put(Name, "x");
  EXPECT_EQ(relative(localDisk().listDataFiles(Directory)), (Lines{"a", "b"}));
  EXPECT_EQ(relative(localDisk().listDataFiles(Directory, true)), (Lines{"a", "b", "sub/c"}));
  EXPECT_EQ(relative(localDisk().glob(Directory + "/{a,s*/?}")), (Lines{"a", "sub/c"}));
  EXPECT_EQ(relative(localDisk().glob(Directory + "/.*")), Lines{".a.crc"});
}

TEST_F(Files, PatternsAreHadoops) {
  for (StringRef Name : {"a1", "a2", "b-", "b]", "c.d", "cxd", "e*", "e[", "x/y/z", "é"})
    put(Name, "x");
  auto Matches = [&](StringRef Pattern) {
    return relative(localDisk().glob((Directory + "/" + Pattern).str()));
  };
  EXPECT_EQ(Matches("[a-b][!1]"), (Lines{"a2", "b-", "b]"}));
  EXPECT_EQ(Matches("b[]-]"), (Lines{"b-", "b]"}));
  EXPECT_EQ(Matches("?.?"), Lines{"c.d"});
  EXPECT_EQ(Matches("e\\*"), Lines{"e*"});
  EXPECT_EQ(Matches("*["), Lines{"e["});
  EXPECT_EQ(Matches("?"), (Lines{"x", "é"}));
  EXPECT_EQ(Matches("{x/*/z,a{2,3}}"), (Lines{"a2", "x/y/z"}));
  EXPECT_EQ(Matches("*/y"), Lines{"x/y"});
  EXPECT_EQ(Matches("[z-a]1"), Lines{});
  EXPECT_EQ(Matches("{a1"), Lines{});
}

TEST_F(Files, RemovingALinkSparesItsTarget) {
  std::string Kept = put("target/file", "x");
  localDisk().createDirectories(Directory + "/tree");
  ASSERT_EQ(symlink((Directory + "/target").c_str(), (Directory + "/tree/link").c_str()), 0);
  localDisk().remove(Directory + "/tree");
  EXPECT_FALSE(localDisk().exists(Directory + "/tree"));
  EXPECT_EQ(localDisk().readFile(Kept), "x");
}

TEST_F(Files, AFailureNamesThePathAndCause) {
  EXPECT_EQ(failureOf(ErrorMsg::FILE_ERROR, [&] { localDisk().readFile(Directory + "/none"); }),
            "cannot open '" + Directory + "/none': No such file or directory");
  std::string File = put("tree/file", "x");
  failureOf(ErrorMsg::FILE_ERROR, [&] {
    localDisk().copy(localDisk().at(Directory + "/tree"), Directory + "/tree/copy");
  });
  failureOf(ErrorMsg::FILE_ERROR, [&] { localDisk().createDirectories(File + "/under"); });
}

TEST(Mounts, TheLongestPrefixWins) {
  Mounts Places;
  Places.add("hdfs://nn/data/raw", "/raw");
  Places.add("hdfs://nn", "/all");
  Places.add("/apps/", "/local");
  EXPECT_EQ(Places.resolve("hdfs://nn/data/raw/t", Mounts::Read), "/raw/t");
  EXPECT_EQ(Places.resolve("hdfs://nn/data/rawer", Mounts::Read), "/all/data/rawer");
  EXPECT_EQ(Places.resolve("hdfs://nn/../../etc", Mounts::Read), "/all/etc");
  EXPECT_EQ(Places.resolve("file:///apps/t/", Mounts::Read), "/local/t");
  failureOf(ErrorMsg::UNMAPPED_LOCATION, [&] { Places.resolve("hdfs://nn2/t", Mounts::Read); });
}

TEST_F(Files, TheSandboxKeepsWritesInTheHome) {
  std::string Home = Directory + "/home";
  localDisk().createDirectories(Home);
  ASSERT_EQ(symlink(Directory.c_str(), (Home + "/out").c_str()), 0);
  Mounts Places;
  Places.enableSandbox(Home);
  Places.add("/mounted", Directory);
  EXPECT_EQ(Places.resolve("/../etc/t", Mounts::Write), Home + "/sandbox/etc/t");
  EXPECT_EQ(Places.resolve("s3a://../t", Mounts::Write), Home + "/sandbox/_s3a/t");
  EXPECT_EQ(Places.resolve("/mounted/t", Mounts::Read), Directory + "/t");
  failureOf(ErrorMsg::SANDBOX_VIOLATION, [&] { Places.resolve("/mounted/t", Mounts::Write); });
  failureOf(ErrorMsg::SANDBOX_VIOLATION, [&] { Places.resolve(Home + "/out/t", Mounts::Write); });
  failureOf(ErrorMsg::SANDBOX_VIOLATION,
            [&] { Places.resolveLocal(Home + "/../t", Mounts::Write); });
}

} // namespace
} // namespace hivec
