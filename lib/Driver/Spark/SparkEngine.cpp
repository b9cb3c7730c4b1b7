#include "Driver/Spark/SparkEngine.h"

#include "Basic/Quoting.h"
#include "Driver/Session.h"
#include "Driver/Spark/SparkProcess.h"
#include "Emit/Spark/SparkQuery.h"
#include "Metastore/Transaction.h"
#include "Sema/DDL/PrintDDL.h"
#include "Storage/Format.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

bool readsTable(const Relation &R) {
  return isa<ScanRelation>(R) ||
         llvm::any_of(R.Inputs, [](const Relation *Input) { return readsTable(*Input); });
}

bool isOrdered(const Relation &R) {
  return isa<SortRelation>(R) ||
         (isa<ProjectRelation, BlockRelation, LimitRelation>(R) && isOrdered(*R.Inputs[0]));
}

/// A Spark session with a private catalog, which is told of each table when a query needs it.
class Connection {
public:
  explicit Connection(StringRef Master)
      : Spark(Master), Queries([this](const Table &T) { return declare(T); }) {
    for (auto [Name, Value] : spark::requiredSettings())
      Setup.push_back(fmt::format("SET {}={}", Name, Value));
  }

  /// Leaves the query's rows in Directory as Parquet, with their positions last if Numbered.
  void run(Session &Owner, const QueryContext &Ctx, const Relation &Query, bool Numbered,
           StringRef Directory) {
    S = &Owner;
    std::vector<std::string> Items;
    for (ColumnId Id : Query.Outputs) {
      std::string Name = spark::columnName(Id);
      Items.push_back(Ctx.typeOf(Id)->is(TypeKind::Void) ? "CAST(NULL AS int) AS " + Name : Name);
    }
    if (Numbered)
      Items.emplace_back("monotonically_increasing_id() AS position");
    std::string Select =
        fmt::format("SELECT {} FROM ({})", llvm::join(Items, ", "), Queries.write(Query));
    llvm::append_range(Setup, Queries.takeDeclarations());
    Healthy = false; // Should the set-up stop halfway, Spark's catalog is not what Known says.
    Spark.run(std::exchange(Setup, {}), S->progress().Cancelled);
    Healthy = true;
    Spark.run(fmt::format("INSERT OVERWRITE DIRECTORY {} USING parquet {}",
                          quoteString("file:" + Directory.str()), Select),
              S->progress().Cancelled);
  }

  bool isUsable() { return Healthy && Spark.isAlive(); }

private:
  /// Gives Spark's name for T, and queues what makes it so. A definition that changed gets a new
  /// name.
  std::string declare(const Table &T) {
    Transaction &Txn = S->transaction();
    if (T.Database == SysDatabaseName || T.isNonNative() ||
        T.Params.contains("skip.footer.line.count") || T.Params.contains("skip.header.line.count"))
      spark::untranslatable(fmt::format("reading {}", T.qualifiedName()));
    Table External{.Kind = TableKind::External, .PartitionKeys = T.PartitionKeys};
    External.Storage = {.Columns = T.Storage.Columns,
                        .Location = "file:" + Txn.directoryOf(T),
                        .InputFormat = T.Storage.InputFormat,
                        .OutputFormat = T.Storage.OutputFormat,
                        .SerDe = {T.Storage.SerDe.Library, {}}};
    for (const auto &[Name, Value] : formatSpec(T).Properties)
      if (!isBookkeepingProperty(Name))
        External.Storage.SerDe.Params[Name] = Value;

    std::string Partitions;
    for (const PartitionPtr &P :
         T.isPartitioned() ? Txn.listPartitions(T) : std::vector<PartitionPtr>()) {
      if (P->Storage.InputFormat != T.Storage.InputFormat || P->Storage.SerDe != T.Storage.SerDe)
        spark::untranslatable(
            fmt::format("reading {}, whose partitions differ in format,", T.qualifiedName()));
      Partitions += fmt::format(" {} LOCATION {}", printPartitionSpec(T, P->Values),
                                quoteString("file:" + Txn.directoryOf(T, P.get())));
    }
    auto [It, IsNew] = Known.try_emplace(printCreateTable(External) + Partitions,
                                         fmt::format("t{}", Known.size()));
    const std::string &Name = It->second;
    if (!IsNew)
      Setup.push_back("REFRESH TABLE " + Name);
    if (IsNew)
      Setup.push_back(printCreateTable(External, {.Name = Name}));
    if (IsNew && !Partitions.empty())
      Setup.push_back(fmt::format("ALTER TABLE {} ADD{}", Name, Partitions));
    return Name;
  }

