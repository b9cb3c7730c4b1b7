#include "Python/Text.h"

#include "Basic/Encoding.h"
#include "Basic/Quoting.h"
#include "Python/Dates.h"
#include "Python/Interpreter.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::python {

constexpr StringRef HoleMark = "\xFF\xFE";

std::string spellHole(size_t Number) {
  std::string Hole = HoleMark.str();
  for (; Hole.size() < HoleSize; Number >>= 6)
    Hole += char(0x80 | (Number & 0x3F));
  return Hole;
}

size_t holeNumber(StringRef Text) {
  if (Text.size() != HoleSize || !Text.consume_front(HoleMark))
    return StringRef::npos;
  size_t Number = 0;
  for (char Digit : llvm::reverse(Text))
    Number = Number << 6 | (Digit & 0x3F);
  return Number;
}

size_t findHole(StringRef Text, size_t From) {
  size_t At = Text.find(HoleMark[0], From);
  while (At != StringRef::npos && holeNumber(Text.substr(At, HoleSize)) == StringRef::npos)
    At = Text.find(HoleMark[0], At + 1);
  return At;
}

ComposedText textOf(const Script &File) {
  StringRef Text = File->text();
  ComposedText Read;
  for (size_t Begin = byteOrderMarkLength(Text); Begin < Text.size();) {
    auto End = uint32_t(std::min(Text.find('\r', Begin), Text.size()));
    Read.copy({File, {uint32_t(Begin), End}});
    if (End < Text.size() && !Text.substr(End).starts_with("\r\n"))
      Read.replace({File, {End, End + 1}}, "\n");
    Begin = End + 1;
  }
  return Read;
}

std::optional<StringRef> knownText(Value Any) {
  auto *Text = as<String>(Any);
  if (!Text || findHole(Text->Text.text()) != StringRef::npos)
    return std::nullopt;
  return Text->Text.text();
}

namespace {

/// Writes nested values as Python does, or as JSON.
class Printer {
public:
  Printer(Interpreter &In, bool IsJson) : In(In), IsJson(IsJson) {}

  ComposedText Out;

  void print(Value Any) {
    Interpreter::Level Nested(In);
    auto *Whole = as<Integer>(Any);
    if (auto *Text = as<String>(Any))
      quote(Text->Text);
    else if (auto *Items = as<List>(Any))
      printList(*Items);
    else if (auto *Entries = as<Dict>(Any))
      printDict(*Entries);
    else if (IsJson && isa<None>(Any))
      add("null");
    else if (IsJson && Whole && Whole->IsBoolean)
      add(Whole->Number ? "true" : "false");
    else
      Out.append(toText(In, Any));
  }

private:
  void add(StringRef Text) { Out.replace(In.here(), Text); }

  void quote(const ComposedText &Text) {
    StringRef Plain = Text.text();
    In.spend(Plain.size() / 8);
    char Mark = IsJson || (Plain.contains('\'') && !Plain.contains('"')) ? '"' : '\'';
    add({&Mark, 1});
    for (auto [At, C] : llvm::enumerate(Plain)) {
      if (C == Mark || C == '\\')
        add("\\");
      if (uint8_t(C) >= ' ')
        Out.append(Text, At, At + 1);
      else if (char Letter = jsonEscapeLetter(C))
        add(fmt::format("\\{}", Letter));
      else
        add(fmt::format("\\{}{:02x}", IsJson ? "u00" : "x", C));
    }
    add({&Mark, 1});
  }

  void printList(const List &Items) {
    StringRef Brackets = IsJson                          ? "[]"
                         : Items.Is == List::Form::Tuple ? "()"
                         : Items.Is == List::Form::Set   ? "{}"
                                                         : "[]";
    add(Brackets.take_front());
    llvm::ListSeparator Comma;
    for (Value Item : std::vector(Items.Items)) {
      add(Comma);
      print(Item);
    }
    if (Brackets == "()" && Items.Items.size() == 1)
      add(",");
    add(Brackets.take_back());
  }

