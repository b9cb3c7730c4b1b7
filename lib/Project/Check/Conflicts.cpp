#include "Project/Check/Conflicts.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// How There differs from Here; empty when it does not.
static std::string differenceOfColumns(ArrayRef<Column> Here, ArrayRef<Column> There,
                                       StringRef Noun) {
  for (const Column &Each : Here)
    if (!findColumn(There, Each.Name))
      return fmt::format("it has no {} '{}'", Noun, Each.Name);
  for (const Column &Each : There)
    if (!findColumn(Here, Each.Name))
      return fmt::format("it also has the {} '{}'", Noun, Each.Name);
  for (auto [Ours, Theirs] : llvm::zip(Here, There)) {
    if (Ours.Name != Theirs.Name)
      return fmt::format("'{}' comes before '{}'", Theirs.Name, Ours.Name);
    if (Ours.Ty != Theirs.Ty && !Ours.Ty->is(TypeKind::Unknown) &&
        !Theirs.Ty->is(TypeKind::Unknown))
      return fmt::format("'{}' is {}, not {}", Ours.Name, Theirs.Ty->name(), Ours.Ty->name());
  }
  return "";
}

static std::string differenceOfTables(const Table &Here, const Table &There) {
  if (Here.isView() != There.isView())
    return There.isView() ? "it is a view" : "it is a table";
  std::string Difference =
      differenceOfColumns(Here.Storage.Columns, There.Storage.Columns, "column");
  if (Difference.empty())
    Difference = differenceOfColumns(Here.PartitionKeys, There.PartitionKeys, "partition key");
  if (!Difference.empty())
    return Difference;
  if (Here.Storage.InputFormat != There.Storage.InputFormat ||
      Here.Storage.SerDe.Library != There.Storage.SerDe.Library)
    return "it is stored in another format";
  return Here.Storage.SerDe.Params != There.Storage.SerDe.Params ? "its rows have another format"
                                                                 : "";
}

std::vector<Conflict> findConflicts(const LearnedSchema &Schema) {
  std::vector<Conflict> Conflicts;
  for (const auto &[Key, Versions] : Schema.Versions)
    for (const TableVersion &Here : Versions)
      for (const TableVersion &There : Versions) {
        if (!Here.CreatedAt || !There.CreatedAt ||
            Here.CreatedAt.File->name() == There.CreatedAt.File->name())
          continue;
        std::string Difference = differenceOfTables(*Here.Definition, *There.Definition);
        if (Difference.empty())
          continue;
        Conflicts.push_back({Here.CreatedAt,
                             fmt::format("{}.{} has another definition in {}", Key.Database,
                                         Key.Name, There.CreatedAt.File->name()),
                             fmt::format("at {}, {}", There.CreatedAt.describe(), Difference)});
        break;
      }
  return Conflicts;
}

std::vector<TablePtr> otherShapes(ArrayRef<TableVersion> Versions, const Table *Current) {
  std::vector<TablePtr> Shapes;
  for (const TableVersion &Each : Versions) {
    auto IsLike = [&](const auto &Other) {
      return differenceOfTables(*Each.Definition, *Other).empty();
    };
    if (!(Current && IsLike(Current)) && llvm::none_of(Shapes, IsLike))
      Shapes.push_back(Each.Definition);
  }
  return Shapes;
}

} // namespace hivec
