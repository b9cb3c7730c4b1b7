// Partitions. Their files form a tree with one level for each key, so names need no parsing.

#include "Basic/Error.h"
#include "IO/Path.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/LocationIndex.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

using State = Transaction::State;

constexpr StringRef Extension = ".yaml";

class NameLister {
public:
  NameLister(State &S, const Table &T, ArrayRef<std::optional<std::string>> Fixed,
             Transaction::PartitionFilter Keep)
      : S(S), Keys(T.PartitionKeys), Fixed(Fixed), Keep(Keep), Root(S.partitionsDirectory(T)) {}

  void visit(const std::string &Prefix);

  std::vector<std::string> Names;

private:
  /// The next components, such as hr=2, of the names that start with Prefix.
  std::vector<std::string> componentsUnder(const std::string &Prefix, bool IsLast);

  State &S;
  ArrayRef<Column> Keys;
  ArrayRef<std::optional<std::string>> Fixed;
  Transaction::PartitionFilter Keep;
  const std::string Root;
  std::vector<std::string> Values;
};

std::vector<std::string> NameLister::componentsUnder(const std::string &Prefix, bool IsLast) {
  size_t Level = Values.size();
  std::string Directory = path::join(Root, Prefix);
  if (Level < Fixed.size() && Fixed[Level]) {
    std::string Component = partitionName(Keys[Level], *Fixed[Level]);
    if (IsLast && !S.read(path::join(Directory, Component + Extension.str())))
      return {};
    return {std::move(Component)};
  }
  std::string Key = escapePathName(Keys[Level].Name) + "=";
  std::vector<std::string> Components;
  for (const std::string &Entry : S.list(Directory))
    if (StringRef Name = Entry; Name.starts_with(Key) && (!IsLast || Name.consume_back(Extension)))
      Components.push_back(Name.str());
  return Components;
}

void NameLister::visit(const std::string &Prefix) {
  bool IsLast = Values.size() + 1 == Keys.size();
  for (const std::string &Component : componentsUnder(Prefix, IsLast)) {
    Values.push_back(unescapePathName(StringRef(Component).split('=').second));
    if (!Keep || Keep(Values)) {
      if (IsLast)
        Names.push_back(path::join(Prefix, Component));
      else
        visit(path::join(Prefix, Component));
    }
    Values.pop_back();
  }
}

PartitionPtr readPartition(State &S, const TablePtr &T, std::vector<std::string> Values) {
  if (Values.empty() || Values.size() != T->PartitionKeys.size())
    return nullptr;
  std::string Name = partitionName(T->PartitionKeys, Values);
  std::string Path = S.partitionFile(*T, Name);
  DocumentPtr Doc = S.read(Path);
  if (!Doc)
    return nullptr;
  if (!Doc->Parsed || (Doc->Parent != T && Doc->Parent->Storage != T->Storage))
    Doc->Parsed = std::make_shared<const Partition>(
        S.Format.parsePartition(Doc->Text, Path, *T, partitionValues(Name)));
  Doc->Parent = T;
  return std::static_pointer_cast<const Partition>(Doc->Parsed);
}

/// Gives the partition's name.
std::string preparePartition(State &S, const Table &T, ArrayRef<std::string> Values) {
  if (!T.isPartitioned())
    fail(ErrorMsg::TABLE_NOT_PARTITIONED, "the table {} is not partitioned", T.qualifiedName());
  if (Values.size() != T.PartitionKeys.size())
    fail(ErrorMsg::INVALID_PARTITION_SPEC, "a partition of {} needs {} values, not {}",
         T.qualifiedName(), T.PartitionKeys.size(), Values.size());
  std::string Name = partitionName(T.PartitionKeys, Values);
  S.prepareChange({T.Database, T.Name, Name}, S.partitionFile(T, Name), T.Temporary);
  return Name;
}

void reservePartition(State &S, const Table &T, ArrayRef<std::string> Values) {
  std::string Name = preparePartition(S, T, Values);
  if (S.read(S.partitionFile(T, Name)))
    fail(ErrorMsg::PARTITION_EXISTS, "{} already has the partition {}", T.qualifiedName(), Name);
}

PartitionPtr requirePartition(State &S, const TablePtr &T, const Partition &P) {
  std::string Name = preparePartition(S, *T, P.Values);
  PartitionPtr Found = readPartition(S, T, P.Values);
  if (!Found)
    fail(ErrorMsg::INVALID_PARTITION, "{} has no partition {}", T->qualifiedName(), Name);
  return Found;
}

void erasePartition(Transaction &Txn, State &S, const Table &T, const Partition &P) {
  std::string Path = S.partitionFile(T, partitionName(T.PartitionKeys, P.Values));
  S.Changes.remove(Path);
  S.ToPrune.emplace(path::parentOf(Path), S.tableDirectory(T));
  LocationIndex(Txn, S).remove(T, &P);
}

} // namespace

