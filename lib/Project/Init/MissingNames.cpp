#include "Project/Init/MissingNames.h"

#include "Basic/Quoting.h"
#include "Basic/Typos.h"
#include "Driver/Trial.h"
#include "IO/Path.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace hivec {

/// The name in the error's "did you mean", which may also be a CTE's or a temporary table's.
static StringRef suggestionOf(const Finding &Error) {
  for (StringRef Note : Error.Notes)
    if (Note.consume_front("did you mean '") && Note.consume_back("'?"))
      return Note;
  return "";
}

namespace {

struct MissedName {
  std::set<const SourceFile *> Files;
  const Finding *First = nullptr;
};

} // namespace

static std::map<TableKey, MissedName> missedNames(const Survey &Seen, MissingName::Kind Kind) {
  std::map<TableKey, MissedName> Missed;
  for (const Finding *Each : Seen.errors())
    if (Each->Missing && Each->Missing->K == Kind) {
      MissedName &Entry = Missed[{Each->Missing->DatabaseName, Each->Missing->Name}];
      Entry.Files.insert(Each->File.get());
      Entry.First = Entry.First ? Entry.First : Each;
    }
  return Missed;
}

/// The table that Key is likely to be a slip for: one that the repository defines, or one that it
/// misses far more often. Of the latter, a numbered one is a table of its own.
static std::string likelyMeant(const Survey &Seen, const TableKey &Key,
                               const std::map<TableKey, MissedName> &Missed) {
  std::string Name = Key.qualifiedName();
  for (const TableKey &Known : llvm::make_first_range(Seen.Report.Schema.Versions))
    if (isOneTypoApart(Name, Known.qualifiedName()))
      return Known.qualifiedName();
  const MissedName &Use = Missed.at(Key);
  if (StringRef Near = suggestionOf(*Use.First);
      !Near.empty() && isOneTypoApart(Key.Name, Near.lower()))
    return Near.str();
  auto WithoutDigits = [](std::string Text) {
    std::erase_if(Text, llvm::isDigit);
    return Text;
  };
  constexpr size_t FarMoreFiles = 3;
  for (const auto &[Other, OtherUse] : Missed)
    if (Use.Files.size() == 1 && OtherUse.Files.size() >= FarMoreFiles &&
        Key.Database == Other.Database && isOneTypoApart(Key.Name, Other.Name) &&
        WithoutDigits(Key.Name) != WithoutDigits(Other.Name))
      return Other.qualifiedName();
  return "";
}

void addMissingDatabases(const Survey &Seen, ProjectDraft &Draft) {
  std::set<std::string> Created = Seen.Report.Schema.Databases;
  Created.emplace(DefaultDatabaseName);
  size_t Before = Draft.Databases.size();
  auto Add = [&](const std::string &Name) {
    if (isPlainName(Name) && !Created.contains(Name))
      Draft.Databases.insert(Name);
  };
  for (const auto &[Key, Use] : missedNames(Seen, MissingName::Database))
    Add(Key.Database.empty() ? Key.Name : Key.Database);
  // Typos show only when the tables of these are learnt.
  if (Draft.Databases.size() != Before)
    return;
  std::map<TableKey, MissedName> Tables = missedNames(Seen, MissingName::Table);
  for (const auto &[Key, Use] : Tables)
    if (likelyMeant(Seen, Key, Tables).empty())
      Add(Key.Database);
}

void addMissingTables(const Survey &Seen, ProjectDraft &Draft) {
  std::map<TableKey, MissedName> Missed = missedNames(Seen, MissingName::Table);
  for (const auto &[Key, Use] : Missed) {
    std::string Name = Key.qualifiedName();
    if (!isPlainName(Key.Database) || !isPlainName(Key.Name) || Draft.DoubtedTables.contains(Name))
      continue;
    if (std::string Meant = likelyMeant(Seen, Key, Missed); Meant.empty())
      Draft.Tables.insert(Name);
    else
      Draft.DoubtedTables[Name] = "one typo from " + Meant;
  }
}

