// How the calls of one connection reach the home. Each call is a transaction of its own.
#pragma once

#include "DDL/Definitions.h"
#include "Metastore/Catalog.h"
#include "Server/Catalog/ClientLocks.h"
#include "Server/Catalog/Refusal.h"

#include <HiveMetastore_types.h>

namespace hivec::calls {

class CatalogAccess {
public:
  CatalogAccess(const SessionOptions &Options, ClientLocks &Locks,
                std::function<bool()> IsAbandoned);

  /// Commits what Work does, or else says why not.
  std::optional<Refusal> transact(function_ref<void()> Work);

  /// Locking may put another in its place.
  Transaction &txn() { return Borrowed ? Borrowed->Txn : Own.Txn; }
  Catalog &catalog() { return txn().catalog(); }
  const Settings &settings() const { return Own.Use.Options.Conf; }
  ClientLocks &clientLocks() { return Locks; }

  // These refuse what is missing.
  DatabasePtr database(StringRef Name);
  TablePtr table(StringRef DatabaseName, StringRef Name);
  PartitionPtr partition(const Table &T, ArrayRef<std::string> Values);

  /// Locks an object for a change, and forgets what was read before. No TableName means the
  /// database.
  void lock(StringRef DatabaseName, StringRef TableName = "");
  DatabasePtr lockedDatabase(StringRef Name);
  TablePtr lockedTable(StringRef DatabaseName, StringRef Name);
  /// Keeps writers from T's files. False when one is at work.
  bool tryLockForReading(const Table &T) { return Own.tryLock({{T.Database, T.Name}}); }

  /// Lets what the call drops skip the trash, if the client asks for that.
  void honourPurge(const hms::Environment &Environment);

private:
  CatalogTransaction Own;
  ClientLocks &Locks;
  CatalogTransaction *Borrowed = nullptr; ///< That of a client's lock on what the call changes.
};

/// Refuses any but one value, which is not empty, for each of T's partition keys.
void checkPartitionValues(const Table &T, ArrayRef<std::string> Values);
/// The values in the name of a partition of T. Refuses a name that has other keys.
std::vector<std::string> valuesOfName(const Table &T, StringRef Name);

/// Those of them that exist, in the order of the names.
std::vector<PartitionPtr> partitionsNamed(CatalogAccess &Access, const Table &T,
                                          ArrayRef<std::string> Names);

/// The values of the partition that a call means, by its `values` or by its `name`.
std::vector<std::string> valuesMeant(const Table &T, const auto &In) {
  if constexpr (!requires { In.name; })
    return In.values;
  else if constexpr (!requires { In.values; })
    return valuesOfName(T, In.name);
  else
    return In.name.empty() ? In.values : valuesOfName(T, In.name);
}

ManagedData managedData(const auto &In) {
  return In.deleteData ? ManagedData::Delete : ManagedData::Keep;
}

/// Empty when the client has not given it.
StringRef propertyOf(const hms::Environment &Environment, const char *Key);

/// Keeps the first Most. A negative number keeps all.
template <typename Item> std::vector<Item> atMost(int64_t Most, std::vector<Item> Items) {
  if (Most >= 0 && Items.size() > size_t(Most))
    Items.resize(Most);
  return Items;
}

} // namespace hivec::calls
