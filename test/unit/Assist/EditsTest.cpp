#include "Fixture.h"

#include <random>

using namespace hivec;
using namespace hivec::assist;

namespace {

using Edits = WorkspaceFixture;

std::string describe(const Finding &Each) {
  return fmt::format("{}:{}: {}", Each.File->name(), Each.Range.Begin, Each.Message);
}

/// The statements define, change and use a few tables, so that each file depends on the others.
std::string randomStatement(std::mt19937 &Random) {
  auto Table = [&] { return fmt::format("t{}", Random() % 4); };
  auto Column = [&] { return fmt::format("c{}", Random() % 3); };
  const std::string One = Table(), Other = Table(), Name = Column(), Added = Column();
  const std::string Choices[] = {
      fmt::format("CREATE TABLE IF NOT EXISTS {} ({} INT)", One, Name),
      fmt::format("CREATE TABLE {} AS SELECT {} FROM {}", One, Name, Other),
      fmt::format("CREATE VIEW {} AS SELECT * FROM {}", One, Other),
      fmt::format("ALTER TABLE {} ADD COLUMNS ({} INT)", One, Added),
      fmt::format("SELECT {} FROM {}", Name, One),
      fmt::format("SELECT {} FROM {}", Added, Other),
      fmt::format("INSERT INTO {} SELECT * FROM {}", One, Other),
      fmt::format("SET hivevar:name={}", Name),
      fmt::format("SELECT ${{name}} FROM {}", One),
      fmt::format("SELECT {} FROM", Name)};
  return Choices[Random() % std::size(Choices)] + ";\n";
}

std::string randomText(std::mt19937 &Random, StringRef File) {
  std::string Text;
  for (unsigned Count = Random() % 4; Count > 0; --Count)
    Text += randomStatement(Random);
  if (File.ends_with(".sh"))
    return "hive -e '" + Text + "'\n" + (Random() % 2 ? "hive --hivevar name=c1 -f b.hql\n" : "");
  return File == "a.hql" && Random() % 3 == 0 ? Text + "SOURCE c.hql;\n" : Text;
}

} // namespace

TEST_F(Edits, EndInWhatAFreshCheckFinds) {
  const std::string Names[] = {"a.hql", "b.hql", "c.hql", "d.hql", "e.sh"};
  std::mt19937 Random(3);
  for (const std::string &Name : Names)
    write(Name, "");
  Files.settle();
  size_t Total = 0;
  for (int Round = 0; Round < 300; ++Round) {
    const std::string &Name = Names[Random() % std::size(Names)], Text = randomText(Random, Name);
    // The workspace is not told of the disk, which is for the fresh check.
    write(Name, Text);
    Files.edit(pathOf(Name), Text, /*IsScript=*/false);
    if (Random() % 3 == 0)
      continue;
    Files.settle();
    finishChecks();

    std::set<std::string> Followed, Fresh;
    for (const std::string &Each : Names)
      for (const Finding &Found : Files.findingsIn(Files.fileAt(pathOf(Each))->name()))
        Followed.insert(describe(Found));
    const Configuration Config = configure();
    for (const Finding &Found : checkJobs(Config.Options, inputsOf(*Config.Repo, {})).Findings)
      if (Found.File)
        Fresh.insert(describe(Found));
    ASSERT_EQ(Followed, Fresh) << "round " << Round << ", " << Name << ":\n" << Text;
    Total += Fresh.size();
  }
  EXPECT_GT(Total, 300U);
}
