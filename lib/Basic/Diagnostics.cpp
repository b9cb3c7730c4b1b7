#include "Basic/Diagnostics.h"

#include "Basic/Encoding.h"
#include "Basic/Environment.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/raw_ostream.h>

namespace hivec {

StringRef warningFlag(Warning Kind) {
  static constexpr StringRef Flags[] = {
#define HIVEC_WARNING(Name, Flag, Always) Flag,
#include "Basic/Warnings.def"
  };
  return Flags[size_t(Kind)];
}

std::optional<Warning> findWarning(StringRef Name) {
  return llvm::StringSwitch<std::optional<Warning>>(Name)
#define HIVEC_WARNING(Name, Flag, Always) .Case(Flag, Warning::Name)
#include "Basic/Warnings.def"
      .Default(std::nullopt);
}

/// Prints the line with a caret under the range. A very long line is cut down around the caret.
static void printSnippet(raw_ostream &OS, const SourceFile::Position &At, size_t Length) {
  constexpr size_t Context = 80;
  StringRef Line = At.LineText;
  size_t Column = std::min<size_t>(At.Column - 1, Line.size());
  size_t Begin = Column > 2 * Context ? Column - Context : 0;
  size_t End = std::min(Line.size(), Column + 2 * Context);
  while (Begin > 0 && isContinuationByte(Line[Begin]))
    --Begin;
  while (End < Line.size() && isContinuationByte(Line[End]))
    ++End;

  StringRef Lead = Begin ? "..." : "";
  std::string Number = fmt::format("{:5}", At.Line);
  OS << Number << " | " << Lead << Line.slice(Begin, End) << (End < Line.size() ? "...\n" : "\n");
  OS.indent(Number.size()) << " | ";
  OS.indent(Lead.size());
  for (char C : Line.slice(Begin, Column))
    if (!isContinuationByte(C))
      OS << (C == '\t' ? '\t' : ' ');
  OS.changeColor(raw_ostream::GREEN, true) << '^';
  for (char C : Line.slice(Column + 1, std::min(End, Column + Length)))
    if (!isContinuationByte(C))
      OS << '~';
  OS.resetColor() << '\n';
}

void Diagnostic::print(raw_ostream &OS) const {
  std::optional<SourceFile::Position> At;
  OS.changeColor(raw_ostream::SAVEDCOLOR, true);
  if (File) {
    At = File->position(Range.Begin);
    OS << File->name() << ':' << At->Line << ':' << At->Column << ": ";
  }
  OS.changeColor(IsError ? raw_ostream::RED : raw_ostream::MAGENTA, true);
  OS << (IsError ? "error: " : "warning: ");
  OS.resetColor() << Message;
  if (Flag)
    OS << " [-W" << warningFlag(*Flag) << "]\n";
  else
    OS << " [Error " << int(Code) << "]\n";
  if (At)
    printSnippet(OS, *At, Range.End - Range.Begin);
  for (const std::string &Note : Notes) {
    OS.changeColor(raw_ostream::CYAN, true) << "note: ";
    OS.resetColor() << Note << '\n';
  }
}

DiagnosticEngine::DiagnosticEngine(Consumer Consume) : Consume(std::move(Consume)) {
#define HIVEC_WARNING(Name, Flag, Always) enable(Warning::Name, Always);
#include "Basic/Warnings.def"
}

void DiagnosticEngine::beginStatement(const SourceText *NewText) {
  Text = NewText;
  FirstError.reset();
  HardErrors = false;
  Seen.clear();
}

void DiagnosticEngine::report(const Error &Failure) {
  emit({.Code = Failure.Code,
        .Message = Failure.Message,
        .Notes = Failure.Notes,
        .Missing = Failure.Missing},
       Failure.Range, Failure.Fix);
}

void DiagnosticEngine::warn(Warning Kind, SourceRange Range, std::string Message, std::string Note,
                            const std::optional<Correction> &Fix) {
  if (!isEnabled(Kind))
    return;
  Diagnostic Finding{.IsError = WarningsAsErrors, .Flag = Kind, .Message = std::move(Message)};
  if (!Note.empty())
    Finding.Notes.push_back(std::move(Note));
  emit(std::move(Finding), Range, Fix);
}

/// Nothing when the name is not the user's own text, as in the value of a variable.
static std::optional<FixIt> placeFix(const SourceText &Text, const Correction &Fix) {
  size_t Found =
      Fix.Range.isValid() ? Text.slice(Fix.Range).rfind_insensitive(Fix.Written) : StringRef::npos;
  if (Found == StringRef::npos)
    return std::nullopt;
  auto Begin = uint32_t(Fix.Range.Begin + Found);
  SourcePlace At = Text.written({Begin, Begin + uint32_t(Fix.Written.size())});
  if (!At || !At.text().equals_insensitive(Fix.Written))
    return std::nullopt;
  return FixIt{At, Fix.Meant, Fix.IsIdentifier};
}

void DiagnosticEngine::emit(Diagnostic Finding, SourceRange Range,
                            const std::optional<Correction> &Fix) {
  constexpr size_t MostPerStatement = 50;
  std::lock_guard Lock(Mutex);
  HardErrors |= !Finding.Flag;
  // A CTE is analyzed once for each use, and a statement may be compiled twice: say things once.
  std::pair Key(Range.Begin, Finding.Message);
  bool Quiet = Seen.size() >= MostPerStatement || llvm::is_contained(Seen, Key);
  if (Quiet && (FirstError || !Finding.IsError))
    return;
  Seen.push_back(std::move(Key));
  if (Text && Text->File) {
    uint32_t Start =
        std::min(StringRef(Text->Text).find_first_not_of(" \t\r\n"), Text->Text.size());
    SourcePlace Place = Text->written(Range.isValid() ? Range : SourceRange{Start, Start});
    Finding.File = Place.File;
    Finding.Range = Place.Range;
    if (Fix)
      Finding.Fix = placeFix(*Text, *Fix);
  }
  if (Finding.IsError && !FirstError)
    FirstError = Finding;
  Consume(Finding);
}

raw_ostream &errorStream() {
  static llvm::raw_fd_ostream &Stream = []() -> llvm::raw_fd_ostream & {
    bool Refused = !environmentValue("NO_COLOR").empty();
    llvm::errs().enable_colors(!Refused && llvm::errs().has_colors());
    return llvm::errs();
  }();
  return Stream;
}

} // namespace hivec
