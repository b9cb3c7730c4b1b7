#include "CLI/PromptHelp.h"

#include "Assist/Statement/Descriptions.h"
#include "Driver/StatementRunner.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace hivec {

constexpr StringRef PromptHelp = R"(A statement runs when a line ends it with a semicolon.

  Tab                 complete a column, table, function, setting, variable or keyword
  Ctrl-C              cancel the running statement, or drop the one being typed
  help NAME           describe a function, a setting or a table
  SHOW TABLES;        also DATABASES, FUNCTIONS and PARTITIONS t
  EXPLAIN query;      show its plan
  SET name=value;     change a setting; SET hivevar:name=value; sets ${name}
  SOURCE file;        run a script
  !command;           run a shell command
  QUIT;               leave, as Ctrl-D does
)";

std::optional<StringRef> helpTopic(StringRef Line) {
  auto [Word, Rest] = llvm::getToken(Line.rtrim(" \t;"));
  return Word.equals_insensitive("help") ? std::optional(Rest.trim()) : std::nullopt;
}

void printHelp(Session &TheSession, StringRef Topic) {
  DiagnosticEngine Diags([](const Diagnostic &Found) { Found.print(errorStream()); });
  reportErrors(Diags, [&] {
    if (Topic.empty())
      return void(llvm::outs() << PromptHelp);
    Transaction Reading(TheSession.metastore(), Transaction::DryRun);
    std::optional<assist::Description> Found =
        assist::describeName(TheSession, Reading.catalog(), Topic);
    if (!Found)
      fail(ErrorMsg::GENERIC_ERROR, "no function, setting or table named '{}'", Topic);
    llvm::outs() << Found->Code << '\n';
    for (const std::string &Note : Found->Notes)
      llvm::outs() << Note << '\n';
  });
  llvm::outs().flush();
}

} // namespace hivec
