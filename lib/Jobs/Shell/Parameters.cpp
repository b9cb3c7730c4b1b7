// Expands $name and ${name...}.
#include "Basic/Lexical.h"
#include "Jobs/Misspellings.h"
#include "Jobs/Shell/Interpreter.h"
#include "Jobs/Shell/Pattern.h"
#include "Jobs/Shell/TextTools.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::shell {

static bool takesAll(const Part &Parameter) {
  StringRef Selector = Parameter.Index ? Parameter.Index->plain() : Parameter.Name;
  return Selector == "@" || Selector == "*";
}

static std::vector<Field> fieldsOf(ArrayRef<Value> Values) {
  std::vector<Field> All;
  for (const Value &Each : Values)
    All.push_back({Each});
  return All;
}

/// Empty when it is unknown.
std::string Interpreter::keyOf(const Word &Index, StringRef Array) {
  Value Key = expandUnsplit(Index).Text;
  if (Defined.Associative.contains(slot(Array)))
    return Key.isKnown() ? Key.text().str() : "";
  Number Position = calculate(Key);
  return Position ? std::to_string(*Position) : "";
}

std::optional<std::vector<Field>> Interpreter::readArguments(const Part &Parameter) {
  static const Contents AllUnknown{.FirstUnknown = 1};
  // Each way through a loop over the options shifts differently, and none of them is known.
  auto Open = Now.possible(Arguments);
  bool AreUnknown = Open.size() > 1 && llvm::all_of(Open, [](const Alternative *Each) {
                      return Each->Held && Each->Held->Elements.empty();
                    });
  const Contents *Picked = AreUnknown ? Open[0]->Held : pickContents(Arguments);
  const Contents &Held = Picked ? *Picked : AllUnknown;
  size_t Count = Held.Elements.size();
  auto Unknown = [&](size_t Index) {
    return unknown(fmt::format("{}{}arg{}", GuessedFunction, GuessedFunction.empty() ? "" : "_",
                               Held.FirstUnknown + Index - Count),
                   Parameter.At);
  };
  if (Parameter.Name == "#")
    return fieldsOf(Held.FirstUnknown ? unknown("argument_count", Parameter.At)
                                      : Value(Parameter.At, std::to_string(Count)));
  if (takesAll(Parameter)) {
    std::vector<Field> All = fieldsOf(Held.Elements);
    if (Held.FirstUnknown)
      All.push_back({.Text = Unknown(Count), .IsRest = true});
    return All;
  }
  uint16_t Position = 0;
  if (StringRef(Parameter.Name).getAsInteger(10, Position) || Position == 0)
    return std::nullopt;
  return fieldsOf(Position <= Count   ? Held.Elements[Position - 1]
                  : Held.FirstUnknown ? Unknown(Position - 1)
                                      : Value());
}

std::optional<std::vector<Field>> Interpreter::readParameter(const Part &Parameter,
                                                             StringRef Before) {
  StringRef Name = Parameter.Name;
  if (Name == "?") {
    const Contents *Held = pickContents(Status);
    bool Succeeded = Held && !Held->Elements.empty() && Held->Elements[0].text() == "0";
    return fieldsOf(Succeeded ? Held->Elements[0] : unknownResult("status", Parameter.At));
  }
  if (Name == "$" || Name == "!" || Name == "-")
    return fieldsOf(unknown("pid", Parameter.At, Gap::Variable));
  if (Name != "0" && (llvm::isDigit(Name[0]) || !isWordCharacter(Name[0])))
    return readArguments(Parameter);

  bool IsInSqlString = Before.substr(Before.rfind('\n') + 1).count('\'') % 2;
  const Contents *Held =
      Name == "PWD" ? pickContents(Directory) : lookUp(Name, Parameter.At, IsInSqlString);
  if (!Held)
    return std::nullopt;
  if (takesAll(Parameter) && Parameter.Does == Operation::Indirect) {
    std::vector<Field> Keys;
    for (StringRef Key : Held->Keys)
      Keys.push_back({Value(Parameter.At, Key)});
    return Keys;
  }
  if (takesAll(Parameter))
    return fieldsOf(Held->Elements);
  if (Held->Elements.empty())
    return fieldsOf(Value());
  std::string Key = Parameter.Index ? keyOf(*Parameter.Index, Name) : "0";
  if (Key == "-1" || (Key == "0" && Held->Keys.empty()))
    return fieldsOf(Held->Elements.back());
  size_t Index = llvm::find(Held->Keys, Key) - Held->Keys.begin();
  if (Key.empty() || !Held->Elements[0].isKnown() || Held->Keys.empty())
    return fieldsOf(
        Index < Held->Keys.size() && !Held->Elements[Index].isUnknown()
            ? Held->Elements[Index]
            : unknown(fmt::format("{}_{}", Name, Key.empty() ? "item" : Key), Parameter.At));
  return fieldsOf(Index < Held->Keys.size() ? Held->Elements[Index] : Value());
}

