#include "Sema/DDL/TableKinds.h"

#include "AST/DDL.h"
#include "Basic/Settings.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Metastore/Locations.h"
#include "Sema/Write/Transactional.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

static constexpr const char *TransactionalKey = "transactional";
static constexpr const char *TransactionalKindKey = "transactional_properties";
static constexpr const char *PurgeKey = "external.table.purge";

/// The metastore takes these keys in any case. Gives the value in lower case.
static std::optional<std::string> findFolded(const Parameters &Params, StringRef Key) {
  std::optional<std::string> Value;
  // A key that ALTER has just added in another case outranks the stored one.
  for (const auto &[Written, Text] : Params)
    if (Key.equals_insensitive(Written) && (!Value || Written != Key))
      Value = StringRef(Text).lower();
  return Value;
}

static std::optional<std::string> takeFolded(Parameters &Params, StringRef Key) {
  std::optional<std::string> Value = findFolded(Params, Key);
  std::erase_if(Params, [&](const auto &Entry) { return Key.equals_insensitive(Entry.first); });
  return Value;
}

static bool isOrc(const Table &T) { return fileKind(T.Storage.InputFormat) == FileKind::Orc; }

void eraseExternalProperties(Parameters &Params) {
  for (const char *Key : {"EXTERNAL", "TRANSLATED_TO_EXTERNAL", PurgeKey})
    Params.erase(Key);
}

void makeExternal(Table &T) {
  T.Kind = TableKind::External;
  T.Params["EXTERNAL"] = "TRUE";
}

static void makeTransactional(Table &T, bool InsertOnly) {
  T.Params[TransactionalKey] = "true";
  T.Params.try_emplace(TransactionalKindKey, InsertOnly ? "insert_only" : "default");
}

void chooseKind(const Settings &Conf, const Database &Holder, const ast::CreateTableStmt &Stmt,
                Table &T) {
  const Dialect &Version = Conf.dialect();
  bool HasKinds = Version.has(Feature::TransactionalKinds);
  if (Stmt.Transactional && (!HasKinds || T.isExternal()))
    T.Params[TransactionalKey] = "true";
  std::optional<std::string> Written = findFolded(T.Params, TransactionalKey);
  bool Asked = HasKinds && (Stmt.Transactional || Stmt.Managed);

  if (Version.has(Feature::ManagedLocations) && !T.Temporary) {
    std::optional<std::string> Usual = findFolded(Holder.Params, "defaultTableType");
    if (Usual == "external" && !Asked && Written != "true")
      makeExternal(T);
    Asked |= Usual == "acid";
  }
  if (T.isExternal() && Conf.get(setting::ExternalTablePurgeDefault))
    T.Params.try_emplace(PurgeKey, "true");
  if (Written || T.isExternal() || T.isNonNative())
    return;
  if (Version.has(Feature::TableConversion) && findFolded(T.Params, TransactionalKindKey))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range, "'{}' needs the property '{}' beside it",
         TransactionalKindKey, TransactionalKey);

  bool BySetting = !T.Temporary && !Conf.get(setting::CreateAsExternalLegacy);
  bool WantsFull =
      Asked || (BySetting && Conf.get(setting::CreateAsAcid) && managesTransactions(Conf));
  if (WantsFull && isOrc(T) && T.Storage.SortColumns.empty())
    makeTransactional(T, /*InsertOnly=*/false);
  else if (Asked || (BySetting && Conf.get(setting::CreateAsInsertOnly)))
    makeTransactional(T, /*InsertOnly=*/true);
}

static void checkTransactionalKind(const Dialect &Version, Table &New, const Table *Old,
                                   SourceRange Range) {
  bool WasTransactional = Old && Old->isTransactional();
  std::optional<std::string> Kind = takeFolded(New.Params, TransactionalKindKey);
  if (Kind || !WasTransactional)
    New.Params[TransactionalKindKey] = Kind.value_or("default");
  bool IsUnchanged = WasTransactional && Kind == findFolded(Old->Params, TransactionalKindKey);
  if (Kind && Kind != "default" && Kind != "insert_only" && !IsUnchanged)
    fail(ErrorMsg::GENERIC_ERROR, Range, "'{}' is 'default' or 'insert_only', not '{}'",
         TransactionalKindKey, *Kind);
  if (WasTransactional && Old->isFullAcid() && New.isInsertOnly())
    fail(ErrorMsg::GENERIC_ERROR, Range, "a full ACID table cannot become insert-only");
  if (WasTransactional && Old->isInsertOnly() && New.isFullAcid() &&
      !Version.has(Feature::TableConversion))
    fail(ErrorMsg::GENERIC_ERROR, Range, "an insert-only table cannot become a full ACID one");
  if (Old && !WasTransactional && New.isInsertOnly() && New.Storage.StoredAsSubDirectories)
    fail(ErrorMsg::GENERIC_ERROR, Range,
         "a table that is stored as directories cannot become insert-only");
  if (New.isFullAcid() && !(Old && Old->isFullAcid()) && !New.Storage.SortColumns.empty())
    fail(ErrorMsg::GENERIC_ERROR, Range, "a full ACID table cannot have sorted buckets");
}

