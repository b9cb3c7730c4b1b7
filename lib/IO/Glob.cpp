// Hadoop's patterns of paths, on any file system.
//
// Braces are multiplied out first, since an alternative may hold a slash. Each plain pattern is
// then followed from its start, a name at a time. Only a name with a wildcard lists its directory,
// and it is matched as a regular expression.
#include "IO/FileSystem.h"
#include "Java/Wildcards.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

constexpr llvm::StringLiteral GlobMarks = "*?[\\";

/// "a{b,c{d,e}}" adds ab, acd and ace. A brace that is not closed stands for itself.
static void expandBraces(StringRef Pattern, std::vector<std::string> &Plain) {
  SmallVector<size_t> Cuts; // The first outer brace, its commas, and its closing brace.
  unsigned Depth = 0;
  for (size_t At = 0; At < Pattern.size(); ++At) {
    char Next = Pattern[At];
    if (Next == '\\') {
      ++At;
    } else if (Next == '{' ? ++Depth == 1 : Next == ',' && Depth == 1) {
      Cuts.push_back(At);
    } else if (Next == '}' && Depth && --Depth == 0) {
      Cuts.push_back(At);
      StringRef Before = Pattern.take_front(Cuts.front()), After = Pattern.drop_front(At + 1);
      for (auto [Left, Right] : llvm::zip(Cuts, llvm::drop_begin(Cuts)))
        expandBraces((Before + Pattern.slice(Left + 1, Right) + After).str(), Plain);
      return;
    }
  }
  Plain.push_back(Pattern.str());
}

/// Removes one byte from Pattern, with its backslash if it has one.
static StringRef takeGlobByte(StringRef &Pattern) {
  if (Pattern.size() > 1)
    Pattern.consume_front("\\");
  return std::exchange(Pattern, Pattern.drop_front()).take_front();
}

/// Removes "[a-z]", "[!a]" or "[^a]" from Pattern. Nothing when it starts with no whole class.
static std::optional<std::string> takeGlobClass(StringRef &Pattern) {
  StringRef Rest = Pattern;
  if (!Rest.consume_front("["))
    return std::nullopt;
  std::string Class = Rest.consume_front("!") || Rest.consume_front("^") ? "[^" : "[";
  while (!Rest.empty()) {
    Class += Regex::quote(takeGlobByte(Rest));
    if (Rest.size() > 1 && !Rest.starts_with("-]") && Rest.consume_front("-")) {
      std::string Last = Regex::quote(takeGlobByte(Rest));
      if (llvm::isASCII(Last) && Last.back() < Class.back())
        return std::nullopt;
      Class += "-" + Last;
    }
    if (Rest.consume_front("]")) {
      Pattern = Rest;
      return Class + "]";
    }
  }
  return std::nullopt;
}

static Regex regexOfGlob(StringRef Name) {
  WildcardPattern Parts;
  while (!Name.empty()) {
    if (Name.consume_front("*"))
      Parts.addAnyText();
    else if (Name.consume_front("?"))
      Parts.addCharacter();
    else if (std::optional<std::string> Class = takeGlobClass(Name))
      Parts.addCharacter(*Class);
    else
      Parts.addPlain(takeGlobByte(Name));
  }
  return Parts.compile();
}

/// Adds what matches Prefix + Pattern. Prefix is taken literally.
static void addGlobMatches(FileSystem &System, StringRef Prefix, StringRef Pattern,
                           std::vector<FileStatus> &Matches) {
  size_t Mark = Pattern.find_first_of(GlobMarks);
  if (Mark == StringRef::npos) {
    if (std::optional<FileStatus> Found = System.status((Prefix + Pattern).str()))
      Matches.push_back(std::move(*Found));
    return;
  }
  size_t Slash = Pattern.rfind('/', Mark);
  size_t Begin = Slash == StringRef::npos ? 0 : Slash + 1, End = Pattern.find('/', Mark);
  std::string Directory = (Prefix + Pattern.take_front(Begin)).str();
  Regex Wanted = regexOfGlob(Pattern.slice(Begin, End));
  for (const std::string &Name : System.listNames(Directory.empty() ? "." : Directory))
    if (Wanted.occursIn(Name))
      addGlobMatches(System, Directory + Name, Pattern.substr(End), Matches);
}

std::vector<FileStatus> FileSystem::glob(StringRef Pattern) {
  if (std::optional<FileStatus> Literal = status(Pattern))
    return {std::move(*Literal)};
  std::vector<std::string> Plain;
  expandBraces(Pattern, Plain);
  std::vector<FileStatus> Matches;
  for (StringRef Each : Plain)
    addGlobMatches(*this, "", Each, Matches);
  llvm::sort(Matches, [](const FileStatus &Left, const FileStatus &Right) {
    return Left.Path < Right.Path;
  });
  return Matches;
}

} // namespace hivec
