// The text of the page's editor, and places in it. Offsets count bytes of UTF-8.
#pragma once

#include "Basic/Json.h"
#include "Driver/Session.h"
#include "Parse/Splitter.h"

namespace hivec::workbench {

class PageScript {
public:
  explicit PageScript(std::string Text);

  /// The next statement, as the session's settings cut it.
  std::optional<SourceText> next(const Settings &Conf) {
    return Splitter.next(SplitRules::of(Conf));
  }
  /// The last statement that begins before a cursor; but the next, if the cursor is on a later line
  /// that has a comment or the start of that one.
  std::optional<SourceText> statementAt(size_t Offset, const Settings &Conf) const;

  /// A part that begins with a statement, with *** for passwords and keys.
  std::string withoutSecrets(SourceRange Part, const Settings &Conf) const;

  static SourceRange extentOf(const SourceText &Statement) {
    return Statement.toFile({0, uint32_t(Statement.Text.size())});
  }
  /// The members `from` and `to`.
  static llvm::json::Object placeOf(const SourceText &Statement);
  /// As --diagnostics=json writes it, with `from` and `to` for one in this script, and any `fix`.
  llvm::json::Object encode(const Diagnostic &Finding, const Dialect &Version) const;

private:
  Script File;
  StatementSplitter Splitter;
};

} // namespace hivec::workbench
