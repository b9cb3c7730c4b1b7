// Adds, drops and moves partitions, and finds those that only the file system or the catalog has.
#include "Basic/Settings.h"
#include "DDL/Report.h"
#include "DDL/Tasks.h"
#include "IO/Path.h"
#include "Sema/DDL/DDLAnalyzer.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace hivec {

static void inheritProperties(ExecContext &E, const Table &T, Partition &P) {
  for (StringRef Item : E.Conf.get(setting::MetastorePartitionInheritTableProperties))
    for (const auto &[Key, Value] : T.Params)
      if (Item == "*" || Item == Key)
        P.Params.try_emplace(Key, Value);
}

PartitionPtr ddl::addPartition(ExecContext &E, const Table &T, Partition P) {
  checkWhitelist(E.Conf, P.Values);
  inheritProperties(E, T, P);
  ddl::stampTime(P.Params);
  if (!T.isView()) {
    if (P.Storage.Location.empty())
      P.Storage.Location = path::join(T.Storage.Location, partitionName(T.PartitionKeys, P.Values));
    ddl::resetStatistics(E, P.Storage.Location, P.Params);
  }
  if (T.isTrue("PARTITION_LEVEL_PRIVILEGE"))
    P.Grants = T.Grants;
  return E.Txn.addPartition(T, std::move(P));
}

PartitionPtr preparePartition(ExecContext &E, const Table &T, ArrayRef<std::string> Values,
                              bool Overwrite) {
  PartitionPtr Old = E.Txn.getPartition(T, Values);
  if (!Old)
    return ddl::addPartition(E, T, newPartition(T, Values));
  Partition New = *Old;
  if (Overwrite) {
    New.Storage = newPartition(T, Values).Storage;
    New.Storage.Location = Old->Storage.Location;
    New.Storage.Columns = Old->Storage.Columns;
  } else {
    // The new files are laid out as the table says, so the old layout no longer holds.
    New.Storage.NumBuckets = T.Storage.NumBuckets;
    New.Storage.BucketColumns = T.Storage.BucketColumns;
    New.Storage.SortColumns = T.Storage.SortColumns;
  }
  return New == *Old ? Old : E.Txn.alterPartition(T, std::move(New));
}

} // namespace hivec

namespace hivec::ddl {

void run(ExecContext &E, const AddPartitionsDesc &Desc) {
  const Table &T = *Desc.Target;
  for (const AddPartitionsDesc::Item &Item : Desc.Items) {
    // Hive wants the view's rows of that partition to be readable under the current settings.
    if (T.isView())
      checkQuery(E, Desc, "SELECT * " + fromClause(E, T, Item.New.Values));
    if (!E.Txn.getPartition(T, Item.New.Values))
      addPartition(E, T, Item.New);
  }
}

void run(ExecContext &E, const DropPartitionsDesc &Desc) {
  if (Desc.Purge)
    E.Txn.skipTrash();
  for (const PartitionPtr &P : Desc.Partitions)
    E.Txn.dropPartition(*Desc.Target, *P);
}

void run(ExecContext &E, const MovePartitionsDesc &Desc) {
  const Table &To = *Desc.Destination;
  for (const PartitionPtr &P : Desc.Partitions) {
    if (!Desc.NewValues.empty()) {
      // Hive keeps column statistics by the partition's name, and so loses them.
      Partition Renamed = *E.Txn.movePartition(*Desc.Target, *P, To, Desc.NewValues);
      Renamed.ColumnStats.clear();
      forgetColumnAccuracy(Renamed.Params);
      E.Txn.alterPartition(To, std::move(Renamed));
      continue;
    }
    std::string Place = newPartition(To, P->Values).Storage.Location;
    if (!E.MetadataOnly && Place != P->Storage.Location && E.Txn.exists(E.Txn.localPath(Place)))
      fail(ErrorMsg::GENERIC_ERROR, "the partition cannot move to {}, which exists", Place);
    E.Txn.movePartition(*Desc.Target, *P, To, P->Values);
  }
}

namespace {

/// Walks a table's directory for those that are named as its partitions are.
class PartitionFinder {
public:
  PartitionFinder(ExecContext &E, const Table &T) : E(E), T(T) { visit(E.Txn.directoryOf(T), ""); }

