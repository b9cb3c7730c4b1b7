// The catalog as one session sees it, for JDBC's metadata calls. It reads through a metastore
// session of its own, since a statement may be running in the user's.
#pragma once

#include "Driver/CatalogSession.h"
#include "Metastore/CatalogViewer.h"
#include "Server/Service.h"
#include "Warehouse/Transaction.h"

namespace hivec::jdbc {

class SeenCatalog {
public:
  SeenCatalog(const Service &Server, std::string User, SessionStanding Standing);

  /// Those that match JDBC's pattern, by name.
  std::vector<DatabasePtr> databases(StringRef Pattern);
  /// By database and name. The session's temporary tables stand in for those that they hide.
  void forEachTable(StringRef Schemas, StringRef Tables, function_ref<void(const Table &)> Visit);
  /// Whether authorization lets the user know of this column.
  bool shows(const Table &T, StringRef Column) const { return Viewer->maySelect(T, Column); }

private:
  CatalogSession Reader;
  Transaction Txn;
  std::vector<TablePtr> Temporary;
  std::unique_ptr<CatalogViewer> Viewer;
};

} // namespace hivec::jdbc
