#include "DDL/Msck.h"

#include "Basic/Settings.h"
#include "DDL/Definitions.h"
#include "DDL/Show/Report.h"
#include "DDL/Tasks.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include "Vector/Text.h"
#include "Vector/Vector.h"
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace hivec::ddl {

namespace {

/// Walks a table's directory for those that are named as its partitions are.
class PartitionFinder {
public:
  PartitionFinder(TaskContext &Task, const Table &T, bool Normalizes)
      : Task(Task), T(T), Normalizes(Normalizes) {
    visit(Task.Txn.places().directoryOf(T), "");
  }

  /// Each one's values, and its path from the table's directory.
  std::map<std::vector<std::string>, std::string> Found;

private:
  void visit(const std::string &Directory, const std::string &Relative);
  void reject(StringRef Path, StringRef Cause) const;
  std::optional<std::string> valueOf(const Column &Key, std::string Written) const;

  TaskContext &Task;
  const Table &T;
  const bool Normalizes;
  std::vector<std::string> Values;
};

} // namespace

void PartitionFinder::reject(StringRef Path, StringRef Cause) const {
  if (Task.Conf.get(setting::MsckPathValidation) == MsckValidation::Throw)
    throw Error(ErrorMsg::GENERIC_ERROR, {}, fmt::format("'{}' {}", Path, Cause))
        .note("set hive.msck.path.validation=skip to pass over it");
}

/// Nothing when a numeric key has a value that is no such number.
std::optional<std::string> PartitionFinder::valueOf(const Column &Key, std::string Written) const {
  if (!Normalizes || !Key.Ty->isNumeric() ||
      Written == Task.Conf.get(setting::ExecDefaultPartitionName))
    return Written;
  VectorPtr Number = Vector::create(Key.Ty);
  if (!appendParsed(*Number, Written, Task.Conf) ||
      (Key.Ty->isIntegral() && StringRef(Written).contains('.')))
    return std::nullopt;
  if (!Key.Ty->is(TypeKind::Decimal))
    return cellToString(*Number, 0, Task.Conf);
  std::string Text;
  printDecimal(Text, Decimal{Number->getDecimal(0), Key.Ty->scale()}.trimmed());
  return Text;
}

void PartitionFinder::visit(const std::string &Directory, const std::string &Relative) {
  if (Values.size() == T.PartitionKeys.size()) {
    if (auto [Entry, IsNew] = Found.emplace(Values, Relative); !IsNew && Normalizes)
      fail(ErrorMsg::GENERIC_ERROR, "'{}' and '{}' are the same partition of {}", Entry->second,
           Relative, T.qualifiedName());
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
    } else if (std::optional<std::string> Read =
                   valueOf(T.PartitionKeys[Values.size()], unescapePathName(Value));
               !Read) {
      reject(Path, fmt::format("has no number for {}", Key));
    } else {
      Values.push_back(std::move(*Read));
      visit(Path, Relative.empty() ? Entry.Name : path::join(Relative, Entry.Name));
      Values.pop_back();
    }
  }
}

void adoptPartitions(TaskContext &Task, const Table &T) {
  for (const auto &Entry : PartitionFinder(Task, T, /*Normalizes=*/false).Found)
    addPartition(Task.Txn, T, newPartition(T, Entry.first), FirstStatistics::AsGiven);
}

static bool isChosen(const MsckDesc &Desc, ArrayRef<std::string> Values) {
  if (Desc.Filter)
    return Desc.Filter(Values);
  return Desc.Specs.empty() || llvm::any_of(Desc.Specs, [&](const PartialSpec &Spec) {
           return llvm::equal(Spec, Values, [](const auto &Wanted, const std::string &Value) {
             return !Wanted || *Wanted == Value;
           });
         });
}

void run(TaskContext &Task, const MsckDesc &Desc) {
  const bool Normalizes = Task.Conf.dialect().has(Feature::MsckNormalizesValues);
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
    auto OnDisk = PartitionFinder(Task, *T, Normalizes).Found;
    llvm::StringMap<std::vector<std::string>> ByLocation;
    if (Normalizes)
      for (const auto &[Values, Relative] : OnDisk)
        ByLocation[path::join(T->Storage.Location, Relative)] = Values;
    for (const PartitionPtr &P : Task.Txn.catalog().listPartitions(*T)) {
      OnDisk.erase(P->Values);
      // An older version may have recorded the directory under the value as it is written.
      if (auto Same = ByLocation.find(P->Storage.Location); Same != ByLocation.end())
        OnDisk.erase(Same->second);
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
