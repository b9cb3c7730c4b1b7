#include "ThriftSource.h"

#include "Basic/Error.h"
#include "Server/CatalogWire.h"

#include <llvm/ADT/StringExtras.h>

#include <Catalog.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/transport/TBufferTransports.h>
#include <thrift/transport/TSocket.h>

namespace hivec {
namespace {

using namespace apache::thrift;
using Names = std::vector<std::string>;

class ThriftSource final : public SchemaSource {
public:
  ThriftSource(const std::string &Host, int Port)
      : Socket(std::make_shared<transport::TSocket>(Host, Port)),
        Client(std::make_shared<protocol::TBinaryProtocol>(
            std::make_shared<transport::TBufferedTransport>(Socket))) {
    constexpr int Second = 1000;
    GlobalOutput.setOutputFunction([](const char *) {});
    Socket->setConnTimeout(30 * Second);
    Socket->setRecvTimeout(600 * Second);
    ask([&] { Socket->open(); });
  }

  Names listDatabases() override {
    return sorted([&](Names &Out) { Client.get_all_databases(Out); });
  }
  Names listTables(StringRef Database) override {
    return sorted([&](Names &Out) { Client.get_all_tables(Out, Database.str()); });
  }
  Names listPartitionNames(const Table &T) override {
    return sorted([&](Names &Out) { Client.get_partition_names(Out, T.Database, T.Name, -1); });
  }

  DatabasePtr getDatabase(StringRef Name) override {
    hms::Database Wire;
    if (!ask([&] { Client.get_database(Wire, Name.str()); }))
      return nullptr;
    Database Found = fromWire(Wire);
    for (const std::string &Each :
         sorted([&](Names &Out) { Client.get_functions(Out, Found.Name, "*"); }))
      if (hms::Function F; ask([&] { Client.get_function(F, Found.Name, Each); }))
        Found.Functions.push_back(fromWire(F));
    return std::make_shared<Database>(std::move(Found));
  }

  TablePtr getTable(StringRef Database, StringRef Name) override {
    hms::Table Wire;
    if (!ask([&] { Client.get_table(Wire, Database.str(), Name.str()); }))
      return nullptr;
    Table Found = fromWire(Wire);
    if (!Found.isView())
      readKeysAndIndexes(Found);
    return std::make_shared<Table>(std::move(Found));
  }

  std::vector<PartitionPtr> getPartitions(const Table &T, ArrayRef<std::string> Wanted) override {
    constexpr size_t PerCall = 300; // As Hive's own client asks.
    std::vector<PartitionPtr> Found;
    for (; !Wanted.empty(); Wanted = Wanted.drop_front(std::min(PerCall, Wanted.size()))) {
      std::vector<hms::Partition> Wire;
      ask([&] {
        Client.get_partitions_by_names(Wire, T.Database, T.Name, Wanted.take_front(PerCall).vec());
      });
      for (const hms::Partition &P : Wire)
        Found.push_back(std::make_shared<Partition>(fromWire(P)));
    }
    return Found;
  }

private:
  void readKeysAndIndexes(Table &T) {
    hms::TableRequest ForPrimary;
    hms::ForeignKeysRequest ForForeign;
    ForPrimary.database = ForForeign.database = T.Database;
    ForPrimary.name = ForForeign.table = T.Name;
    hms::PrimaryKeysResult Primary;
    hms::ForeignKeysResult Foreign;
    std::vector<hms::Index> Indexes;
    ask([&] { Client.get_primary_keys(Primary, ForPrimary); });
    ask([&] { Client.get_foreign_keys(Foreign, ForForeign); });
    ask([&] { Client.get_indexes(Indexes, T.Database, T.Name, -1); });
    T.Constraints = fromWire(Primary.keys, Foreign.keys);
    for (const hms::Index &Index : Indexes)
      T.Indexes.push_back(fromWire(Index));
  }

  /// False when the object, or in this version of Hive its whole kind, does not exist.
  bool ask(function_ref<void()> Call) {
    try {
      Call();
      return true;
    } catch (const hms::Missing &) {
      return false;
    } catch (const hms::Failure &E) {
      fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED, "the metastore says: {}", E.message);
    } catch (const TException &E) {
      if (auto *Refusal = dynamic_cast<const TApplicationException *>(&E);
          Refusal && Refusal->getType() == TApplicationException::UNKNOWN_METHOD)
        return false;
      fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED, "cannot read from the metastore at {}:{}: {}",
           Socket->getHost(), Socket->getPort(), E.what());
    }
  }

  Names sorted(function_ref<void(Names &)> List) {
    Names Out;
    ask([&] { List(Out); });
    llvm::sort(Out);
    return Out;
  }

  std::shared_ptr<transport::TSocket> Socket;
  hms::CatalogClient Client;
};

} // namespace

std::unique_ptr<SchemaSource> connectToMetastoreService(StringRef Authority) {
  auto [Host, PortText] =
      Authority.ends_with(']') ? std::pair(Authority, StringRef()) : Authority.rsplit(':');
  uint16_t Port = 9083;
  if (Host.empty() || (!PortText.empty() && !llvm::to_integer(PortText, Port, 10)))
    fail(ErrorMsg::GENERIC_ERROR, "the source is not a URL of the form thrift://host[:port]");
  return std::make_unique<ThriftSource>(Host.trim("[]").str(), Port);
}

} // namespace hivec
