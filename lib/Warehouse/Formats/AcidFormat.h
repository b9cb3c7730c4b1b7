// A table whose directory may hold the base and delta directories of Hive's transactions, as one
// that was copied from a cluster does. Only a live catalog knows which of them are aborted or open;
// without one, all count as committed. hivec itself writes plain files, which its own commit
// makes visible all at once.
#pragma once

#include "Warehouse/Formats/DirectoryFormat.h"

namespace hivec {

class AcidFormat final : public DirectoryFormat {
public:
  using DirectoryFormat::DirectoryFormat;

  /// Any ORC table counts, since an external one is how people look at such a copy.
  static bool appliesTo(const Table &T, const Partition *P);

  std::unique_ptr<Scan> scan(const Table &, FormatSpec Spec, ScanOptions Options) override;
  bool holdsPlainFiles(const Table &T, const Partition *P) override;

private:
  void collectTopLevel(const Table &T, std::vector<FileStatus> Entries,
                       std::vector<FileStatus> &Files) override;
};

} // namespace hivec
