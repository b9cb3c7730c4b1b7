// Spark never sees a table's own directories. Each file gets a route (see SparkRoutes.h), and
// appears in a private tree as ROUTE/hivec_partition_number=N/FILE: as a link if Spark reads it as
// hivec would, and else as a Parquet copy that hivec makes. The table's view is the union of a
// table for each route.
#include "Spark/SparkInput.h"

#include "Basic/Quoting.h"
#include "Driver/Session.h"
#include "Emit/Spark/SparkExpr.h"
#include "Exec/Runtime/Run.h"
#include "IO/Compression/Codec.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Sema/DDL/PrintDDL.h"
#include "Spark/SparkProcess.h"
#include "Spark/SparkRoutes.h"
#include "Spark/SparkTimes.h"
#include "Storage/Writer.h"
#include "Vector/Text.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace hivec {
namespace {

/// The place in SparkInput::Partitions of the partition that a row is from. Spark learns it from
/// the name of the file's directory, so no partition's own value is ever parsed by Spark's rules.
constexpr StringRef PartitionNumber = "hivec_partition_number";
/// A file needs a column, also when only its rows are counted.
constexpr StringRef Filler = "hivec_filler";

class InputBuilder {
public:
  InputBuilder(Session &TheSession, SparkProcess &Spark, const SparkInput &Input, StringRef Name,
               StringRef Directory)
      : TheSession(TheSession), Spark(Spark), Input(Input), T(Input.Source), Name(Name),
        Directory(Directory) {
    for (unsigned Column : Input.Columns)
      Used.push_back({T.Storage.Columns[Column].Name, T.Storage.Columns[Column].Ty});
    if (Used.empty())
      Used.push_back({Filler.str(), Type::boolean()});
  }

  void declare() {
    for (size_t Number = 0; Number < Input.Partitions.size(); ++Number)
      addPartition(Number);
    exec::Run Work(TheSession.settings(), TheSession.progress(), /*SpillDirectory=*/"");
    Work.forEach(ToStage.size(), Work.Threads, [&](size_t Index) { stage(Work, ToStage[Index]); });
    if (TheSession.options().TimeReport)
      TheSession.client().log(fmt::format("{}: {} files read by Spark, {} staged by hivec\n",
                                          T.qualifiedName(), Linked, ToStage.size()));

    std::vector<std::string> Branches;
    for (const auto &[Route, Numbers] : Routed) {
      std::string Part = fmt::format("{}_{}", Name, routeName(Route));
      if (Route == SparkRoute::SerDe)
        declareHiveTable(Part, Numbers);
      else
        declareFiles(Part, Route);
      Branches.push_back(fmt::format("SELECT {} FROM {}", selectList(/*HasRows=*/true), Part));
    }
    if (Branches.empty())
      Branches.push_back(fmt::format("SELECT {} WHERE false", selectList(/*HasRows=*/false)));
    Statements.push_back(fmt::format("CREATE OR REPLACE TEMPORARY VIEW {} AS {}", Name,
                                     llvm::join(Branches, " UNION ALL ")));
    Spark.run(Statements, TheSession.progress().Cancelled);
  }

private:
  struct StagedFile {
    std::shared_ptr<const Scan> Format;
    FileStatus Source;
    std::string Path;
  };

  static StringRef routeName(SparkRoute Route) {
    return Route == SparkRoute::SerDe ? "serde" : Route == SparkRoute::Orc ? "orc" : "parquet";
  }

  std::string directoryOf(SparkRoute Route) const {
    return path::join(Directory, routeName(Route));
  }
  std::string directoryOf(SparkRoute Route, size_t Number) const {
    return path::join(directoryOf(Route), fmt::format("{}={}", PartitionNumber, Number));
  }

  void addPartition(size_t Number) {
    const Partition *Of = Input.Partitions[Number].get();
    std::vector<FileStatus> Files = TheSession.transaction().files().dataFiles(T, Of);
    llvm::erase_if(Files, [](const FileStatus &File) { return File.Size == 0; });
    if (Files.empty())
      return;
    std::vector<SparkRoute> Routes = chooseRoutes(TheSession, Spark, Input, Of, Files);
    std::shared_ptr<const Scan> Format;
    for (auto [Index, File, Route] : llvm::enumerate(Files, Routes)) {
      SparkRoute ReadAs = Route == SparkRoute::Staged ? SparkRoute::Parquet : Route;
      if (Routed[ReadAs].insert(Number).second)
        localDisk().createDirectories(directoryOf(ReadAs, Number));
      // Hadoop takes a codec from the extension, and the rest of a name could mean something to it.
      std::string Path = path::join(directoryOf(ReadAs, Number), fmt::format("{:06}", Index));
      if (Route == SparkRoute::Staged) {
        if (!Format)
          Format = TheSession.transaction().files().scan(T, Of, scanOptionsFor(TheSession, Input));
        ToStage.push_back({Format, File, Path});
        continue;
      }
      if (const Codec *Packing = Route == SparkRoute::SerDe ? codecOfFile(File.Path) : nullptr)
        Path += Packing->Extension;
      if (std::error_code Problem = llvm::sys::fs::create_link(File.Path, Path))
        failOn("link", Path, Problem.value());
      ++Linked;
    }
  }

