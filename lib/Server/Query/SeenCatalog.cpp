#include "Server/Query/SeenCatalog.h"

#include "Auth/Authorization.h"
#include "Metastore/Catalog.h"
#include "Server/Patterns.h"

namespace hivec::jdbc {

SeenCatalog::SeenCatalog(const Service &Server, std::string User, SessionStanding Standing)
    : Reader(Server.Defaults), Txn(Reader.Metastore, Transaction::DryRun),
      Temporary(std::move(Standing.TemporaryTables)),
      Viewer(makeViewer({Reader.Options.Conf, Txn.catalog(), Txn.roles(), std::move(User),
                         std::move(Standing.Role)})) {}

std::vector<DatabasePtr> SeenCatalog::databases(StringRef Pattern) {
  auto Wanted = ClientPattern::ofJdbc(Pattern);
  std::vector<DatabasePtr> Found;
  for (const std::string &Name : Txn.catalog().listDatabases())
    if (DatabasePtr Each = Wanted.matches(Name) ? Txn.catalog().getDatabase(Name) : nullptr)
      Found.push_back(std::move(Each));
  return Found;
}

void SeenCatalog::forEachTable(StringRef Schemas, StringRef Tables,
                               function_ref<void(const Table &)> Visit) {
  auto Wanted = ClientPattern::ofJdbc(Tables);
  for (const DatabasePtr &Holder : databases(Schemas)) {
    std::map<std::string, TablePtr> ByName; // Null for one that is yet to be read.
    for (std::string &Name : Txn.catalog().listTables(Holder->Name))
      ByName[std::move(Name)] = nullptr;
    for (const TablePtr &T : Temporary)
      if (T->Database == Holder->Name)
        ByName[T->Name] = T;
    for (const auto &[Name, Own] : ByName)
      if (Wanted.matches(Name))
        if (TablePtr T = Own ? Own : Txn.catalog().getTable(Holder->Name, Name))
          Visit(*T);
  }
}

} // namespace hivec::jdbc
