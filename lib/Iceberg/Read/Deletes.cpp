#include "Iceberg/Read/Deletes.h"

#include "IO/Bytes.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace hivec::iceberg {

/// The column that holds a field, without its other parts. It may have been dropped since.
static SchemaField columnAround(const Metadata &Table, int32_t FieldId, const PlannedFile &Asker) {
  const Schema *Holder = Table.schemaWith(FieldId);
  std::vector<const SchemaField *> Path;
  if (Holder)
    Path = Holder->pathTo(FieldId);
  if (Path.empty() || !Path.back()->Ty.isPrimitive() ||
      llvm::any_of(llvm::drop_end(Path),
                   [](const SchemaField *Step) { return !Step->Ty.is(DataKind::Struct); }))
    fail(ErrorMsg::CORRUPT_DATA,
         "cannot read '{}': it deletes rows by the field {}, which the table cannot compare",
         Asker.Source.Path, FieldId);
  SchemaField Column = *Path.back();
  for (const SchemaField *Outer : llvm::reverse(llvm::drop_end(Path)))
    Column = {Outer->Id, Outer->Name, Outer->Ty, Outer->IsRequired, {Column}};
  return Column;
}

/// Equal values, NULL among them, give equal bytes.
static void appendKey(std::string &Key, const Vector &Values, size_t Row) {
  if (!Values.isNull(Row) && Values.type()->is(TypeKind::Struct))
    return appendKey(Key, Values.child(0), Row);
  Key.push_back(char(Values.isNull(Row)));
  if (Values.isNull(Row))
    return;
  withScalarType(Values.type()->physical(), [&]<typename T>(T) {
    T Held = Values.get<T>(Row);
    if constexpr (std::is_same_v<T, double>)
      Held = std::isnan(Held) ? NAN : Held;
    if constexpr (std::is_same_v<T, StringRef>)
      putZigzagString(Key, Held);
    else
      Key.append(reinterpret_cast<const char *>(&Held), sizeof Held);
  });
}

Deletes::Deletes(const Metadata &Table, const ScanPlan &Plan, const Settings *Config)
    : Plan(Plan), Config(Config),
      PositionScans({DeletedFileField, DeletedPositionField},
                    mappingOf({DeletedFileField, DeletedPositionField}), {.Config = Config}),
      Positions(Plan.PositionDeletes.size()) {
  for (const EqualityGroup &Group : Plan.EqualityDeletes) {
    KeySet &Set = Keys.emplace_back();
    for (int32_t Id : Group.FieldIds) {
      SchemaField Column = columnAround(Table, Id, Group.Files.front());
      Set.Columns.push_back(llvm::find(KeyColumns, Column) - KeyColumns.begin());
      if (Set.Columns.back() == KeyColumns.size())
        KeyColumns.push_back(std::move(Column));
    }
  }
}

void Deletes::readPositions(const PlannedFile &File, PositionFile &Into) const {
  PositionScans.of(File).forEachBatch(FileScans::examine(File), [&](const Batch &Rows) {
    const Vector &Paths = *Rows[0], &Numbers = *Rows[1];
    for (size_t Row = 0; Row < Rows.Rows; ++Row) {
      if (Paths.isNull(Row) || Numbers.isNull(Row))
        fail(ErrorMsg::CORRUPT_DATA, "cannot read '{}': a delete lacks its file or its position",
             File.Source.Path);
      Into.ByDataFile[Paths.get<StringRef>(Row)].push_back(Numbers.get<int64_t>(Row));
    }
  });
}

std::vector<int64_t> Deletes::positionsIn(const ScanTask &Task) const {
  std::vector<int64_t> Deleted;
  for (size_t Index : Task.PositionDeletes) {
    PositionFile &File = Positions[Index];
    File.Loading.run([&] { readPositions(Plan.PositionDeletes[Index], File); });
    if (auto Found = File.ByDataFile.find(Task.File.Location); Found != File.ByDataFile.end())
      llvm::append_range(Deleted, Found->second);
  }
  if (!llvm::is_sorted(Deleted))
    llvm::sort(Deleted);
  return Deleted;
}

void Deletes::readKeys(const EqualityGroup &Group, KeySet &Into) const {
  std::vector<SchemaField> Columns;
  for (size_t Index : Into.Columns)
    Columns.push_back(KeyColumns[Index]);
  FileScans Scans(Columns, mappingOf(Columns), {.Config = Config});
  std::string Key;
  for (const PlannedFile &File : Group.Files)
    Scans.of(File).forEachBatch(FileScans::examine(File), [&](const Batch &Rows) {
      for (size_t Row = 0; Row < Rows.Rows; ++Row) {
        Key.clear();
        for (size_t Column = 0; Column < Columns.size(); ++Column)
          appendKey(Key, *Rows[Column], Row);
        int64_t &Newest = Into.Newest.try_emplace(Key, File.Sequence).first->second;
        Newest = std::max(Newest, File.Sequence);
      }
    });
}

void Deletes::dropEqualRows(const ScanTask &Task, const Batch &Read, size_t FirstKey,
                            Selection &Rows) const {
  std::string Key;
  for (size_t Index : Task.EqualityDeletes) {
    KeySet &Set = Keys[Index];
    Set.Loading.run([&] { readKeys(Plan.EqualityDeletes[Index], Set); });
    std::erase_if(Rows, [&](uint32_t Row) {
      Key.clear();
      for (size_t Column : Set.Columns)
        appendKey(Key, *Read[FirstKey + Column], Row);
      auto Found = Set.Newest.find(Key);
      return Found != Set.Newest.end() && Found->second > Task.Sequence;
    });
  }
}

} // namespace hivec::iceberg
