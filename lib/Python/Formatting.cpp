// str.format, the % operator and string.Template. What is no field stays as it is written.
#include "Basic/Lexical.h"
#include "Python/Dates.h"
#include "Python/Interpreter.h"
#include "Python/Operators.h"
#include "Python/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::python {
namespace {

/// [[fill]align][+][0][width][,][.precision][type]
struct FieldFormat {
  explicit FieldFormat(StringRef Format) {
    auto IsAlign = [&](size_t At) {
      return At < Format.size() && StringRef("<>^=").contains(Format[At]);
    };
    if (IsAlign(1)) {
      Fill = Format[0];
      Format = Format.drop_front();
    }
    if (IsAlign(0)) {
      Align = Format[0];
      Format = Format.drop_front();
    }
    ShowsSign = Format.consume_front("+");
    if (Format.consume_front("0")) {
      Fill = '0';
      Align = Align ? Align : '=';
    }
    Format.consumeInteger(10, Width);
    Groups = Format.consume_front(",");
    if (Format.consume_front("."))
      Format.consumeInteger(10, Precision.emplace());
    Type = Format.empty() ? 0 : Format[0];
  }

  std::string spell(double Number, std::optional<int64_t> Whole) const {
    int Digits = Precision.value_or(6);
    std::string Text = Type == 'f' || Type == 'F' ? fmt::format("{:.{}f}", Number, Digits)
                       : Type == 'e'              ? fmt::format("{:.{}e}", Number, Digits)
                       : Type == '%'              ? fmt::format("{:.{}f}%", Number * 100, Digits)
                       : !Whole                   ? fmt::format("{:.{}g}", Number, Digits)
                       : Type == 'x'              ? fmt::format("{:x}", *Whole)
                                                  : std::to_string(*Whole);
    size_t First = Text.starts_with('-');
    for (size_t At = std::min(Text.find('.'), Text.size()); Groups && At > First + 3;)
      Text.insert(At -= 3, ",");
    return ShowsSign && !First ? "+" + Text : Text;
  }

  char Fill = ' ', Align = 0, Type = 0;
  bool ShowsSign = false, Groups = false;
  uint16_t Width = 0;
  std::optional<uint8_t> Precision;
};

} // namespace

ComposedText formatValue(Interpreter &In, Value Any, StringRef Conversion, StringRef Format) {
  ComposedText Text = Conversion == "r" ? toRepr(In, Any) : toText(In, Any);
  if (Format.empty())
    return Text;
  if (auto *When = as<Moment>(Any))
    return In.computed(formatTime(*When, Format));
  if (In.asUnknown(Any) && Format.contains('%'))
    return toText(In, In.resultOf("strftime", {{In.string(Format)}}, Any));
  if (findHole(Text.text()) != StringRef::npos)
    return Text;

  FieldFormat Field(Format);
  std::optional<double> Number = toReal(Any);
  bool IsNumber = Number && Field.Type != 's' && (Field.Type || !isa<String>(Any));
  if (IsNumber)
    Text = In.computed(
        Field.spell(*Number, isa<Real>(Any) && Field.Type != 'd' ? std::nullopt : toInteger(Any)));
  else if (Field.Precision)
    Text = Text.slice(0, *Field.Precision);

  size_t Padding = Field.Width - std::min<size_t>(Field.Width, Text.size());
  char Align = Field.Align ? Field.Align : IsNumber ? '>' : '<';
  size_t Before = Align == '<' ? 0 : Align == '^' ? Padding / 2 : Padding;
  size_t Sign = Align == '=' && Text.text().find_first_of("+-") == 0;
  ComposedText Padded = Text.slice(0, Sign);
  Padded.replace(In.here(), std::string(Before, Field.Fill));
  Padded.append(Text, Sign, Text.size());
  Padded.replace(In.here(), std::string(Padding - Before, Field.Fill));
  return Padded;
}

/// What a field such as `0`, `name.attribute` or `name[key]` refers to.
static Value fieldValue(Interpreter &In, StringRef Field, const Arguments &Passed, size_t &Next) {
  auto TakeWord = [&] {
    StringRef Word = Field.take_until([](char C) { return C == '.' || C == '[' || C == ']'; });
    Field = Field.substr(Word.size());
    Field.consume_front("]");
    return Word;
  };
  StringRef Name = TakeWord();
  size_t Position = Name.empty() ? Next++ : Arguments::KeywordOnly;
  Name.getAsInteger(10, Position);
  Value Found = Passed.get(Position, Name);
  if (!Found)
    Found = In.unknown(Position == Arguments::KeywordOnly ? Name.str()
                                                          : fmt::format("field{}", Position));
  while (!Field.empty()) {
    Field = Field.drop_front();
    StringRef Word = TakeWord();
    int64_t Index;
    Found = item(In, Found, Word.getAsInteger(10, Index) ? In.string(Word) : In.integer(Index));
  }
  return Found;
}

