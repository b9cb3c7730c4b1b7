// What could be typed at a cursor, for an editor or a prompt.
#pragma once

#include "Assist/Symbol.h"
#include "Basic/Source.h"

#include <optional>

namespace hivec {
class Dialect;
struct FixIt;
class Session;
class Transaction;
} // namespace hivec

namespace hivec::assist {

struct Completion {
  SymbolKind Kind;
  std::string Name; ///< Without back quotes.
  std::string Detail, Documentation;
  std::string Qualifier; ///< The table's alias, for a column whose name alone is ambiguous.
};

struct Completions {
  std::string Typed; ///< What stands before the cursor, and an item takes the place of.
  bool IsInBackQuotes = false;
  /// The likeliest first. They are all that fit the place, whatever is typed.
  std::vector<Completion> Items;
};

/// Statement is as the splitter gives it, and holds CursorWord. Previous is the one before it,
/// whose tables a select list that has no FROM yet is likely to be about.
Completions complete(Session &TheSession, Transaction &Txn, const SourceText &Statement,
                     StringRef Previous);
/// The same at an offset in a text, of which no statement is run.
Completions completeAt(Session &TheSession, StringRef Text, size_t Offset, StringRef Previous = {});

/// What a name is written into.
enum class HostLanguage : uint8_t { HiveQL, Python, Other };

/// Name, in back quotes if it needs them. Nothing when it cannot be written safely: to a shell,
/// back quotes run a command.
std::optional<std::string> spellName(StringRef Name, const Dialect &Version, HostLanguage Host);
/// The text to put in the place of Among.Typed.
std::optional<std::string> spellCompletion(const Completion &Item, const Completions &Among,
                                           const Dialect &Version, HostLanguage Host);
/// The text to put in the place of Fix.At.
std::optional<std::string> spellFix(const FixIt &Fix, const Dialect &Version, HostLanguage Host);

} // namespace hivec::assist
