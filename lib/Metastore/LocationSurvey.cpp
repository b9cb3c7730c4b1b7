#include "Metastore/LocationSurvey.h"

#include "Basic/Error.h"
#include "Metastore/CatalogPaths.h"
#include "Metastore/LocationIndex.h"
#include "Metastore/TransactionState.h"

namespace hivec {

/// Empty when the object is gone or its file is damaged.
static std::string parsedLocation(Transaction &Txn, const LockRequest &Object) {
  try {
    TablePtr T = Txn.getTable(Object.Database, Object.Table, /*SkipTemporary=*/true);
    if (!T || Object.Partition.empty())
      return T ? T->Storage.Location : "";
    PartitionPtr P = Txn.getPartitionByName(*T, Object.Partition);
    return P ? P->Storage.Location : "";
  } catch (const Error &E) {
    if (E.Code != ErrorMsg::CORRUPT_METADATA)
      throw;
    return "";
  }
}

/// The folders of the databases or tables in Directory. Names with a dot are the metastore's own.
static std::vector<std::string> objectsIn(StringRef Directory) {
  std::vector<std::string> Paths;
  for (const std::string &Name : fs::listNames(Directory))
    if (!StringRef(Name).contains('.'))
      Paths.push_back(fs::join(Directory, Name));
  return Paths;
}

LocationSurvey::LocationSurvey(Transaction &Txn, Transaction::State &S) {
  Transaction::State::ReadGuard Guard(S);
  const std::string Warehouse = "file:" + S.TheHome.warehouseDirectory();
  auto Visit = [&](StringRef File, StringRef Text) {
    std::optional<std::string> Place = S.Format.peekLocation(Text);
    if (Place == "")
      return;
    LockRequest Object = *objectAt(S.TheHome, File);
    if (!Place)
      Place = parsedLocation(Txn, Object);
    if (Object.Partition.empty() &&
        Place == usualLocation(Warehouse, Object.Database, Object.Table))
      return;
    if (std::optional<std::string> Directory = S.tryDirectory(*Place))
      ByDirectory.emplace(std::move(*Directory), std::move(Object));
  };
  for (const std::string &Database : objectsIn(S.TheHome.metastoreDirectory()))
    for (const std::string &Table : objectsIn(Database)) {
      std::string File = fs::join(Table, TableFile);
      std::string Text = fs::readFileIfExists(File).value_or("");
      Visit(File, Text);
      if (StringRef(Text).contains("partition_keys"))
        fs::walk(fs::join(Table, "partitions"), [&](StringRef Path, fs::EntryKind Kind) {
          if (Kind != fs::EntryKind::Directory)
            Visit(Path, fs::readFileIfExists(Path).value_or(""));
          return true;
        });
    }
}

void LocationSurvey::collect(StringRef Directory, std::vector<LockRequest> &Found) const {
  std::string Prefix = Directory.str() + "/";
  for (auto Inside = ByDirectory.lower_bound(Prefix);
       Inside != ByDirectory.end() && Inside->first.starts_with(Prefix); ++Inside)
    Found.push_back(Inside->second);
  for (StringRef Above = Directory; !Above.empty(); Above = fs::parentOf(Above))
    for (auto [Same, End] = ByDirectory.equal_range(Above); Same != End; ++Same)
      Found.push_back(Same->second);
}

} // namespace hivec
