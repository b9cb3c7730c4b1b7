// Reads the catalog of a running Hive metastore service.
#include "Metastore/Connect.h"
#include "Metastore/Thrift/CatalogWire.h"
#include "Metastore/Thrift/ConstraintWire.h"
#include "Metastore/Thrift/Service/Connection.h"
#include "Metastore/Thrift/Service/PartitionNames.h"
#include "Metastore/Thrift/Service/Transactions.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::service {
namespace {

using Names = std::vector<std::string>;

/// A metastore writes a placeholder for a type that is too long for its database.
bool hasUsableColumns(const hms::Storage &Storage) {
  return !Storage.columns.empty() && llvm::none_of(Storage.columns, [](const hms::Column &Each) {
    return Each.type.starts_with("<derived");
  });
}

class ServiceCatalog final : public Catalog {
public:
  ServiceCatalog(StringRef Urls, StringRef CatalogName) : Link(Urls) {
    if (CatalogName != HivesCatalogName)
      Within.Name = CatalogName;
  }

  Names listDatabases() override {
    return sorted([&](Names &Out) {
      Within.Name ? Link.Client->get_databases(Out, Within.database(""))
                  : Link.Client->get_all_databases(Out);
    });
  }
  Names listTables(StringRef Database) override {
    return sorted([&](Names &Out) { Link.Client->get_all_tables(Out, Within.database(Database)); });
  }
  BlindSpots blindSpots() const override { return Blind; }
  std::shared_ptr<const ValidWrites> validWrites(const Table &T) override {
    return askValidWrites(Link, T);
  }

  DatabasePtr getDatabase(StringRef Name) override {
    const std::string Full = Within.database(Name);
    hms::Database Wire;
    if (Link.ask([&] { Link.Client->get_database(Wire, Full); }, Reply::NoSuchObject) !=
        Reply::Answer)
      return nullptr;
    Database Found = fromWire(Wire);
    Names Functions;
    Blind.Functions |= !Link.isOffered([&] { Link.Client->get_functions(Functions, Full, "*"); });
    llvm::sort(Functions);
    for (const std::string &Each : Functions) {
      hms::Function Function;
      Link.require([&] { Link.Client->get_function(Function, Full, Each); });
      Found.Functions.push_back(fromWire(Function));
    }
    return std::make_shared<Database>(std::move(Found));
  }

  TablePtr getTable(StringRef Database, StringRef Name) override {
    hms::GetTableRequest Request;
    Request.database = Database;
    Request.table = Name;
    Within.applyTo(Request);
    hms::TableResult Wire;
    // Hive has get_table_req from 2.3 on, and get_table until 4.0.0.
    Reply Got = Reply::NoSuchMethod;
    if (HasTableRequests)
      Got = Link.ask([&] { Link.Client->get_table_req(Wire, Request); },
                     {Reply::NoSuchObject, Reply::NoSuchMethod});
    HasTableRequests = Got != Reply::NoSuchMethod;
    if (!HasTableRequests)
      Got = Link.ask(
          [&] { Link.Client->get_table(Wire.value, Within.database(Database), Request.table); },
          Reply::NoSuchObject);
    if (Got == Reply::NoSuchObject)
      return nullptr;
    askSerDeForColumns(Wire.value);
    Table Found = fromWire(Wire.value);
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
      Link.require([&] {
        Link.Client->get_partitions_by_names(Wire, Within.database(T.Database), T.Name, Some);
      });
      for (hms::Partition &P : Wire) {
        if (!hasUsableColumns(P.storage))
          P.storage.columns = toWire(T.Storage.Columns);
        Found.push_back(std::make_shared<Partition>(fromWire(P)));
      }
    }
    return Found;
  }

private:
  Names findPartitionNames(const Table &T, FixedKeys Fixed, PartitionFilter Keep) override {
    return keepMatching(findPartitionNamesWithin(T, Fixed, {}), Fixed, Keep);
  }

