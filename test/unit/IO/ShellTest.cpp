#include "IO/Process/Shell.h"

#include "Basic/Error.h"

#include <gtest/gtest.h>

namespace hivec {
namespace {

TEST(Shell, GivesInputAndKeepsBothOutputs) {
  std::string Input(1 << 20, 'x');
  ShellResult Ran = runShell("cat; pwd >&2; exit 3", Input, "/");
  EXPECT_EQ(Ran.Output, Input);
  EXPECT_EQ(Ran.describeFailure(), "exited with status 3: /");
}

TEST(Shell, TellsASignalFromAStatus) {
  EXPECT_EQ(runShell("kill -9 $$").describeFailure(), "was ended by a signal");
  EXPECT_EQ(runShell("exit 137").describeFailure(), "exited with status 137");
}

TEST(Shell, GivesWhatAFailedCommandPrinted) { EXPECT_EQ(outputOfShell("echo a; exit 1"), "a\n"); }

TEST(Shell, FailsForAProgramThatIsMissing) { EXPECT_THROW(runShell("no-such-program"), Error); }

} // namespace
} // namespace hivec
