#include "Metastore/Thrift/ThriftCatalog.h"

#include "Basic/Error.h"
#include "Metastore/Thrift/CatalogWire.h"
#include "Metastore/Thrift/ConstraintWire.h"

#include <llvm/ADT/StringExtras.h>

#include <Catalog.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/transport/TBufferTransports.h>
#include <thrift/transport/TSocket.h>

namespace hivec {
namespace {

using namespace apache::thrift;
using Names = std::vector<std::string>;

/// The replies other than an answer that a caller may allow for. Any other reply is a failure.
enum class Reply : uint8_t { Answer, NoSuchObject, NoSuchMethod };

class ThriftCatalog final : public Catalog {
public:
  ThriftCatalog(const std::string &Host, int Port)
      : Socket(std::make_shared<transport::TSocket>(Host, Port)),
        Client(std::make_shared<protocol::TBinaryProtocol>(
            std::make_shared<transport::TBufferedTransport>(Socket))) {
    constexpr int Second = 1000;
    GlobalOutput.setOutputFunction([](const char *) {});
    Socket->setConnTimeout(30 * Second);
    Socket->setRecvTimeout(600 * Second);
    require([&] { Socket->open(); });
  }

  Names listDatabases() override {
    return sorted([&](Names &Out) { Client.get_all_databases(Out); });
  }
  Names listTables(StringRef Database) override {
    return sorted([&](Names &Out) { Client.get_all_tables(Out, Database.str()); });
  }
  BlindSpots blindSpots() const override { return Blind; }

  DatabasePtr getDatabase(StringRef Name) override {
    hms::Database Wire;
    if (ask([&] { Client.get_database(Wire, Name.str()); }, Reply::NoSuchObject) != Reply::Answer)
      return nullptr;
    Database Found = hivec::fromWire(Wire);
    Names Functions;
    Blind.Functions |= !isOffered([&] { Client.get_functions(Functions, Found.Name, "*"); });
    llvm::sort(Functions);
    for (const std::string &Each : Functions) {
      hms::Function Function;
      require([&] { Client.get_function(Function, Found.Name, Each); });
      Found.Functions.push_back(hivec::fromWire(Function));
    }
    return std::make_shared<Database>(std::move(Found));
  }

  TablePtr getTable(StringRef Database, StringRef Name) override {
    hms::GetTableRequest Request;
    Request.database = Database;
    Request.name = Name;
    hms::TableResult Wire;
    // Hive has get_table_req from 2.3 on, and get_table until 4.0.0.
    Reply Got = Reply::NoSuchMethod;
    if (HasTableRequests)
      Got = ask([&] { Client.get_table_req(Wire, Request); },
                {Reply::NoSuchObject, Reply::NoSuchMethod});
    HasTableRequests = Got != Reply::NoSuchMethod;
    if (!HasTableRequests)
      Got = ask([&] { Client.get_table(Wire.table, Request.database, Request.name); },
                Reply::NoSuchObject);
    if (Got == Reply::NoSuchObject)
      return nullptr;
    Table Found = hivec::fromWire(Wire.table);
    if (!Found.isView()) {
      readConstraints(Found);
      readIndexes(Found);
    }
    return std::make_shared<Table>(std::move(Found));
  }

  std::vector<PartitionPtr> getPartitions(const Table &T, ArrayRef<std::string> Wanted) override {
    constexpr size_t PerCall = 300; // As Hive's own client asks.
    std::vector<PartitionPtr> Found;
    for (; !Wanted.empty(); Wanted = Wanted.drop_front(std::min(PerCall, Wanted.size()))) {
      Names Some = Wanted.take_front(PerCall).vec();
      std::vector<hms::Partition> Wire;
      require([&] { Client.get_partitions_by_names(Wire, T.Database, T.Name, Some); });
      for (const hms::Partition &P : Wire)
        Found.push_back(std::make_shared<Partition>(hivec::fromWire(P)));
    }
    return Found;
  }

private:
  Names findPartitionNames(const Table &T, FixedKeys Fixed, PartitionFilter Keep) override {
    return keepMatching(
        sorted([&](Names &Out) { Client.get_partition_names(Out, T.Database, T.Name, -1); }), Fixed,
        Keep);
  }

