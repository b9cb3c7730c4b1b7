#include "Sema/Iceberg/Writes.h"

#include "AST/Node.h"
#include "Basic/Settings.h"
#include "Iceberg/Read/ScanPlan.h"
#include "Iceberg/TableView.h"
#include "Metastore/TableFiles.h"
#include "Sema/Assumptions.h"
#include "Sema/Intrinsics.h"
#include "Sema/Lookup.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// The columns that the table is partitioned by, or with Identities, ever was.
static std::vector<Column> partitionSources(const Table &T, NamedPartitions Which,
                                            bool OnlyIdentities) {
  const iceberg::Metadata &Version = *T.View->Table;
  std::vector<Column> Sources;
  for (auto [Source, Declared] : llvm::zip_equal(Version.schema().Columns, T.Storage.Columns)) {
    bool IsSource = T.View->IsAssumed;
    for (const iceberg::PartitionSpec &Spec : Version.Specs)
      for (const iceberg::PartitionField &Part : Spec.Fields)
        IsSource |= Part.SourceId == Source.Id &&
                    (Which == NamedPartitions::Identities || Spec.Id == Version.SpecId) &&
                    (OnlyIdentities ? Part.How.Kind == iceberg::Transform::Identity
                                    : Part.How.Kind != iceberg::Transform::Void);
    if (IsSource)
      Sources.push_back(Declared);
  }
  return Sources;
}

FixedColumn resolvePartitionColumn(SemaContext &Sema, const Table &T,
                                   const ast::PartitionValue &Item, NamedPartitions Which) {
  const Table Keys{.Name = T.Name, .PartitionKeys = partitionSources(T, Which, false)};
  const PartitionKeyValue Entry =
      resolvePartitionSpec(Sema, Keys, {Item, Item.Column.Range}).front();
  const Column &Key = Keys.PartitionKeys[Entry.Key];
  if (Which == NamedPartitions::Identities &&
      !findColumn(partitionSources(T, Which, true), Key.Name))
    throw Error(ErrorMsg::GENERIC_ERROR, Item.Column.Range,
                fmt::format("{} is partitioned by a transform of '{}', which a clause cannot name",
                            T.Name, Key.Name))
        .note("DELETE ... WHERE removes whole files where it can");
  FixedColumn Fixed{*findColumn(T.Storage.Columns, Key.Name), nullptr};
  if (Entry.Value == Sema.Conf.get(setting::ExecDefaultPartitionName))
    Fixed.Value = Sema.Ctx.null(Key.Ty);
  else if (Entry.Value && Sema.Assumed && holdsVariable(*Entry.Value))
    Fixed.Value = unknownValue(Sema.Ctx, *Entry.Value, Key.Ty, Entry.Range);
  else if (Entry.Value)
    Fixed.Value = Sema.Ctx.implicitCast(Sema.Ctx.string(*Entry.Value), Key.Ty);
  return Fixed;
}

void checkOverwritable(SemaContext &Sema, const Table &T, SourceRange Range) {
  const iceberg::TableView &View = *T.View;
  const iceberg::Metadata &Version = *View.Table;
  if (Sema.Files.isDryRun() || (View.Rows && View.Rows->count("total-records") == 0))
    return;
  if (llvm::any_of(Version.spec().Fields, [](const iceberg::PartitionField &Part) {
        return Part.How.Kind == iceberg::Transform::Bucket;
      }))
    throw Error(ErrorMsg::GENERIC_ERROR, Range,
                fmt::format("cannot overwrite {}, which is partitioned by buckets", T.Name))
        .note("TRUNCATE or DELETE, and then INSERT INTO");
  auto IsOfEarlierSpec = [&](const iceberg::ScanTask &Task) {
    return Task.File.SpecId != Version.SpecId;
  };
  if (Version.Specs.size() > 1 && llvm::any_of(Sema.Files.plannedFiles(T)->Tasks, IsOfEarlierSpec))
    throw Error(
        ErrorMsg::GENERIC_ERROR, Range,
        fmt::format("cannot overwrite {}, which has files of an earlier partition spec", T.Name))
        .note("ALTER TABLE ... COMPACT 'major' writes them again under the current one");
}

bool matchesWholeFiles(SemaContext &Sema, const Table &T) {
  return !Sema.Files.isDryRun() && llvm::all_of(Sema.Files.plannedFiles(T)->Tasks,
                                                std::mem_fn(&iceberg::ScanTask::MatchesAll));
}

} // namespace hivec