  /// Each one's values, and its path from the table's directory.
  std::map<std::vector<std::string>, std::string> Found;

private:
  void visit(const std::string &Directory, const std::string &Relative);
  void reject(StringRef Path, StringRef Cause) const;

  ExecContext &E;
  const Table &T;
  std::vector<std::string> Values;
};

} // namespace

void PartitionFinder::reject(StringRef Path, StringRef Cause) const {
  if (E.Conf.get(setting::MsckPathValidation) == MsckValidation::Throw)
    throw Error(ErrorMsg::GENERIC_ERROR, {}, fmt::format("'{}' {}", Path, Cause))
        .note("set hive.msck.path.validation=skip to pass over it");
}

void PartitionFinder::visit(const std::string &Directory, const std::string &Relative) {
  if (Values.size() == T.PartitionKeys.size()) {
    Found.emplace(Values, Relative);
    return;
  }
  const std::string &Key = T.PartitionKeys[Values.size()].Name;
  std::vector<Transaction::Entry> Entries = E.Txn.listDirectory(Directory);
  std::erase_if(Entries,
                [](const Transaction::Entry &Entry) { return path::isHidden(Entry.Name); });
  if (Entries.empty() && !Values.empty())
    reject(Directory, fmt::format("holds no directory named {}=VALUE", Key));
  for (const Transaction::Entry &Entry : Entries) {
    std::string Path = path::join(Directory, Entry.Name);
    auto [Name, Value] = StringRef(Entry.Name).split('=');
    if (!Entry.Status.IsDirectory) {
      reject(Path, "is a file where partition directories belong");
    } else if (Value.empty() || !StringRef(unescapePathName(Name)).equals_insensitive(Key)) {
      reject(Path, fmt::format("is not named {}=VALUE", Key));
    } else {
      Values.push_back(unescapePathName(Value));
      visit(Path, Relative.empty() ? Entry.Name : path::join(Relative, Entry.Name));
      Values.pop_back();
    }
  }
}

static bool isChosen(const MsckDesc &Desc, ArrayRef<std::string> Values) {
  return Desc.Specs.empty() || llvm::any_of(Desc.Specs, [&](const PartialSpec &Spec) {
           return llvm::equal(Spec, Values, [](const auto &Wanted, const std::string &Value) {
             return !Wanted || *Wanted == Value;
           });
         });
}

void run(ExecContext &E, const MsckDesc &Desc) {
  std::string TablesMissing, Unrecorded, Missing;
  std::vector<std::string> Repairs;
  for (const Table *T : Desc.Tables) {
    if (T->isView())
      continue;
    if (!E.Txn.exists(E.Txn.directoryOf(*T)))
      TablesMissing += "\t" + T->Name;
    if (!T->isPartitioned())
      continue;
    auto Label = [&](ArrayRef<std::string> Values) {
      return T->Name + ":" + partitionName(T->PartitionKeys, Values);
    };
    auto OnDisk = PartitionFinder(E, *T).Found;
    for (const PartitionPtr &P : E.Txn.listPartitions(*T)) {
      OnDisk.erase(P->Values);
      if (!isChosen(Desc, P->Values) || E.Txn.exists(E.Txn.directoryOf(*T, P.get())))
        continue;
      Missing += "\t" + Label(P->Values);
      if (Desc.Drop) {
        E.Txn.dropPartition(*T, *P, /*DeleteData=*/false);
        Repairs.push_back("Repair: Dropped partition from metastore " + Label(P->Values));
      }
    }
    for (const auto &[Values, Relative] : OnDisk) {
      if (!isChosen(Desc, Values))
        continue;
      Unrecorded += "\t" + Label(Values);
      if (Desc.Add) {
        Partition New = newPartition(*T, Values);
        New.Storage.Location = path::join(T->Storage.Location, Relative);
        addPartition(E, *T, std::move(New));
        Repairs.push_back("Repair: Added partition to metastore " + Label(Values));
      }
    }
  }
  Report Out;
  for (auto [Title, Names] : {std::pair{"Tables missing on filesystem:", &TablesMissing},
                              {"Partitions not in metastore:", &Unrecorded},
                              {"Partitions missing from filesystem:", &Missing}})
    if (!Names->empty())
      Out.line(Title + *Names);
  Out.lines(Repairs);
  Out.send(E, Desc);
}

} // namespace hivec::ddl
