#include "Iceberg/Metadata/Evolution.h"

#include "Basic/Error.h"
#include "Iceberg/Metadata/MetadataJson.h"
#include "Java/Uuid.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {

/// A field that is added to a spec later has its width in its name, since another may come.
static std::string usualName(const Schema &Shape, const WantedPartition &Wanted, bool IsLater) {
  const Transform &How = Wanted.How;
  std::string Name = Shape.nameOf(Wanted.SourceId);
  if (How.Kind != Transform::Identity)
    Name += "_" + (How.Kind == Transform::Truncate ? "trunc"
                   : How.Kind == Transform::Void   ? "null"
                                                   : How.functionName().str());
  return IsLater && How.hasWidth() ? fmt::format("{}_{}", Name, How.Width) : Name;
}

static void checkPartitioning(const Schema &Shape, ArrayRef<WantedPartition> Partitioning) {
  for (auto [Index, Wanted] : llvm::enumerate(Partitioning)) {
    const SchemaField *Source = Shape.find(Wanted.SourceId);
    if (!Source)
      fail(ErrorMsg::GENERIC_ERROR, "the table has no field {} to partition by", Wanted.SourceId);
    if (!Wanted.How.appliesTo(Source->Ty))
      fail(ErrorMsg::GENERIC_ERROR, "the transform {} does not apply to '{}', which is {}",
           Wanted.How.functionName(), Source->Name, hiveType(*Source)->name());
    for (const WantedPartition &Earlier : Partitioning.take_front(Index))
      if (Earlier.SourceId == Wanted.SourceId &&
          (Earlier.How == Wanted.How || (Earlier.How.isOfTime() && Wanted.How.isOfTime())))
        fail(ErrorMsg::GENERIC_ERROR, "'{}' cannot be partitioned by both {} and {}", Source->Name,
             Earlier.How.name(), Wanted.How.name());
  }
}

static void checkPartitionNames(const Schema &Shape, const PartitionSpec &Spec) {
  for (const PartitionField &Part : Spec.Fields) {
    const SchemaField *Namesake = Shape.findColumn(Part.Name);
    if ((Namesake && Namesake->Id != Part.SourceId && Part.How.Kind != Transform::Void) ||
        std::ranges::count(Spec.Fields, Part.Name, &PartitionField::Name) > 1)
      fail(ErrorMsg::GENERIC_ERROR, "a partition field and another field would both be named '{}'",
           Part.Name);
  }
}

std::vector<WantedPartition> partitioningOf(const PartitionSpec &Spec) {
  std::vector<WantedPartition> Partitioning;
  for (const PartitionField &Part : Spec.Fields)
    if (Part.How.Kind != Transform::Void)
      Partitioning.push_back({Part.SourceId, Part.How, Part.Name});
  return Partitioning;
}

Metadata newTable(Schema Shape, ArrayRef<WantedPartition> Partitioning) {
  checkPartitioning(Shape, Partitioning);
  Metadata Table{.Uuid = randomUuid(), .UpdatedMillis = currentMillis()};
  PartitionSpec &Spec = Table.Specs.emplace_back();
  for (const WantedPartition &Wanted : Partitioning)
    Spec.Fields.push_back({Wanted.SourceId, ++Table.LastPartitionId,
                           Wanted.Name.empty() ? usualName(Shape, Wanted, false) : Wanted.Name,
                           Wanted.How});
  checkPartitionNames(Shape, Spec);
  forEachField(Shape.Columns, [&](const SchemaField &Each) {
    Table.LastColumnId = std::max(Table.LastColumnId, Each.Id);
  });
  Shape.Id = 0;
  Table.Schemas.push_back(std::move(Shape));
  Table.bindSpecs();
  return Table;
}

template <typename T> static int32_t nextId(const std::vector<T> &Items) {
  return std::ranges::max(Items, {}, &T::Id).Id + 1;
}

/// The fields that stay come first, in their old order. Version 1 cannot drop a field, and makes it
/// void instead. Version 2 gives one that returns its old id.
void setPartitionSpec(Metadata &Table, ArrayRef<WantedPartition> Partitioning) {
  checkPartitioning(Table.schema(), Partitioning);
  auto Fits = [](const WantedPartition &Wanted, const PartitionField &Part) {
    return Wanted.SourceId == Part.SourceId && Wanted.How == Part.How;
  };
  PartitionSpec New{nextId(Table.Specs)};
  for (PartitionField Part : Table.spec().Fields) {
    bool Stays = llvm::any_of(Partitioning, [&](const auto &Wanted) { return Fits(Wanted, Part); });
    if (!Stays)
      Part.How = {Transform::Void};
    if (Stays || Table.FormatVersion == 1)
      New.Fields.push_back(std::move(Part));
  }
  for (const WantedPartition &Wanted : Partitioning) {
    auto IsIt = [&](const PartitionField &Part) { return Fits(Wanted, Part); };
    if (llvm::any_of(New.Fields, IsIt))
      continue;
    PartitionField Added{Wanted.SourceId, 0, usualName(Table.schema(), Wanted, true), Wanted.How};
    for (const PartitionSpec &Earlier : Table.Specs)
      if (auto Known = llvm::find_if(Earlier.Fields, IsIt);
          Known != Earlier.Fields.end() && Table.FormatVersion != 1)
        Added = *Known;
    for (PartitionField &Part : New.Fields)
      if (Part.Name == Added.Name && Part.How.Kind == Transform::Void)
        Part.Name += fmt::format("_{}", Part.Id);
    New.Fields.emplace_back(Added).Id = Added.Id ? Added.Id : ++Table.LastPartitionId;
  }
  checkPartitionNames(Table.schema(), New);
  auto Same = llvm::find_if(Table.Specs, [&](const PartitionSpec &Earlier) {
    return printSpecFields(Earlier) == printSpecFields(New);
  });
  Table.SpecId = Same == Table.Specs.end() ? Table.Specs.emplace_back(New).Id : Same->Id;
  Table.bindSpecs();
}

