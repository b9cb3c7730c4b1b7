#include "Warehouse/Formats/SysFormat.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/DocumentStore.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Sys/InformationSchema.h"
#include "Warehouse/Sys/SysDatabase.h"
#include "Warehouse/Transaction.h"

namespace hivec {

std::vector<FileStatus> SysFormat::dataFiles(const Table &T, const Partition *) {
  std::string Path =
      path::join(Txn.staging().scratchDirectory(), fmt::format("sys-{}", FilesWritten++));
  DocumentStore::ReadGuard Guard(Txn.documents());
  if (isSysDatabase(T.Database))
    writeSysTable(Txn, T, Path);
  else
    writeInformationTable(Txn, T, Path);
  return localDisk().listDataFiles(Path);
}

std::string SysFormat::stage(const Table &T, const Partition *) { refuseToChangeSys(T.Database); }

void SysFormat::publish(const Table &T, const Partition *, StringRef, WriteMode) {
  refuseToChangeSys(T.Database);
}

void SysFormat::load(const Table &T, const Partition *, ArrayRef<std::string>, Transfer,
                     WriteMode) {
  refuseToChangeSys(T.Database);
}

void SysFormat::truncate(const Table &T, const Partition *) { refuseToChangeSys(T.Database); }

} // namespace hivec
