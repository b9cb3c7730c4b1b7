#include "Assist/Workspace/Navigation.h"

#include "IO/LocalFileSystem.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {
namespace {

/// Of the jobs that share a script, a few tell as much as all.
constexpr size_t MostJobsOfFile = 50;

auto orderOf(const SourcePlace &At) { return std::pair(At.File->name(), At.Range.Begin); }

/// Of two at one place, the one that defines stays.
void sortByPlace(std::vector<Occurrence> &Found) {
  llvm::stable_sort(Found, [](const Occurrence &One, const Occurrence &Other) {
    return std::pair(orderOf(One.At), Other.How) < std::pair(orderOf(Other.At), One.How);
  });
  Found.erase(llvm::unique(Found,
                           [](const Occurrence &One, const Occurrence &Other) {
                             return orderOf(One.At) == orderOf(Other.At);
                           }),
              Found.end());
}

std::vector<CheckedJobs::Entry> indicesOf(Workspace &Files, const Script &File) {
  return Files.jobs().jobsOf(File->name(), /*WithIndex=*/true, MostJobsOfFile);
}

/// In ${db}.sales the variable is meant, and not the database that it names.
std::vector<Occurrence> occurrencesAt(Workspace &Files, const Cursor &At) {
  auto Rank = [&](const Occurrence &Each) {
    return std::tuple(Each.At.Range.End == At.Offset, Each.At.Range.size(),
                      Each.What.Kind != SymbolKind::Variable);
  };
  std::vector<Occurrence> Found;
  for (const CheckedJobs::Entry &Job : indicesOf(Files, At.File))
    for (const Occurrence &Each : Job.Index->Occurrences) {
      if (Each.At.File != At.File || !Each.At.Range.touches(At.Offset) ||
          (!Found.empty() && Rank(Found[0]) < Rank(Each)))
        continue;
      if (!Found.empty() && Rank(Each) < Rank(Found[0]))
        Found.clear();
      Found.push_back(Each);
    }
  return Found;
}

std::vector<Occurrence> definitionsOf(Workspace &Files, const Symbol &What) {
  std::vector<Occurrence> Found;
  for (const CheckedJobs::Entry &Job : Files.jobs().allJobs())
    for (const Occurrence &Each : Job.Index->Occurrences)
      if (Each.How == Role::Definition && Each.What == What)
        Found.push_back(Each);
  return Found;
}

/// The home's file for a table, at the line of its Column if that is not empty.
SourcePlace placeInHome(Workspace &Files, const Symbol &OfTable, StringRef Column) {
  YamlCatalog &Stored = Files.jobs().checker().session().transaction().homeCatalog().permanent();
  TablePtr T = Stored.getTable(OfTable.Holder, OfTable.Name);
  if (!T || !localDisk().exists(Stored.tableFile(*T)))
    return {};
  Script File = readScript(Stored.tableFile(*T));
  size_t Line =
      Column.empty() ? StringRef::npos : File->text().rfind(fmt::format("name: \"{}\"", Column));
  auto Offset = uint32_t(Line == StringRef::npos ? 0 : Line);
  return {File, {Offset, Offset}};
}

void addDefinitions(Workspace &Files, const Occurrence &Use, std::vector<Occurrence> &Found) {
  if (Use.DefinedAt)
    return Found.push_back({.What = Use.What, .How = Role::Definition, .At = Use.DefinedAt});
  if (Use.What.Kind == SymbolKind::Variable) // Another job's value is not this one's.
    return;
  std::vector<Occurrence> Own = definitionsOf(Files, Use.What);
  // CREATE TABLE ... LIKE, and a * in a query, give a column no place of its own.
  Symbol OfTable = Use.What;
  if (Use.What.Kind == SymbolKind::Column) {
    OfTable.Kind = SymbolKind::Table;
    std::tie(OfTable.Holder, OfTable.Name) = StringRef(Use.What.Holder).split('.');
    if (Own.empty())
      Own = definitionsOf(Files, OfTable);
  }
  if (Own.empty() && OfTable.Kind == SymbolKind::Table)
    if (SourcePlace Stored = placeInHome(Files, OfTable, OfTable == Use.What ? "" : Use.What.Name))
      Own.push_back({.At = Stored});
  llvm::append_range(Found, Own);
}

bool isHead(const Occurrence &Each) {
  return llvm::is_contained(
      {SymbolKind::Database, SymbolKind::Table, SymbolKind::Function, SymbolKind::Variable},
      Each.What.Kind);
}

} // namespace

