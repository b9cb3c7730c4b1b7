#include "Iceberg/Read/FileScans.h"

#include "Basic/Error.h"

namespace hivec::iceberg {

FormatSpec formatSpecFor(FileKind Format, ArrayRef<SchemaField> Fields,
                         ArrayRef<MappedName> Mapping) {
  const NamedFormat &Classes = *findNamedFormat(formatName(Format));
  FormatSpec Spec{Classes.InputFormat.str(), Classes.OutputFormat.str(), Classes.SerDe.str()};
  Spec.Columns = storedColumns(Fields);
  for (const SchemaField &Each : Fields)
    Spec.Ids.push_back(idsOf(Each, Mapping));
  return Spec;
}

FileScans::FileScans(std::vector<SchemaField> Wanted, std::vector<MappedName> Names,
                     ScanOptions Request)
    : Fields(std::move(Wanted)), Mapping(std::move(Names)), Options(std::move(Request)) {
  Options.selectAll(storedColumns(Fields));
}

const Scan &FileScans::of(const PlannedFile &Planned) const {
  std::lock_guard Lock(Mutex);
  std::unique_ptr<Scan> &Made = ByFormat[Planned.File.Format];
  if (!Made)
    Made = Scan::create(formatSpecFor(Planned.File.Format, Fields, Mapping), Options);
  return *Made;
}

FileStatus FileScans::examine(const PlannedFile &Planned) {
  const FileStatus &Listed = Planned.Source;
  FileStatus Found = fileToOpen(Listed.Path, Listed.System->status(Listed.Path));
  if (Found.Size != Listed.Size)
    fail(ErrorMsg::CORRUPT_DATA, "cannot read '{}': it has {} bytes, but its manifest says {}",
         Listed.Path, Found.Size, Listed.Size);
  return Listed;
}

} // namespace hivec::iceberg