/// Whether the repository shows that the function is the team's own: a CREATE FUNCTION in a text
/// that is not a job, or in a script that only declares; or a class that is named for it.
static bool isDeclaredSomewhere(const SourceTree &Tree, StringRef Name) {
  auto Letters = [](StringRef Text) {
    std::string Lower = Text.lower();
    std::erase(Lower, '_');
    StringRef Rest = Lower;
    Rest.consume_front("generic");
    for (StringRef Kind : {"udf", "udaf", "udtf"})
      (void)(Rest.consume_front(Kind) || Rest.consume_back(Kind));
    return Rest.str();
  };
  for (const std::string &Path : Tree.filesEndingIn({".java", ".scala", ".kt"}))
    if (Script File = Tree.read(Path);
        File && File->text().contains("hive.ql") &&
        (Letters(path::baseName(Path).rsplit('.').first) == Letters(Name) ||
         File->text().contains_insensitive('"' + Name.str() + '"')))
      return true;

  llvm::Regex Declaration(fmt::format("function[[:space:]]+([a-z0-9_]+\\.)?`?{}`?[[:space:]]+as",
                                      llvm::Regex::escape(Name)),
                          llvm::Regex::IgnoreCase);
  auto Declares = [&](StringRef Path, bool MayQuery) {
    Script File = Tree.read(Path);
    return File && File->text().contains_insensitive(Name) && Declaration.match(File->text()) &&
           (MayQuery || !File->text().contains_insensitive("insert "));
  };
  return llvm::any_of(
             Tree.filesEndingIn({".md", ".txt", ".rst", ".java", ".scala", "hiverc", "readme"}),
             [&](StringRef Path) { return Declares(Path, true); }) ||
         llvm::any_of(Tree.filesEndingIn(scriptExtensions()),
                      [&](StringRef Path) { return Declares(Path, false); });
}

void addMissingFunctions(const Survey &Seen, ProjectDraft &Draft) {
  for (const auto &[Key, Use] : missedNames(Seen, MissingName::Function)) {
    const std::string &Name = Key.Name;
    auto [Database, Local] = StringRef(Name).split('.');
    if (!isPlainName(Database) || (!Local.empty() && !isPlainName(Local)))
      continue;
    StringRef Near = suggestionOf(*Use.First);
    bool IsSparks =
        llvm::any_of(Use.First->Notes, [](StringRef Note) { return Note.starts_with("Spark"); });
    if (isDeclaredSomewhere(Seen.Repo.tree(), Local.empty() ? Database : Local))
      Draft.Functions.insert(Name);
    else if (dependsOnVersion(*Use.First))
      Draft.DoubtedFunctions[Name] = "another version of Hive has it";
    else if (isPlainName(Near) && !Near.empty() && isOneTypoApart(Name, Near))
      Draft.DoubtedFunctions[Name] = "one typo from " + Near.str();
    else if (IsSparks)
      Draft.DoubtedFunctions[Name] = "Spark has it, and Hive does not";
    else if (Use.Files.size() > 1 || !Local.empty())
      Draft.Functions.insert(Name);
    else
      Draft.DoubtedFunctions[Name] = "one file calls it, and nothing declares it";
  }
}

void joinByDatabase(const Survey &Seen, ProjectDraft &Draft) {
  constexpr long Many = 12;
  for (const std::string &Database : Draft.Databases) {
    auto IsIn = [&](StringRef Name) { return Name.starts_with(Database + "."); };
    if (llvm::count_if(Draft.Tables, IsIn) < Many ||
        llvm::any_of(llvm::make_first_range(Draft.DoubtedTables), IsIn) ||
        llvm::any_of(llvm::make_first_range(Seen.Report.Schema.Versions),
                     [&](const TableKey &Key) { return Key.Database == Database; }))
      continue;
    std::erase_if(Draft.Tables, IsIn);
    Draft.Tables.insert(Database + ".*");
  }
}

} // namespace hivec