Value formatBraces(Interpreter &In, const ComposedText &Pattern, const Arguments &Passed) {
  StringRef Text = Pattern.text();
  ComposedText Out;
  size_t Done = 0, Next = 0;
  for (size_t At; (At = Text.find_first_of("{}", Done)) != StringRef::npos;) {
    size_t End = Text.find_first_of("{}", At + 1);
    bool IsDoubled = End == At + 1 && Text[End] == Text[At];
    if (IsDoubled || Text[At] == '}' || End == StringRef::npos || Text[End] == '{') {
      Out.append(Pattern, Done, At + 1);
      Done = At + 1 + IsDoubled;
      continue;
    }
    Out.append(Pattern, Done, At);
    auto [Reference, Format] = Text.slice(At + 1, End).split(':');
    auto [Field, Conversion] = Reference.split('!');
    interpolate(In, Out, formatValue(In, fieldValue(In, Field, Passed, Next), Conversion, Format),
                Pattern.place(At, End + 1));
    Done = End + 1;
  }
  Out.append(Pattern, Done, Text.size());
  return In.string(std::move(Out));
}

Value formatPercent(Interpreter &In, const ComposedText &Pattern, Value Operands) {
  auto *Tuple = as<List>(Operands);
  std::vector<Value> Items =
      Tuple && Tuple->Is == List::Form::Tuple ? Tuple->Items : std::vector{Operands};
  StringRef Text = Pattern.text();
  ComposedText Out;
  size_t Done = 0, Next = 0;
  for (size_t At; (At = Text.find('%', Done)) != StringRef::npos;) {
    In.spend(1);
    StringRef Rest = Text.substr(At + 1, 256), Key;
    size_t Whole = Rest.size();
    if (Rest.consume_front("("))
      std::tie(Key, Rest) = Rest.split(')');
    StringRef Flags = Rest.take_front(Rest.find_first_not_of("0123456789.+-"));
    char Type = Flags.size() < Rest.size() ? Rest[Flags.size()] : ' ';
    if (!StringRef("srdifFegx").contains(Type)) {
      Out.append(Pattern, Done, At + 1);
      Done = At + 1 + Text.substr(At).starts_with("%%");
      continue;
    }
    Out.append(Pattern, Done, At);
    Done = At + 2 + Whole - Rest.size() + Flags.size();
    Value Shown = !Key.empty()          ? item(In, Operands, In.string(Key))
                  : Next < Items.size() ? Items[Next]
                                        : In.derived(fmt::format("field{}", Next), {Operands});
    ++Next;
    bool IsText = Type == 's' || Type == 'r';
    std::string Format = Flags.consume_front("-") ? "<" : IsText && !Flags.empty() ? ">" : "";
    Format += Flags;
    if (!IsText || !Format.empty())
      Format += IsText ? 's' : Type == 'i' ? 'd' : Type;
    interpolate(In, Out, formatValue(In, Shown, {&Type, 1}, Format), Pattern.place(At, Done));
  }
  Out.append(Pattern, Done, Text.size());
  return In.string(std::move(Out));
}

Value formatDollars(Interpreter &In, const ComposedText &Pattern, Dict &Mapping) {
  StringRef Text = Pattern.text();
  ComposedText Out;
  size_t Done = 0;
  for (size_t At; (At = Text.find('$', Done)) != StringRef::npos;) {
    StringRef Rest = Text.substr(At + 1);
    bool HasBraces = Rest.consume_front("{");
    StringRef Name = Rest.take_while(isWordCharacter);
    Value Shown = Mapping.find(Name);
    if (!Shown || (HasBraces && !Rest.substr(Name.size()).starts_with('}'))) {
      Out.append(Pattern, Done, At + 1);
      Done = At + 1 + Text.substr(At).starts_with("$$");
      continue;
    }
    Out.append(Pattern, Done, At);
    Done = At + 1 + Name.size() + (HasBraces ? 2 : 0);
    interpolate(In, Out, toText(In, Shown), Pattern.place(At, Done));
  }
  Out.append(Pattern, Done, Text.size());
  return In.string(std::move(Out));
}

} // namespace hivec::python
