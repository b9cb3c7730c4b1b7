// A session reads tables on a file system that is not the local disk, and refuses to change them.
#include "../IO/MemoryFileSystem.h"

#include "Driver/Session.h"

#include <gtest/gtest.h>

namespace hivec {
namespace {

class ServedScheme : public testing::Test {
protected:
  ServedScheme() {
    Store->writeFile("mem://bucket/t/day=1/a", "1\n2\n");
    Store->writeFile("mem://bucket/t/day=1/_SUCCESS", "9\n");
    Store->writeFile("mem://bucket/t/day=2/deep/b", "3\n");
    SessionOptions Options{.TheHome = Home::throwaway()};
    Options.Places.serve("mem", Store);
    Client.emplace(std::move(Options), Out);
    EXPECT_EQ(run("create external table t (n int) partitioned by (day int) location "
                  "'mem://bucket/t'; msck repair table t; select 'made'"),
              "made\n");
  }

  /// The first column of the last result, which must be text, or the error.
  std::string run(StringRef Script) {
    Outcome Ended = Client->runText("script", Script.str());
    if (Ended.Failure)
      return errorName(Ended.Failure->Code).str();
    std::string Lines;
    for (size_t Row = 0; Row < Out.rows(); ++Row)
      Lines += Out.Values[0]->get<StringRef>(Row).str() + "\n";
    return Lines;
  }

  std::shared_ptr<MemoryFileSystem> Store = std::make_shared<MemoryFileSystem>();
  RecordingClient Out;
  std::optional<Session> Client;
};

TEST_F(ServedScheme, IsRead) {
  EXPECT_EQ(run("select concat(day, ':', n) as r from t order by r"), "1:1\n1:2\n2:3\n");
  EXPECT_EQ(run("select INPUT__FILE__NAME from t where n = 3"), "mem://bucket/t/day=2/deep/b\n");
  EXPECT_EQ(run("create external table one (s string) location 'mem://bucket/t/day=1/a';"
                "create table copied as select * from one; select * from copied"),
            "1\n2\n");
  EXPECT_EQ(run("dfs -cat mem://bucket/t/*/a"), "1\n2\n");
  EXPECT_EQ(run("dfs -du -s mem://bucket/t"), "8  mem://bucket/t\n");
}

TEST_F(ServedScheme, IsNotChanged) {
  for (StringRef Change : {"insert into t partition (day=1) values (4)",
                           "insert overwrite directory 'mem://bucket/out' select 1",
                           "create table u (n int); load data inpath 'mem://bucket/t/day=1/a' "
                           "into table u",
                           "export table t to 'mem://bucket/out'", "dfs -rm -r mem://bucket/t",
                           "dfs -touchz mem://bucket/new", "dfs -mkdir mem://bucket/new"})
    EXPECT_EQ(run(Change), "NOT_IMPLEMENTED") << Change.str();
  EXPECT_EQ(Store->listDataFiles("mem://bucket", /*Recursive=*/true).size(), 2u);
}

} // namespace
} // namespace hivec
