// The commands that change the shell itself.
#include "Jobs/Shell/Interpreter.h"

#include "Basic/Lexical.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::shell {

bool Interpreter::callBuiltin(StringRef Name, Fields Words) {
  Fields Operands = Words.drop_front();
  const SourcePlace At = Sites.back();
  Number Count = Operands.empty() ? Number() : Operands[0].Text.number();
  if (Name == "[" || Name == "test") {
    test(Operands.drop_back(Name == "[" && !Operands.empty()), /*HasPatterns=*/false);
  } else if (Name == ":" || Name == "true" || Name == "false") {
    setStatus(Name != "false");
  } else if (Name == "exit" || Name == "return") {
    setStatus(Count ? Truth(*Count == 0) : std::nullopt);
    jump(Name == "return" && Innermost ? Innermost->Returns : *Exits);
  } else if (Name == "break" || Name == "continue") {
    if (!Loops.empty()) {
      LoopExits &Left =
          *Loops[Loops.size() - std::clamp<size_t>(Count.value_or(1), 1, Loops.size())];
      jump(Name == "break" ? Left.Breaks : Left.Continues);
    }
  } else if (Name == "cd" || Name == "pushd") {
    if (!Operands.empty() && Operands.back().text() != "-")
      set(Directory, Value::withUnknowns(At, absolute(Operands.back().Text)));
  } else if (Name == "pwd") {
    if (const Contents *Here = pickContents(Directory))
      print(join({Here->Elements[0], Value()}, At, "\n"));
  } else if (Name == "source" || Name == ".") {
    source(Operands);
  } else if (Name == "eval") {
    run(*parseText(join(valuesOf(Operands), At, " ")).Body);
  } else if (Name == "shift") {
    shift(Operands);
  } else if (Name == "set") {
    if (!Operands.empty() && Operands[0].text() == "--")
      Now.set(Arguments, Kept.keep(argumentsOf(Operands.drop_front())));
    for (StringRef Sign; const Field &Each : Operands) {
      StringRef Option = Each.text();
      if (Option == "--")
        break;
      bool HasLetters = Option.find_first_of("-+") == 0;
      Sign = HasLetters ? Option.take_front() : Sign;
      if (HasLetters ? Option.contains('a') : Option == "allexport")
        Defined.ExportsAll = Sign == "-";
    }
  } else if (Name == "trap") {
    Operands = dropOptions(Operands, "");
    if (Operands.size() > 1 && llvm::none_of(Defined.Traps, [&](const Value &Action) {
          return Action.text() == Operands[0].text();
        }))
      Defined.Traps.push_back(Operands[0].Text);
  } else if (Name == "unset") {
    for (const Field &Each : Operands)
      if (llvm::all_of(Each.text(), isWordCharacter))
        Now.set(slot(Each.text()), Nothing);
  } else if (Name == "alias") {
    for (const Field &Each : Operands)
      if (size_t Equals = Each.text().find('='); Equals != StringRef::npos)
        Defined.Aliases[Each.text().take_front(Equals)] = Each.Text.slice(Equals + 1);
  } else if (Name == "let") {
    for (const Field &Each : Operands)
      calculate(Each.Text);
  } else if (Name == "read" || Name == "mapfile" || Name == "readarray") {
    readInput(Words);
  } else if (Name == "getopts" && Operands.size() > 1) {
    readOption(Operands);
  } else {
    return false;
  }
  return true;
}

void Interpreter::shift(Fields Operands) {
  const Contents *Old = pickContents(Arguments);
  size_t Count =
      std::clamp<int64_t>(Operands.empty() ? 1 : Operands[0].Text.number().value_or(0), 0, 1000);
  if (!Old)
    return;
  size_t Known = std::min(Count, Old->Elements.size());
  Contents New{.Elements = ArrayRef(Old->Elements).drop_front(Known)};
  if (Old->FirstUnknown)
    New.FirstUnknown = Old->FirstUnknown + Count - Known;
  Now.set(Arguments, Kept.keep(std::move(New)));
}

