#include "SchemaTools/Options.h"

#include "Basic/Error.h"
#include "Warehouse/Home.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

using Verb = Options::Verb;

constexpr StringRef Usage = R"(usage: hivesql VERB [options]

  sql TABLE|PATTERN...       print the statements that create these tables
  synctab TABLE|PATTERN...   create the tables of --from in this home
  loc REGEX                  list the tables and partitions whose name or location matches
  hdfswc DIR|TABLE...        count the rows under a directory
  diff SOURCE                print the statements that turn this home's schema into SOURCE's

  --home DIR           this home; default $HIVEC_HOME, else ./.hivec
  --from SOURCE        read from another home, or a postgresql://, mysql:// or thrift:// URL
  -f LIST              read tables and patterns from a file, one a line
  --database DB        look for bare names, or differences, only in DB
  --since DAY          partitions from this day on, written 20100720 or 2010-07-20
  --until DAY          partitions up to this day; with neither, a table's last 7 days
  --all-partitions     every partition, dated or not
  --mount PREFIX=DIR   find the locations that start with PREFIX in a local directory
  --hiveconf K=V       a setting, such as hivec.ddl.dialect=spark
  --help, --version

A pattern is [database.]name, with * for any text and | between alternatives.
)";

Verb parseVerb(StringRef Word) {
  const std::vector<std::string> Names = {"sql", "synctab", "loc", "hdfswc", "diff"};
  auto Found = llvm::find(Names, Word);
  if (Found == Names.end())
    throw Error(ErrorMsg::GENERIC_ERROR, {}, fmt::format("unknown verb '{}'", Word))
        .suggest(Word, Names);
  return Verb(int(Verb::Sql) + (Found - Names.begin()));
}

std::chrono::sys_days parseDayOf(StringRef Flag, StringRef Value) {
  std::optional<std::chrono::sys_days> Day = parseDay(Value);
  if (!Day)
    fail(ErrorMsg::GENERIC_ERROR, "{} needs a day such as 20100720 or 2010-07-20, not '{}'", Flag,
         Value);
  return *Day;
}

void applyFlag(Options &O, StringRef Flag, function_ref<StringRef()> Value) {
  auto Assignment = [&] {
    StringRef Text = Value();
    if (!Text.contains('='))
      fail(ErrorMsg::GENERIC_ERROR, "{} needs NAME=VALUE, not '{}'", Flag, Text);
    return Text.split('=');
  };
  if (Flag == "--home") {
    O.Home = Value();
  } else if (Flag == "--from") {
    O.From = Value();
  } else if (Flag == "--database") {
    O.Database = Value();
  } else if (Flag == "-f") {
    O.Lists.push_back(Value().str());
  } else if (Flag == "--since") {
    O.Window.Since = parseDayOf(Flag, Value());
  } else if (Flag == "--until") {
    O.Window.Until = parseDayOf(Flag, Value());
  } else if (Flag == "--mount") {
    auto [Prefix, Directory] = Assignment();
    O.Places.add(Prefix, Directory);
  } else if (Flag == "--hiveconf") {
    auto [Name, Setting] = Assignment();
    O.Conf.set(Name, Setting);
  } else {
    fail(ErrorMsg::GENERIC_ERROR, "unknown option '{}'", Flag);
  }
}

void check(Options &O) {
  if (O.Window.All && (O.Window.Since || O.Window.Until))
    fail(ErrorMsg::GENERIC_ERROR, "--all-partitions does not go with --since or --until");
  if (O.Window.Until && O.Window.Since > O.Window.Until)
    fail(ErrorMsg::GENERIC_ERROR, "--since is after --until");
  if (O.Do == Verb::Diff) {
    if (O.Operands.size() + size_t(!O.From.empty()) != 1 || !O.Lists.empty())
      fail(ErrorMsg::GENERIC_ERROR, "diff needs one source");
    if (O.From.empty())
      O.From = O.Operands[0];
  } else if (O.Do == Verb::Loc) {
    if (O.Operands.size() != 1 || !O.Lists.empty())
      fail(ErrorMsg::GENERIC_ERROR, "loc needs one regular expression");
  } else if (O.Operands.empty() && O.Lists.empty()) {
    fail(ErrorMsg::GENERIC_ERROR, "name {}, or give a list with -f",
         O.Do == Verb::Hdfswc ? "a directory" : "a table or a pattern");
  }
  if (O.Do == Verb::Synctab && O.From.empty())
    fail(ErrorMsg::GENERIC_ERROR, "synctab needs --from SOURCE");
}

} // namespace

StringRef usageText() { return Usage; }

Options parseOptions(ArrayRef<const char *> Arguments) {
  Options O{.Home = Home::defaultDirectory()};
  while (!Arguments.empty()) {
    StringRef Word = Arguments.consume_front();
    if (Word == "--help" || Word == "-h" || Word == "--version")
      return {Word == "--version" ? Verb::Version : Verb::Help};
    if (Word == "--all-partitions") {
      O.Window.All = true;
    } else if (Word.starts_with("-")) {
      auto [Flag, Attached] = Word.split('=');
      applyFlag(O, Flag, [&] {
        StringRef Value = Flag == Word && !Arguments.empty() ? Arguments.consume_front() : Attached;
        if (Value.empty())
          fail(ErrorMsg::GENERIC_ERROR, "{} needs a value", Flag);
        return Value;
      });
    } else if (O.Do == Verb::Help) {
      O.Do = parseVerb(Word);
    } else {
      O.Operands.push_back(Word.str());
    }
  }
  if (O.Do == Verb::Help)
    fail(ErrorMsg::GENERIC_ERROR, "name a verb: sql, synctab, loc, hdfswc or diff");
  check(O);
  return O;
}

} // namespace hivec
