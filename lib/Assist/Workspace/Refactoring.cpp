#include "Assist/Workspace/Refactoring.h"

#include "Assist/Workspace/Focus.h"
#include "Basic/Lexical.h"
#include "Parse/Splitter.h"
#include "Parse/Substitution.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {
namespace {

template <typename... Ts>
[[noreturn]] void refuseRename(fmt::format_string<Ts...> Format, Ts &&...Args) {
  fail(ErrorMsg::GENERIC_ERROR, Format, std::forward<Ts>(Args)...);
}

/// Where the user wrote exactly that text; nowhere when it is a variable's value, or has escapes.
SourcePlace literalPlace(const SourceText &Text, SourceRange Range) {
  SourcePlace At = Text.written(Range);
  return At && At.text() == Text.slice(Range) ? At : SourcePlace();
}

/// Visit gets a name that only its statement knows.
void visitLocalName(Workspace &Files, const Cursor &At,
                    function_ref<void(const Focus &, Inspection &, const Mention &)> Visit) {
  bool IsFound = false;
  visitStatement(Files, At, [&](const Focus &Here) {
    if (classifyCommand(Here.Statement.Text).Kind != CommandKind::Sql)
      return;
    Inspection Found(Here.TheSession, Here.TheSession.transaction(), Here.Statement);
    for (const Mention *Name : Here.mentionsIn(Found))
      if (isLocal(Name->Kind) && Name->DeclaredAt.isValid() && !std::exchange(IsFound, true))
        Visit(Here, Found, *Name);
  });
  if (!IsFound)
    refuseRename("only a CTE or an alias can be renamed");
}

/// The words that are Name, outside strings and comments.
std::vector<SourceRange> wordsLike(StringRef Text, StringRef Name) {
  std::vector<SourceRange> Found;
  for (size_t At = 0; At < Text.size();) {
    StringRef Rest = Text.substr(At);
    size_t Length = isQuote(Rest[0]) ? quotationLength(Rest) : commentLength(Rest);
    if (Length == 0)
      Length = Rest.take_while(isWordCharacter).size();
    StringRef Word = Rest.take_front(std::max<size_t>(Length, 1));
    if (Word.trim('`').equals_insensitive(Name))
      Found.push_back({uint32_t(At), uint32_t(At + Word.size())});
    At += Word.size();
  }
  return Found;
}

/// What each name means, by places that an edit of the statement's text leaves as they are.
auto meaningsOf(const Inspection &Found) {
  std::set<std::tuple<SourceRange, SymbolKind, SourceRange, std::string, std::string>> Meanings;
  for (const auto &[Range, Name] : Found.names().Mentions)
    Meanings.emplace(Found.text().toFile(Range), Name.Kind, Found.text().toFile(Name.DeclaredAt),
                     Name.Database, Name.TableName);
  return Meanings;
}

std::set<SourceRange> usesOf(const Inspection &Found, const Mention &Name) {
  const auto &Mentions = Found.names().Mentions;
  if (!Found.parsesAsWritten())
    refuseRename("the statement has a syntax error, so not all uses of '{}' can be found",
                 Name.Name);
  std::set<SourceRange> Uses;
  for (const auto &[Range, Other] : Mentions)
    if (Other.Kind == Name.Kind && Other.DeclaredAt == Name.DeclaredAt)
      Uses.insert(Range);
  for (const Mention &Column : llvm::make_first_range(Found.names().Created))
    if (Uses.contains(Column.Range))
      refuseRename("'{}' names a column of {}.{}, which other statements may use", Name.Name,
                   Column.Database, Column.TableName);
  if (Found.errorCount() != 0)
    for (SourceRange Word : wordsLike(Found.text().Text, Name.Name))
      if (!Mentions.contains(Word))
        refuseRename("the statement has an error, so not all uses of '{}' can be found", Name.Name);
  return Uses;
}

} // namespace

