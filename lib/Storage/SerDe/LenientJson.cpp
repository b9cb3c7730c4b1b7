#include "Storage/SerDe/LenientJson.h"

#include "Basic/Quoting.h"
#include "IO/Bytes.h"
#include "Java/Character.h"
#include "Java/Quirks.h"
#include "Java/Utf8.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace hivec {

constexpr unsigned MaxDepth = 1024;

/// The bytes that end text without quotes.
constexpr auto EndsBareText = [] {
  std::array<bool, 256> Ends{};
  std::fill_n(Ends.begin(), ' ', true);
  for (char C : std::string_view(",:]}/\\\"[{;=#"))
    Ends[uint8_t(C)] = true;
  return Ends;
}();

SmallVector<const LenientJson::Value *, 16> LenientJson::Value::members() const {
  llvm::SmallMapVector<StringRef, const Value *, 16> ByKey;
  forEachItem([&](const Value &Item) { ByKey[Item.Key] = &Item; });
  SmallVector<const Value *, 16> Members(llvm::make_second_range(ByKey));
  quirks::sortAsHashMap(Members, [](const Value *Member) { return hashOfString(Member->Key); });
  return Members;
}

static void printQuoted(std::string &Out, StringRef Text) {
  Out += '"';
  while (!Text.empty()) {
    char32_t C = takeCodePoint(Text);
    if (char Letter = jsonEscapeLetter(C))
      Out += {'\\', Letter};
    else if (C == '/' && Out.back() == '<')
      Out += "\\/";
    else if (C < ' ' || (C >= 0x80 && C < 0xA0) || (C >= 0x2000 && C < 0x2100))
      Out += fmt::format("\\u{:04x}", uint32_t(C));
    else
      appendCodePoint(Out, C);
  }
  Out += '"';
}

void LenientJson::Value::print(std::string &Out) const {
  llvm::ListSeparator Comma(",");
  if (Is == Kind::Array) {
    Out += '[';
    forEachItem([&](const Value &Item) { Item.print(Out += StringRef(Comma)); });
    Out += ']';
  } else if (Is == Kind::Object) {
    Out += '{';
    for (const Value *Member : members()) {
      printQuoted(Out += StringRef(Comma), Member->Key);
      Member->print(Out += ':');
    }
    Out += '}';
  } else if (isText()) {
    printQuoted(Out, Text);
  } else {
    Out += Is == Kind::Null ? "null" : Text;
  }
}

const LenientJson::Value &LenientJson::parse(StringRef Line) {
  Whole = Rest = wellFormed(Line, Repaired);
  Values.clear();
  Strings.Reset();
  parseValue("", 0);
  return Values[0];
}

void LenientJson::refuse(StringRef Why) const {
  damaged(fmt::format("'{}' is not valid JSON: {} at byte {}", Whole.take_front(60), Why,
                      Whole.size() - Rest.size() + 1));
}

char LenientJson::peek() {
  while (!Rest.empty() && Rest[0] && uint8_t(Rest[0]) <= ' ')
    Rest = Rest.drop_front();
  return Rest.empty() ? 0 : Rest[0];
}

bool LenientJson::consume(char Wanted) {
  bool Found = peek() == Wanted;
  Rest = Rest.drop_front(Found);
  return Found;
}

bool LenientJson::consumeItemEnd(char Closing) {
  bool IsParted = consume(',') || consume(';');
  bool IsLast = consume(Closing);
  if (!IsParted && !IsLast)
    refuse(fmt::format("expected ',' or '{}'", Closing));
  return IsLast;
}

