#include "Functions/Support/Json.h"

#include "Basic/Error.h"
#include "Basic/Quoting.h"
#include "Functions/Quirks.h"
#include "Java/Utf8.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <simdjson.h>

namespace hivec {
namespace {

using Element = simdjson::dom::element;
using simdjson::dom::element_type;
using Elements = SmallVector<Element, 8>;

simdjson::dom::array arrayOf(Element Node) { return Node.get_array().value_unsafe(); }
simdjson::dom::object objectOf(Element Node) { return Node.get_object().value_unsafe(); }

/// The first value of Text as standard JSON. Hive's parser takes three things that simdjson
/// refuses: control characters in a string, a backslash before any character, and text after the
/// value. This runs only for a document that was refused, so a standard one is not copied.
void standardize(StringRef Text, std::string &Out) {
  Out.clear();
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (InString && C == '\\' && I + 1 < Text.size()) {
      C = Text[++I];
      if (StringRef("\"\\/bfnrtu").contains(C))
        Out += '\\';
    } else if (C == '"') {
      InString = !InString;
    } else if (!InString) {
      Depth += (C == '{' || C == '[') - (C == '}' || C == ']');
    }
    if (InString && uint8_t(C) < 0x20)
      Out += fmt::format("\\u{:04X}", int(C));
    else
      Out += C;
    if (!InString && Depth == 0 && (C == '}' || C == ']'))
      return;
  }
}

void print(std::string &Out, Element Node);

template <typename Range> void printArray(std::string &Out, const Range &Items) {
  Out += '[';
  llvm::ListSeparator Comma(",");
  for (Element Item : Items) {
    Out += StringRef(Comma);
    print(Out, Item);
  }
  Out += ']';
}

void print(std::string &Out, Element Node) {
  switch (Node.type()) {
  case element_type::ARRAY:
    return printArray(Out, arrayOf(Node));
  case element_type::OBJECT: {
    Out += '{';
    llvm::ListSeparator Comma(",");
    for (auto [Key, Value] : objectOf(Node)) {
      Out += StringRef(Comma);
      appendJsonString(Out, Key, HexDigits::Upper);
      Out += ':';
      print(Out, Value);
    }
    Out += '}';
    return;
  }
  case element_type::STRING:
    return appendJsonString(Out, Node.get_string().value_unsafe(), HexDigits::Upper);
  case element_type::DOUBLE:
    return printDouble(Out, Node.get_double().value_unsafe());
  case element_type::INT64:
    return printInteger(Out, Node.get_int64().value_unsafe());
  default:
    Out += simdjson::to_string(Node);
  }
}

std::optional<StringRef> textOf(Element Node, std::string &Buffer) {
  if (Node.is_null())
    return std::nullopt;
  if (Node.is_string())
    return StringRef(Node.get_string().value_unsafe());
  Buffer.clear();
  print(Buffer, Node);
  return Buffer;
}

/// Keys are short, and those of one length mostly differ at once.
bool isSameKey(StringRef Wanted, std::string_view Key) {
  for (size_t I = 0; I < Key.size(); ++I)
    if (Wanted.data()[I] != Key[I])
      return false;
  return true;
}

/// Of a repeated key, the last counts.
std::optional<Element> findMember(Element Node, StringRef Wanted, bool IgnoreCase = false) {
  std::optional<Element> Found;
  if (Node.is_object())
    for (auto [Key, Value] : objectOf(Node))
      if (Key.size() == Wanted.size() &&
          (IgnoreCase ? Wanted.equals_insensitive(Key) : isSameKey(Wanted, Key)))
        Found = Value;
  return Found;
}

/// Where a path has led: one value of the document, or a list that was gathered from several.
class PathCursor {
public:
  explicit PathCursor(Element Root) : Values{Root} {}

  bool lost() const { return Values.empty(); }

  /// A key of a list is the list of its objects' values, with arrays among them spliced in.
  void takeKey(StringRef Key) {
    if (!Gathered && !Values[0].is_array()) {
      std::optional<Element> Found = findMember(Values[0], Key);
      Values.assign(Found ? 1 : 0, Found.value_or(Element()));
      return;
    }
    if (!Gathered)
      takeItems(std::nullopt);
    Elements Next;
    for (Element Node : Values) {
      std::optional<Element> Found = findMember(Node, Key);
      if (Found && Found->is_array())
        addItems(*Found, std::nullopt, Next);
      else if (Found && !Found->is_null())
        Next.push_back(*Found);
    }
    Values = std::move(Next);
    Gathered = true;
  }

  /// One value that is left is no list.
  void takeSubscripts(ArrayRef<std::optional<size_t>> Subscripts) {
    for (std::optional<size_t> Position : Subscripts)
      takeItems(Position);
    if (!Subscripts.empty())
      Gathered = Values.size() > 1;
  }

  std::optional<StringRef> text(std::string &Buffer) const {
    if (!Gathered)
      return textOf(Values[0], Buffer);
    Buffer.clear();
    printArray(Buffer, Values);
    return Buffer;
  }

private:
  static void addItems(Element Array, std::optional<size_t> Position, Elements &Out) {
    size_t I = 0;
    for (Element Item : arrayOf(Array))
      if (I++ == Position || !Position)
        Out.push_back(Item);
  }

  void takeItems(std::optional<size_t> Position) {
    Elements Next;
    if (!std::exchange(Gathered, false)) {
      for (Element Node : Values)
        if (Node.is_array())
          addItems(Node, Position, Next);
    } else if (!Position) {
      return;
    } else if (*Position < Values.size()) {
      Next.push_back(Values[*Position]);
    }
    Values = std::move(Next);
  }

