#include "Assist/Workspace/Focus.h"

#include "AST/TreePrinter.h"
#include "Explain/Explain.h"
#include "Parse/Splitter.h"
#include "Project/Repository.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {
namespace {

/// Where Text has a copy of the byte at the cursor, or of the one before it.
std::optional<uint32_t> offsetIn(const Script &Text, const Cursor &At) {
  if (Text->excerpts().empty())
    return Text == At.File ? std::optional(At.Offset) : std::nullopt;
  const SourceFile *Last = nullptr;
  std::optional<uint32_t> InLast;
  for (const Excerpt &Part : Text->excerpts()) {
    if (!Part.IsCopy || !Part.From)
      continue;
    if (std::exchange(Last, Part.From.File.get()) != Part.From.File.get())
      InLast = offsetIn(Part.From.File, At);
    if (InLast && Part.From.Range.touches(*InLast))
      return Part.TextOffset + (*InLast - Part.From.Range.Begin);
  }
  return std::nullopt;
}

class Finder : public Hook {
public:
  Finder(const Cursor &At, bool Marks, FocusVisitor Visit) : At(At), Marks(Marks), Visit(Visit) {}

  Script rewrite(const Script &Text) {
    std::optional<uint32_t> Found = offsetIn(Text, At);
    if (!Found)
      return Text;
    Offset = *Found;
    StringRef Old = Text->text();
    Holder = !Marks ? Text
                    : std::make_shared<SourceFile>(
                          Text->name().str(),
                          (Old.take_front(Offset) + CursorWord + Old.substr(Offset)).str());
    return Holder;
  }

  void run(HookEvent Event, const HookContext &Context) override {
    if (Event == HookEvent::PostAnalyze && IsFound && AfterAnalysis)
      AfterAnalysis(Context);
    if (Event != HookEvent::PreSubstitute)
      return;
    if (IsFound) {
      Context.TheSession.progress().Cancelled = true;
    } else if (holdsCursor(Context.Text)) {
      IsFound = true;
      try {
        Visit({Context.TheSession, Context.Text, Offset, Previous});
      } catch (...) { // The session would take it for the statement's own.
        Failure = std::current_exception();
      }
      Context.TheSession.progress().Cancelled = !AfterAnalysis;
    } else {
      Previous = Context.Text.Text;
    }
  }

  bool IsFound = false;
  std::exception_ptr Failure;
  /// If set, the statement is then compiled.
  function_ref<void(const HookContext &)> AfterAnalysis;

private:
  bool holdsCursor(const SourceText &Statement) const {
    if (Statement.File != Holder)
      return false;
    if (Marks)
      return StringRef(Statement.Text).contains(CursorWord);
    SourceRange Whole = Statement.toFile({0, uint32_t(Statement.Text.size())});
    // A cursor behind the semicolon is still at the statement.
    StringRef Between = Holder->text().slice(Whole.End, Offset);
    return Whole.Begin <= Offset && Between.trim(" \t;").empty() &&
           (Between.empty() || !llvm::isAlpha(Holder->text().substr(Offset, 1).str()[0]));
  }

