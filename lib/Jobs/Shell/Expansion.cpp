// Turns words into fields: substitution, splitting and braces.
#include "Basic/Lexical.h"
#include "Jobs/Shell/Interpreter.h"
#include "Jobs/Shell/Pattern.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::shell {

std::string Field::pattern() const {
  std::string Spelling;
  size_t Done = 0;
  for (size_t At : Wildcards) {
    Spelling += Pattern::quote(text().slice(Done, At)) + text()[At];
    Done = At + 1;
  }
  return Spelling + Pattern::quote(text().substr(Done));
}

std::vector<Value> valuesOf(Fields Words) {
  std::vector<Value> Values;
  for (const Field &Each : Words)
    Values.push_back(Each.Text);
  return Values;
}

namespace {

class FieldBuilder {
public:
  explicit FieldBuilder(std::vector<Field> &Out) : Out(Out) {}

  StringRef text() const { return Open.text(); }

  void add(const Field &Piece, bool IsQuoted) {
    if (!IsQuoted)
      for (auto [Index, C] : llvm::enumerate(Piece.text()))
        if (C == '*' || C == '?' || C == '[')
          Open.Wildcards.push_back(Open.Text.size() + Index);
    Open.IsRest = Piece.IsRest && Open.Text.empty();
    Open.Text.append(Piece.Text);
    IsStarted = true;
  }

  void addSplit(const Field &Piece, StringRef Separators) {
    std::string Masked = Piece.Text.masked();
    for (size_t Begin = 0, End; Begin < Masked.size(); Begin = End + 1) {
      End = std::min(StringRef(Masked).find_first_of(Separators, Begin), Masked.size());
      if (End > Begin)
        add({.Text = Piece.Text.slice(Begin, End), .IsRest = Piece.IsRest}, /*IsQuoted=*/false);
      if (End == Masked.size())
        break;
      IsStarted |= !llvm::isSpace(Masked[End]);
      finish();
    }
  }

  void finish() {
    if (std::exchange(IsStarted, false))
      Out.push_back(std::exchange(Open, {}));
  }

private:
  std::vector<Field> &Out;
  Field Open;
  bool IsStarted = false;
};

/// What {a,b} or {1..3} stands for, given what is between the braces.
std::vector<Value> braceItems(const Value &Inside) {
  std::vector<Value> Items;
  auto [Low, High] = Inside.text().split("..");
  int32_t First, Last;
  if (Inside.text().contains(',')) {
    for (StringRef Item : llvm::split(Inside.text(), ','))
      Items.push_back(Inside.slice(Item));
  } else if (!Low.getAsInteger(10, First) && !High.getAsInteger(10, Last)) {
    size_t Width = Low.size() > 1 && Low[0] == '0' ? Low.size() : 1;
    int64_t Count = std::min<int64_t>(std::abs(int64_t(Last) - First), 1000);
    for (int64_t I = 0; I <= Count; ++I)
      Items.emplace_back(Inside.place(),
                         fmt::format("{:0{}}", First + (Last < First ? -I : I), Width));
  }
  return Items;
}

void expandBraces(const Word &Whole, std::vector<Word> &Out, unsigned Depth = 0) {
  for (auto [Index, Each] : llvm::enumerate(Whole.Parts)) {
    if (Each.Kind != Part::Literal || Each.IsQuoted || Depth > 8)
      continue;
    std::string Masked = Each.Text.masked();
    size_t Close = Masked.find('}'), Open = Masked.rfind('{', Close);
    if (Close == std::string::npos || Open == std::string::npos)
      continue;
    std::vector<Value> Items = braceItems(Each.Text.slice(Open + 1, Close));
    for (const Value &Item : Items) {
      Word One = Whole;
      One.Parts[Index].Text =
          join({Each.Text.slice(0, Open), Item, Each.Text.slice(Close + 1)}, Whole.At, "");
      if (Out.size() < 4096)
        expandBraces(One, Out, Depth + 1);
    }
    if (!Items.empty())
      return;
  }
  Out.push_back(Whole);
}

} // namespace

std::vector<Field> Interpreter::expand(ArrayRef<Word> Words) {
  std::vector<Field> Out;
  for (const Word &Each : Words)
    expandInto(Each, /*Splits=*/true, Out);
  return Out;
}

