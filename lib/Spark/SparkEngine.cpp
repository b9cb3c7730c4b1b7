// Spark computes a statement's queries, and hivec does all the rest. Each query that reads a table
// is translated to Spark SQL, its tables are declared to Spark as views, and Spark leaves the rows
// in a staging directory as Parquet. The query is then replaced with a scan of that directory. So
// hivec's own plan writes and commits the result, with the same formats, locks and checks as
// without Spark.
//
// Files keep no order, so the rows of an ordered query are numbered, and sorted again on the way
// back.
#include "Spark/SparkEngine.h"

#include "AST/Stmt.h"
#include "Basic/Quoting.h"
#include "Basic/TypeParts.h"
#include "Driver/Session.h"
#include "Emit/Spark/SparkQuery.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Jvm/SessionClasses.h"
#include "Metastore/Catalog.h"
#include "Sema/Statement.h"
#include "Spark/SparkInput.h"
#include "Spark/SparkProcess.h"
#include "Storage/Format.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

bool readsTable(const Relation &Rel) {
  return isa<ScanRelation>(Rel) ||
         llvm::any_of(Rel.Inputs, [](const Relation *Input) { return readsTable(*Input); });
}

bool isOrdered(const Relation &Rel) {
  return isa<SortRelation>(Rel) ||
         (isa<ProjectRelation, BlockRelation, LimitRelation>(Rel) && isOrdered(*Rel.Inputs[0]));
}

/// What the exchange of files with hivec needs, whatever the site's defaults are.
constexpr std::pair<StringRef, StringRef> FileSettings[] = {
    {"spark.sql.files.ignoreCorruptFiles", "false"},
    {"spark.sql.files.ignoreMissingFiles", "false"},
    {"spark.sql.parquet.binaryAsString", "false"},
    {"spark.sql.parquet.int96AsTimestamp", "true"},
    {"spark.sql.parquet.int96TimestampConversion", "false"},
    {"spark.sql.parquet.outputTimestampType", "INT96"},
    {"spark.sql.parquet.compression.codec", "snappy"},
    {"spark.sql.legacy.parquet.nanosAsLong", "false"},
    {"spark.sql.orc.impl", "native"},
    {"orc.force.positional.evolution", "false"},
};

/// The partitions of T that are left after hivec's pruning.
std::vector<PartitionPtr> partitionsRead(Transaction &Txn, const ResolvedStatement &Statement,
                                         const Table &T) {
  if (!T.isPartitioned())
    return {nullptr};
  std::vector<PartitionPtr> Partitions;
  for (const Entity &Input : Statement.Inputs)
    if (Input.K == Entity::Partition && Input.DatabaseName == T.Database && Input.Name == T.Name)
      if (PartitionPtr Found = Txn.catalog().getPartitionByName(T, Input.PartitionName))
        Partitions.push_back(std::move(Found));
  return Partitions;
}

/// A Spark session with a private catalog, which is told of each table when a statement needs it.
class Connection {
public:
  Connection(Session &TheSession, StringRef Master)
      : Rules(TheSession.settings()), Spark(Master, Rules.zone()),
        Queries(TheSession.settings(), [this](const Table &T) { return nameOf(T); }) {
    std::vector<std::string> Setup;
    for (auto [Name, Value] : llvm::concat<const std::pair<StringRef, StringRef>>(
             spark::requiredSettings(), ArrayRef(FileSettings)))
      Setup.push_back(fmt::format("SET {}={}", Name, Value));
    // Spark calls the calendar that is Julian before 1582 LEGACY.
    for (StringRef Kind : {"datetime", "int96"})
      for (StringRef Direction : {"Read", "Write"})
        Setup.push_back(fmt::format("SET spark.sql.parquet.{}RebaseModeIn{}={}", Kind, Direction,
                                    Rules.calendar() == Calendar::Hybrid ? "LEGACY" : "CORRECTED"));
    Spark.run(Setup, TheSession.progress().Cancelled);
  }

  /// A SELECT of the query's rows, with their positions last if Numbered.
  std::string translate(const QueryContext &Ctx, const Relation &Query, bool Numbered) {
    std::vector<std::string> Items;
    for (ColumnId Id : Query.Outputs) {
      std::string Name = spark::columnName(Id);
      const Type *Ty = Ctx.typeOf(Id);
      if (Ty->is(TypeKind::Void))
        Items.push_back("CAST(NULL AS int) AS " + Name);
      else if (Rules.has(Feature::ZonelessTimestamps) && holdsKind(Ty, TypeKind::Timestamp))
        Items.push_back(
            fmt::format("CAST({0} AS {1}) AS {0}", Name, spark::typeName(Ty, "timestamp_ntz")));
      else
        Items.push_back(Name);
    }
    if (Numbered)
      Items.emplace_back("monotonically_increasing_id() AS position");
    std::string Select =
        fmt::format("SELECT {} FROM ({})", llvm::join(Items, ", "), Queries.write(Query));
    for (auto [Source, Column] : Queries.usedColumns())
      Tables.at(keyOf(*Source)).Columns.insert(Column);
    return Select;
  }

