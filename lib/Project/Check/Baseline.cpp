#include "Project/Check/Baseline.h"

#include "Basic/Json.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Project/TextFile.h"
#include "Project/Upgrade/UpgradeCheck.h"

#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace hivec {

static std::string ruleOf(const Diagnostic &Found) {
  return Found.Flag ? warningFlag(*Found.Flag).str() : std::to_string(int(Found.Code));
}

/// Whether Line has a comment that silences Found. The words after "ignore" name codes and
/// warnings, up to a colon or a bracket, after which a reason may stand. With none, it is for any.
static bool silences(StringRef Line, const Diagnostic &Found) {
  auto [Before, Rest] = Line.split("hivec:");
  Before = Before.rtrim();
  Rest = Rest.ltrim();
  if (!(Before.ends_with("--") || Before.ends_with("#") || Before.ends_with("/*")) ||
      !Rest.consume_front("ignore") || (!Rest.empty() && llvm::isAlnum(Rest[0])))
    return false;
  SmallVector<StringRef> Names;
  llvm::SplitString(Rest.take_front(std::min(Rest.find_first_of(":(*"), Rest.find(" --"))), Names,
                    " \t\r,");
  return Names.empty() || llvm::any_of(Names, [&](StringRef Name) {
           Name.consume_front("-W");
           return Name == ruleOf(Found) || (!Found.Flag && Name == errorName(Found.Code));
         });
}

static bool isSilenced(const Diagnostic &Found) {
  if (!Found.File || !Found.File->text().contains("hivec:"))
    return false;
  StringRef Text = Found.File->text(), Line = Found.File->position(Found.Range.Begin).LineText;
  if (silences(Line, Found))
    return true;
  for (StringRef Above = Text.take_front(Line.data() - Text.data()); Above.consume_back("\n");) {
    StringRef Comment = Above.substr(Above.rfind('\n') + 1);
    Above = Above.drop_back(Comment.size());
    Comment.consume_front(ByteOrderMark);
    Comment = Comment.ltrim();
    if (!Comment.starts_with("--") && !Comment.starts_with("#") && !Comment.starts_with("/*") &&
        !Comment.starts_with("<!--"))
      break;
    if (silences(Comment, Found))
      return true;
  }
  return false;
}

void removeSilenced(std::vector<Finding> &Findings) { llvm::erase_if(Findings, isSilenced); }

Baseline::Baseline(std::string GivenPath, bool MayBeMissing, bool WithUpgrade)
    : Path(std::move(GivenPath)), Directory(path::parentOf(path::absolute(Path))),
      WithUpgrade(WithUpgrade) {
  if (MayBeMissing && !localDisk().exists(Path))
    return;
  std::string Bytes = readTextFile(Path);
  StringRef Text = Bytes;
  Text.consume_front(ByteOrderMark);
  auto Reject = [&](const std::string &Problem) {
    throw Error(
        Error(ErrorMsg::INVALID_SETTING, {}, fmt::format("{} is not a baseline: {}", Path, Problem))
            .note("after a failed merge, remove it and run --check --update-baseline"));
  };
  llvm::Expected<llvm::json::Value> Parsed = llvm::json::parse(Text);
  if (!Parsed)
    Reject(llvm::toString(Parsed.takeError()));
  if (!Parsed->getAsArray())
    Reject("expected a list of findings");
  for (const llvm::json::Value &Item : *Parsed->getAsArray()) {
    Entry Known;
    llvm::json::Path::Root Root("a finding");
    llvm::json::ObjectMapper Fields(Item, Root);
    if (!Fields || !Fields.map("file", Known.File) || !Fields.map("rule", Known.Rule) ||
        !Fields.map("message", Known.Message) || !Fields.map("source", Known.Line))
      Reject(llvm::toString(Root.getError()));
    ++Entries[Known];
  }
}

Baseline::Entry Baseline::entryOf(const Finding &Found) const {
  Entry Result{.Rule = ruleOf(Found), .Message = jsonText(Found.Message)};
  if (!Found.File)
    return Result;
  Result.File = jsonText(std::filesystem::path(path::absolute(Found.File->name()))
                             .lexically_relative(Directory)
                             .string());
  StringRef Line = Found.File->position(Found.Range.Begin).LineText;
  Line.consume_front(ByteOrderMark);
  SmallVector<StringRef> Words;
  llvm::SplitString(Line, Words);
  constexpr size_t LongestLine = 200;
  Result.Line = jsonText(llvm::join(Words, " ").substr(0, LongestLine));
  return Result;
}

bool Baseline::wasLookedFor(const Entry &Known, FileFilter WasChecked) const {
  return (WithUpgrade || !isUpgradeFinding(findWarning(Known.Rule), Known.Message)) &&
         WasChecked(path::absolute(path::join(Directory, Known.File)));
}

size_t Baseline::removeKnown(std::vector<Finding> &Findings, FileFilter WasChecked) const {
  Counts Left = Entries;
  llvm::erase_if(Findings, [&](const Finding &Each) {
    auto Known = Left.find(entryOf(Each));
    if (Known == Left.end() || Known->second == 0)
      return false;
    --Known->second;
    return true;
  });
  size_t Gone = 0;
  for (const auto &[Known, Count] : Left)
    Gone += wasLookedFor(Known, WasChecked) ? Count : 0;
  return Gone;
}

size_t Baseline::update(ArrayRef<Finding> Findings, FileFilter WasChecked) {
  std::erase_if(Entries, [&](const auto &Each) { return wasLookedFor(Each.first, WasChecked); });
  Counts Now;
  for (const Finding &Each : Findings)
    ++Now[entryOf(Each)];
  for (const auto &[Known, Count] : Now)
    Entries[Known] = std::max(Entries[Known], Count);

  // A line for each, in order, so that the file merges and its changes can be reviewed.
  std::vector<std::string> Lines;
  for (const auto &[Known, Count] : Entries)
    Lines.insert(Lines.end(), Count,
                 fmt::format(R"(  {{"file": {}, "rule": {}, "message": {}, "source": {}}})",
                             toJsonText(Known.File), toJsonText(Known.Rule),
                             toJsonText(Known.Message), toJsonText(Known.Line)));
  std::string Text = Lines.empty() ? "[]\n" : "[\n" + llvm::join(Lines, ",\n") + "\n]\n";
  if (localDisk().exists(Path))
    replaceTextFile(Path, Text);
  else
    localDisk().writeFile(Path, Text);
  return Lines.size();
}

} // namespace hivec