PartitionPtr storePartition(State &S, const TablePtr &T, Partition P) {
  std::string Name = partitionName(T->PartitionKeys, P.Values);
  P.Values = partitionValues(Name);
  auto Stored = std::make_shared<const Partition>(std::move(P));
  bool NeedsIds = !Stored->Id && !Stored->StorageId && !T->Temporary;
  S.write(S.partitionFile(*T, Name),
          {S.Format.print(*Stored, *T),
           NeedsIds ? Document::NewObject::Partition : Document::NewObject::None, Stored, T});
  return Stored;
}

std::vector<std::string> Transaction::listPartitionNames(const Table &T,
                                                         ArrayRef<std::optional<std::string>> Fixed,
                                                         PartitionFilter Keep) {
  if (!T.isPartitioned())
    return {};
  State::ReadGuard Guard(*S);
  NameLister Lister(*S, T, Fixed, Keep);
  Lister.visit("");
  llvm::sort(Lister.Names);
  return std::move(Lister.Names);
}

std::vector<PartitionPtr> Transaction::listPartitions(const Table &T,
                                                      ArrayRef<std::optional<std::string>> Fixed,
                                                      PartitionFilter Keep) {
  if (!T.isPartitioned())
    return {};
  State::ReadGuard Guard(*S);
  TablePtr Current = getTable(T.Database, T.Name, !T.Temporary);
  std::vector<PartitionPtr> Found;
  if (Current)
    for (const std::string &Name : listPartitionNames(T, Fixed, Keep))
      if (PartitionPtr P = readPartition(*S, Current, partitionValues(Name)))
        Found.push_back(std::move(P));
  return Found;
}

PartitionPtr Transaction::getPartition(const Table &T, ArrayRef<std::string> Values) {
  TablePtr Current = getTable(T.Database, T.Name, !T.Temporary);
  return Current ? readPartition(*S, Current, Values) : nullptr;
}

PartitionPtr Transaction::getPartitionByName(const Table &T, StringRef Name) {
  return getPartition(T, partitionValues(Name));
}

PartitionPtr Transaction::addPartition(const Table &T, Partition P) {
  TablePtr Current = currentTable(*this, T);
  reservePartition(*S, *Current, P.Values);
  P.Id = P.StorageId = 0;
  if (!P.CreateTime)
    P.CreateTime = currentSeconds();
  std::string &Place = P.Storage.Location;
  Place =
      Place.empty() ? newPartition(*Current, P.Values).Storage.Location : qualifyLocation(Place);
  // A directory would make it seem that a table which is out of reach has no rows.
  if (canReach(Current->Storage.Location) || !path::isWithin(Place, Current->Storage.Location))
    createDataDirectory(*this, *S, Place);
  LocationIndex(*this, *S).add(*Current, &P);
  return storePartition(*S, Current, std::move(P));
}

PartitionPtr Transaction::alterPartition(const Table &T, Partition P) {
  TablePtr Current = currentTable(*this, T);
  PartitionPtr Old = requirePartition(*S, Current, P);
  P.Id = Old->Id;
  P.StorageId = Old->StorageId;
  LocationIndex Index(*this, *S);
  if (P.Storage.Location != Old->Storage.Location) {
    P.Storage.Location = qualifyLocation(P.Storage.Location);
    Index.remove(*Current, Old.get());
  }
  Index.add(*Current, &P);
  return storePartition(*S, Current, std::move(P));
}

PartitionPtr Transaction::movePartition(const Table &From, const Partition &P, const Table &To,
                                        std::vector<std::string> NewValues) {
  TablePtr Source = currentTable(*this, From), Target = currentTable(*this, To);
  PartitionPtr Old = requirePartition(*S, Source, P);
  reservePartition(*S, *Target, NewValues);
  erasePartition(*this, *S, *Source, *Old);

  Partition Moved = *Old;
  Moved.Values = std::move(NewValues);
  std::string Usual = newPartition(*Target, Moved.Values).Storage.Location;
  bool StaysInPlace = Source == Target && Source->isExternal();
  if (!StaysInPlace && moveData(*this, *S, Old->Storage.Location, Usual)) {
    for (std::string &Place : llvm::make_second_range(Moved.Storage.Skew.Locations))
      if (path::isWithin(Place, Old->Storage.Location))
        Place.replace(0, Old->Storage.Location.size(), Usual);
    Moved.Storage.Location = Usual;
    pruneAbove(*S, Old->Storage.Location, Source->Storage.Location);
  }
  LocationIndex(*this, *S).add(*Target, &Moved);
  return storePartition(*S, Target, std::move(Moved));
}

void Transaction::dropPartition(const Table &T, const Partition &P, bool DeleteData) {
  TablePtr Current = currentTable(*this, T);
  PartitionPtr Old = requirePartition(*S, Current, P);
  dropPath(*S, S->partitionFile(*Current, partitionName(Current->PartitionKeys, Old->Values)));
  erasePartition(*this, *S, *Current, *Old);
  if (DeleteData && !Current->isExternal())
    deleteData(*this, *S, Old->Storage.Location, Current->Storage.Location);
}

} // namespace hivec
