// What DESCRIBE FORMATTED and EXTENDED say about a table's constraints.
#include "Basic/Dialect.h"
#include "DDL/Show/Describe.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

static constexpr std::pair<ConstraintKind, const char *> ConstraintTitles[] = {
    {ConstraintKind::PrimaryKey, "Primary Key"},
    {ConstraintKind::ForeignKey, "Foreign Keys"},
    {ConstraintKind::Unique, "Unique Constraints"},
    {ConstraintKind::NotNull, "Not Null Constraints"},
    {ConstraintKind::Default, "Default Constraints"},
    {ConstraintKind::Check, "Check Constraints"}};

/// What a constraint says about each of its columns. Gap follows each label's colon.
static std::vector<std::vector<std::string>> constraintParts(const Constraint &C, StringRef Gap,
                                                             const Dialect &Version) {
  auto Label = [&](StringRef Name, StringRef Value) {
    return fmt::format("{}:{}{}", Name, Gap, Value);
  };
  if (C.Kind == ConstraintKind::Check && !Version.has(Feature::CompactDescribe))
    return {{Label("Check Value", C.Expression)}};
  if (C.Kind == ConstraintKind::Check)
    return {{Label("Column Name", C.Columns.empty() ? "null" : C.Columns.front()),
             Label(Gap.empty() ? "Check Value" : "Check Expression ", C.Expression)}};
  std::vector<std::vector<std::string>> Parts;
  for (auto [Index, Name] : llvm::enumerate(C.Columns)) {
    std::vector<std::string> &Part = Parts.emplace_back();
    if (C.Kind == ConstraintKind::ForeignKey)
      Part.push_back(
          Label("Parent Column Name",
                fmt::format("{}.{}.{}", C.ParentDatabase, C.ParentTable, C.ParentColumns[Index])));
    Part.push_back(Label("Column Name", Name));
    if (C.Kind == ConstraintKind::Default)
      Part.push_back(Label("Default Value", C.Expression));
    else if (C.Kind != ConstraintKind::NotNull)
      Part.push_back(Label("Key Sequence", std::to_string(Index + 1)));
  }
  return Parts;
}

static void describePrimaryKey(Report &Out, const Constraint &Key, const Dialect &Version) {
  if (Version.has(Feature::RevisedDescribe)) {
    for (const std::string &Name : Key.Columns)
      addFact(Out, "Column Name:", Name);
    return;
  }
  std::vector<std::string> Cells = Key.Columns;
  Cells.insert(Cells.begin(), "Column Names:");
  Out.paddedRow(Cells);
}

static void describeConstraint(Report &Out, const Constraint &C, const Dialect &Version) {
  addFact(Out, "Constraint Name:", C.Name);
  if (C.Kind == ConstraintKind::PrimaryKey)
    return describePrimaryKey(Out, C, Version);
  if (C.Kind == ConstraintKind::NotNull && Version.has(Feature::CompactDescribe))
    addFact(Out, "Column Name:", llvm::join(C.Columns, ", "));
  else
    for (const std::vector<std::string> &Part : constraintParts(C, "", Version))
      Out.paddedRow(Part);
  Out.line();
}

void describeConstraints(Report &Out, const Table &T, const Dialect &Version) {
  if (!T.Constraints.empty())
    Out.line("\n# Constraints");
  for (auto [Kind, Title] : ConstraintTitles) {
    std::vector<Constraint> Found = constraintsOf(T, Kind);
    if (Found.empty())
      continue;
    Out.line(fmt::format("\n# {}", Title));
    addFact(Out, "Table:", T.qualifiedName());
    for (const Constraint &C : Found)
      describeConstraint(Out, C, Version);
  }
}

static std::string listedConstraint(const Constraint &C, const Dialect &Version) {
  bool Bare = C.Kind == ConstraintKind::NotNull && Version.has(Feature::CompactDescribe);
  std::string Item = "{Constraint Name: " + C.Name;
  for (const std::vector<std::string> &Part : constraintParts(C, " ", Version))
    Item += Bare ? ", " + Part.front() : ", (" + llvm::join(Part, ", ") + ")";
  return Item + "}";
}

void listConstraints(Report &Out, const Table &T, const Dialect &Version) {
  std::string Start = "Constraints\t";
  for (auto [Kind, Title] : ConstraintTitles) {
    std::vector<Constraint> Found = constraintsOf(T, Kind);
    if (Found.empty())
      continue;
    std::vector<std::string> Items;
    Items.reserve(Found.size());
    for (const Constraint &C : Found)
      Items.push_back(listedConstraint(C, Version));
    std::string Body = Kind == ConstraintKind::PrimaryKey
                           ? fmt::format("[{}], Constraint Name: {}",
                                         llvm::join(Found[0].Columns, ","), Found[0].Name)
                           : "[ " + llvm::join(Items, ", ") + "]";
    Out.line(
        fmt::format("{}{} for {}:{}", std::exchange(Start, ""), Title, T.qualifiedName(), Body));
  }
}

} // namespace hivec::ddl
