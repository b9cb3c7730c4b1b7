#include "Server/Catalog/CatalogAccess.h"

#include "Warehouse/Disposal.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::calls {

/// What breaks a rule of Hive's is invalid. Most of hivec's own codes are for what went wrong on
/// the way.
static Fault faultOf(ErrorMsg Code) {
  switch (Code) {
  case ErrorMsg::DATABASE_NOT_EXISTS:
    return Fault::MissingDatabase;
  case ErrorMsg::INVALID_TABLE:
    return Fault::Missing;
  case ErrorMsg::DATABSAE_ALREADY_EXISTS:
  case ErrorMsg::TABLE_ALREADY_EXISTS:
  case ErrorMsg::PARTITION_EXISTS:
    return Fault::Exists;
  case ErrorMsg::SYNTAX_ERROR:
    return Fault::Invalid;
  case ErrorMsg::LOCK_CANNOT_BE_ACQUIRED:
  case ErrorMsg::LOCK_ACQUIRE_CANCELLED:
  case ErrorMsg::METASTORE_COMMUNICATION_FAILED:
  case ErrorMsg::INVALID_JDO_FILTER_EXPRESSION:
    return Fault::Failure;
  default:
    return Code >= ErrorMsg::NOT_IMPLEMENTED ? Fault::Failure : Fault::Invalid;
  }
}

CatalogAccess::CatalogAccess(const SessionOptions &Options, ClientLocks &Locks,
                             std::function<bool()> IsAbandoned)
    : Own(Options), Locks(Locks) {
  Own.Use.Metastore.IsCancelled = std::move(IsAbandoned);
}

static std::optional<Refusal> refusalOf(function_ref<void()> Work) {
  try {
    Work();
    return std::nullopt;
  } catch (const Refusal &Refused) {
    return Refused;
  } catch (const Error &Failure) {
    return Refusal(faultOf(Failure.Code), Failure.Message);
  } catch (const std::exception &Failure) {
    return Refusal(Fault::Failure, fmt::format("internal error: {}", Failure.what()));
  }
}

std::optional<Refusal> CatalogAccess::transact(function_ref<void()> Work) {
  std::optional<Refusal> Refused = refusalOf([&] {
    Work();
    if (txn().hasChanges() && Own.Use.Metastore.IsCancelled())
      fail(ErrorMsg::CANCELLED, "the call was cancelled");
    txn().commit();
  });
  Own.Txn.rollback();
  releaseRemotes(Own.Use.Metastore, /*ForgetsCatalog=*/true);
  if (Borrowed)
    Locks.giveBack(*std::exchange(Borrowed, nullptr));
  return Refused;
}

DatabasePtr CatalogAccess::database(StringRef Name) {
  DatabasePtr Found = catalog().getDatabase(Name);
  if (!Found)
    refuse(Fault::MissingDatabase, "no database named '{}'", Name);
  return Found;
}

TablePtr CatalogAccess::table(StringRef DatabaseName, StringRef Name) {
  TablePtr Found = catalog().getTable(DatabaseName, Name);
  if (!Found)
    refuse(catalog().getDatabase(DatabaseName) ? Fault::Missing : Fault::MissingDatabase,
           "no table named '{}.{}'", DatabaseName, Name);
  return Found;
}

PartitionPtr CatalogAccess::partition(const Table &T, ArrayRef<std::string> Values) {
  checkPartitionValues(T, Values);
  PartitionPtr Found = catalog().getPartition(T, Values);
  if (!Found)
    refuse(Fault::Missing, "{} has no partition {}", T.Name,
           partitionName(T.PartitionKeys, Values));
  return Found;
}

void CatalogAccess::lock(StringRef DatabaseName, StringRef TableName) {
  const LockRequest Object{DatabaseName.lower(), TableName.lower(), "", LockMode::Exclusive};
  if (!Borrowed && !Own.Txn.hasChanges())
    if ((Borrowed = Locks.lend(Object))) {
      Own.Txn.rollback();
      Borrowed->Use.Metastore.IsCancelled = Own.Use.Metastore.IsCancelled;
    }
  txn().lock(Object);
  txn().refresh();
}

DatabasePtr CatalogAccess::lockedDatabase(StringRef Name) {
  lock(Name);
  return database(Name);
}

TablePtr CatalogAccess::lockedTable(StringRef DatabaseName, StringRef Name) {
  lock(DatabaseName, Name);
  return table(DatabaseName, Name);
}

void CatalogAccess::honourPurge(const hms::Environment &Environment) {
  if (propertyOf(Environment, "ifPurge").equals_insensitive("true"))
    txn().disposal().skipTrash();
}

StringRef propertyOf(const hms::Environment &Environment, const char *Key) {
  auto Found = Environment.properties.find(Key);
  return Found == Environment.properties.end() ? StringRef() : Found->second;
}

void checkPartitionValues(const Table &T, ArrayRef<std::string> Values) {
  if (!T.isPartitioned() || Values.size() != T.PartitionKeys.size() ||
      llvm::is_contained(Values, ""))
    refuse(Fault::Failure, "a partition of {} needs a value for each of its {} keys", T.Name,
           T.PartitionKeys.size());
}

std::vector<std::string> valuesOfName(const Table &T, StringRef Name) {
  SmallVector<StringRef> Parts;
  Name.split(Parts, '/');
  if (!llvm::equal(Parts, T.PartitionKeys, [](StringRef Part, const Column &Key) {
        return Part.contains('=') &&
               StringRef(Key.Name).equals_insensitive(unescapePathName(Part.split('=').first));
      }))
    refuse(Fault::Missing, "{} has no partition {}", T.Name, Name);
  return partitionValues(Name);
}

std::vector<PartitionPtr> partitionsNamed(CatalogAccess &Access, const Table &T,
                                          ArrayRef<std::string> Names) {
  std::vector<PartitionPtr> Found;
  for (StringRef Name : Names)
    if (PartitionPtr P = Access.catalog().getPartitionByName(T, Name))
      Found.push_back(std::move(P));
  return Found;
}

} // namespace hivec::calls