static bool promotes(DataType From, DataType To) {
  return From == To || (From.is(DataKind::Int) && To.is(DataKind::Long)) ||
         (From.is(DataKind::Float) && To.is(DataKind::Double)) ||
         (From.is(DataKind::Decimal) && To.is(DataKind::Decimal) && From.Scale == To.Scale &&
          From.Size <= To.Size);
}

static void checkDroppable(const Metadata &Table, const SchemaField &Dropped) {
  auto Refuse = [&](StringRef Use) {
    fail(ErrorMsg::GENERIC_ERROR, "cannot drop '{}', which {}", Dropped.Name, Use);
  };
  for (const PartitionSpec &Spec : Table.Specs)
    if (llvm::is_contained(llvm::map_range(Spec.Fields, std::mem_fn(&PartitionField::SourceId)),
                           Dropped.Id))
      Refuse("the table is or was partitioned by");
  if (llvm::is_contained(Table.SortedBy, Dropped.Id))
    Refuse("the table is or was sorted by");
  if (llvm::is_contained(Table.schema().IdentifierIds, Dropped.Id))
    Refuse("identifies the table's rows");
}

/// Old files keep their names, so a column gains its new one, and takes that from any other.
static void extendNameMapping(Metadata &Table, ArrayRef<SchemaField> Columns) {
  if (Table.property(NameMappingKey).empty())
    return;
  std::vector<MappedName> Mapping = Table.nameMapping();
  for (MappedName &Current : mappingOf(Columns)) {
    for (MappedName &Entry : Mapping)
      if (Entry.Id != Current.Id)
        std::erase(Entry.Names, Current.Names.front());
    auto Own = std::ranges::find(Mapping, Current.Id, &MappedName::Id);
    if (Own == Mapping.end())
      Mapping.push_back(std::move(Current));
    else if (!llvm::is_contained(Own->Names, Current.Names.front()))
      Own->Names.push_back(Current.Names.front());
  }
  Table.Properties[NameMappingKey.str()] = printNameMapping(Mapping);
}

void setColumns(Metadata &Table, std::vector<SchemaField> Columns) {
  for (SchemaField &Each : Columns)
    if (Each.Id == SchemaField::NoId)
      assignIds(Each, Table.LastColumnId);
  Schema New{nextId(Table.Schemas), std::move(Columns), Table.schema().IdentifierIds};
  forEachField(Table.schema().Columns, [&](const SchemaField &Old) {
    const SchemaField *Now = New.find(Old.Id);
    if (!Now)
      return checkDroppable(Table, Old);
    if (!promotes(Old.Ty, Now->Ty))
      throw Error(ErrorMsg::GENERIC_ERROR, {},
                  fmt::format("cannot change '{}' from {} to {}", Old.Name, hiveType(Old)->name(),
                              hiveType(*Now)->name()))
          .note("Iceberg widens only int to bigint, float to double, and a decimal's precision");
  });
  checkPartitionNames(New, Table.spec());
  extendNameMapping(Table, New.Columns);
  auto Same = std::ranges::find(Table.Schemas, New.Columns, &Schema::Columns);
  Table.SchemaId = Same == Table.Schemas.end() ? Table.Schemas.emplace_back(New).Id : Same->Id;
  Table.bindSpecs();
}

void setProperty(Metadata &Table, StringRef Key, StringRef Text) {
  if (Key != "format-version") {
    Table.Properties[Key.str()] = Text;
    return;
  }
  int Version = 0;
  if (Text.trim().getAsInteger(10, Version) || Version < 1)
    fail(ErrorMsg::GENERIC_ERROR, "format-version is 1 or 2, not '{}'", Text);
  if (Version > 2)
    notImplemented(fmt::format("Iceberg's format version {}", Version));
  if (Version < Table.FormatVersion)
    fail(ErrorMsg::GENERIC_ERROR, "a table of format version {} cannot go back to {}",
         Table.FormatVersion, Version);
  Table.FormatVersion = Version;
}

RowChangeMode rowChangeMode(const Metadata &Table, StringRef Statement) {
  std::string Key = fmt::format("write.{}.mode", Statement);
  std::string Mode = Table.property(Key, "copy-on-write").trim().lower();
  if (Mode != "copy-on-write" && Mode != "merge-on-read")
    fail(ErrorMsg::INVALID_SETTING, "the table's {} is '{}', not copy-on-write or merge-on-read",
         Key, Mode);
  // Version 1 has no delete files.
  return Mode == "merge-on-read" && Table.FormatVersion != 1 ? RowChangeMode::MergeOnRead
                                                             : RowChangeMode::CopyOnWrite;
}

} // namespace hivec::iceberg
