#include "Parse/Splitter.h"

#include "Basic/Encoding.h"
#include "Basic/Lexical.h"
#include "Parse/BeelineSyntax.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>
#include <array>

namespace hivec {

/// The letters at the front of Text, when they are a whole word.
static StringRef firstWord(StringRef Text) {
  StringRef Word = Text.take_while(llvm::isAlpha);
  StringRef Rest = Text.drop_front(Word.size());
  return Rest.empty() || llvm::isSpace(Rest[0]) || Rest[0] == ';' ? Word : "";
}

// StringRef's own trimming builds a table on each call.
static StringRef trimmed(StringRef Text) {
  while (!Text.empty() && llvm::isSpace(Text.back()))
    Text = Text.drop_back();
  return Text.drop_while(llvm::isSpace);
}

Command classifyCommand(StringRef Text) {
  Text = trimmed(Text);
  if (Text.starts_with("!"))
    return {CommandKind::Shell, Text.drop_front().trim()};
  StringRef Word = firstWord(Text);
  StringRef Arguments = trimmed(Text.drop_front(Word.size()));
  StringRef Second = firstWord(Arguments);
  auto Unless = [&](std::initializer_list<StringRef> SqlWords, CommandKind Kind) {
    bool IsSql = llvm::any_of(SqlWords, [&](StringRef W) { return Second.equals_insensitive(W); });
    return IsSql ? CommandKind::Sql : Kind;
  };
  bool Assigns = trimmed(Arguments.drop_front(Second.size())).starts_with("=");
  auto Kind =
      llvm::StringSwitch<CommandKind>(Word)
          .CaseLower("set",
                     Assigns ? CommandKind::Set : Unless({"role", "autocommit"}, CommandKind::Set))
          .CaseLower("reset", CommandKind::Reset)
          .CaseLower("source", CommandKind::Source)
          .CaseLower("dfs", CommandKind::Dfs)
          .CaseLower("add", CommandKind::Add)
          .CaseLower("list", CommandKind::List)
          .CaseLower("delete", Arguments.starts_with_insensitive("from") ? CommandKind::Sql
                                                                         : CommandKind::Delete)
          .CaseLower("reload", Unless({"function", "functions"}, CommandKind::Reload))
          .CaseLower("compile", CommandKind::Compile)
          .CaseLower("quit", CommandKind::Quit)
          .CaseLower("exit", CommandKind::Quit)
          .Default(CommandKind::Sql);
  return {Kind, Kind == CommandKind::Sql ? Text : Arguments};
}

namespace {

/// Where a statement lies in a script.
struct Extent {
  size_t Begin = 0, End = 0; ///< Without the space and comments around it.
  size_t Next = 0;           ///< After its semicolon.
  bool Closed = false;       ///< Whether it has one.
  /// The offset and length of each comment in it that only the client knows, and so drops.
  SmallVector<std::pair<size_t, size_t>, 0> Dropped;
};

size_t lineLength(StringRef Text) { return std::min(Text.find_first_of("\r\n"), Text.size()); }

/// The length of the comment at Offset that the parser would not take for one.
size_t clientCommentLength(StringRef Script, size_t Offset, bool IsSql, ScriptReader Reader) {
  StringRef Rest = Script.substr(Offset);
  bool IsBeeline = Reader == ScriptReader::Beeline;
  // #} closes a comment of Jinja's.
  bool IsComment = Rest.starts_with("#") ? IsBeeline || (IsSql && Reader != ScriptReader::Hive &&
                                                         !Rest.starts_with("#}"))
                                         : !IsSql && Rest.starts_with("--");
  return IsComment && (Script.take_front(Offset).rtrim(" \t").ends_with("\n") ||
                       (IsBeeline && Rest[0] == '-'))
             ? lineLength(Rest)
             : 0;
}

/// The length of the quotation that Text starts with, in a command that is not SQL.
size_t commandQuotationLength(StringRef Text) {
  size_t Length = quotationLength(Text.take_until([](char C) { return C == '\n'; }));
  return Length == StringRef::npos ? 0 : Length;
}

size_t skipSpaceAndComments(StringRef Script, size_t Offset, ScriptReader Reader) {
  while (Offset < Script.size()) {
    StringRef Rest = Script.substr(Offset);
    size_t Skip = llvm::isSpace(Rest[0])                           ? 1
                  : Rest[0] == '#' && Reader != ScriptReader::Hive ? lineLength(Rest)
                                                                   : commentLength(Rest);
    if (Skip == 0 || Skip == StringRef::npos)
      break;
    Offset += Skip;
  }
  return Offset;
}

/// The bytes that may end a statement, or start a quotation, a comment or an escape.
constexpr auto IsSpecial = [] {
  std::array<bool, 256> Table{};
  for (char C : std::string_view(";'\"`-/\\#"))
    Table[uint8_t(C)] = true;
  return Table;
}();

/// Finds the end of the statement at Offset, without the scanner, since commands are not SQL and
/// ${variables} are still in the text.
///
/// Its first words tell whether it is SQL, which decides what counts as a quotation or a comment.
/// Then plain text is passed over up to the next special byte. A quotation, a comment or an escaped
/// semicolon is taken whole, so that the first semicolon that is met on its own ends the statement.
/// One that is never closed takes the rest of the script, for the parser to report. End moves with
/// everything but space and closed comments, which trims those off.
Extent scanStatement(StringRef Script, size_t Offset, SplitRules Rules) {
  Extent Found{Offset, Offset, Script.size()};
  constexpr size_t EnoughToClassify = 256;
  bool IsSql = classifyCommand(Script.substr(Offset, EnoughToClassify)).Kind == CommandKind::Sql;

  while (Offset < Script.size()) {
    size_t Plain = Offset;
    while (Offset < Script.size() && !IsSpecial[uint8_t(Script[Offset])])
      ++Offset;
    if (StringRef Words = trimmed(Script.slice(Plain, Offset)); !Words.empty())
      Found.End = Words.end() - Script.begin();
    if (Offset == Script.size())
      break;
    char C = Script[Offset];
    if (C == ';') {
      Found.Next = Offset + 1;
      Found.Closed = true;
      break;
    }
    size_t Length = 0;
    bool IsContent = true;
    if (C == '"' && IsSql && Rules.NamesInDoubleQuotes) {
      Length = std::min(Script.find('"', Offset + 1), Script.size()) + 1 - Offset;
    } else if (isQuote(C)) {
      Length = (IsSql ? quotationLength : commandQuotationLength)(Script.substr(Offset));
    } else if ((Length = clientCommentLength(Script, Offset, IsSql, Rules.Reader))) {
      Found.Dropped.emplace_back(Offset, Length);
      IsContent = false;
    } else if (IsSql && (C == '-' || C == '/')) {
      Length = commentLength(Script.substr(Offset));
      IsContent = Length == 0 || Length == StringRef::npos;
    } else if (C == '\\' && Script.substr(Offset).starts_with("\\;")) {
      Length = 2;
    }
    Offset += std::clamp<size_t>(Length, 1, Script.size() - Offset);
    if (IsContent)
      Found.End = Offset;
  }
  return Found;
}

/// The first statement or command from Offset on.
Extent findStatement(StringRef Script, size_t Offset, SplitRules Rules) {
  ScriptReader Reader = Rules.Reader;
  Offset = skipSpaceAndComments(Script, Offset, Reader);
  std::optional<BeelineCommand> Command = readBeelineCommand(Script, Offset, Reader);
  if (!Command)
    return scanStatement(Script, Offset, Rules);
  if (Command->Verb != BeelineVerb::Sql)
    return {Offset, Command->End, Command->Next, /*Closed=*/true};

  // !sql only introduces a statement. That ends with its line, unless the next line continues it.
  size_t LineEnd = Offset + lineLength(Script.substr(Offset));
  StringRef Following = Script.substr(skipSpaceAndComments(Script, LineEnd, Reader));
  bool EndsWithLine = Following.empty() || startsStatement(Following);
  if (EndsWithLine)
    Script = Script.take_front(LineEnd);
  Extent Found =
      scanStatement(Script, skipSpaceAndComments(Script, Command->NameEnd, Reader), Rules);
  Found.Closed |= EndsWithLine;
  return Found;
}

/// How many bytes at Offset the statement's text leaves out.
size_t omittedLength(StringRef Script, size_t Offset, const Extent &Statement) {
  StringRef Rest = Script.slice(Offset, Statement.End);
  if (Rest.starts_with("\r\n"))
    return 1;
  // Each backslash pairs with the character after it.
  if (Rest.starts_with("\\;"))
    return (Offset - Script.take_front(Offset).rtrim('\\').size()) % 2 == 0;
  const auto *Comment = llvm::lower_bound(Statement.Dropped, std::pair(Offset, size_t(0)));
  return Comment != Statement.Dropped.end() && Comment->first == Offset ? Comment->second : 0;
}

} // namespace

StatementSplitter::StatementSplitter(std::shared_ptr<const SourceFile> Script)
    : File(std::move(Script)), Offset(byteOrderMarkLength(File->text())) {}

std::optional<SourceText> StatementSplitter::next(SplitRules Rules) {
  StringRef Script = File->text();
  Extent Found;
  while (Found.Begin == Found.End) {
    if (Offset >= Script.size())
      return std::nullopt;
    Found = findStatement(Script, Offset, Rules);
    Offset = Found.Next;
  }

  SourceText Statement{File, {}, {}};
  size_t Start = Found.Begin;
  auto CopyUpTo = [&](size_t End) {
    Statement.Pieces.push_back({uint32_t(Statement.Text.size()), uint32_t(Start)});
    Statement.Text += Script.slice(Start, End);
  };
  for (size_t I = Start; I < Found.End; ++I) {
    if (Script[I] != '\r' && Script[I] != '\\' && Script[I] != '-' && Script[I] != '#')
      continue;
    if (size_t Omitted = omittedLength(Script, I, Found)) {
      CopyUpTo(I);
      Start = I + Omitted;
      I = Start - 1;
    }
  }
  CopyUpTo(Found.End);
  return Statement;
}

bool endsStatement(StringRef Text, SplitRules Rules) {
  for (size_t Offset = 0; Offset < Text.size();) {
    Extent Found = findStatement(Text, Offset, Rules);
    if (!Found.Closed)
      return Found.Begin == Found.End;
    Offset = Found.Next;
  }
  return true;
}

} // namespace hivec