std::vector<Field> Interpreter::expandList(ArrayRef<Word> Words) {
  std::vector<Word> Many;
  for (const Word &Each : Words)
    expandBraces(Each, Many);
  return matchFiles(expand(Many));
}

Field Interpreter::expandUnsplit(const Word &Whole) {
  std::vector<Field> Out;
  expandInto(Whole, /*Splits=*/false, Out);
  return Out.empty() ? Field() : std::move(Out[0]);
}

void Interpreter::expandInto(const Word &Whole, bool Splits, std::vector<Field> &Out) {
  constexpr size_t LongestField = 1 << 20;
  FieldBuilder Builder(Out);
  for (const Part &Each : Whole.Parts) {
    std::vector<Field> Pieces;
    if (Each.Kind == Part::Literal) {
      Pieces.push_back({Each.Text});
    } else if (Each.Kind == Part::Parameter) {
      Pieces = expandParameter(Each, Builder.text());
      if (Pieces.size() == 1)
        Pieces[0].Text.noteUse(Each.At);
    } else if (Each.Kind == Part::Arithmetic) {
      Number Result = calculate(expandUnsplit(Each.Operands[0]).Text);
      Pieces.push_back(
          {Result ? Value(Each.At, std::to_string(*Result)) : unknownResult("number", Each.At)});
    } else {
      Pieces.push_back({substituteCommand(Each, Builder.text())});
    }

    bool IsSplit = Splits && !Each.IsQuoted && Each.Kind != Part::Literal;
    const Contents *Custom = IsSplit ? Now.possible(slot("IFS"))[0]->Held : nullptr;
    bool IsCustom = Custom && Custom->Elements.size() == 1 && Custom->Elements[0].isKnown();
    StringRef Separators = IsCustom ? Custom->Elements[0].text() : " \t\n";
    for (const Field &Piece : Pieces) {
      if (!spend(Builder.text().size() > LongestField ? 1 << 30
                                                      : 64 + Piece.Text.size() * (IsSplit ? 8 : 1)))
        return;
      if (&Piece != Pieces.data() && Splits)
        Builder.finish();
      else if (&Piece != Pieces.data())
        Builder.add({Value(Each.At, " ")}, /*IsQuoted=*/true);
      if (IsSplit)
        Builder.addSplit(Piece, Separators);
      else
        Builder.add(Piece, Each.IsQuoted);
    }
  }
  Builder.finish();
}

/// Whether back quotes around Text are more likely those of a name in SQL than a command.
static bool isSqlName(StringRef Text, StringRef Line) {
  static constexpr StringRef Programs[] = {"pwd", "whoami", "hostname", "mktemp", "uuidgen", "cat"};
  if (Text == "date")
    return Line.count('\'') % 2 == 0;
  return !Text.empty() && !llvm::is_contained(Programs, Text) && !Text.ends_with(".sh") &&
         (Text.ends_with(")?+.+") ||
          llvm::all_of(Text, [](char C) { return isWordCharacter(C) || C == '.' || C & 0x80; }));
}

Value Interpreter::substituteCommand(const Part &Substitution, StringRef Before) {
  StringRef Written = Substitution.Text.text(), Line = Before.substr(Before.rfind('\n') + 1);
  if (Substitution.Kind == Part::BackQuoted && Substitution.IsQuoted && !Before.empty() &&
      isSqlName(Written, Line) && !Defined.Functions.contains(Written))
    return Line.contains("--") ? Value()
                               : Value::unknown(Substitution.At, Written, Gap::NameRunAsCommand);

  const Alternatives *Printed = capture([&] { runInSubshell([&] { run(*Substitution.Body); }); });
  if (Substitution.Kind == Part::OutputFile) {
    Value Path(Substitution.At, fmt::format("/dev/fd/{}", Substitution.At.Range.Begin));
    Now.set(fileSlot(Path), Printed);
    return Path;
  }
  Slot Result = slot("/result");
  Now.set(Result, Printed);
  const Contents *Held = pickContents(Result);
  Now.set(Result, nullptr);
  return Held ? Held->Elements[0].slice(Held->Elements[0].text().rtrim('\n')) : Value();
}

} // namespace hivec::shell
