#include "Warehouse/Formats/SysFormat.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/DocumentStore.h"
#include "Warehouse/Staging.h"
#include "Warehouse/SysDatabase.h"
#include "Warehouse/Transaction.h"

namespace hivec {

std::vector<FileStatus> SysFormat::dataFiles(const Table &T, const Partition *) {
  std::string Path =
      path::join(Txn.staging().scratchDirectory(), fmt::format("sys-{}", FilesWritten++));
  DocumentStore::ReadGuard Guard(Txn.documents());
  writeSysTable(Txn, T, Path);
  return localDisk().listDataFiles(Path);
}

std::string SysFormat::stage(const Table &, const Partition *) { refuseToChangeSys(); }

void SysFormat::publish(const Table &, const Partition *, StringRef, WriteMode) {
  refuseToChangeSys();
}

void SysFormat::load(const Table &, const Partition *, ArrayRef<std::string>, Transfer, WriteMode) {
  refuseToChangeSys();
}

void SysFormat::truncate(const Table &, const Partition *) { refuseToChangeSys(); }

} // namespace hivec
