#include "DDL/Show/Iceberg.h"

#include "Iceberg/Read/Partitions.h"
#include "Iceberg/TableView.h"
#include "Warehouse/Iceberg/TableStore.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

std::vector<std::string> icebergPartitionNames(Transaction &Txn, const Table &T) {
  const iceberg::Metadata &Version = *T.View->Table;
  TableStore Files(Txn, T, *T.View);
  std::vector<std::string> Names;
  for (const auto &[Values, Totals] : iceberg::listPartitions(Files, Version, T.View->Rows))
    Names.push_back(fmt::format("{}spec-id={}/{}",
                                Totals.SpecId == Version.SpecId ? "current-" : "", Totals.SpecId,
                                Version.findSpec(Totals.SpecId)->pathOf(Totals.Own)));
  llvm::sort(Names);
  return Names;
}

std::vector<std::pair<std::string, std::string>> describeTransforms(const Table &T) {
  const iceberg::Metadata &Version = *T.View->Table;
  std::vector<std::pair<std::string, std::string>> Rows;
  for (const iceberg::PartitionField &Part : Version.spec().Fields)
    if (Part.How.Kind != iceberg::Transform::Void)
      Rows.emplace_back(Version.schema().nameOf(Part.SourceId), StringRef(Part.How.name()).upper());
  return Rows;
}

} // namespace hivec::ddl
