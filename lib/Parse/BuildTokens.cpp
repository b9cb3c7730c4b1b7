// Reads names, literals and types from their tokens.

#include "Basic/Limits.h"
#include "Basic/Type.h"
#include "Java/Charsets/Charset.h"
#include "Parse/Builder.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>

namespace hivec {

using namespace ast;

void refuseNesting(SourceRange Range) {
  fail(ErrorMsg::LIMIT_EXCEEDED, Range, "the statement is nested more than {} deep",
       MaxNestingDepth);
}

void refuseChain(SourceRange Range) {
  fail(ErrorMsg::LIMIT_EXCEEDED, Range, "the statement chains more than {} operators or tables",
       MaxChainLength);
}

Name Builder::name(SourceRange Word) {
  if (!Word.isValid())
    return {};
  StringRef Spelling = spelling(Word);
  if (Spelling.front() != '`') {
    if (!Options.IsStored && Options.Version->reserves(Spelling))
      throw Error(ErrorMsg::SYNTAX_ERROR, Word,
                  fmt::format("{} is a reserved word in Hive {}", Spelling.upper(),
                              Options.Version->version()))
          .note(fmt::format("as a name it is written `{}`", Spelling));
    return {Spelling, Word};
  }
  StringRef Inside = Spelling.drop_front().drop_back();
  if (Inside.empty())
    fail(ErrorMsg::SYNTAX_ERROR, Word, "a name cannot be empty");
  if (!Options.QuotedIdentifiers && !isUnknown(Word) && !llvm::all_of(Inside, [](char C) {
        return llvm::isAlnum(C) || StringRef("_+*?-.()[]{}^|$!").contains(C);
      }))
    fail(ErrorMsg::SYNTAX_ERROR, Word,
         "with hive.support.quoted.identifiers=none, back quotes hold a name or a regular "
         "expression");
  if (!Inside.contains('`'))
    return {Inside, Word};
  llvm::SmallString<64> Plain;
  for (size_t I = 0; I < Inside.size(); I += Inside[I] == '`' ? 2 : 1)
    Plain += Inside[I];
  return {Context.copy(Plain.str()), Word};
}

/// Takes uXXXX from the front of Rest.
static std::optional<unsigned> takeCodeUnit(StringRef &Rest) {
  unsigned Unit = 0;
  if (Rest.size() < 5 || Rest[0] != 'u' || Rest.substr(1, 4).getAsInteger(16, Unit))
    return std::nullopt;
  Rest = Rest.drop_front(5);
  return Unit;
}

/// Appends what the escape at the front of Rest, after its backslash, stands for.
static void takeEscape(StringRef &Rest, std::string &Value) {
  if (std::optional<unsigned> Unit = takeCodeUnit(Rest)) {
    unsigned CodePoint = *Unit;
    StringRef After = Rest;
    if (*Unit >> 10 == 0xD800 >> 10 && After.consume_front("\\"))
      if (auto Low = takeCodeUnit(After); Low && *Low >> 10 == 0xDC00 >> 10) {
        CodePoint = 0x10000 + ((*Unit & 0x3FF) << 10) + (*Low & 0x3FF);
        Rest = After;
      }
    char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Bytes;
    if (llvm::ConvertCodePointToUTF8(CodePoint, End))
      Value.append(Bytes, End);
    else
      Value += '?'; // As Java writes half a surrogate pair.
    return;
  }
  unsigned Octal = 0;
  if (Rest.size() >= 3 && !Rest.take_front(3).getAsInteger(8, Octal) && Octal < 0200) {
    Value += char(Octal);
    Rest = Rest.drop_front(3);
    return;
  }
  char C = Rest.front();
  Rest = Rest.drop_front();
  if (C == '%' || C == '_') // LIKE needs to see these escaped.
    Value += '\\';
  static constexpr std::pair<char, char> Controls[] = {{'0', '\0'}, {'b', '\b'}, {'n', '\n'},
                                                       {'r', '\r'}, {'t', '\t'}, {'Z', '\x1A'}};
  const auto *Control = llvm::find_if(Controls, [&](auto Escape) { return Escape.first == C; });
  Value += Control == std::end(Controls) ? C : Control->second;
}

String Builder::string(SourceRange Quoted) {
  if (!Quoted.isValid() || !StringRef("'\"").contains(Text[Quoted.Begin]))
    return name(Quoted);
  StringRef Rest = spelling(Quoted).drop_front().drop_back();
  char Stops[] = {Text[Quoted.Begin], '\\', '\0'};
  if (Rest.find_first_of(Stops) == StringRef::npos)
    return {Rest, Quoted};
  std::string Value;
  while (!Rest.empty()) {
    StringRef Plain = Rest.substr(0, Rest.find_first_of(Stops));
    Value += Plain;
    Rest = Rest.drop_front(Plain.size());
    if (Rest.consume_front("\\")) {
      takeEscape(Rest, Value);
    } else if (!Rest.empty()) { // Quoted parts that touch are one string: 'it''s' is "its".
      Stops[0] = Rest[1];
      Rest = Rest.drop_front(2);
    }
  }
  return {Context.copy(StringRef(Value)), Quoted};
}

int Builder::integer(SourceRange Digits) {
  int Value = 1;
  if (!isUnknown(Digits) && spelling(Digits).getAsInteger(10, Value))
    fail(ErrorMsg::INVALID_NUMERICAL_CONSTANT, Digits, "{} is too large: the most is {}",
         spelling(Digits), std::numeric_limits<int>::max());
  return Value;
}

Name Builder::dottedName(SourceRange Words) {
  std::string Joined = spelling(Words).str();
  llvm::erase_if(Joined, [](char C) { return C == '`' || llvm::isSpace(C); });
  return {Context.copy(StringRef(Joined)), Words};
}

Name Builder::dottedName(const TableName &Parts) {
  if (!Parts.Database)
    return Parts.Table;
  std::string Joined = fmt::format("{}.{}", Parts.Database.Text, Parts.Table.Text);
  return {Context.copy(StringRef(Joined)), Parts.Range};
}

/// The name of a table or a database, where a dot is all that it may not hold.
static Name wholeName(Name Written) {
  if (StringRef(maskVariables(Written.Text)).contains('.'))
    fail(ErrorMsg::OBJECTNAME_CONTAINS_DOT, Written.Range,
         "the name '{}' cannot hold a dot: quote a database and its table apart", Written.Text);
  return {Written.Text.trim(' '), Written.Range};
}

Name Builder::databaseName(SourceRange Word) {
  Name Written = name(Word);
  if (Options.Version->has(Feature::SpecialCharactersInNames))
    Written.Text = Written.Text.trim(' ');
  if (Word.isValid() && Written.Text.empty())
    fail(ErrorMsg::SYNTAX_ERROR, Word, "a name cannot be empty");
  return Written;
}

TableName Builder::tableName(SourceRange Database, SourceRange Table) {
  if (Options.Version->has(Feature::SpecialCharactersInNames) && !Options.IsStored)
    return Database.isValid()
               ? TableName{wholeName(name(Database)), wholeName(name(Table)), span(Database, Table)}
               : TableName{{}, wholeName(name(Table)), Table};
  if (Database.isValid())
    return {name(Database), name(Table), span(Database, Table)};
  // Hive 2 reads `db.t` as two names, and its SHOW CREATE TABLE writes them so.
  Name Whole = name(Table);
  std::string Masked = maskVariables(Whole.Text);
  size_t Dot = std::min(Masked.find('.'), Masked.size());
  StringRef Before = Whole.Text.take_front(Dot), After = Whole.Text.substr(Dot + 1);
  if (Before.empty() || After.empty() || Masked.rfind('.') != Dot)
    return {{}, Whole, Table};
  return {{Before, Table}, {After, Table}, Table};
}

Literal *Builder::literal(LiteralKind Form, StringRef Value, SourceRange Range) {
  auto *L = make<Literal>(Range);
  L->Form = Form;
  L->Text = Value;
  return L;
}

Literal *Builder::number(SourceRange Token) {
  StringRef Spelling = spelling(Token);
  StringRef Digits = Spelling.rtrim("YySsLlBbDd");
  LiteralKind Plain = llvm::all_of(Digits, llvm::isDigit) ? LiteralKind::Integer //
                                                          : LiteralKind::Number;
  return literal(llvm::StringSwitch<LiteralKind>(Spelling.drop_front(Digits.size()))
                     .Case("", Plain)
                     .CaseLower("y", LiteralKind::TinyInt)
                     .CaseLower("s", LiteralKind::SmallInt)
                     .CaseLower("l", LiteralKind::BigInt)
                     .CaseLower("d", LiteralKind::Double)
                     .Default(LiteralKind::Decimal),
                 Digits, Token);
}

Expr *Builder::negate(Expr *Number, SourceRange Range) {
  auto *L = cast<Literal>(Number);
  L->Text = Context.copy(StringRef("-" + L->Text.str()));
  return at(L, Range);
}

Literal *Builder::stringLiteral(ArrayRef<SourceRange> Parts, SourceRange Range) {
  if (Parts.size() == 1)
    return literal(LiteralKind::String, string(Range).Text, Range);
  std::string Joined;
  for (SourceRange Part : Parts)
    Joined += string(Part).Text;
  return literal(LiteralKind::String, Context.copy(StringRef(Joined)), Range);
}

Literal *Builder::charsetLiteral(SourceRange Charset, SourceRange Bytes) {
  SourceRange Range = span(Charset, Bytes);
  StringRef Spelling = spelling(Bytes);
  std::string Encoded =
      Spelling.consume_front_insensitive("0x") ? llvm::fromHex(Spelling) : string(Bytes).Text.str();
  std::string From = spelling(Charset).drop_front().upper();
  std::optional<JavaCharset> Set = JavaCharset::find(From);
  if (!Set)
    fail(ErrorMsg::GENERIC_ERROR, Charset, "there is no character set named {}", From);
  std::string Decoded;
  Set->decode(Encoded, JavaCharset::OnError::Replace, Decoded);
  return literal(LiteralKind::String, Context.copy(Decoded), Range);
}

const Type *Builder::decimalType(SourceRange Precision, SourceRange Scale) {
  if (isUnknown(Precision) || isUnknown(Scale))
    return Type::unknown();
  unsigned Digits = Precision.isValid() ? integer(Precision) : 10;
  unsigned Fraction = Scale.isValid() ? integer(Scale) : 0;
  if (Digits < 1 || Digits > Type::MaxPrecision)
    fail(ErrorMsg::GENERIC_ERROR, Precision, "a decimal's precision must be from 1 to {}",
         Type::MaxPrecision);
  if (Fraction > Digits)
    fail(ErrorMsg::GENERIC_ERROR, Scale, "a decimal's scale cannot be above its precision, {}",
         Digits);
  return Type::decimal(Digits, Fraction);
}

const Type *Builder::textType(const Type *(*Make)(unsigned), SourceRange Digits, unsigned Max) {
  if (isUnknown(Digits))
    return Type::unknown();
  unsigned Length = 0;
  if (spelling(Digits).getAsInteger(10, Length) || Length < 1 || Length > Max)
    fail(ErrorMsg::GENERIC_ERROR, Digits, "this type's length must be from 1 to {}", Max);
  return Make(Length);
}

const Type *Builder::mapType(TypeName Key, const Type *Value) {
  if (!Key.Ty->isPrimitive() && !Key.Ty->is(TypeKind::Unknown))
    fail(ErrorMsg::SYNTAX_ERROR, Key.Range,
         "expected a primitive type for a map's key, but found {}", Key.Ty->name());
  return Type::map(Key.Ty, Value);
}

const Type *structType(ArrayRef<ColumnDef> Fields) {
  SmallVector<Field> Members;
  for (const ColumnDef &F : Fields)
    Members.push_back({F.Id.Text.str(), F.Type.Ty});
  return Type::structOf(Members);
}

void Builder::enterType(SourceRange Bracket) {
  if (++TypeDepth > MaxNestingDepth)
    refuseNesting(Bracket);
}

void refuseDatetime(SourceRange Range) {
  fail(ErrorMsg::UNSUPPORTED_TYPE, Range, "Hive has no type DATETIME; use TIMESTAMP");
}

} // namespace hivec