std::vector<SourcePlace> definitionsAt(Workspace &Files, const Cursor &At) {
  std::vector<Occurrence> Uses = occurrencesAt(Files, At), Found;
  // The alias that names a new table's column is itself the definition.
  std::set<std::pair<Symbol, std::string>> Done;
  for (const Occurrence &Use : Uses)
    if (Done.emplace(Use.What, Use.DefinedAt.describe()).second &&
        (Use.How != Role::Definition ||
         llvm::all_of(Uses, [](const Occurrence &Each) { return Each.How == Role::Definition; })))
      addDefinitions(Files, Use, Found);
  sortByPlace(Found);
  std::vector<SourcePlace> Places;
  for (const Occurrence &Each : Found)
    Places.push_back(Each.At);
  return Places;
}

std::vector<Occurrence> referencesAt(Workspace &Files, const Cursor &At, Reach Within) {
  std::set<Symbol> Wanted;
  for (const Occurrence &Each : occurrencesAt(Files, At))
    Wanted.insert(Each.What);
  if (llvm::all_of(Wanted, [](const Symbol &Each) { return isLocal(Each.Kind); }))
    Within = Reach::File;
  std::vector<Occurrence> Found;
  for (const CheckedJobs::Entry &Job :
       Within == Reach::File ? indicesOf(Files, At.File) : Files.jobs().allJobs())
    for (const Occurrence &Each : Job.Index->Occurrences) {
      if (!Wanted.contains(Each.What))
        continue;
      Found.push_back(Each);
      if (Each.DefinedAt) // A launcher's value is in no script.
        Found.push_back({.What = Each.What, .How = Role::Definition, .At = Each.DefinedAt});
    }
  if (Within == Reach::File)
    llvm::erase_if(Found, [&](const Occurrence &Each) { return Each.At.File != At.File; });
  sortByPlace(Found);
  return Found;
}

std::vector<OutlineItem> outlineOf(Workspace &Files, const Script &File) {
  std::vector<Occurrence> All;
  for (const CheckedJobs::Entry &Job : indicesOf(Files, File))
    for (const Occurrence &Each : Job.Index->Occurrences) {
      const SymbolKind Kind = Each.What.Kind;
      const bool IsPart = Each.How == Role::Definition &&
                          (Kind == SymbolKind::Column || Kind == SymbolKind::CommonTable);
      const bool IsSetting =
          Kind == SymbolKind::Variable && StringRef(Each.What.Name).contains('.');
      if (Each.At.File == File && Each.Statement.isValid() && (IsPart || isHead(Each)) &&
          !IsSetting)
        All.push_back(Each);
    }
  sortByPlace(All);
  std::map<SourceRange, std::vector<Occurrence>> OfStatement;
  for (Occurrence &Each : All)
    OfStatement[Each.Statement].push_back(std::move(Each));
  std::vector<OutlineItem> Items;
  for (std::vector<Occurrence> &Own : llvm::make_second_range(OfStatement)) {
    auto FirstPart = std::ranges::stable_partition(Own, isHead).begin();
    const size_t First = Items.size();
    for (const Occurrence &Each :
         llvm::make_range(Own.begin(), FirstPart == Own.begin() ? Own.end() : FirstPart))
      Items.push_back({Each});
    if (FirstPart != Own.begin())
      Items[First].Parts.assign(FirstPart, Own.end());
  }
  return Items;
}

bool matchesLoosely(StringRef Query, StringRef Name) {
  for (char C : Name)
    if (!Query.empty() && llvm::toLower(C) == llvm::toLower(Query[0]))
      Query = Query.drop_front();
  return Query.empty();
}

std::vector<Occurrence> findDefinitions(Workspace &Files, StringRef Query) {
  std::vector<Occurrence> Found;
  for (const CheckedJobs::Entry &Job : Files.jobs().allJobs())
    for (const Occurrence &Each : Job.Index->Occurrences) {
      const Symbol &What = Each.What;
      if (Each.How != Role::Definition || What.Name.starts_with("hiveconf:") ||
          What.Kind == SymbolKind::TableAlias || What.Kind == SymbolKind::ColumnAlias)
        continue;
      if (matchesLoosely(Query, Query.contains('.') ? What.Holder + "." + What.Name : What.Name))
        Found.push_back(Each);
    }
  sortByPlace(Found);
  return Found;
}

} // namespace hivec::assist
