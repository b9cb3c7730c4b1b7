#include "Warehouse/Formats/AcidFormat.h"

#include "Basic/Error.h"
#include "Metastore/Catalog.h"
#include "Storage/Files/Manifest.h"
#include "Warehouse/Formats/AcidDirectories.h"
#include "Warehouse/Formats/AcidScan.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

bool AcidFormat::appliesTo(const Table &T, const Partition *P) {
  const StorageDescriptor &Storage = storageOf(T, P);
  return T.isTransactional() ||
         fileKind(formatOfRowFiles(Storage.InputFormat, Storage.SerDe.Library)) == FileKind::Orc;
}

std::unique_ptr<Scan> AcidFormat::scan(const Table &, FormatSpec Spec, ScanOptions Options) {
  return scanCurrentRows(std::move(Spec), std::move(Options));
}

bool AcidFormat::holdsPlainFiles(const Table &T, const Partition *P) {
  return llvm::none_of(entriesOf(Txn.places().directoryOf(T, P)), isAcidDirectory);
}

void AcidFormat::collectTopLevel(const Table &T, std::vector<FileStatus> Entries,
                                 std::vector<FileStatus> &Files) {
  if (!keepCurrentEntries(Entries, Txn.catalog().validWrites(T).get()))
    return collect(std::move(Entries), Files);
  listAhead(Entries);
  for (FileStatus &Entry : Entries) {
    if (!Entry.IsDirectory)
      Files.push_back(std::move(Entry));
    else if (!isAcidDirectory(Entry))
      notImplemented(fmt::format("reading the subdirectory '{}' of an ACID table", Entry.Path));
    else
      collect(entriesOf(Entry.Path), Files);
  }
}

} // namespace hivec
