#include "Basic/OptionReader.h"

#include <gtest/gtest.h>

namespace hivec {
namespace {

/// What a small program makes of its arguments, or its error.
std::string readOptions(std::vector<const char *> Arguments) try {
  std::string Seen;
  for (OptionReader Option(Arguments); Option.next();)
    if (Option.isOperand())
      Seen += fmt::format("<{}>", Option.word());
    else if (Option.is({"-q", "--quiet"}))
      Seen += "q";
    else if (Option.is({"--text"}))
      Seen += fmt::format("[{}]", Option.value());
    else if (Option.is({"--home"}))
      Seen += Option.nonEmptyValue();
    else if (Option.is({"--set"}))
      Seen += Option.assignment().second;
    else if (Option.is({"--size"}))
      Seen += std::to_string(Option.number(1, 9));
    else if (Option.is({"--side"}))
      Seen += Option.choice<char>({{"left", 'L'}, {"right", 'R'}});
    else
      Option.rejectUnknown();
  return Seen;
} catch (const Error &Failure) {
  return Failure.Message + (Failure.Notes.empty() ? "" : "; " + Failure.Notes.front());
}

TEST(OptionReader, TakesEverySpelling) {
  EXPECT_EQ(readOptions({"-q", "--quiet", "-quiet", "a=b", "-"}), "qqq<a=b><->");
  EXPECT_EQ(readOptions({"--text", "-q", "--text=", "--text=a=b", "--text", "--"}),
            "[-q][][a=b][--]");
  EXPECT_EQ(readOptions({"--set=k=a=b", "--size", "9", "--side=right"}), "a=b9R");
  EXPECT_EQ(readOptions({"--", "-q", "--"}), "<-q><-->");
}

TEST(OptionReader, SaysWhatIsWrong) {
  EXPECT_EQ(readOptions({"--quiet=yes"}), "--quiet takes no value");
  EXPECT_EQ(readOptions({"--text"}), "--text needs a value");
  EXPECT_EQ(readOptions({"--home", ""}), "--home needs a value");
  EXPECT_EQ(readOptions({"--set", "=v"}), "--set takes NAME=VALUE, not '=v'");
  EXPECT_EQ(readOptions({"--size", "10"}), "--size takes a number from 1 to 9, not '10'");
  EXPECT_EQ(readOptions({"--side", "up"}), "--side takes left, right, not 'up'");
  EXPECT_EQ(readOptions({"--quiett"}), "unknown option '--quiett'; did you mean '--quiet'?");
}

} // namespace
} // namespace hivec