  SparkProcess Spark;
  spark::QueryWriter Queries;
  Session *S = nullptr;
  std::vector<std::string> Setup;
  std::map<std::string, std::string> Known; ///< Spark's name for each definition.
  bool Healthy = true;
};

/// A query that gives the rows that Spark left in Directory, in place of Query.
Relation *readBack(QueryContext &Ctx, const Relation &Query, bool Numbered, StringRef Directory) {
  const NamedFormat &Parquet = *findNamedFormat("parquet");
  // The executor shares work between scans of one name, so each result needs its own.
  auto *Result = Ctx.make<Table>(Table{.Database = DefaultDatabaseName.str(),
                                       .Name = fs::baseName(fs::parentOf(Directory)).str(),
                                       .Temporary = true});
  Result->Storage = {.Location = "file:" + Directory.str(),
                     .InputFormat = Parquet.InputFormat.str(),
                     .OutputFormat = Parquet.OutputFormat.str(),
                     .SerDe = {Parquet.SerDe.str(), {}}};
  auto *Scan = Ctx.make<ScanRelation>();
  Scan->Source = Result;
  Scan->Alias = Result->Name;
  auto Read = [&](std::string Name, const Type *Ty) {
    ColumnId Id = Scan->Outputs.emplace_back(Ctx.addColumn(Name, Ty));
    Scan->Columns.push_back({Id, ScanColumn::Stored, unsigned(Scan->Columns.size())});
    Result->Storage.Columns.push_back({std::move(Name), Ty});
    return Ctx.column(Id);
  };

  auto *Project = Ctx.make<ProjectRelation>();
  for (ColumnId Id : Query.Outputs) {
    const Type *Ty = Ctx.typeOf(Id);
    const Expr *Value = Ty->is(TypeKind::Void) ? Ctx.null() : Read(spark::columnName(Id), Ty);
    Project->Columns.push_back(
        {Project->Outputs.emplace_back(Ctx.addColumn(Ctx.nameOf(Id), Ty)), Value});
  }
  Project->Inputs = {Scan};
  if (Numbered) {
    auto *Sort = Ctx.make<SortRelation>();
    Sort->Keys = {{Read("position", Type::int64())}};
    Sort->Total = true;
    Sort->Inputs = {Scan};
    Sort->Outputs = Scan->Outputs;
    Project->Inputs = {Sort};
  }
  return Project;
}

class SparkEngine : public Engine {
public:
  explicit SparkEngine(std::string Master) : Master(std::move(Master)) {}

  void compute(Session &S, QueryContext &Ctx, ResolvedStatement &Statement) override {
    for (Destination &To : Statement.Destinations) {
      if (!readsTable(*To.Query))
        continue;
      if (S.transaction().hasChanges())
        spark::untranslatable("a query over a transaction's uncommitted changes");
      if (!Spark || !Spark->isUsable())
        Spark = std::make_unique<Connection>(Master);
      std::string Staged =
          S.transaction().stagingDirectory(S.options().TheHome->warehouseDirectory() + "/spark");
      std::string Directory = fs::join(Staged, "result");
      bool Numbered = isOrdered(*To.Query);
      Spark->run(S, Ctx, *To.Query, Numbered, Directory);
      To.Query = readBack(Ctx, *To.Query, Numbered, Directory);
    }
  }

private:
  std::string Master;
  std::unique_ptr<Connection> Spark;
};

} // namespace

std::shared_ptr<Engine> createSparkEngine(std::string Master) {
  return std::make_shared<SparkEngine>(std::move(Master));
}

} // namespace hivec
