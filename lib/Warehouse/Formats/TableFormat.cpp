#include "Warehouse/Formats/TableFormat.h"

#include "Storage/Reader.h"

namespace hivec {

std::unique_ptr<Scan> TableFormat::scan(FormatSpec Spec, ScanOptions Options) const {
  return Scan::create(std::move(Spec), std::move(Options));
}

} // namespace hivec
