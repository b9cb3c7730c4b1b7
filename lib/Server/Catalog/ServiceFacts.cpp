// The calls that ask about the service itself: its state, its settings and its one catalog.
#include "Metastore/Connect.h"
#include "Server/Catalog/Call.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::calls {
namespace {

/// As in Hive, only those of Hive and Hadoop are told.
std::optional<std::string> toldSetting(CatalogAccess &Access, StringRef Key) {
  constexpr StringRef Told[] = {"hive", "metastore", "hdfs", "mapred"};
  if (Access.settings().hides(Key) ||
      llvm::none_of(Told, [&](StringRef Prefix) { return Key.starts_with(Prefix); }))
    refuse(Fault::Invalid, "the value of '{}' is not told to clients", Key);
  if (Key == "hive.txn.timeout" || Key == "metastore.txn.timeout")
    return fmt::format("{}s", Access.clientLocks().timeout().count());
  if (Key == setting::MetastoreWarehouseDir.name())
    return Access.txn().session().warehouseLocation();
  return std::optional<std::string>(Access.settings().find(Key));
}

constexpr auto GetConfigValue = [](CatalogAccess &Access, const auto &In) {
  return toldSetting(Access, In.key).value_or(In.otherwise);
};

constexpr auto GetMetaConf = [](CatalogAccess &Access, const auto &In) {
  std::optional<std::string> Value = toldSetting(Access, In.key);
  if (!Value)
    refuse(Fault::Failure, "there is no setting named '{}'", In.key);
  return *Value;
};

constexpr auto GetCatalog = [](CatalogAccess &Access, const hms::CatalogRequest &In) {
  if (!HivesCatalogName.equals_insensitive(In.name))
    refuse(Fault::Missing, "there is no catalog named '{}'", In.name);
  hms::CatalogSummary Out;
  Out.name = HivesCatalogName;
  Out.location = Access.txn().session().warehouseLocation();
  return Out;
};

constexpr int32_t Alive = 2;

} // namespace

void addServiceCalls(CallTable &Calls) {
  Calls.add([](CatalogAccess &, const auto &In) { return In.groups; }, HIVEC_CALL(set_ugi));
  // Nothing is kept from call to call.
  Calls.add([](CatalogAccess &, const auto &) {}, HIVEC_CALL(flushCache));
  Calls.add([](CatalogAccess &, const auto &) { return Alive; }, HIVEC_CALL(getStatus));
  Calls.add(GetConfigValue, HIVEC_CALL(get_config_value));
  Calls.add(GetMetaConf, HIVEC_CALL(getMetaConf));
  Calls.add([](CatalogAccess &, const auto &) { return Names{HivesCatalogName.str()}; },
            HIVEC_CALL(get_catalogs));
  Calls.add(GetCatalog, HIVEC_CALL(get_catalog));
}

} // namespace hivec::calls
