// Adds, drops and moves partitions, and finds those that only the file system or the catalog has.
#include "Basic/Settings.h"
#include "DDL/Definitions.h"
#include "DDL/Report.h"
#include "DDL/Tasks.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

void run(TaskContext &Task, const AddPartitionsDesc &Desc) {
  const Table &T = *Desc.Target;
  for (const AddPartitionsDesc::Item &Item : Desc.Items)
    if (!Task.Txn.catalog().getPartition(T, Item.New.Values))
      addPartition(Task.Txn, T, Item.New);
}

void run(TaskContext &Task, const DropPartitionsDesc &Desc) {
  if (Desc.Purge)
    Task.Txn.disposal().skipTrash();
  for (const PartitionPtr &P : Desc.Partitions)
    dropPartition(Task.Txn, *Desc.Target, *P);
}

void run(TaskContext &Task, const MovePartitionsDesc &Desc) {
  const Table &To = *Desc.Destination;
  for (const PartitionPtr &P : Desc.Partitions) {
    if (!Desc.NewValues.empty()) {
      renamePartition(Task.Txn, To, *P, Desc.NewValues);
      continue;
    }
    std::string Place = newPartition(To, P->Values).Storage.Location;
    if (!Task.Txn.isDryRun() && Place != P->Storage.Location &&
        Task.Txn.files().exists(Task.Txn.places().pathOf(Place)))
      fail(ErrorMsg::GENERIC_ERROR, "the partition cannot move to {}, which exists", Place);
    Task.Txn.editor().movePartition(*Desc.Target, *P, To, P->Values);
  }
}

namespace {

/// Walks a table's directory for those that are named as its partitions are.
class PartitionFinder {
public:
  PartitionFinder(TaskContext &Task, const Table &T) : Task(Task), T(T) {
    visit(Task.Txn.places().directoryOf(T), "");
  }

  /// Each one's values, and its path from the table's directory.
  std::map<std::vector<std::string>, std::string> Found;

private:
  void visit(const std::string &Directory, const std::string &Relative);
  void reject(StringRef Path, StringRef Cause) const;

  TaskContext &Task;
  const Table &T;
  std::vector<std::string> Values;
};

} // namespace

void PartitionFinder::reject(StringRef Path, StringRef Cause) const {
  if (Task.Conf.get(setting::MsckPathValidation) == MsckValidation::Throw)
    throw Error(ErrorMsg::GENERIC_ERROR, {}, fmt::format("'{}' {}", Path, Cause))
        .note("set hive.msck.path.validation=skip to pass over it");
}

void PartitionFinder::visit(const std::string &Directory, const std::string &Relative) {
  if (Values.size() == T.PartitionKeys.size()) {
    Found.emplace(Values, Relative);
    return;
  }
  const std::string &Key = T.PartitionKeys[Values.size()].Name;
  std::vector<DirectoryEntry> Entries = Task.Txn.files().listVisible(Directory);
  if (Entries.empty() && !Values.empty())
    reject(Directory, fmt::format("holds no directory named {}=VALUE", Key));
  for (const DirectoryEntry &Entry : Entries) {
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

void run(TaskContext &Task, const MsckDesc &Desc) {
  std::string TablesMissing, Unrecorded, Missing;
  std::vector<std::string> Repairs;
  for (const Table *T : Desc.Tables) {
    if (T->isView())
      continue;
    if (!Task.Txn.files().exists(Task.Txn.places().directoryOf(*T)))
      TablesMissing += "\t" + T->Name;
    if (!T->isPartitioned())
      continue;
    auto Label = [&](ArrayRef<std::string> Values) {
      return T->Name + ":" + partitionName(T->PartitionKeys, Values);
    };
    auto OnDisk = PartitionFinder(Task, *T).Found;
    for (const PartitionPtr &P : Task.Txn.catalog().listPartitions(*T)) {
      OnDisk.erase(P->Values);
      if (!isChosen(Desc, P->Values) ||
          Task.Txn.files().exists(Task.Txn.places().directoryOf(*T, P.get())))
        continue;
      Missing += "\t" + Label(P->Values);
      if (Desc.Drop) {
        Task.Txn.editor().dropPartition(*T, *P, ManagedData::Keep);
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
        addPartition(Task.Txn, *T, std::move(New));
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
  Out.send(Task, Desc);
}

} // namespace hivec::ddl