void LenientJson::parseValue(StringRef Key, unsigned Depth) {
  if (Depth > MaxDepth)
    refuse("it nests too deeply");
  size_t Index = Values.size();
  if (consume('[')) {
    Values.push_back({Kind::Array});
    parseArray(Depth + 1);
  } else if (consume('{')) {
    Values.push_back({Kind::Object});
    parseObject(Depth + 1);
  } else {
    Values.push_back(parseScalar());
  }
  Value &Parsed = Values[Index];
  Parsed.Key = Key;
  Parsed.Descendants = uint32_t(Values.size() - Index - 1);
  if (RefusesRepeatedKeys && Parsed.Is == Kind::Object) {
    llvm::SmallDenseSet<StringRef, 32> Keys;
    Parsed.forEachItem([&](const Value &Item) {
      if (!Keys.insert(Item.Key).second)
        refuse(fmt::format("the key '{}' is repeated", Item.Key));
    });
  }
}

void LenientJson::parseArray(unsigned Depth) {
  for (bool Done = consume(']'); !Done; Done = consumeItemEnd(']')) {
    if (peek() == ',')
      Values.emplace_back();
    else
      parseValue("", Depth);
  }
}

void LenientJson::parseObject(unsigned Depth) {
  for (bool Done = consume('}'); !Done; Done = consumeItemEnd('}')) {
    StringRef Key = parseScalar().Text;
    if (consume('='))
      Rest.consume_front(">");
    else if (!consume(':'))
      refuse("expected ':' after a key");
    parseValue(LowersKeys ? lowerKey(Key) : Key, Depth);
  }
}

StringRef LenientJson::lowerKey(StringRef Key) {
  if (llvm::none_of(Key, [](char C) { return llvm::isUpper(C) || (C & 0x80); }))
    return Key;
  toLowerCase(Key, Buffer);
  return StringRef(Buffer).copy(Strings);
}

LenientJson::Value LenientJson::parseScalar() {
  if (char First = peek(); First == '"' || First == '\'')
    return {.Is = Kind::Quoted, .Text = parseQuoted()};
  size_t Size = 0;
  while (Size < Rest.size() && !EndsBareText[uint8_t(Rest[Size])])
    ++Size;
  if (Size == 0)
    refuse("a value is missing");
  StringRef Text = Rest.take_front(Size).rtrim(' ');
  Rest = Rest.drop_front(Size);
  if (Text.equals_insensitive("null"))
    return {.Text = "null"};
  for (StringRef Truth : {"true", "false"})
    if (Text.equals_insensitive(Truth))
      return {.Is = Kind::Boolean, .Text = Truth};
  return {.Is = Kind::Bare, .Text = Text};
}

StringRef LenientJson::parseQuoted() {
  char Quote = Rest[0];
  Rest = Rest.drop_front();
  Buffer.clear();
  while (true) {
    size_t Size = 0;
    while (Size < Rest.size() && Rest[Size] != Quote && Rest[Size] != '\\')
      ++Size;
    StringRef Plain = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    if (Rest.empty())
      refuse("a string is not closed");
    if (Rest[0] == Quote) {
      Rest = Rest.drop_front();
      return Buffer.empty() ? Plain : StringRef(Buffer += Plain).copy(Strings);
    }
    std::u16string Units;
    while (Rest.consume_front("\\"))
      parseEscape(Units);
    appendUnits(Buffer += Plain, Units);
  }
}

void LenientJson::parseEscape(std::u16string &Units) {
  uint16_t Unit = 0;
  if (Rest.size() > 4 && Rest[0] == 'u' && !Rest.substr(1, 4).getAsInteger(16, Unit)) {
    Units += char16_t(Unit);
    Rest = Rest.drop_front(5);
    return;
  }
  // OpenX reads \v as a tab, and \a as a bell and a tab.
  static constexpr std::pair<StringRef, std::u16string_view> Escapes[] = {
      {"b", u"\b"}, {"t", u"\t"},  {"n", u"\n"}, {"f", u"\f"}, {"r", u"\r"},  {"\"", u"\""},
      {"'", u"'"},  {"\\", u"\\"}, {"/", u"/"},  {"v", u"\t"}, {"a", u"\a\t"}};
  for (auto [Letter, Meaning] : Escapes)
    if (Rest.consume_front(Letter)) {
      Units += Meaning;
      return;
    }
  refuse("an escape is unknown");
}

} // namespace hivec
