// Substitution goes in passes. Each finds the innermost variables of the text and replaces all of
// them, and the next pass looks at the result, since a value may hold variables or complete the
// name of one. It ends when a pass replaces nothing, and fails at the depth limit, which a cycle
// reaches.
//
// Every pass carries along the map from the text to the file. All of a value maps to the variable
// that it replaced, so that a diagnostic points at what the user wrote.
#include "Parse/Substitution.h"

#include "Basic/Error.h"
#include "Basic/Lexical.h"
#include "Basic/Limits.h"
#include "Basic/Quoting.h"
#include "Parse/Splitter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

constexpr size_t NotFound = StringRef::npos;

/// Tells, for offsets that only grow, whether they lie in quotes or in a comment.
class Surroundings {
public:
  enum Place : uint8_t { Code, Quotation, Comment };

  explicit Surroundings(StringRef Text)
      : Text(Text), IsSql(classifyCommand(Text).Kind == CommandKind::Sql) {}

  Place at(size_t Offset) {
    // The values of SET and the arguments of ! and DFS are free text.
    if (!IsSql)
      return Quotation;
    while (End <= Offset) {
      StringRef Rest = Text.substr(End);
      size_t Length = isQuote(Rest[0]) ? quotationLength(Rest) : commentLength(Rest);
      Current = isQuote(Rest[0]) ? Quotation : Length ? Comment : Code;
      End += std::clamp<size_t>(Length, 1, Rest.size());
    }
    return Current;
  }

private:
  StringRef Text;
  bool IsSql;
  size_t End = 0;
  Place Current = Code;
};

/// The length of the ${name} that Text starts with, or 0. As in Hive, a name has no $, } or space,
/// so that the innermost of nested variables goes first.
size_t variableLength(StringRef Text) {
  size_t End = Text.find_first_of("$} ", 2);
  return Text.starts_with("${") && End != NotFound && End > 2 && Text[End] == '}' ? End + 1 : 0;
}

bool isJinjaName(StringRef Text) {
  return !Text.empty() && !llvm::isDigit(Text[0]) && llvm::all_of(Text, isWordCharacter);
}

struct Replacement {
  SourceRange Range;
  std::string Value;
};

/// Makes the replacements, which are in order, in both the text and its map to the file.
SourceText replace(const SourceText &Old, ArrayRef<Replacement> Replacements) {
  SourceText New{Old.File, {}, {}};
  auto Add = [&](uint32_t FileOffset, std::optional<uint32_t> ReplacedSize, StringRef Text) {
    if (!Text.empty())
      New.Pieces.push_back({uint32_t(New.Text.size()), FileOffset, ReplacedSize});
    New.Text += Text;
  };
  const SourceText::Piece Whole;
  ArrayRef<SourceText::Piece> Pieces = Old.Pieces.empty() ? ArrayRef(Whole) : ArrayRef(Old.Pieces);
  auto Copy = [&](uint32_t Begin, uint32_t End) {
    while (Begin < End) {
      while (Pieces.size() > 1 && Pieces[1].TextOffset <= Begin)
        Pieces = Pieces.drop_front();
      const SourceText::Piece &P = Pieces[0];
      uint32_t Stop = Pieces.size() > 1 ? std::min(End, Pieces[1].TextOffset) : End;
      Add(P.FileOffset + (P.ReplacedSize ? 0 : Begin - P.TextOffset), P.ReplacedSize,
          Old.slice({Begin, Stop}));
      Begin = Stop;
    }
  };
  uint32_t Done = 0;
  for (const Replacement &Each : Replacements) {
    Copy(Done, Each.Range.Begin);
    SourceRange InFile = Old.toFile(Each.Range);
    Add(InFile.Begin, InFile.End - InFile.Begin, Each.Value);
    Done = Each.Range.End;
  }
  Copy(Done, uint32_t(Old.Text.size()));
  return New;
}

/// One pass over a text: what can be replaced in it, and what has no value.
class Pass {
public:
  Pass(StringRef Text, VariableLookup Lookup, SubstitutionOptions Options)
      : Text(Text), Lookup(Lookup), Options(Options), Context(Text) {}

  /// Jinja is refused only in the original text, and not in what the values brought in.
  void run(bool IsOriginal) {
    for (size_t At = Text.find('{'); At != NotFound; At = Text.find('{', At)) {
      size_t Length = At > 0 && Options.Variables ? variableLength(Text.substr(At - 1)) : 0;
      if (Length)
        At = use(Text.substr(At + 1, Length - 3), At - 1, Length);
      else
        At = Options.Jinja ? visitJinja(At, IsOriginal) : At + 1;
    }
  }