  /// Ships the JARs, and declares the tables and functions of the queries that were translated
  /// since startStatement().
  void declare(Session &TheSession, const ResolvedStatement &Statement, StringRef Directory) {
    Healthy = false; // Should this stop halfway, Spark lacks functions that count as declared.
    for (const std::string &Jar : TheSession.classes().jars().resolve().Paths)
      if (!localDisk().isDirectory(Jar))
        Spark.addJar(Jar, TheSession.progress().Cancelled);
    Spark.run(Queries.takeDeclarations(), TheSession.progress().Cancelled);
    Healthy = true;
    for (const UsedTable &Used : llvm::make_second_range(Tables))
      declareSparkInput(TheSession, Spark,
                        {*Used.Source,
                         partitionsRead(TheSession.transaction(), Statement, *Used.Source),
                         Used.Columns},
                        Used.Name, path::join(Directory, Used.Name));
  }

  /// Leaves the rows in Directory as Parquet.
  void run(Session &TheSession, StringRef Select, StringRef Directory) {
    Spark.run(fmt::format("INSERT OVERWRITE DIRECTORY {} USING parquet {}",
                          quoteString("file:" + Directory.str()), Select),
              TheSession.progress().Cancelled);
  }

  void startStatement() { Tables.clear(); }
  /// A process has one zone and one calendar.
  bool isUsable(Conventions Wanted) {
    return Healthy && Spark.isAlive() && &Wanted.zone() == &Rules.zone() &&
           Wanted.calendar() == Rules.calendar();
  }

private:
  struct UsedTable {
    const Table *Source;
    std::string Name; ///< Spark's.
    std::set<unsigned> Columns;
  };

  /// A query may read several versions of one table.
  using VersionKey = std::pair<std::string, const iceberg::TableView *>;
  static VersionKey keyOf(const Table &T) { return {T.qualifiedName(), T.View.get()}; }

  std::string nameOf(const Table &T) {
    UsedTable New{&T, fmt::format("t{}", Tables.size())};
    return Tables.try_emplace(keyOf(T), std::move(New)).first->second.Name;
  }

  const Conventions Rules;
  SparkProcess Spark;
  spark::QueryWriter Queries;
  std::map<VersionKey, UsedTable> Tables;
  bool Healthy = true;
};

/// A query that gives the rows that Spark left in Directory, in place of Query.
Relation *readBack(QueryContext &Ctx, const Relation &Query, bool Numbered, StringRef Directory) {
  const NamedFormat &Parquet = *findNamedFormat("parquet");
  // The executor shares work between scans of one name, so each result needs its own.
  auto *Result = Ctx.make<Table>(Table{.Database = DefaultDatabaseName.str(),
                                       .Name = path::baseName(path::parentOf(Directory)).str(),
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

  void compute(Session &TheSession, QueryContext &Ctx, ResolvedStatement &Statement) override {
    if (isa_and_nonnull<ast::UpdateStmt, ast::DeleteStmt, ast::MergeStmt>(Statement.Syntax))
      spark::untranslatable("UPDATE, DELETE or MERGE", Statement.Syntax->Range);
    std::vector<Destination *> Sent;
    for (Destination &To : Statement.Destinations)
      if (readsTable(*To.Query))
        Sent.push_back(&To);
    if (Sent.empty())
      return;
    if (!Spark || !Spark->isUsable(TheSession.settings()))
      Spark = std::make_unique<Connection>(TheSession, Master);
    auto NewDirectory = [&] {
      return TheSession.transaction().staging().directoryFor(
          TheSession.options().TheHome->warehouseDirectory() + "/spark");
    };

    Spark->startStatement();
    std::vector<std::string> Selects;
    for (const Destination *To : Sent)
      Selects.push_back(Spark->translate(Ctx, *To->Query, isOrdered(*To->Query)));
    Spark->declare(TheSession, Statement, NewDirectory());
    for (auto [To, Select] : llvm::zip_equal(Sent, Selects)) {
      std::string Directory = path::join(NewDirectory(), "result");
      Spark->run(TheSession, Select, Directory);
      To->Query = readBack(Ctx, *To->Query, isOrdered(*To->Query), Directory);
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
