// Reads words: their quotes, escapes and expansions.
#include "Jobs/Shell/Parser.h"

#include "Basic/Lexical.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hivec::shell {

StringRef Word::plain() const {
  bool IsPlain = Parts.size() == 1 && Parts[0].Kind == Part::Literal && !Parts[0].IsQuoted;
  return IsPlain ? Parts[0].Text.text() : "";
}

StringRef Word::variable() const {
  bool IsVariable = Parts.size() == 1 && Parts[0].Kind == Part::Parameter &&
                    Parts[0].Does == Operation::None && !Parts[0].Index &&
                    (llvm::isAlpha(Parts[0].Name[0]) || Parts[0].Name[0] == '_');
  return IsVariable ? StringRef(Parts[0].Name) : "";
}

std::pair<char, size_t> readEscape(StringRef Text) {
  constexpr StringRef Letters = "abefnrtv\\'\"", Meanings = "\a\b\033\f\n\r\t\v\\'\"";
  if (size_t Index = Text.size() > 1 ? Letters.find(Text[1]) : StringRef::npos;
      Index != StringRef::npos)
    return {Meanings[Index], 2};
  bool IsHex = Text.starts_with("\\x");
  StringRef Digits = IsHex ? Text.substr(2, 2).take_while(llvm::isHexDigit)
                           : Text.substr(1, 3).take_while(llvm::isDigit);
  unsigned Code;
  if (Digits.getAsInteger(IsHex ? 16 : 8, Code))
    return {'\\', 1};
  return {char(Code), 1 + IsHex + Digits.size()};
}

void Parser::addLiteral(Word &Into, Value Literal, bool IsQuoted) {
  Part *Last = Into.Parts.empty() ? nullptr : &Into.Parts.back();
  if (Last && Last->Kind == Part::Literal && Last->IsQuoted == IsQuoted)
    Last->Text.append(Literal);
  else
    Into.Parts.push_back({.IsQuoted = IsQuoted, .Text = std::move(Literal)});
}

void Parser::reportUnclosed(Word &Into, size_t Begin, StringRef What) {
  report(Begin, fmt::format("this {} is never closed, so the shell stops here", What));
  Into.Parts.clear();
  addLiteral(Into, Value::unknown(Source.place(Begin, Begin + 1), "unclosed", Gap::Unclosed), true);
}

Word Parser::parseWord(StringRef Stops, Quoting Context) {
  Word Made;
  size_t Begin = Offset;
  if (Stops.contains('<') && (take("<(") || take(">("))) {
    const Command *Body = parseUpToParenthesis();
    Made.Parts.push_back({.Kind = Part::OutputFile, .At = placeFrom(Begin), .Body = Body});
  }
  parseParts(Made, Stops, Context);
  Made.At = placeFrom(Begin);
  return Made;
}

void Parser::parseParts(Word &Into, StringRef Stops, Quoting Context) {
  llvm::SaveAndRestore Nested(Depth, Depth + 1);
  if (isTooDeep())
    return;
  std::string Special = Stops.str() + (Context == Quoting::None     ? "\\$`\"'"
                                       : Context == Quoting::Double ? "\\$`\""
                                                                    : "\\$`");
  while (!atEnd() && !Stops.contains(peek())) {
    size_t End = std::min(Text.find_first_of(Special, Offset), Text.size());
    if (End > Offset) {
      addLiteral(Into, Source.slice(Offset, End), Context != Quoting::None);
      Offset = End;
    } else if (peek() == '\\') {
      parseBackslash(Into, Context);
    } else if (peek() == '$') {
      parseDollar(Into, Context);
    } else if (peek() == '`') {
      parseBackQuotes(Into, Context);
    } else if (peek() == '"') {
      parseDoubleQuotes(Into);
    } else {
      parseSingleQuotes(Into, /*HasEscapes=*/false);
    }
  }
}

void Parser::parseBackslash(Word &Into, Quoting Context) {
  if (take("\\\n"))
    return;
  StringRef Escaped = Context == Quoting::Double ? "$`\\\"" : "$`\\";
  if (Offset + 1 < Text.size() && (Context == Quoting::None || Escaped.contains(peek(1))))
    ++Offset;
  addLiteral(Into, Source.slice(Offset, Offset + 1), /*IsQuoted=*/true);
  ++Offset;
}

void Parser::parseSingleQuotes(Word &Into, bool HasEscapes) {
  size_t Begin = Offset++;
  Value Quoted;
  while (!take("'")) {
    if (atEnd())
      return reportUnclosed(Into, Begin, "quote");
    size_t End = std::min(Text.find_first_of(HasEscapes ? "'\\" : "'", Offset), Text.size());
    Quoted.append(Source, Offset, End);
    Offset = End;
    if (peek() == '\\') {
      auto [Meaning, Length] = readEscape(rest());
      Offset += Length;
      Quoted.append(placeFrom(End), StringRef(&Meaning, 1));
    }
  }
  addLiteral(Into, std::move(Quoted), /*IsQuoted=*/true);
}

void Parser::parseDoubleQuotes(Word &Into) {
  size_t Begin = Offset++;
  if (peek() == '"')
    addLiteral(Into, {}, /*IsQuoted=*/true);
  parseParts(Into, "\"", Quoting::Double);
  if (!take("\""))
    reportUnclosed(Into, Begin, "quote");
}