  std::vector<Replacement> Replacements;
  std::vector<UndefinedVariable> Undefined;

private:
  /// These return the offset to go on from.
  size_t use(StringRef Name, size_t Begin, size_t Length) {
    SourceRange Range{uint32_t(Begin), uint32_t(Begin + Length)};
    if (Context.at(Begin) == Surroundings::Comment)
      return Range.End;
    if (std::optional<std::string> Value = Lookup(Name)) {
      Added += Value->size();
      if (Added > MaxStatementSize)
        fail(ErrorMsg::LIMIT_EXCEEDED, "its variables make the statement longer than {} MB",
             MaxStatementSize >> 20);
      Replacements.push_back({Range, std::move(*Value)});
      return Range.End;
    }
    Undefined.push_back({Name.str(), Range});
    Name.consume_front("hivevar:");
    if (std::string Plain = fmt::format("${{{}}}", Name);
        Options.SpellsUnknownsAlike && Text.substr(Begin, Length) != Plain)
      Replacements.push_back({Range, std::move(Plain)});
    return Range.End;
  }

  size_t visitJinja(size_t At, bool MayRefuse) {
    constexpr size_t LongestTag = 1024;
    StringRef Rest = Text.substr(At, LongestTag);
    Surroundings::Place Where = Context.at(At);
    StringRef Closer = Rest.starts_with("{{")   ? "}}"
                       : Rest.starts_with("{%") ? "%}"
                       : Rest.starts_with("{#") ? "#}"
                                                : "";
    size_t End = Closer.empty() ? NotFound : Rest.find(Closer, 2);
    if (End == NotFound || Where == Surroundings::Comment)
      return At + 1;
    StringRef Tag = Rest.take_front(End + 2), Inside = Rest.slice(2, End);
    StringRef Name = Inside.trim();
    Name.consume_front("params.");
    if (Closer == "}}" && isJinjaName(Name))
      return use(Name, At, Tag.size());

    // In a string, only {{ macros.f(...) }} and {{ x | filter }}, with their spaces, are taken for
    // Jinja. JSON, regular expressions and LIKE patterns have braces too.
    bool LooksLikeJinja = Closer == "}}" && Inside.starts_with(" ") && Inside.ends_with(" ") &&
                          isJinjaName(Name.take_front()) &&
                          Inside.find_first_of("(|[.") != NotFound;
    if (MayRefuse && (Where == Surroundings::Code || LooksLikeJinja))
      notImplemented(fmt::format("the Jinja {} {}",
                                 Closer == "}}"   ? "expression"
                                 : Closer == "%}" ? "statement"
                                                  : "comment",
                                 Tag),
                     {uint32_t(At), uint32_t(At + Tag.size())});
    return At + 1;
  }

  StringRef Text;
  VariableLookup Lookup;
  SubstitutionOptions Options;
  Surroundings Context;
  size_t Added = 0;
};

} // namespace

std::vector<UndefinedVariable> substituteVariables(SourceText &Text, VariableLookup Lookup,
                                                   SubstitutionOptions Options) {
  if (!StringRef(Text.Text).contains('{'))
    return {};
  std::optional<SourceText> Changed;
  for (unsigned Depth = 0;; ++Depth) {
    const SourceText &Current = Changed ? *Changed : Text;
    Pass P(Current.Text, Lookup, Options);
    P.run(Depth == 0);
    if (P.Replacements.empty()) {
      if (Changed)
        Text = std::move(*Changed);
      return std::move(P.Undefined);
    }
    if (Depth == Options.MaxDepth || Current.Text.size() > MaxStatementSize)
      fail(ErrorMsg::LIMIT_EXCEEDED,
           "{} is still not resolved after {} substitutions (hive.variable.substitute.depth)",
           Current.slice(P.Replacements[0].Range), Depth);
    Changed = replace(Current, P.Replacements);
  }
}

void replacePart(SourceText &Text, SourceRange Range, std::string Part) {
  Text = replace(Text, std::vector<Replacement>{{Range, std::move(Part)}});
}

void requoteNames(SourceText &Text) {
  if (classifyCommand(Text.Text).Kind != CommandKind::Sql)
    return;
  std::vector<Replacement> Names;
  for (StringRef Rest = Text.Text; !Rest.empty();) {
    if (Rest[0] != '"') {
      size_t Length = isQuote(Rest[0]) ? quotationLength(Rest) : commentLength(Rest);
      Rest = Rest.substr(std::max<size_t>(Length, 1));
      continue;
    }
    // Two double quotes stand for one, and a backslash escapes nothing.
    auto Begin = uint32_t(Text.Text.size() - Rest.size());
    std::string Name;
    for (bool IsFirst = true; Rest.consume_front("\""); IsFirst = false) {
      size_t End = Rest.find('"');
      if (End == NotFound)
        fail(ErrorMsg::SYNTAX_ERROR, {Begin, Begin + 1}, "this quoted name is not closed");
      Name += (IsFirst ? "" : "\"") + Rest.take_front(End).str();
      Rest = Rest.drop_front(End + 1);
    }
    Names.push_back({{Begin, uint32_t(Text.Text.size() - Rest.size())}, quoteName(Name)});
  }
  if (!Names.empty())
    Text = replace(Text, Names);
}

} // namespace hivec
