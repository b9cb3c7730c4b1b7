// A usage comment is written for people, so it is read more loosely than shell: its lines may lack
// their backslashes, and <year> is a placeholder and no redirection.
#include "Jobs/Shell/UsageComments.h"

#include "Basic/Lexical.h"
#include "IO/Path.h"
#include "Jobs/Shell/ClientFlags.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace shell {
namespace {

/// The lines of a script's comments, without their markers. An empty one ends each comment.
std::vector<StringRef> commentLines(StringRef Text) {
  std::vector<StringRef> Lines;
  if (std::string_view Plain = Text;
      Plain.find("--") == Plain.npos && Plain.find("/*") == Plain.npos)
    return Lines;
  while (!Text.empty()) {
    size_t Length = isQuote(Text[0]) ? quotationLength(Text) : commentLength(Text);
    StringRef Taken = Text.take_front(std::max<size_t>(Length, 1));
    Text = Text.drop_front(Taken.size());
    if (Taken.starts_with("--")) {
      // The marker may be the dashes of an option.
      bool IsOption = Taken.starts_with("--hive") || Taken.starts_with("--database ");
      Lines.push_back(IsOption ? Taken : Taken.ltrim('-').trim());
      if (Taken.starts_with("---d "))
        Lines.back() = Taken.drop_front(2);
    } else if (Taken.consume_front("/*")) {
      Taken.consume_back("*/");
      for (StringRef Line : llvm::split(Taken, '\n'))
        Lines.push_back(Line.ltrim().ltrim('*').trim());
      Lines.emplace_back();
    } else if (!llvm::isSpace(Taken[0]) && !Lines.empty() && !Lines.back().empty()) {
      Lines.emplace_back();
    }
  }
  return Lines;
}

bool startsWithOption(StringRef Line) {
  Line.consume_front("[");
  StringRef Name = Line.ltrim('-');
  return Name.size() < Line.size() && !Name.empty() && llvm::isAlpha(Name[0]);
}

bool isPlaceholder(StringRef Text) {
  StringRef Letters = Text.trim("-/_ :");
  bool IsPattern =
      Letters.size() > 1 && (Letters.ltrim("YMDHXN-/_ :").empty() || Letters.ltrim("xX").empty() ||
                             Letters.starts_with_insensitive("yyyy"));
  return IsPattern || Text.contains("YYYY") || Text.contains("...") || Text.contains("…") ||
         Text.contains("{{") || Text == "?" ||
         llvm::any_of(ArrayRef<StringRef>{"<>", "[]", "{}", "``"},
                      [&](StringRef Pair) {
                        StringRef Inside = Text.split(Pair[0]).second;
                        return !Inside.empty() && llvm::isAlpha(Inside[0]) &&
                               Inside.contains(Pair[1]);
                      }) ||
         (Text.contains('$') && !Text.ends_with("$"));
}

class UsageReader {
public:
  UsageReader(const JobSearch &Search, Script File) : Search(Search), File(std::move(File)) {}

  void read(std::vector<Job> &Jobs) {
    std::vector<StringRef> Lines = commentLines(File->text());
    for (size_t Index = 0; Index < Lines.size(); ++Index) {
      if (!Lines[Index].contains("hive") && !Lines[Index].contains("beeline") &&
          !Lines[Index].contains("-sql"))
        continue;
      std::vector<Value> Words;
      split(Lines[Index], Words);
      size_t Last = Index;
      while (Last + 1 < Lines.size() && !Lines[Last + 1].empty() &&
             (Lines[Last].ends_with("\\") || startsWithOption(Lines[Last + 1])))
        split(Lines[++Last], Words);
      if (readCommand(Words, Jobs))
        Index = Last;
    }
  }

private:
  Value copyOf(StringRef Piece) const {
    auto Begin = uint32_t(Piece.begin() - File->text().begin());
    ComposedText Text;
    Text.copy({File, {Begin, uint32_t(Begin + Piece.size())}});
    return Value(std::move(Text));
  }

