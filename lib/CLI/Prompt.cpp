#include "CLI/Prompt.h"

#include "Assist/Statement/Completion.h"
#include "Basic/LazyLibrary.h"
#include "CLI/Console.h"
#include "CLI/Interrupts.h"
#include "CLI/PromptHelp.h"
#include "Driver/Secrets.h"
#include "Driver/StatementRunner.h"
#include "Parse/Splitter.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>

#include <editline/readline.h>

#include <clocale>

#define EDIT(Name) HIVEC_LAZY(HIVEC_EDIT_LIBRARY, Name)

namespace hivec {
namespace {

// libedit's callbacks carry no context.
Session *Current;
std::string Pending;  ///< The earlier lines of the statement that is being typed.
std::string Previous; ///< The last statement, as a select list is typed before its FROM.

/// Word is what libedit takes for the one before the cursor, and each result takes its place.
std::vector<std::string> completions(StringRef Word) {
  assist::Completions Found = assist::completeAt(*Current, Pending + EDIT(rl_line_buffer),
                                                 Pending.size() + EDIT(rl_point), Previous);
  std::vector<std::string> Words;
  if (!Word.consume_back(Found.Typed))
    return Words;
  for (assist::Completion &Each : Found.Items) {
    Each.Qualifier.clear(); // Tab can only add to what is typed.
    if (StringRef(Each.Name).starts_with_insensitive(Found.Typed))
      if (std::optional<std::string> Text = spellCompletion(
              Each, Found, Current->settings().dialect(), assist::HostLanguage::HiveQL))
        Words.push_back(Word.str() + *Text);
  }
  llvm::sort(Words);
  Words.erase(llvm::unique(Words), Words.end());
  return Words;
}

char *nextCompletion(const char *Word, int Index) {
  static std::vector<std::string> Matches;
  if (Index == 0) {
    Matches.clear();
    DiagnosticEngine Unheard([](const Diagnostic &) {});
    reportErrors(Unheard, [&] { Matches = completions(Word); });
  }
  return size_t(Index) < Matches.size() ? strdup(Matches[Index].c_str()) : nullptr;
}

char **complete(const char *Word, int, int) {
  EDIT(rl_attempted_completion_over) = 1;
  return EDIT(rl_completion_matches)(Word, nextCompletion);
}

std::string promptText(Session &TheSession) {
  std::string Text = TheSession.settings().get(setting::CliPrompt).str();
  if (TheSession.settings().get(setting::CliPrintCurrentDb))
    Text += " (" + TheSession.state().Database + ")";
  return (Pending.empty() ? Text : std::string(displayWidth(Text), ' ')) + "> ";
}

} // namespace

void runPrompt(Session &TheSession) {
  constexpr int HistorySize = 1000;
  static char WordBreaks[] = " \t\n,;()=<>+-*/`'\"";
  std::setlocale(LC_CTYPE, "");
  Current = &TheSession;
  EDIT(rl_readline_name) = "hivec";
  EDIT(rl_basic_word_break_characters) = WordBreaks;
  EDIT(rl_attempted_completion_function) = complete;
  EDIT(using_history)();
  EDIT(stifle_history)(HistorySize);
  std::string HistoryPath = llvm::sys::Process::GetEnv("HOME").value_or(".") + "/.hivec_history";
  EDIT(read_history)(HistoryPath.c_str());

  for (bool Quit = false; !Quit && !isEnding();) {
    std::unique_ptr<char, decltype(&std::free)> Line(EDIT(readline)(promptText(TheSession).c_str()),
                                                     std::free);
    if (TheSession.progress().Cancelled.exchange(false)) {
      Pending.clear();
      llvm::errs() << '\n';
      continue;
    }
    if (!Line)
      break;
    if (std::optional<StringRef> Topic = Pending.empty() ? helpTopic(Line.get()) : std::nullopt) {
      EDIT(add_history)(Line.get());
      printHelp(TheSession, *Topic);
      continue;
    }
    Pending += Line.get();
    Pending += '\n';
    if (!endsStatement(Pending, SplitRules::of(TheSession.settings())))
      continue;
    std::string Text = std::exchange(Pending, "");
    if (StringRef Entry = StringRef(Text).trim(); !Entry.empty()) {
      Previous = Text;
      EDIT(add_history)(redactSecrets(Entry).c_str());
      EDIT(write_history)(HistoryPath.c_str());
    }
    Quit = TheSession.runText("<prompt>", std::move(Text)).Quit;
    TheSession.progress().Cancelled = false;
  }
}

} // namespace hivec