  void stage(const exec::Run &Work, const StagedFile &File) const {
    const NamedFormat &Parquet = *findNamedFormat("parquet");
    const Settings Defaults;
    auto Factory = WriterFactory::create({.InputFormat = Parquet.InputFormat.str(),
                                          .OutputFormat = Parquet.OutputFormat.str(),
                                          .SerDe = Parquet.SerDe.str(),
                                          .Properties = {{"parquet.compression", "SNAPPY"}},
                                          .Columns = Used},
                                         Defaults);
    std::unique_ptr<Writer> Out = Factory->open(localDisk().at(File.Path));
    File.Format->forEachBatch(File.Source, [&](const Batch &Rows) {
      Work.checkCancelled();
      for (auto [Column, Values] : llvm::zip(Used, Rows.Columns))
        if (std::optional<std::string> Value =
                findTimeBeyondSpark(*Values.get(), TheSession.settings()))
          throw Error(ErrorMsg::NOT_IMPLEMENTED, {},
                      fmt::format("Spark cannot hold {}, in the column {} of {}", *Value,
                                  Column.Name, T.qualifiedName()))
              .note(fmt::format("it is in '{}'; run this query without --engine spark",
                                File.Source.Path));
      Out->write(Rows.Columns.empty() ? Batch{{Vector::constantNull(Used[0].Ty)}, Rows.Rows}
                                      : Rows);
    });
    Out->finish();
  }

  void declareFiles(StringRef Part, SparkRoute Route) {
    std::string Columns;
    for (const Field &Column : Used)
      Columns += fmt::format("{} {}, ", quoteName(Column.Name), spark::typeName(Column.Ty));
    Statements.push_back(fmt::format("CREATE OR REPLACE TEMPORARY VIEW {} ({}{} int) USING {} "
                                     "OPTIONS (path {}, `__globPaths__` 'false')",
                                     Part, Columns, PartitionNumber, routeName(Route),
                                     quoteString("file:" + directoryOf(Route))));
  }

  void declareHiveTable(const std::string &Part, const std::set<size_t> &Numbers) {
    Table External{.Kind = TableKind::External,
                   .PartitionKeys = {{PartitionNumber.str(), Type::int32()}}};
    External.Storage = {.Columns = T.Storage.Columns,
                        .Location = "file:" + directoryOf(SparkRoute::SerDe),
                        .InputFormat = T.Storage.InputFormat,
                        .OutputFormat = T.Storage.OutputFormat,
                        .SerDe = {T.Storage.SerDe.Library, {}}};
    for (const auto &[Property, Value] : formatSpec(T).Properties)
      if (!isBookkeepingProperty(Property))
        External.Storage.SerDe.Params[Property] = Value;
    std::string Partitions;
    for (size_t Number : Numbers)
      Partitions += fmt::format(" PARTITION ({}={})", PartitionNumber, Number);
    llvm::append_values(Statements, "DROP TABLE IF EXISTS " + Part,
                        printCreateTable(External, {.Name = Part}),
                        fmt::format("ALTER TABLE {} ADD{}", Part, Partitions));
  }

  std::string selectList(bool HasRows) const {
    std::vector<std::string> Items;
    std::vector<Column> Columns = T.allColumns();
    for (auto [Index, Column] : llvm::enumerate(Columns)) {
      std::string Value = "NULL";
      if (HasRows && Index >= T.Storage.Columns.size())
        Value = partitionKey(Index - T.Storage.Columns.size());
      else if (HasRows && Input.Columns.contains(Index))
        Value = Column.Ty->isText() && !Column.Ty->is(TypeKind::String)
                    ? fmt::format("left({}, {})", quoteName(Column.Name), Column.Ty->length())
                    : quoteName(Column.Name);
      Items.push_back(fmt::format("CAST({} AS {}) AS {}", Value, spark::typeName(Column.Ty),
                                  quoteName(Column.Name)));
    }
    return llvm::join(Items, ", ");
  }

  std::string partitionKey(size_t Key) const {
    VectorPtr Values = Vector::create(T.PartitionKeys[Key].Ty);
    std::vector<std::string> Literals;
    for (const PartitionPtr &Each : Input.Partitions) {
      appendParsed(*Values, Each->Values[Key], TheSession.settings());
      Literals.push_back(spark::literal(*Values, Literals.size(), TheSession.settings()));
    }
    return fmt::format("array({})[{}]", llvm::join(Literals, ", "), PartitionNumber);
  }

  Session &TheSession;
  SparkProcess &Spark;
  const SparkInput &Input;
  const Table &T;
  StringRef Name, Directory;
  std::vector<Field> Used;
  std::map<SparkRoute, std::set<size_t>> Routed; ///< The partitions that have files on each.
  std::vector<StagedFile> ToStage;
  size_t Linked = 0;
  std::vector<std::string> Statements;
};

} // namespace

void declareSparkInput(Session &TheSession, SparkProcess &Spark, const SparkInput &Input,
                       StringRef Name, StringRef Directory) {
  InputBuilder(TheSession, Spark, Input, Name, Directory).declare();
}

} // namespace hivec