SourcePlace renamableAt(Workspace &Files, const Cursor &At) {
  SourcePlace Place;
  visitLocalName(Files, At, [&](const Focus &, Inspection &Found, const Mention &Name) {
    usesOf(Found, Name);
    Place = Found.text().written(Name.Range);
  });
  return Place;
}

std::vector<TextEdit> rename(Workspace &Files, const Cursor &At, StringRef NewName) {
  std::vector<TextEdit> Edits;
  if (NewName.size() > 2 && NewName.starts_with('`') && NewName.ends_with('`'))
    NewName = NewName.drop_front().drop_back();
  visitLocalName(Files, At, [&](const Focus &Here, Inspection &Found, const Mention &Name) {
    SourceText Renamed = Found.text();
    for (std::set<SourceRange> Uses = usesOf(Found, Name); SourceRange Use : llvm::reverse(Uses)) {
      SourcePlace Place = literalPlace(Found.text(), Use);
      if (!Place)
        refuseRename("'{}' is made by a variable at {}", Name.Name,
                     Found.text().written(Use).describe());
      std::optional<std::string> Spelled =
          spellName(NewName, Here.TheSession.settings().dialect(), Files.languageOf(Place.File));
      if (!Spelled)
        refuseRename("'{}' cannot be written as a name in {}", NewName, Place.File->name());
      replacePart(Renamed, Use, *Spelled);
      // A template's loop may repeat a place.
      if (llvm::none_of(Edits, [&](const TextEdit &Each) {
            return Each.At.File == Place.File && Each.At.Range == Place.Range;
          }))
        Edits.push_back({Place, *Spelled});
    }
    Inspection After(Here.TheSession, Here.TheSession.transaction(), std::move(Renamed));
    if (!After.parsesAsWritten() || After.errorCount() > Found.errorCount() ||
        meaningsOf(After) != meaningsOf(Found))
      refuseRename("with '{}' named '{}', the statement would mean something else", Name.Name,
                   NewName);
  });
  std::ranges::reverse(Edits);
  return Edits;
}

std::optional<TextEdit> expandStar(Workspace &Files, const Cursor &At) {
  std::optional<TextEdit> Edit;
  if (!At.File->position(At.Offset).LineText.contains('*'))
    return Edit;
  visitStatement(Files, At, [&](const Focus &Here) {
    if (classifyCommand(Here.Statement.Text).Kind != CommandKind::Sql)
      return;
    Inspection Found(Here.TheSession, Here.TheSession.transaction(), Here.Statement);
    for (const auto &[Range, Each] : Found.names().Stars) {
      SourcePlace Place = literalPlace(Found.text(), Range);
      if (!Here.touches(Found.text(), Range) || !Place || Each.IsOpen || Each.Columns.empty())
        continue;
      auto Spell = [&](StringRef Name) {
        return spellName(Name, Here.TheSession.settings().dialect(), Files.languageOf(Place.File));
      };
      std::vector<std::string> Names;
      for (const NamedColumn &Column : Each.Columns) {
        std::optional<std::string> Name = Spell(Column.Name), Table = Spell(Column.Table);
        if (!Name || (!Table && !Column.Table.empty()))
          return;
        Names.push_back(Table ? *Table + "." + *Name : *Name);
      }
      // In SELECT*FROM, the * is all that parts the words.
      StringRef Text = Place.File->text();
      auto SpaceFor = [](StringRef Beside) {
        return !Beside.empty() && llvm::isAlnum(Beside[0]) ? " " : "";
      };
      Edit = {Place, SpaceFor(Text.take_front(Place.Range.Begin).take_back()) +
                         llvm::join(Names, ", ") + SpaceFor(Text.substr(Place.Range.End))};
    }
  });
  return Edit;
}

std::optional<TextEdit> editOf(Workspace &Files, const FixIt &Fix) {
  std::optional<std::string> Text = spellFix(Fix, Files.dialect(), Files.languageOf(Fix.At.File));
  return Text ? std::optional(TextEdit{Fix.At, *Text}) : std::nullopt;
}

} // namespace hivec::assist
