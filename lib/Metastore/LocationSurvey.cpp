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

LocationSurvey::LocationSurvey(Transaction &Txn, Transaction::State &S) {
  Transaction::State::ReadGuard Guard(S);
  const std::string Root = S.TheHome.metastoreDirectory();
  const std::string Warehouse = "file:" + S.TheHome.warehouseDirectory();
  auto Visit = [&](StringRef Path, fs::EntryKind Kind) {
    if (Kind == fs::EntryKind::Directory || !Path.ends_with(".yaml"))
      return true;
    std::string Text = fs::readFileIfExists(Path).value_or("");
    std::optional<std::string> Place = S.Format.peekLocation(Text);
    if (Place == "")
      return true;
    std::optional<LockRequest> Object = objectAt(S.TheHome, Path);
    if (!Object || Object->Table.empty())
      return true;
    if (!Place)
      Place = parsedLocation(Txn, *Object);
    if (Object->Partition.empty() &&
        Place == usualLocation(Warehouse, Object->Database, Object->Table))
      return true;
    if (std::optional<std::string> Directory = S.tryDirectory(*Place))
      ByDirectory.emplace(std::move(*Directory), std::move(*Object));
    return true;
  };
  for (const std::string &Name : fs::listNames(Root))
    if (!StringRef(Name).contains('.'))
      fs::walk(fs::join(Root, Name), Visit);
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
