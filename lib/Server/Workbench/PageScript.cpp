#include "Server/Workbench/PageScript.h"

#include "Assist/Statement/Completion.h"
#include "Driver/DiagnosticFormats.h"
#include "Driver/Secrets.h"

namespace hivec::workbench {

PageScript::PageScript(std::string Text)
    : File(std::make_shared<SourceFile>("<page>", std::move(Text))), Splitter(File) {}

static void addPlace(llvm::json::Object &Into, SourceRange Range) {
  Into["from"] = Range.Begin;
  Into["to"] = Range.End;
}

std::optional<SourceText> PageScript::statementAt(size_t Offset, const Settings &Conf) const {
  std::optional<SourceText> Before;
  StatementSplitter FromStart(File);
  while (std::optional<SourceText> Each = FromStart.next(SplitRules::of(Conf))) {
    if (extentOf(*Each).Begin <= Offset) {
      Before = std::move(Each);
      continue;
    }
    if (!Before)
      return Each;
    // The semicolon may stand on a line of its own.
    StringRef Text = File->text(), Between = Text.slice(extentOf(*Before).End, Offset);
    StringRef Line = Text.substr(Text.rfind('\n', Offset) + 1).split('\n').first;
    return Between.split(';').second.contains('\n') && !Line.trim().empty() ? Each : Before;
  }
  return Before;
}

std::string PageScript::withoutSecrets(SourceRange Part, const Settings &Conf) const {
  StringRef Whole = File->text().slice(Part.Begin, Part.End);
  std::string Shown;
  size_t Done = 0;
  for (PageScript Inner(Whole.str()); std::optional<SourceText> Each = Inner.next(Conf);) {
    const SourceRange Extent = extentOf(*Each);
    StringRef Written = Whole.slice(Extent.Begin, Extent.End);
    Shown += redactSecrets(Whole.slice(Done, Extent.Begin));
    Done = Extent.End;
    Shown += redactSecrets(withSecretsMasked(Conf, Written).value_or(Written.str()));
  }
  return Shown + redactSecrets(Whole.substr(Done));
}

llvm::json::Object PageScript::placeOf(const SourceText &Statement) {
  llvm::json::Object Place;
  addPlace(Place, extentOf(Statement));
  return Place;
}

llvm::json::Object PageScript::encode(const Diagnostic &Finding, const Dialect &Version) const {
  llvm::json::Object Entry = std::move(*diagnosticAsJson(Finding).getAsObject());
  if (Finding.File && Finding.File->name() == File->name() && Finding.Range.isValid())
    addPlace(Entry, Finding.UnmaskedRange.value_or(Finding.Range));
  if (Finding.Fix && Finding.Fix->At.File == File)
    if (auto Text = assist::spellFix(*Finding.Fix, Version, assist::HostLanguage::HiveQL)) {
      llvm::json::Object Fix{{"text", jsonText(*Text)}};
      addPlace(Fix, Finding.Fix->At.Range);
      Entry["fix"] = std::move(Fix);
    }
  return Entry;
}

} // namespace hivec::workbench