  /// Keys came with Hive 2.1, and the other kinds with Hive 3.
  void readConstraints(Table &T) {
    hms::TableRequest ForPrimary;
    hms::ForeignKeysRequest ForForeign;
    hms::ConstraintsRequest ForOthers;
    ForPrimary.database = ForForeign.database = ForOthers.database = T.Database;
    ForPrimary.name = ForForeign.table = ForOthers.table = T.Name;
    auto Read = [&]<typename Result, typename Request>(
                    ConstraintKind Kind, void (hms::CatalogClient::*Get)(Result &, const Request &),
                    const Request &Question) {
      Result Answer;
      if (!Blind.Constraints.contains(Kind) && !isOffered([&] { (Client.*Get)(Answer, Question); }))
        Blind.Constraints.insert(Kind);
      return Answer;
    };
    using enum ConstraintKind;
    using Calls = hms::CatalogClient;
    addConstraints(T, Read(PrimaryKey, &Calls::get_primary_keys, ForPrimary).keys);
    addConstraints(T, Read(ForeignKey, &Calls::get_foreign_keys, ForForeign).keys);
    addConstraints(T, Read(Unique, &Calls::get_unique_constraints, ForOthers).keys);
    addConstraints(T, Read(NotNull, &Calls::get_not_null_constraints, ForOthers).rules);
    addConstraints(T, Read(Default, &Calls::get_default_constraints, ForOthers).rules, Default);
    addConstraints(T, Read(Check, &Calls::get_check_constraints, ForOthers).rules, Check);
  }

  /// Indexes went with Hive 3.
  void readIndexes(Table &T) {
    std::vector<hms::Index> Indexes;
    Blind.Indexes =
        Blind.Indexes || !isOffered([&] { Client.get_indexes(Indexes, T.Database, T.Name, -1); });
    for (const hms::Index &Index : Indexes)
      T.Indexes.push_back(hivec::fromWire(Index));
  }

  Reply ask(function_ref<void()> Call, ArrayRef<Reply> Allowed) {
    try {
      Call();
      return Reply::Answer;
    } catch (const hms::Missing &Failure) {
      if (llvm::is_contained(Allowed, Reply::NoSuchObject))
        return Reply::NoSuchObject;
      fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED, "the metastore says: {}", Failure.message);
    } catch (const hms::Failure &Failure) {
      fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED, "the metastore says: {}", Failure.message);
    } catch (const TException &Failure) {
      if (auto *Refusal = dynamic_cast<const TApplicationException *>(&Failure);
          Refusal && Refusal->getType() == TApplicationException::UNKNOWN_METHOD &&
          llvm::is_contained(Allowed, Reply::NoSuchMethod))
        return Reply::NoSuchMethod;
      fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED, "cannot read from the metastore at {}:{}: {}",
           Socket->getHost(), Socket->getPort(), Failure.what());
    }
  }

  void require(function_ref<void()> Call) { ask(Call, {}); }
  /// Makes a call that some versions of Hive lack.
  bool isOffered(function_ref<void()> Call) {
    return ask(Call, Reply::NoSuchMethod) == Reply::Answer;
  }

  Names sorted(function_ref<void(Names &)> List) {
    Names Out;
    require([&] { List(Out); });
    llvm::sort(Out);
    return Out;
  }

  std::shared_ptr<transport::TSocket> Socket;
  hms::CatalogClient Client;
  bool HasTableRequests = true;
  BlindSpots Blind;
};

} // namespace

std::unique_ptr<Catalog> connectToMetastoreService(StringRef Authority) {
  auto [Host, PortText] =
      Authority.ends_with(']') ? std::pair(Authority, StringRef()) : Authority.rsplit(':');
  uint16_t Port = 9083;
  if (Host.empty() || (!PortText.empty() && !llvm::to_integer(PortText, Port, 10)))
    fail(ErrorMsg::GENERIC_ERROR, "the source is not a URL of the form thrift://host[:port]");
  return std::make_unique<ThriftCatalog>(Host.trim("[]").str(), Port);
}

} // namespace hivec