void checkTransactional(const Settings &Conf, Table &New, const Table *Old, bool NeedsBuckets,
                        SourceRange Range) {
  std::optional<std::string> Value = takeFolded(New.Params, TransactionalKey);
  if (Old && Old->isTransactional() && Value != "true")
    fail(ErrorMsg::GENERIC_ERROR, Range, "a transactional table cannot stop being one");
  if (!Value || Value == "false")
    return;
  if (Value != "true")
    fail(ErrorMsg::GENERIC_ERROR, Range, "'transactional' is 'true' or 'false', not '{}'", *Value);
  New.Params[TransactionalKey] = "true";
  if (New.isExternal())
    fail(ErrorMsg::GENERIC_ERROR, Range, "an external table cannot be transactional");
  if (Conf.dialect().has(Feature::TransactionalKinds))
    checkTransactionalKind(Conf.dialect(), New, Old, Range);
  if (New.isInsertOnly() || (Old && Old->isFullAcid()))
    return;
  if (!isOrc(New))
    fail(ErrorMsg::GENERIC_ERROR, Range, "a transactional table must be stored as ORC");
  if (NeedsBuckets && New.Storage.BucketColumns.empty())
    throw Error(ErrorMsg::GENERIC_ERROR, Range, "a transactional table must have buckets")
        .note("CREATE TRANSACTIONAL TABLE makes one without, as in Hive 3");
}

static bool transformsTables(const Settings &Conf) {
  constexpr auto Key = setting::MetadataTransformerClass;
  StringRef Class = Conf.get(Key).trim();
  if (!Class.empty() && !Class.ends_with(".MetastoreDefaultTransformer"))
    notImplemented(fmt::format("{}={}", Key, Class));
  return !Class.empty();
}

void translateToExternal(const Settings &Conf, Table &New) {
  if (New.Kind != TableKind::Managed || New.Temporary || New.isTransactional() ||
      !transformsTables(Conf))
    return;
  makeExternal(New);
  New.Params.erase(TransactionalKindKey);
  New.Params[PurgeKey] = New.Params["TRANSLATED_TO_EXTERNAL"] = "TRUE";
}

static void checkStrictlyManaged(const Table &T, SourceRange Range) {
  auto Refuse = [&](StringRef Cause) {
    fail(ErrorMsg::GENERIC_ERROR, Range, "{} refuses the managed table {}, which {}",
         setting::StrictManagedTables, T.qualifiedName(), Cause);
  };
  if (T.isNonNative())
    Refuse("is stored by a handler");
  if (!T.isTransactional())
    Refuse("is not transactional");
  if (StringRef(T.Storage.SerDe.Library).ends_with(".AvroSerDe") &&
      formatSpec(T).find("avro.schema.url"))
    Refuse("has its Avro schema in a file");
}

/// A cluster's warehouse is known only where a setting names it.
static void checkTransformedLocation(const Settings &Conf, const Database &Holder, const Table &T,
                                     SourceRange Range) {
  const std::string &Place = T.Storage.Location;
  std::string Warehouse = qualifyLocation(Conf.get(setting::MetastoreWarehouseDir));
  if (T.isExternal()) {
    if (!Warehouse.empty() && !Conf.get(setting::MetastoreWarehouseExternalDir).empty() &&
        path::isWithin(Place, Warehouse))
      fail(ErrorMsg::GENERIC_ERROR, Range,
           "an external table cannot be in {}, the warehouse of managed tables", Warehouse);
    return;
  }
  const std::string &Top = Holder.ManagedLocation.empty() ? Warehouse : Holder.ManagedLocation;
  // A location without a scheme may be on the cluster's file system, so only the paths count.
  if (!Top.empty() && !path::isWithin(Location::parse(Place).Path, Location::parse(Top).Path))
    fail(ErrorMsg::GENERIC_ERROR, Range, "a managed table's location must be in {}", Top);
}

void checkManagement(const Settings &Conf, const Database &Holder, const Table &New,
                     const Table *Old, SourceRange Range) {
  bool IsManaged = New.Kind == TableKind::Managed;
  if (New.Temporary || (!IsManaged && !New.isExternal()))
    return;
  if (IsManaged && Conf.get(setting::StrictManagedTables))
    checkStrictlyManaged(New, Range);
  if (!transformsTables(Conf))
    return;
  if (!Old && IsManaged && findFolded(Holder.Params, "EXTERNAL_TABLES_ONLY") == "true")
    fail(ErrorMsg::GENERIC_ERROR, Range, "the database {} takes only external tables", Holder.Name);
  if (!New.Storage.Location.empty() &&
      (Old ? New.Storage.Location != Old->Storage.Location : !New.isTranslated()))
    checkTransformedLocation(Conf, Holder, New, Range);
}

} // namespace hivec::ddl
