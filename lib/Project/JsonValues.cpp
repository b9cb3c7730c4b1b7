#include "Project/JsonValues.h"

#include "Basic/Quoting.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/JSON.h>

#include <cmath>

namespace hivec {

static std::string jsonScalarText(const Vector &Values, size_t Row, Conventions Rules) {
  std::string Text = cellToString(Values, Row, Rules);
  return Values.type()->is(TypeKind::Binary) ? llvm::encodeBase64(Text) : Text;
}

void printJsonValue(std::string &Out, const Vector &Values, size_t Row, Conventions Rules,
                    NonFiniteNumbers NonFinite) {
  const Type *Ty = Values.type();
  auto IsQuotedNumber = [&] {
    return NonFinite == NonFiniteNumbers::Quoted && Ty->isFloating() &&
           !std::isfinite(Values.get<double>(Row));
  };
  if (Values.isNull(Row) || (Ty->isNumeric() && !IsQuotedNumber()) || Ty->is(TypeKind::Boolean))
    return printJson(Out, Values, Row, Rules);
  if (Ty->isPrimitive())
    return appendJsonString(Out, jsonScalarText(Values, Row, Rules), HexDigits::Lower);
  bool IsArray = Ty->is(TypeKind::Array);
  llvm::ListSeparator Comma(",");
  auto Print = [&](StringRef Key, size_t Part, size_t ItemRow) {
    Out += StringRef(Comma);
    if (!IsArray) {
      appendJsonString(Out, Key, HexDigits::Lower);
      Out += ':';
    }
    printJsonValue(Out, Values.child(Part), ItemRow, Rules, NonFinite);
  };
  Out += IsArray ? '[' : '{';
  if (Ty->is(TypeKind::Struct))
    for (auto [Index, Part] : llvm::enumerate(Ty->fields()))
      Print(StringRef(Part.Name).lower(), Index, Row);
  else if (Ty->is(TypeKind::Union))
    Print(std::to_string(Values.get<int64_t>(Row)), Values.get<int64_t>(Row), Row);
  else
    for (Span Items = Values.get<Span>(Row); uint32_t Item : llvm::seq(Items.Offset, Items.end()))
      IsArray ? Print("", 0, Item) : Print(jsonScalarText(Values.child(0), Item, Rules), 1, Item);
  Out += IsArray ? ']' : '}';
}

namespace {

/// Reads by the type, which bounds the depth. A tree from llvm::json would have lost the digits of
/// a decimal and the order of a map.
class TypedJsonReader {
public:
  TypedJsonReader(StringRef Text, Conventions Rules) : Rest(Text), Rules(Rules) {}

  bool atEnd() const { return Rest.trim().empty(); }

  bool read(Vector &Out) {
    const Type *Ty = Out.type();
    if (consume("null")) {
      Out.appendNull();
      return true;
    }
    if (Ty->isPrimitive()) {
      bool IsQuoted = Rest.starts_with("\"");
      std::optional<std::string> Text = IsQuoted ? takeString() : takeWord();
      double Number = 0;
      return Text &&
             (IsQuoted || *Text == "true" || *Text == "false" || parseDouble(*Text, Number)) &&
             append(Out, *Text);
    }
    if (Ty->is(TypeKind::Struct))
      return readStruct(Out);
    if (Ty->is(TypeKind::Union))
      return readUnion(Out);
    if (Ty->is(TypeKind::Array) ? !readItems("[", "]", [&] { return read(Out.child(0)); })
                                : !readEntries([&](StringRef Key) {
                                    return Ty->key()->isPrimitive() && append(Out.child(0), Key) &&
                                           read(Out.child(1));
                                  }))
      return false;
    Out.closeList();
    return true;
  }

private:
  bool consume(StringRef Token) { return (Rest = Rest.ltrim()).consume_front(Token); }

  std::string takeWord() {
    StringRef Word = Rest.take_front(Rest.find_first_of(",]} \t\r"));
    Rest = Rest.drop_front(Word.size());
    return Word.str();
  }

  std::optional<std::string> takeString() {
    if (!(Rest = Rest.ltrim()).starts_with("\""))
      return std::nullopt;
    size_t End = 1;
    while (End < Rest.size() && Rest[End] != '"')
      End += Rest[End] == '\\' ? 2 : 1;
    std::optional<std::string> Text =
        llvm::expectedToOptional(llvm::json::parse<std::string>(Rest.take_front(End + 1)));
    Rest = Rest.substr(End + 1);
    return Text;
  }

  bool append(Vector &Out, StringRef Text) const {
    if (!Out.type()->is(TypeKind::Binary))
      return appendParsed(Out, Text, Rules);
    std::vector<char> Bytes;
    return !llvm::errorToBool(llvm::decodeBase64(Text, Bytes)) &&
           appendParsed(Out, {Bytes.data(), Bytes.size()}, Rules);
  }

  bool readItems(StringRef Open, StringRef Close, function_ref<bool()> ReadItem) {
    if (!consume(Open))
      return false;
    if (consume(Close))
      return true;
    while (ReadItem())
      if (!consume(","))
        return consume(Close);
    return false;
  }

  bool readEntries(function_ref<bool(StringRef Key)> ReadValue) {
    return readItems("{", "}", [&] {
      std::optional<std::string> Key = takeString();
      return Key && consume(":") && ReadValue(*Key);
    });
  }

  bool readStruct(Vector &Out) {
    ArrayRef<Field> Fields = Out.type()->fields();
    std::vector<bool> IsGiven(Fields.size());
    if (!readEntries([&](StringRef Key) {
          for (auto [Index, Part] : llvm::enumerate(Fields))
            if (Key.equals_insensitive(Part.Name) && !IsGiven[Index]) {
              IsGiven[Index] = true;
              return read(Out.child(Index));
            }
          return false;
        }))
      return false;
    for (size_t Index = 0; Index < Fields.size(); ++Index)
      if (!IsGiven[Index])
        Out.child(Index).appendNull();
    Out.closeStruct();
    return true;
  }

  bool readUnion(Vector &Out) {
    size_t Tag = 0, Entries = 0;
    if (!readEntries([&](StringRef Key) {
          return ++Entries == 1 && llvm::to_integer(Key, Tag) && Tag < Out.numChildren() &&
                 read(Out.child(Tag));
        }) ||
        Entries == 0)
      return false;
    Out.closeUnion(Tag);
    return true;
  }

  StringRef Rest;
  Conventions Rules;
};

} // namespace

bool appendJsonValue(Vector &Out, StringRef Text, Conventions Rules) {
  TypedJsonReader Reader(Text, Rules);
  return Reader.read(Out) && Reader.atEnd();
}

} // namespace hivec
