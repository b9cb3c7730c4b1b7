#include "SchemaTools/Selection.h"

#include "Basic/Error.h"
#include "Java/Wildcards.h"
#include "SchemaTools/Sources.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <iostream>

namespace hivec {
namespace {

using std::chrono::sys_days;

constexpr std::chrono::days DefaultWindow(7);

/// The day of each partition, by the first key whose values are mostly dates. Empty when none is.
std::vector<std::optional<sys_days>> daysOf(ArrayRef<std::string> Names) {
  for (size_t Key = 0; !Names.empty() && Key < partitionValues(Names[0]).size(); ++Key) {
    std::vector<std::optional<sys_days>> Days;
    for (const std::string &Name : Names) {
      std::vector<std::string> Values = partitionValues(Name);
      Days.push_back(Key < Values.size() ? parseDay(Values[Key]) : std::nullopt);
    }
    if (2 * size_t(llvm::count(Days, std::nullopt)) <= Days.size())
      return Days;
  }
  return {};
}

Regex toRegex(StringRef Pattern) {
  return WildcardPattern(Pattern.trim().trim('`'), {.AnyText = {"*", "%"}})
      .compile(/*IgnoresCase=*/true);
}

void findIn(Catalog &Source, StringRef Databases, StringRef Names, std::vector<TablePtr> &Found,
            std::vector<std::string> &Seen) {
  Regex DatabaseRegex = toRegex(Databases), NameRegex = toRegex(Names);
  for (const std::string &Database : Source.listDatabases()) {
    if (!DatabaseRegex.find(Database))
      continue;
    for (const std::string &Name : Source.listTables(Database)) {
      Seen.push_back(Name);
      // An index's table comes with its index.
      if (TablePtr T = NameRegex.find(Name) ? getListedTable(Source, Database, Name) : nullptr)
        if (T->Kind != TableKind::Index)
          Found.push_back(std::move(T));
    }
  }
}

/// The qualified names that T may depend on. An expanded text writes them as `db`.`name`.
std::vector<std::string> referencesOf(const Table &T) {
  std::vector<std::string> Names;
  for (const Constraint &C : T.Constraints)
    if (C.Kind == ConstraintKind::ForeignKey)
      Names.push_back(C.ParentDatabase + "." + C.ParentTable);
  for (StringRef Text = T.ViewExpandedText; Text.contains("`.`");) {
    auto [Before, After] = Text.split("`.`");
    Names.push_back(Before.rsplit('`').second.lower() + "." + After.split('`').first.lower());
    Text = Text.drop_front(Before.size() + 2);
  }
  return Names;
}

void addAfterReferences(const std::string &Name, std::map<std::string, TablePtr> &Waiting,
                        std::vector<TablePtr> &Ordered) {
  auto Entry = Waiting.extract(Name);
  if (!Entry)
    return;
  for (const std::string &Reference : referencesOf(*Entry.mapped()))
    addAfterReferences(Reference, Waiting, Ordered);
  Ordered.push_back(Entry.mapped());
}

/// Reads "1 3-5". Nothing when it is not that.
std::optional<std::vector<TablePtr>> parseChoice(StringRef Line, ArrayRef<TablePtr> Tables) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Line, Words, " \t\r,");
  if (Words.empty() || Words[0] == "all" || Words[0] == "a")
    return Tables.vec();
  std::vector<TablePtr> Chosen;
  for (StringRef Word : Words) {
    auto [From, To] = Word.split('-');
    size_t First = 0, Last = 0;
    if (From.getAsInteger(10, First) || (To.empty() ? From : To).getAsInteger(10, Last) ||
        First < 1 || Last < First || Last > Tables.size())
      return std::nullopt;
    llvm::append_range(Chosen, Tables.slice(First - 1, Last - First + 1));
  }
  return Chosen;
}

} // namespace

std::optional<sys_days> parseDay(StringRef Text) {
  std::string Digits = Text.str();
  if (Text.size() == 10 && Text[4] == '-' && Text[7] == '-')
    std::erase(Digits, '-');
  unsigned Number = 0;
  if (Digits.size() != 8 || StringRef(Digits).getAsInteger(10, Number))
    return std::nullopt;
  auto Date = std::chrono::year(int(Number / 10000)) / int(Number / 100 % 100) / int(Number % 100);
  return Date.ok() ? std::optional<sys_days>(Date) : std::nullopt;
}

std::vector<std::string> PartitionWindow::select(ArrayRef<std::string> Names) const {
  if (All)
    return Names;
  std::vector<std::optional<sys_days>> Days = daysOf(Names);
  std::optional<sys_days> First = Since;
  if (isDefault()) {
    // A day in the future, such as 9999-12-31, does not move the window.
    auto Tomorrow = std::chrono::ceil<std::chrono::days>(std::chrono::system_clock::now());
    for (const std::optional<sys_days> &Day : Days)
      if (Day && *Day <= Tomorrow)
        First = std::max(First, std::optional(*Day - DefaultWindow + std::chrono::days(1)));
  }
  std::vector<std::string> Selected;
  for (auto [Day, Name] : llvm::zip(Days, Names))
    if (Day && Day >= First && (!Until || Day <= Until))
      Selected.push_back(Name);
  return Selected;
}

std::vector<TablePtr> findTables(Catalog &Source, StringRef Pattern, StringRef Database) {
  std::vector<TablePtr> Found;
  std::vector<std::string> Seen;
  for (StringRef Alternative : llvm::split(Pattern, '|')) {
    if (Alternative.contains('.'))
      findIn(Source, Alternative.split('.').first, Alternative.split('.').second, Found, Seen);
    else if (!Database.empty())
      findIn(Source, Database, Alternative, Found, Seen);
    else if (TablePtr Exact = Source.getTable(DefaultDatabaseName, Alternative))
      Found.push_back(std::move(Exact));
    else
      findIn(Source, "*", Alternative, Found, Seen);
  }
  if (Found.empty())
    throw Error(ErrorMsg::INVALID_TABLE, {}, fmt::format("no table matches '{}'", Pattern))
        .suggest(Pattern.substr(Pattern.find('.') + 1), Seen);
  return Found;
}

std::vector<TablePtr> askForChoice(ArrayRef<TablePtr> Tables) {
  for (auto [Index, T] : llvm::enumerate(Tables))
    llvm::errs() << fmt::format("{:3}  {}\n", Index + 1, T->qualifiedName());
  while (true) {
    llvm::errs() << "Which tables? (such as 1 3-5, or Enter for all) ";
    std::string Line;
    if (!std::getline(std::cin, Line))
      fail(ErrorMsg::CANCELLED, "no table was chosen");
    if (std::optional<std::vector<TablePtr>> Chosen = parseChoice(Line, Tables))
      return *Chosen;
  }
}

std::vector<TablePtr> inCreationOrder(ArrayRef<TablePtr> Tables) {
  std::map<std::string, TablePtr> Waiting;
  for (const TablePtr &T : Tables)
    Waiting[T->qualifiedName()] = T;
  std::vector<TablePtr> Ordered;
  for (const TablePtr &T : Tables)
    addAfterReferences(T->qualifiedName(), Waiting, Ordered);
  return Ordered;
}

} // namespace hivec