std::optional<std::pair<size_t, size_t>> Interpreter::rangeOf(const Part &Substring, size_t Size) {
  auto Operand = [&](size_t Index) {
    Value Text = expandUnsplit(Substring.Operands[Index]).Text;
    return Text.empty() ? 0 : calculate(Text);
  };
  auto Whole = int64_t(Size);
  Number Offset = Operand(0), Length = Substring.Operands.size() > 1 ? Operand(1) : Whole;
  if (!Offset || !Length)
    return std::nullopt;
  int64_t Begin = *Offset < -Whole ? Whole
                  : *Offset < 0    ? Whole + *Offset
                                   : std::min(*Offset, Whole);
  int64_t End = *Length < 0 ? Whole + *Length : Begin + std::min(*Length, Whole - Begin);
  return std::pair(Begin, std::max(Begin, End));
}

static Value replaceMatches(const Value &Old, StringRef Spelling, Value New, bool TakesAll) {
  bool AtFront = !TakesAll && Spelling.consume_front("#");
  bool AtBack = !TakesAll && !AtFront && Spelling.consume_front("%");
  Pattern Wanted(Spelling);
  std::string Masked = Old.masked();
  Value Result;
  size_t Done = 0;
  size_t First = AtBack ? Masked.size() - std::min(Wanted.back(Masked, true), Masked.size()) : 0;
  for (size_t At = First; At <= (AtFront || AtBack ? First : Masked.size()); ++At) {
    size_t Length = Wanted.front(StringRef(Masked).substr(At), /*Longest=*/true);
    if (Length == StringRef::npos || (Length == 0 && !AtFront && !AtBack))
      continue;
    Result.append(Old, Done, At);
    New.noteUse(Old.place(At, At + Length));
    Result.append(New);
    Done = At + Length;
    At = Done - 1;
    if (!TakesAll || Result.size() > 4 << 20)
      break;
  }
  Result.append(Old, Done, Old.size());
  return Result;
}

/// Nothing when the result is unknown. A gap hides little of a text with many words, so that is
/// edited as if it were known. In a single word, a gap may hide what the pattern looks for.
std::optional<Value> Interpreter::edit(const Part &Parameter, const Value &Old) {
  bool IsText = Old.text().find_first_of(" \n,") != StringRef::npos &&
                llvm::any_of(Old.masked(), llvm::isAlpha);
  bool IsPlain = Old.isKnown() || IsText;
  if (Parameter.Does == Operation::Substring) {
    auto Range = rangeOf(Parameter, Old.size());
    return Range && IsPlain ? Old.slice(Range->first, Range->second) : std::optional<Value>();
  }
  Field Wanted = expandUnsplit(Parameter.Operands[0]);
  Pattern Matcher(Wanted.pattern());
  if (!Wanted.Text.isKnown())
    return std::nullopt;
  if (Parameter.Does == Operation::TrimFront || Parameter.Does == Operation::TrimBack) {
    bool AtFront = Parameter.Does == Operation::TrimFront;
    size_t Length = AtFront ? Matcher.front(Old.masked(), Parameter.IsDoubled)
                            : Matcher.back(Old.masked(), Parameter.IsDoubled);
    if (Length == StringRef::npos || Old.isUnknown())
      return IsPlain ? Old : std::optional<Value>();
    return AtFront ? Old.slice(Length) : Old.slice(0, Old.size() - Length);
  }
  if (!IsPlain || !spend(Old.size() * (Matcher.hasStar() ? Old.size() / 8 : 4)))
    return std::nullopt;
  if (Parameter.Does == Operation::Replace)
    return replaceMatches(Old, Wanted.pattern(), expandUnsplit(Parameter.Operands[1]).Text,
                          Parameter.IsDoubled);
  size_t Changed = Parameter.IsDoubled ? Old.size() : 1;
  Value Result = mapBytes(Old.slice(0, Changed), [&](char C) {
    return Parameter.Does == Operation::Upper ? llvm::toUpper(C) : llvm::toLower(C);
  });
  Result.append(Old, Changed, Old.size());
  return Result;
}

/// A script's default is what it runs with unless the user says otherwise. But a test must go both
/// ways, and an empty default only keeps `set -u` quiet.
Value Interpreter::chooseDefault(const Part &Parameter, const Value *Unknown) {
  Value Default = expandUnsplit(Parameter.Operands[0]).Text;
  if (Unknown && (IsTesting || !TakesDefaults || Default.empty() || Default.isUnknown()))
    return *Unknown;
  DefaultsTaken += Unknown != nullptr;
  if (Parameter.Does == Operation::Assign && Unknown)
    setDefault(Parameter.Name, Default, Parameter.At);
  else if (Parameter.Does == Operation::Assign)
    setVariable(Parameter.Name, Default);
  return Default;
}

