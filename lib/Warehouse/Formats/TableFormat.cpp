#include "Warehouse/Formats/TableFormat.h"

#include "Storage/Reader.h"
#include "Warehouse/Formats/TableWrite.h"

namespace hivec {

FileTotals TableFormat::totals(const Table &T, const Partition *P) {
  return FileTotals::of(dataFiles(T, P));
}

std::unique_ptr<Scan> TableFormat::scan(const Table &, FormatSpec Spec, ScanOptions Options) {
  return Scan::create(std::move(Spec), std::move(Options));
}

std::unique_ptr<TableWrite> TableFormat::beginWrite(const Table &, const WriteRequest &) {
  return nullptr;
}

} // namespace hivec