  void printDict(const Dict &Entries) {
    add("{");
    llvm::ListSeparator Comma;
    for (auto [Key, Held] : std::vector(Entries.Entries)) {
      add(Comma);
      print(Key);
      add(": ");
      print(Held);
    }
    add("}");
  }

  Interpreter &In;
  bool IsJson;
};

} // namespace

ComposedText toRepr(Interpreter &In, Value Any) {
  Printer Writer(In, /*IsJson=*/false);
  Writer.print(Any);
  return std::move(Writer.Out);
}

ComposedText toJson(Interpreter &In, Value Any) {
  Printer Writer(In, /*IsJson=*/true);
  Writer.print(Any);
  return std::move(Writer.Out);
}

/// Null where the value is not one of those that are simply spelled.
static std::optional<std::string> spellScalar(Value Any) {
  if (auto *Whole = as<Integer>(Any))
    return !Whole->IsBoolean ? std::to_string(Whole->Number) : Whole->Number ? "True" : "False";
  if (auto *Fraction = as<Real>(Any)) {
    std::string Digits = fmt::format("{}", Fraction->Number);
    return Digits.find_first_of(".en") == std::string::npos ? Digits + ".0" : Digits;
  }
  if (auto *When = as<Moment>(Any))
    return isoFormat(*When, When->Is == Moment::Form::Zoned ? "T" : " ");
  if (auto *Span = as<Duration>(Any))
    return spellDuration(*Span);
  return as<None>(Any) ? std::optional("None") : std::nullopt;
}

ComposedText toText(Interpreter &In, Value Any) {
  Interpreter::Level Nested(In);
  if (auto *Text = as<String>(Any)) {
    In.spend(Text->Text.size() / 64);
    return Text->Text;
  }
  if (std::optional<std::string> Spelled = spellScalar(Any))
    return In.computed(*Spelled);
  if (isa<List, Dict>(Any))
    return toRepr(In, Any);
  if (auto *Missing = as<Unknown>(Any))
    return In.computed(In.World.given(Missing->Name).value_or(In.holeFor(*Missing)));
  if (auto *Thing = as<Instance>(Any))
    if (Value Spell = In.ownAttribute(*Thing, "__str__"))
      return toText(In, In.call(Spell, {}));
  return toText(In, In.unknown(nameFor(In, Any)));
}

std::string nameFor(Interpreter &In, Value Any) {
  constexpr size_t Longest = 40;
  if (Unknown *Missing = In.asUnknown(Any))
    return Missing->Name;
  if (auto *Text = as<String>(Any)) {
    StringRef Plain = Text->Text.text().take_front(Longest);
    Unknown *Part = In.firstUnknown(Any);
    return Plain.take_while([](char C) { return C != HoleMark[0]; }).str() +
           (Part ? Part->Name : "");
  }
  if (auto *Span = as<Duration>(Any))
    return fmt::format("{}{}s", Span->Months ? nameFor(In, In.integer(Span->Months)) + "m" : "",
                       nameFor(In, In.integer(Span->Seconds)));
  if (std::optional<std::string> Spelled = spellScalar(Any))
    return Spelled->starts_with('-') ? "minus" + Spelled->substr(1) : *Spelled;
  if (auto *Entries = as<Dict>(Any); Entries && Entries->Rest)
    return Entries->Rest->Name;
  if (auto *Thing = as<Instance>(Any); Thing && Thing->Of)
    return Thing->Of->Name;
  return "value";
}

bool isOneWord(StringRef Text) {
  return !Text.empty() && Text.size() <= LongestWord &&
         Text.find_first_of(" \t\n(,") == StringRef::npos;
}

void interpolate(Interpreter &In, ComposedText &Out, const ComposedText &Part,
                 const SourcePlace &Field) {
  In.spend(1 + Part.size() / 64);
  StringRef Text = Part.text();
  if (!isOneWord(Text))
    return Out.append(Part);
  if (findHole(Text) != 0)
    In.noteOrigin(Field, Text, Part.place());
  Out.replace(Field, Text);
}

} // namespace hivec::python