void Interpreter::noteUnset(const Part &Parameter) {
  SourcePlace At = Parameter.At.written();
  // What another launcher does not know is spelt ${name} too, but is not written so.
  if (!At || !At.File->text().substr(At.Range.Begin).starts_with("$") ||
      Now.get(slot(Parameter.Name)) || Misspelt.contains(Parameter.Name) ||
      !spend(4 * Kept.names().size()))
    return;
  std::vector<StringRef> Set;
  for (const auto &[Name, Which] : Kept.names())
    if (Now.get(Which) && !Name.starts_with("/"))
      Set.push_back(Name);
  if (std::optional<SkippedJob> Skip = skipIfMisspelt(At, Parameter.Name, Set))
    Misspelt[Parameter.Name] = std::move(*Skip);
}

std::vector<Field> Interpreter::expandParameter(const Part &Parameter, StringRef Before) {
  const SourcePlace &At = Parameter.At;
  if (Parameter.Does == Operation::Foreign)
    return fieldsOf(unknown(Parameter.Name, At, Gap::Variable));
  std::optional<std::vector<Field>> Read = readParameter(Parameter, Before);
  if (!Read && Parameter.Does == Operation::None)
    noteUnset(Parameter);
  std::vector<Field> All =
      Read ? std::move(*Read) : fieldsOf(unknown(Parameter.Name, At, Gap::Variable));
  bool IsUnknown = All.size() == 1 && All[0].Text.isUnknown();
  bool IsEmpty = All.empty() || (All.size() == 1 && All[0].Text.empty());
  bool IsMissing = IsEmpty && (Parameter.TakesEmpty || llvm::isDigit(Parameter.Name[0]));
  auto UnknownPart = [&] {
    return unknownResult(isWordCharacter(Parameter.Name[0]) && !llvm::isDigit(Parameter.Name[0])
                             ? Parameter.Name
                             : "arg",
                         At);
  };

  switch (Parameter.Does) {
  case Operation::None:
  case Operation::Require:
  case Operation::Foreign:
    break;
  case Operation::Length:
    if (takesAll(Parameter) ? IsUnknown : !All[0].Text.isKnown())
      return fieldsOf(UnknownPart());
    return fieldsOf(
        Value(At, std::to_string(takesAll(Parameter) ? All.size() : All[0].Text.size())));
  case Operation::Indirect:
    if (takesAll(Parameter))
      break;
    return fieldsOf(IsEmpty || !All[0].Text.isKnown() ? UnknownPart() : valueOf(All[0].text(), At));
  case Operation::Default:
  case Operation::Assign:
    // A value that was passed on from another variable is meant to be there.
    if (IsMissing || (IsUnknown && (All[0].Text.gaps()[0].Kind == Gap::Nameless ||
                                    All[0].text() == unknownValue(Parameter.Name))))
      All = fieldsOf(chooseDefault(Parameter, IsMissing ? nullptr : &All[0].Text));
    break;
  case Operation::Alternative:
    return fieldsOf(IsMissing                ? Value()
                    : IsUnknown && IsTesting ? UnknownPart()
                                             : expandUnsplit(Parameter.Operands[0]).Text);
  case Operation::Substring:
    if (takesAll(Parameter)) {
      // The arguments count from $0.
      if (!Parameter.Index)
        All.insert(All.begin(), Field());
      auto Range = rangeOf(Parameter, All.size());
      if (!Range || (!All.empty() && All.back().IsRest && Range->first == All.size()))
        return {{.Text = UnknownPart(), .IsRest = true}};
      All = Fields(All).slice(Range->first, Range->second - Range->first).vec();
      break;
    }
    [[fallthrough]];
  case Operation::TrimFront:
  case Operation::TrimBack:
  case Operation::Replace:
  case Operation::Upper:
  case Operation::Lower:
    for (Field &Each : All) {
      std::optional<Value> Edited = edit(Parameter, Each.Text);
      Each = {Edited ? std::move(*Edited) : UnknownPart()};
    }
  }
  StringRef Selector = Parameter.Index ? Parameter.Index->plain() : Parameter.Name;
  if (Selector != "*" || !Parameter.IsQuoted)
    return All;
  Value Separator = Now.get(slot("IFS")) ? valueOf("IFS", At) : Value(At, " ");
  return fieldsOf(
      join(valuesOf(All), At, Separator.isKnown() ? Separator.text().take_front() : " "));
}

} // namespace hivec::shell