  void split(StringRef Line, std::vector<Value> &Words) const {
    Line = Line.rtrim("\\ \t;");
    bool AwaitsValue = false;
    for (; !(Line = Line.ltrim(" \t`")).empty() && !Line.starts_with("#") &&
           !Line.starts_with("-- ");) {
      bool IsOptional = Line.starts_with("[-");
      Line = Line.drop_front(IsOptional);
      Value Word;
      while (!Line.empty() && !llvm::isSpace(Line[0])) {
        // What is in quotes or in a placeholder's brackets may have spaces.
        size_t Opener = StringRef("'\"<({").find(Line[0]);
        size_t End = Opener == StringRef::npos ? Opener : Line.find("'\">)}"[Opener], 1);
        if (End == StringRef::npos || Line.starts_with("< "))
          End = 0;
        Word.append(copyOf(End && Opener < 2 ? Line.slice(1, End) : Line.take_front(End + 1)));
        Line = Line.drop_front(End + 1);
      }
      Line = Line.drop_while(llvm::isSpace);
      StringRef Text = Word.text();
      bool ClosesOuter = (Text.ends_with("]") && !Text.contains('[')) || Text.count('`') == 1;
      Word = Word.slice(Text.drop_back(ClosesOuter));
      // name = value
      AwaitsValue |= !Words.empty() && Words.back().text().ends_with("=") &&
                     !Word.text().starts_with("-") && !Word.text().contains('=');
      if (!Words.empty() && (Word.text() == "=" || std::exchange(AwaitsValue, false))) {
        AwaitsValue = Word.text() == "=";
        Words.back().append(Word);
      } else {
        Words.push_back(std::move(Word));
      }
    }
  }

  bool readCommand(ArrayRef<Value> Words, std::vector<Job> &Jobs) const {
    for (; Words.size() > 1; Words.consume_front()) {
      StringRef Name = Words[0].text();
      std::optional<Client> Program = clientNamed(Name.substr(Name.find_last_of("/:$") + 1));
      if (!Program || Program == Client::OtherEngine ||
          !(Words[1].text().starts_with("-") || Program == Client::Hivec))
        continue;
      ClientFlags Flags = readClientFlags(*Program, Words.drop_front());
      Job Made{.Name = Search.Tree.nameOf(File->name()),
               .Kind = Launcher::UsageComment,
               .StartedAt = Words[0].place(),
               // An example with `hive` does not say that nothing gives the script to Beeline.
               .Client = Flags.Reader == ScriptClient::Hive ? ScriptClient::Unknown : Flags.Reader};
      if (!Flags.RunsSql || !addScripts(Flags, Made))
        return false;
      Made.Variables = std::move(Flags.Variables);
      Made.Settings = std::move(Flags.Settings);
      Made.Database = std::move(Flags.Database);
      for (JobValue &Each : llvm::concat<JobValue>(Made.Variables, Made.Settings))
        resolvePlaceholder(Each);
      if (Made.Database)
        resolvePlaceholder(*Made.Database);
      Jobs.push_back(std::move(Made));
      return true;
    }
    return false;
  }

  /// Whether this file began as a copy of Other, and kept its usage: both have one that starts
  /// Written, and this file never names itself.
  bool isCopiedFrom(const Script &Other, StringRef Written) const {
    auto HasUsage = [&](const Script &Each) {
      StringRef Text = Each->text();
      return Text.contains(Written) &&
             Text.split(Written).first.take_back(200).contains_insensitive("usage");
    };
    return HasUsage(File) && HasUsage(Other) &&
           !File->text().contains(("-f " + path::baseName(File->name())).str());
  }

  /// False when the command is not about this file.
  bool addScripts(const ClientFlags &Flags, Job &Made) const {
    bool NamesFile = false;
    for (const ClientFlags::Source &Each : Flags.Sources) {
      if (Each.Kind == ClientFlags::Source::Text)
        return false;
      StringRef Written = Each.Given.text();
      Script Named = path::baseName(Written) == path::baseName(File->name())
                         ? File
                         : Search.Tree.find(Written, path::parentOf(File->name()));
      bool IsOther = Named && Named != File;
      if (IsOther && Each.Kind == ClientFlags::Source::File && !isCopiedFrom(Named, Written))
        return false;
      if (IsOther && Each.Kind == ClientFlags::Source::InitFile)
        Made.Scripts.push_back(Named);
      NamesFile |= Each.Kind == ClientFlags::Source::File;
    }
    Made.Scripts.push_back(File);
    return NamesFile || !Flags.Variables.empty() || Flags.Database;
  }

  void resolvePlaceholder(JobValue &Example) const {
    if (!isPlaceholder(Example.Value))
      return;
    auto Given = Search.Given.find(Example.Name);
    Example.Value = Given == Search.Given.end() ? unknownValue(Example.Name) : Given->second;
  }

  const JobSearch &Search;
  Script File;
};

} // namespace
} // namespace shell

bool hasUsageComment(const SourceTree &Tree, const Script &File) {
  std::vector<Job> Jobs;
  shell::UsageReader({Tree, {}}, File).read(Jobs);
  return !Jobs.empty();
}

void findUsageComments(const JobSearch &Search, FoundJobs &Found) {
  for (const std::string &Path : Search.Tree.filesEndingIn(scriptExtensions()))
    if (Script File = Search.Tree.read(Path))
      shell::UsageReader(Search, File).read(Found.Jobs);
}

} // namespace hivec
