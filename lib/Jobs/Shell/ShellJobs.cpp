#include "Jobs/Shell/ShellJobs.h"

#include "Basic/Lexical.h"
#include "IO/Path.h"
#include "Jobs/Shell/Interpreter.h"
#include "Jobs/Shell/UnreadLaunchers.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <fstream>

namespace hivec {
namespace shell {

/// A file with no extension may be data of any size, so only its start is read. A pipe would lose
/// that start.
static std::string headOf(const std::string &Path) {
  if (!llvm::sys::fs::is_regular_file(Path))
    return {};
  std::string Head(128, '\0');
  std::ifstream(Path, std::ios::binary).read(Head.data(), std::streamsize(Head.size()));
  return Head;
}

/// The shell of an Azkaban job: its command, command.1 and so on, with the job's other properties
/// in the place of their ${names}.
static void readAzkabanJob(Reading &Shared, ShellLaunch Launch, const Script &File) {
  Value Commands, Property;
  for (const Value &Line : linesOf(withPlainLines(Value::ofFile(File)))) {
    Property.append(Line);
    if (Line.text().ends_with("\\\n"))
      continue;
    Value Whole = std::exchange(Property, {});
    auto [Key, Text] = Whole.text().trim().split('=');
    Key = Key.rtrim();
    if (Text.empty())
      continue;
    Value Held = Whole.slice(Text.ltrim());
    if (Key == "command" || Key.starts_with("command."))
      Commands.append(join({Held, Value()}, Whole.place(), "\n"));
    else if (llvm::all_of(Key, isWordCharacter))
      Launch.Environment.push_back({Key.str(), Held.text().str(), Held.place()});
  }
  Interpreter(Shared, Launch, File).readText(Commands);
}

/// The shell of a crontab: its assignments, and what follows the time in its other lines.
static void readCrontab(Reading &Shared, const ShellLaunch &Launch, const Script &File) {
  Value Commands;
  for (const Value &Line : linesOf(withPlainLines(Value::ofFile(File)))) {
    StringRef Text = Line.text().ltrim();
    int TimeFields = Text.starts_with("@") ? 1 : Text.find_first_of("*0123456789") == 0 ? 5 : 0;
    for (int I = 0; I < TimeFields; ++I)
      Text = llvm::getToken(Text).second;
    if (TimeFields == 0 && Text.contains('=') && !Text.starts_with("#"))
      Commands.append(Line.place(), "export ");
    // Cron takes the backslash off each \%.
    for (StringRef Piece : llvm::split(Text, "\\%")) {
      size_t Begin = Piece.begin() - Line.text().begin();
      Commands.append(Line, Begin - (Piece.begin() != Text.begin()), Begin + Piece.size());
    }
  }
  Interpreter(Shared, Launch, File).readText(Commands);
}

static void readLauncher(Reading &Shared, const std::string &Path) {
  const SourceTree &Tree = Shared.Search.Tree;
  skipUnreadStarts(Tree, Path, Shared.Found);
  StringRef Name = path::baseName(Path);
  bool IsAzkaban = Name.ends_with(".job");
  bool IsCrontab = Name == "crontab" || Name.ends_with(".cron") || Name.ends_with(".crontab");
  if (!IsAzkaban && !IsCrontab && !isShellScript(Path, Name.contains('.') ? "" : headOf(Path)))
    return;
  Script File = Tree.read(Path);
  if (!File)
    return;
  ShellLaunch Launch{.Name = Tree.nameOf(Path), .Directory = path::parentOf(Path).str()};
  if (IsAzkaban)
    readAzkabanJob(Shared, Launch, File);
  else if (IsCrontab)
    readCrontab(Shared, Launch, File);
  else
    Interpreter(Shared, Launch, File).readFile();
}

} // namespace shell

void findShellJobs(const JobSearch &Search, FoundJobs &Found) {
  shell::Reading Shared{Search};
  for (const std::string &Path : Search.Tree.files())
    shell::readLauncher(Shared, Path);
  Shared.Found.finish(Found);
}

void readShellText(const JobSearch &Search, const ComposedText &Text, const ShellLaunch &Launch,
                   FoundJobs &Found) {
  shell::Reading Shared{Search};
  shell::Interpreter(Shared, Launch, Text.place().File).readText(shell::Value(Text));
  Shared.Found.finish(Found);
}

void readShellCommand(const JobSearch &Search, ArrayRef<JobValue> Words, const ShellLaunch &Launch,
                      FoundJobs &Found) {
  if (Words.empty())
    return;
  std::vector<shell::Field> Fields;
  for (const JobValue &Each : Words)
    Fields.push_back(
        {shell::Value::withUnknowns(Each.From ? Each.From : Words[0].From, Each.Value)});
  shell::Reading Shared{Search};
  shell::Interpreter(Shared, Launch, Words[0].From.File).readCommand(Fields);
  Shared.Found.finish(Found);
}

} // namespace hivec