/// getopts LETTERS NAME
void Interpreter::readOption(Fields Operands) {
  const SourcePlace At = Sites.back();
  StringRef Name = Operands[1].text();
  const Contents *Passed = pickContents(Arguments);
  if (!Passed || Passed->FirstUnknown) {
    setVariable(Name, unknown(Name, At));
    set(slot("OPTARG"), unknownResult("option", At));
    return;
  }
  ArrayRef<Value> Rest = Passed->Elements;
  Rest = Rest.drop_front(
      std::min<size_t>(valueOf("OPTIND", At).number().value_or(1) - 1, Rest.size()));
  bool IsOption = !Rest.empty() && Rest[0].size() > 1 && Rest[0].text().starts_with("-");
  if (IsOption) {
    const Value &Option = Rest.consume_front();
    set(slot(Name), Option.slice(1, 2));
    if (Operands[0].text().contains(Option.text().substr(1, 1).str() + ":"))
      set(slot("OPTARG"),
          Option.size() > 2 || Rest.empty() ? Option.slice(2) : Rest.consume_front());
  }
  set(slot("OPTIND"), Value(At, std::to_string(Passed->Elements.size() - Rest.size() + 1)));
  setStatus(IsOption);
}

/// Without -r, read takes a backslash to quote the next character, and joins lines with it.
static Value withoutBackslashes(const Value &Text) {
  Value Result;
  size_t Done = 0;
  for (size_t At = Text.text().find('\\'); At != StringRef::npos;
       At = Text.text().find('\\', At + 2)) {
    Result.append(Text, Done, At);
    Done = At + 1 + Text.text().substr(At + 1).starts_with("\n");
  }
  Result.append(Text, Done, Text.size());
  return Result;
}

/// At most Most fields, of which the last has all that is left.
static std::vector<Value> splitLine(const Value &Line, StringRef Separators, size_t Most) {
  std::string Blanks = Separators.str();
  std::erase_if(Blanks, [](char C) { return !llvm::isSpace(C); });
  std::vector<Value> Cells;
  for (StringRef Rest = Line.text().trim(Blanks); !Rest.empty();) {
    size_t End = Cells.size() + 1 == Most ? StringRef::npos : Rest.find_first_of(Separators);
    Cells.push_back(Line.slice(Rest.substr(0, End)));
    Rest = Rest.substr(End).substr(1).ltrim(Blanks);
  }
  return Cells;
}

void Interpreter::readInput(Fields Words) {
  const SourcePlace At = Sites.back();
  bool TakesLines = Words[0].text() != "read", IsRaw = TakesLines, IsArray = TakesLines;
  std::string Delimiter = TakesLines ? "" : "\n";
  std::vector<StringRef> Names;
  for (Fields Rest = Words.drop_front(); !Rest.empty();) {
    StringRef Word = Rest.consume_front().text();
    if (!Word.consume_front("-")) {
      Names.push_back(Word);
      continue;
    }
    IsRaw |= Word.contains('r');
    IsArray |= Word.contains('a');
    if (TakesLines || Rest.empty() || Word.empty() || !StringRef("dpnNtu").contains(Word.back()))
      continue;
    StringRef Operand = Rest.consume_front().text();
    if (Word.back() == 'd')
      Delimiter = Operand.take_front();
  }
  if (Names.empty())
    Names.push_back(TakesLines ? "MAPFILE" : "REPLY");

  Value Text = readFiles({}, At);
  if (const Gap *First = Text.gapAt(0); First && Text.text().substr(First->End).trim().empty()) {
    for (StringRef Name : Names)
      setVariable(Name, unknown(Name, At));
    return;
  }
  size_t End = Delimiter.empty() ? StringRef::npos : Text.text().find(Delimiter);
  set(Input, End == StringRef::npos ? Value() : Text.slice(End + 1));
  Value Line = Text.slice(0, End == StringRef::npos ? End : End + 1);
  Line = withPlainLines(Line);
  Line = Line.slice(0, Line.size() - (End != StringRef::npos));
  if (!IsRaw)
    Line = withoutBackslashes(Line);

  Value Custom = valueOf("IFS", At);
  StringRef Separators = TakesLines ? "\n" : Custom.isKnown() ? Custom.text() : " \t\n";
  Contents Cells{splitLine(Line, Separators, IsArray ? SIZE_MAX : Names.size())};
  if (IsArray) {
    for (size_t I = 0; I < Cells.Elements.size(); ++I)
      Cells.Keys.push_back(std::to_string(I));
    Now.set(slot(Names[0]), Kept.keep(std::move(Cells)));
  } else {
    Cells.Elements.resize(Names.size());
    for (auto [Name, Cell] : llvm::zip(Names, Cells.Elements))
      setVariable(Name, Cell);
  }
  // The shell fails on a last line with no line break, but that line is meant to count.
  setStatus(!Text.empty());
}

} // namespace hivec::shell