  const Cursor &At;
  bool Marks;
  FocusVisitor Visit;
  Script Holder;
  uint32_t Offset = 0;
  std::string Previous;
};

/// Gives the findings of the job in which the statement was found.
std::vector<Finding> seek(Workspace &Files, const Cursor &At,
                          const std::shared_ptr<Finder> &Seeker) {
  constexpr size_t MostJobs = 50;
  CheckedJobs &Jobs = Files.jobs();
  std::vector<CheckedJobs::Entry> Entries =
      Jobs.jobsOf(At.File->name(), /*WithIndex=*/false, MostJobs);
  // A script that is not checked, or whose template does not render, is read as it stands.
  const Job Alone = jobOfScript(At.File);
  const JobReport Nothing;
  if (Files.languageOf(At.File) == HostLanguage::HiveQL)
    Entries.push_back({&Alone, &Nothing, nullptr});
  Rehearsal How{.Observer = Seeker,
                .Compiles =
                    [&](const ast::Stmt &Statement, const SourceText &Text) {
                      return Seeker->IsFound || affectsLaterNames(Statement, Text);
                    },
                .Rewrite = [&](const Script &Text) { return Seeker->rewrite(Text); }};
  for (const CheckedJobs::Entry &Each : Entries) {
    auto HasCursor = [&](const Script &Text) { return offsetIn(Text, At).has_value(); };
    if (Each.Report->Sourced.empty() &&
        llvm::none_of(llvm::concat<const Script>(Jobs.inputs().Init, Each.TheJob->Scripts),
                      HasCursor))
      continue;
    std::vector<Finding> Findings = Jobs.checker().rehearse(*Each.TheJob, Each.Report->Shapes, How);
    if (Seeker->Failure)
      std::rethrow_exception(Seeker->Failure);
    if (Seeker->IsFound)
      return Findings;
  }
  return {};
}

} // namespace

std::vector<const Mention *> Focus::mentionsIn(const Inspection &Found) const {
  std::vector<const Mention *> Best;
  // Between two names, the cursor is on the second.
  for (const auto &[Range, Each] : Found.names().Mentions) {
    if (!touches(Found.text(), Range))
      continue;
    if (!Best.empty() && Best[0]->Range != Range)
      Best.clear();
    Best.push_back(&Each);
  }
  return Best;
}

void visitStatement(Workspace &Files, const Cursor &At, FocusVisitor Visit) {
  seek(Files, At, std::make_shared<Finder>(At, /*Marks=*/false, Visit));
}

void visitMarkedStatement(Workspace &Files, const Cursor &At, FocusVisitor Visit) {
  seek(Files, At, std::make_shared<Finder>(At, /*Marks=*/true, Visit));
}

Completions completeAt(Workspace &Files, const Cursor &At) {
  Completions Result;
  visitMarkedStatement(Files, At, [&](const Focus &Here) {
    Result =
        complete(Here.TheSession, Here.TheSession.transaction(), Here.Statement, Here.Previous);
  });
  // What is typed may be the value of a shell's variable.
  if (!At.File->text().take_front(At.Offset).ends_with(Result.Typed))
    return {};
  return Result;
}

std::string planAt(Workspace &Files, const Cursor &At) {
  SourcePlace Extent;
  auto NotePlace = [&](const Focus &Here) {
    if (classifyCommand(Here.Statement.Text).Kind == CommandKind::Sql)
      Extent = Here.Statement.written({0, uint32_t(Here.Statement.Text.size())});
  };
  std::string Plan;
  auto NotePlan = [&](const HookContext &Context) {
    if (!Context.ThePlan)
      return;
    ExplainOptions How{.Layout = explainStyle(Context.TheSession.settings())};
    if (How.Layout == ExplainOptions::Classic)
      How.Tree = ast::printTree(*Context.Statement->Syntax, Context.Text.Text,
                                {.BareCreateTableName = true});
    Plan = explain(*Context.ThePlan, How);
  };
  auto Seeker = std::make_shared<Finder>(At, /*Marks=*/false, NotePlace);
  Seeker->AfterAnalysis = NotePlan;
  std::vector<Finding> Findings = seek(Files, At, Seeker);
  if (!Extent)
    fail(ErrorMsg::GENERIC_ERROR, "there is no SQL statement at the cursor");
  if (!Plan.empty())
    return Plan;
  for (const Finding &Each : Findings)
    if (!Each.Flag && Each.File && Each.File->name() == Extent.File->name() &&
        Extent.Range.touches(Each.Range.Begin))
      fail(Each.Code, "the statement has an error: {}", Each.Message);
  fail(ErrorMsg::GENERIC_ERROR, "the statement has no plan here; one needs the columns of all its "
                                "tables, and the values of the variables in its clauses");
}

} // namespace hivec::assist