  Names findPartitionNamesWithin(const Table &T, FixedKeys Fixed,
                                 ArrayRef<KeyRange> Ranges) override {
    Names Found = askPartitionNames(Link, Within, T, Fixed, Ranges);
    llvm::sort(Found);
    return keepMatching(std::move(Found), Fixed, nullptr);
  }

  /// For a SerDe that hivec lacks, the service may have the class. If it refuses, as Hive 3's does
  /// unless it is set up for this, the stored columns stand.
  void askSerDeForColumns(hms::Table &Wire) {
    const std::string &SerDe = Wire.storage.serde.library;
    if (SerDe.empty() || (classRole(SerDe) == ClassRole::SerDe && hasUsableColumns(Wire.storage)))
      return;
    std::vector<hms::Column> Columns;
    if (Link.ask(
            [&] { Link.Client->get_fields(Columns, Within.database(Wire.database), Wire.name); },
            {Reply::Refusal, Reply::NoSuchMethod}) != Reply::Answer)
      return;
    // Their comments would only say "from deserializer".
    if (!llvm::equal(Columns, Wire.storage.columns,
                     [](const hms::Column &Left, const hms::Column &Right) {
                       return Left.name == Right.name && Left.type == Right.type;
                     }))
      Wire.storage.columns = std::move(Columns);
  }

  /// Keys came with Hive 2.1, and the other kinds with Hive 3.
  void readConstraints(Table &T) {
    hms::TableRequest ForPrimary;
    hms::ForeignKeysRequest ForForeign;
    hms::ConstraintsRequest ForOthers;
    ForPrimary.database = ForForeign.database = ForOthers.database = T.Database;
    ForPrimary.table = ForForeign.table = ForOthers.table = T.Name;
    Within.applyTo(ForPrimary);
    Within.applyTo(ForForeign);
    Within.applyTo(ForOthers);
    auto Read = [&]<typename Result, typename Request>(
                    ConstraintKind Kind, void (hms::CatalogClient::*Get)(Result &, const Request &),
                    const Request &Question) {
      Result Answer;
      if (!Blind.Constraints.contains(Kind) &&
          !Link.isOffered([&] { (*Link.Client.*Get)(Answer, Question); }))
        Blind.Constraints.insert(Kind);
      return Answer.value;
    };
    using enum ConstraintKind;
    using Calls = hms::CatalogClient;
    hms::Constraints All;
    All.primaryKeys = Read(PrimaryKey, &Calls::get_primary_keys, ForPrimary);
    All.foreignKeys = Read(ForeignKey, &Calls::get_foreign_keys, ForForeign);
    All.uniqueKeys = Read(Unique, &Calls::get_unique_constraints, ForOthers);
    All.notNulls = Read(NotNull, &Calls::get_not_null_constraints, ForOthers);
    All.defaults = Read(Default, &Calls::get_default_constraints, ForOthers);
    All.checks = Read(Check, &Calls::get_check_constraints, ForOthers);
    T.Constraints = fromWire(std::move(All));
  }

  /// Indexes went with Hive 3.
  void readIndexes(Table &T) {
    std::vector<hms::Index> Indexes;
    Blind.Indexes = Blind.Indexes || !Link.isOffered([&] {
      Link.Client->get_indexes(Indexes, T.Database, T.Name, -1);
    });
    for (const hms::Index &Index : Indexes)
      T.Indexes.push_back(fromWire(Index));
  }

  Names sorted(function_ref<void(Names &)> List) {
    Names Out;
    Link.require([&] { List(Out); });
    llvm::sort(Out);
    return Out;
  }

  Connection Link;
  CatalogChoice Within;
  bool HasTableRequests = true;
  BlindSpots Blind;
};

} // namespace
} // namespace hivec::service

hivec::Catalog *hivecConnectToCatalog(hivec::StringRef Url, hivec::StringRef CatalogName) {
  return new hivec::service::ServiceCatalog(Url, CatalogName);
}