void Parser::parseBackQuotes(Word &Into, Quoting Context) {
  size_t Begin = Offset++;
  Value Inner;
  while (!take("`")) {
    if (atEnd())
      return reportUnclosed(Into, Begin, "back quote");
    if (peek() == '\\' &&
        StringRef(Context == Quoting::Double ? "$`\\\"" : "$`\\").contains(peek(1)))
      ++Offset;
    size_t End = std::min(Text.find_first_of("`\\", Offset + 1), Text.size());
    Inner.append(Source, Offset, End);
    Offset = End;
  }
  const Command *Body = Parser(Inner, Result, Depth + 1).parseAll();
  Into.Parts.push_back({.Kind = Part::BackQuoted,
                        .IsQuoted = Context != Quoting::None,
                        .At = placeFrom(Begin),
                        .Text = std::move(Inner),
                        .Body = Body});
}

const Command *Parser::parseUpToParenthesis() {
  const Command *Body = parseList();
  take(")");
  return Body;
}

std::optional<Word> Parser::parseArithmetic() {
  size_t End = Offset;
  for (int Open = 0; End < Text.size() && (Open > 0 || Text[End] != ')'); ++End)
    Open += (Text[End] == '(') - (Text[End] == ')');
  if (!Text.substr(End).starts_with("))"))
    return std::nullopt;
  Value Inner = Source.slice(Offset, End);
  Word Expression = Parser(Inner, Result, Depth + 1).parseWord("", Quoting::Double);
  Offset = End + 2;
  return Expression;
}

/// The name that Text starts with. Outside braces $10 is $1 and a 0.
static StringRef parameterName(StringRef Text, bool IsInBraces) {
  if (Text.empty() || StringRef("@*#?$!-").contains(Text[0]))
    return Text.take_front();
  if (llvm::isDigit(Text[0]))
    return IsInBraces ? Text.take_while(llvm::isDigit) : Text.take_front();
  return Text.take_while(isWordCharacter);
}

void Parser::parseDollar(Word &Into, Quoting Context) {
  size_t Begin = Offset++;
  if (Context == Quoting::None && peek() == '\'')
    return parseSingleQuotes(Into, /*HasEscapes=*/true);
  if (Context == Quoting::None && peek() == '"')
    return;
  Part Made{.Kind = Part::Parameter, .IsQuoted = Context != Quoting::None};
  std::optional<Word> Expression;
  if (take("((") && !(Expression = parseArithmetic()))
    Offset -= 2;
  if (!Expression && take("[")) {
    Expression = parseWord("]\"\n", Quoting::Double);
    take("]");
  }
  if (Expression) {
    Made.Kind = Part::Arithmetic;
    Made.Operands.push_back(std::move(*Expression));
  } else if (take("(")) {
    Made.Kind = Part::Output;
    Made.Body = parseUpToParenthesis();
  } else if (take("{")) {
    parseBraces(Made, Context);
  } else {
    Made.Name = parameterName(rest(), /*IsInBraces=*/false);
    Offset += Made.Name.size();
    if (Made.Name.empty())
      return addLiteral(Into, Source.slice(Begin, Offset), Made.IsQuoted);
  }
  Made.At = placeFrom(Begin);
  Into.Parts.push_back(std::move(Made));
}

void Parser::parseBraces(Part &Into, Quoting Context) {
  static constexpr StringRef HivePrefixes[] = {"hivevar:", "hiveconf:", "env:", "system:"};
  size_t Begin = Offset;
  bool IsHives = llvm::any_of(HivePrefixes, [&](StringRef Prefix) {
    return rest().starts_with(Prefix) && llvm::isAlpha(peek(Prefix.size()));
  });
  if (peek(1) != '}' && (peek() == '#' || peek() == '!'))
    Into.Does = Text[Offset++] == '#' ? Operation::Length : Operation::Indirect;
  Into.Name = parameterName(rest(), /*IsInBraces=*/true);
  Offset += Into.Name.size();
  if (take("[")) {
    Into.Index = parseWord("]}");
    take("]");
  }
  if (!IsHives && !Into.Name.empty()) {
    parseOperation(Into, Context);
    if (take("}"))
      return;
  }
  Offset = std::min(Text.find_first_of("}\"\n", Offset), Text.size());
  Into.Does = Operation::Foreign;
  Into.Name = Source.text().slice(Begin, Offset);
  take("}");
}

void Parser::parseOperation(Part &Into, Quoting Context) {
  static constexpr std::pair<char, Operation> OnUnset[] = {{'-', Operation::Default},
                                                           {'=', Operation::Assign},
                                                           {'?', Operation::Require},
                                                           {'+', Operation::Alternative}};
  static constexpr std::pair<char, Operation> OnText[] = {{'#', Operation::TrimFront},
                                                          {'%', Operation::TrimBack},
                                                          {'/', Operation::Replace},
                                                          {'^', Operation::Upper},
                                                          {',', Operation::Lower}};
  Into.TakesEmpty = take(":");
  for (auto [Sign, Does] : OnUnset)
    if (take(StringRef(&Sign, 1))) {
      Into.Does = Does;
      Into.Operands.push_back(parseWord("}", Context == Quoting::None ? Context : Quoting::Double));
      return;
    }
  if (Into.TakesEmpty) {
    Into.Does = Operation::Substring;
    do
      Into.Operands.push_back(parseWord(":}"));
    while (take(":"));
    return;
  }
  for (auto [Sign, Does] : OnText)
    if (take(StringRef(&Sign, 1))) {
      Into.Does = Does;
      Into.IsDoubled = take(StringRef(&Sign, 1));
      Into.Operands.push_back(parseWord(Does == Operation::Replace ? "/}" : "}"));
      take("/");
      Into.Operands.push_back(parseWord("}"));
      return;
    }
}

} // namespace hivec::shell