  Elements Values;
  bool Gathered = false;
};

void appendValue(Element Node, Vector &Out, Conventions Rules) {
  if (Node.is_null())
    return Out.appendNull();
  const Type *Ty = Out.type();
  std::string Buffer;
  if (Ty->isPrimitive() && !Node.is_array() && !Node.is_object()) {
    appendParsed(Out, textOf(Node, Buffer).value_or(""), Rules);
  } else if (Ty->is(TypeKind::Array) && Node.is_array()) {
    for (Element Item : arrayOf(Node))
      appendValue(Item, Out.child(0), Rules);
    Out.closeList();
  } else if (Ty->is(TypeKind::Map) && Node.is_object()) {
    for (auto [Key, Value] : objectOf(Node)) {
      appendParsed(Out.child(0), Key, Rules);
      appendValue(Value, Out.child(1), Rules);
    }
    Out.closeList();
  } else if (Ty->is(TypeKind::Struct) && Node.is_object()) {
    for (auto [Key, Value] : objectOf(Node))
      if (llvm::none_of(Ty->fields(),
                        [&](const Field &F) { return StringRef(Key).equals_insensitive(F.Name); }))
        fail(ErrorMsg::FUNCTION_FAILED, "the JSON member '{:.80}' is no field of {}", Key,
             Ty->name());
    for (auto [I, F] : llvm::enumerate(Ty->fields())) {
      std::optional<Element> Found = findMember(Node, F.Name, true);
      Found ? appendValue(*Found, Out.child(I), Rules) : Out.child(I).appendNull();
    }
    Out.closeStruct();
  } else {
    print(Buffer, Node);
    fail(ErrorMsg::FUNCTION_FAILED, "the JSON value {:.80} is no {}", Buffer, Ty->name());
  }
}

} // namespace

struct JsonDocument::State {
  simdjson::dom::parser Parser;
  Element Root;
  std::string Buffer;
};

JsonDocument::JsonDocument() : Impl(std::make_unique<State>()) {
  Impl->Parser.number_as_string(true); // Keeps the digits of integers beyond 64 bits.
}
JsonDocument::JsonDocument(const JsonDocument &) : JsonDocument() {}
JsonDocument::~JsonDocument() = default;

bool JsonDocument::parse(StringRef Text) {
  auto Parse = [&](StringRef Json) {
    return !Json.empty() && !Impl->Parser.parse(Json.data(), Json.size()).get(Impl->Root);
  };
  if (Parse(Text))
    return true;
  standardize(mendJson(Text), Impl->Buffer);
  return Parse(Impl->Buffer);
}

std::optional<StringRef> JsonDocument::member(StringRef Key) {
  std::optional<Element> Found = findMember(Impl->Root, Key);
  return Found ? textOf(*Found, Impl->Buffer) : std::nullopt;
}

JsonPath::JsonPath(StringRef Text) {
  if (!Text.consume_front("$"))
    return;
  SmallVector<StringRef, 8> Spelled;
  Text.drop_front(Text.starts_with(".[")).split(Spelled, '.');
  for (StringRef Rest : Spelled) {
    Step &Next = Steps.emplace_back(quirks::keyOfPathStep(Rest).str());
    if (Next.Key.empty() && Steps.size() > 1)
      return;
    while (!(Rest = Rest.substr(Rest.find('['))).empty()) {
      Rest = Rest.drop_front();
      if (Rest.consume_front("*]"))
        Next.Subscripts.emplace_back();
      else if (size_t Position = 0; !Rest.consumeInteger(10, Position) && Rest.consume_front("]"))
        Next.Subscripts.push_back(Position);
    }
  }
  FitsArray = Text.empty() || Spelled[0].starts_with("[");
  FitsObject = Spelled[0].empty();
}

std::optional<StringRef> JsonDocument::extract(const JsonPath &Path) {
  Element Node = Impl->Root;
  if (Node.is_object() ? !Path.FitsObject : !Node.is_array() || !Path.FitsArray)
    return std::nullopt;
  // Most steps lead from one object to one value, and need no cursor.
  ArrayRef<JsonPath::Step> Rest = ArrayRef(Path.Steps).drop_front();
  for (; !Rest.empty() && Node.is_object(); Rest = Rest.drop_front()) {
    ArrayRef<std::optional<size_t>> Subscripts = Rest.front().Subscripts;
    if (llvm::is_contained(Subscripts, std::nullopt))
      break;
    std::optional<Element> Found = findMember(Node, Rest.front().Key);
    if (!Found)
      return std::nullopt;
    Node = *Found;
    for (std::optional<size_t> Position : Subscripts)
      if (Node.at(*Position).get(Node))
        return std::nullopt;
  }
  if (Rest.empty() && Path.Steps.front().Subscripts.empty())
    return textOf(Node, Impl->Buffer);

  PathCursor Cursor(Node);
  Cursor.takeSubscripts(Path.Steps.front().Subscripts);
  for (; !Rest.empty() && !Cursor.lost(); Rest = Rest.drop_front()) {
    Cursor.takeKey(Rest.front().Key);
    Cursor.takeSubscripts(Rest.front().Subscripts);
  }
  return Cursor.lost() ? std::nullopt : Cursor.text(Impl->Buffer);
}

void JsonDocument::appendTo(Vector &Out, Conventions Rules) const {
  appendValue(Impl->Root, Out, Rules);
}

} // namespace hivec
