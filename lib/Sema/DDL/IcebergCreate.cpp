// The ways to an Iceberg table: making one, declaring one that exists, and converting another.
#include "Basic/Settings.h"
#include "IO/Bytes.h"
#include "IO/Path.h"
#include "Iceberg/Metadata/MetadataJson.h"
#include "Iceberg/TableView.h"
#include "Iceberg/Write/FileMaker.h"
#include "Metastore/IcebergRecord.h"
#include "Metastore/Locations.h"
#include "Metastore/TableFiles.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/IcebergTables.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Queries.h"
#include "Sema/Query/Builder.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

using iceberg::Metadata;
using iceberg::WantedPartition;

static constexpr const char *FormatKey = "write.format.default";
static constexpr const char *GivenSchemaKey = "iceberg.mr.table.schema";
static constexpr const char *GivenSpecKey = "iceberg.mr.table.partition.spec";

bool isStoredByIceberg(const ast::FileFormat *File) {
  return File && (File->Handler.Text == IcebergHandler || File->Handler.lower() == "iceberg");
}

std::vector<WantedPartition> resolveTransforms(DDLAnalyzer &Analyzer, const iceberg::Schema &Shape,
                                               ArrayRef<ast::PartitionTransform> Written) {
  std::vector<WantedPartition> Partitioning;
  const std::vector<Column> Columns = columnsOfSchema(Shape);
  for (const auto &[Source, Function, Width] : Written) {
    size_t Index = getColumn(Columns, Source, ErrorMsg::INVALID_COLUMN, "the table");
    std::optional<iceberg::Transform::Function> Kind =
        Function ? iceberg::Transform::findFunction(Function.Text) : iceberg::Transform::Identity;
    if (!Kind)
      fail(ErrorMsg::GENERIC_ERROR, Function.Range, "no transform is named '{}'", Function.Text);
    iceberg::Transform How{*Kind};
    if (Width)
      How.Width = int32_t(evaluateCount(Analyzer.Sema, *Width, INT32_MAX));
    if (!How.appliesTo(Shape.Columns[Index].Ty))
      fail(ErrorMsg::GENERIC_ERROR, Source.Range, "{} cannot partition by '{}', which is {}",
           Function ? How.functionName() : "a table", Columns[Index].Name,
           Columns[Index].Ty->name());
    Partitioning.push_back({Shape.Columns[Index].Id, How});
  }
  return Partitioning;
}

void checkIcebergProperties(const Metadata &Version) {
  iceberg::formatToWrite(Version, iceberg::Content::PositionDeletes);
  iceberg::formatToWrite(Version, iceberg::Content::Data);
  for (StringRef Statement : {"delete", "update", "merge"})
    iceberg::rowChangeMode(Version, Statement);
  Version.nameMapping();
}

static iceberg::Schema schemaOfColumns(const Settings &Conf, const Table &T) {
  const auto Narrow = Conf.get(setting::IcebergSchemaAutoConversion) ? iceberg::Widening::Allow
                                                                     : iceberg::Widening::Refuse;
  return schemaFor(T.allColumns(), Narrow);
}

/// Gives T, whose partition keys are the spec's unless it is given, the first version of its
/// metadata.
static void startMetadata(Table &T, iceberg::Schema Shape,
                          std::vector<WantedPartition> Partitioning) {
  auto First =
      std::make_shared<Metadata>(emptyMetadata(T, std::move(Shape), std::move(Partitioning)));
  First->FormatVersion = T.Params.contains("format-version") ? 1 : 2;
  std::erase_if(T.Params, [](const auto &Entry) {
    return isIcebergState(Entry.first) || Entry.first == GivenSchemaKey ||
           Entry.first == GivenSpecKey;
  });
  for (const Parameters *Source : {&T.Storage.SerDe.Params, &T.Params})
    for (const auto &[Key, Text] : *Source)
      passProperty(*First, Key, Text);
  preferMergeOnRead(*First);
  checkIcebergProperties(*First);
  markAsIceberg(T);
  T.Storage.Columns = columnsOfSchema(First->schema());
  T.View = std::make_shared<iceberg::TableView>(std::move(First));
}

static void checkIcebergClauses(const Table &T, const ast::CreateTableStmt &Stmt) {
  if (Stmt.Buckets)
    throw Error(ErrorMsg::GENERIC_ERROR, Stmt.Buckets->Range,
                "an Iceberg table cannot be CLUSTERED BY")
        .note("write PARTITIONED BY SPEC (bucket(n, column))");
  if (Stmt.Skew)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Skew->Range, "an Iceberg table cannot be SKEWED BY");
  if (Stmt.Transactional || T.isTransactional())
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "an Iceberg table cannot be transactional; its rows can be changed without that");
  if (Stmt.Rows && !Stmt.Rows->SerDe.Text.ends_with(".HiveIcebergSerDe"))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Rows->Range,
         "an Iceberg table has no ROW FORMAT of its own");
}

static void chooseFileFormat(Table &T, const ast::FileFormat *File) {
  if (!File || !File->Format)
    return;
  if (iceberg::formatNamed(File->Format.Text) == FileKind::Unknown)
    fail(ErrorMsg::GENERIC_ERROR, File->Format.Range,
         "an Iceberg table is stored as PARQUET, ORC or AVRO, not as {}", File->Format.Text);
  if (T.Storage.SerDe.Params.contains(FormatKey) ||
      !T.Params.try_emplace(FormatKey, File->Format.lower()).second)
    fail(ErrorMsg::GENERIC_ERROR, File->Format.Range,
         "give STORED AS or the property '{}', not both", FormatKey);
}

/// A catalog of the type hadoop keeps each table in the directory of its name.
static void placeInCatalog(const Settings &Conf, Table &T) {
  std::optional<StringRef> Warehouse = Conf.find(
      fmt::format("{}.{}.warehouse", StringRef(IcebergCatalogKey), T.param(IcebergCatalogKey)));
  if (Warehouse && T.Storage.Location.empty())
    T.Storage.Location = qualifyLocation(path::join(path::join(*Warehouse, T.Database), T.Name));
}

/// Whether T is declared over metadata that exists, and whose columns it then has. A definition
/// that was copied from a cluster names a file which a check or a sandbox lacks. Its columns stand
/// in.
static bool attachToExisting(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt) {
  TableFiles &Files = Analyzer.Sema.Files;
  const bool IsBare = T.allColumns().empty() && !T.Params.contains(GivenSchemaKey);
  const bool IsNamed = !T.param(MetadataLocationKey).empty();
  if (IsNamed) {
    std::string &Place = T.Params[MetadataLocationKey.str()];
    Analyzer.readsDirectory(Place = qualifyLocation(Place));
    if (!IsBare && Files.mounts().hasStandIn(Place)) {
      FileRef Named = Files.mounts().fileAt(Files.pathOf(Place));
      if (!Named.System->exists(Named.Path))
        return false;
    }
  } else if (IsBare && !T.Storage.Location.empty()) {
    T.Params.try_emplace(IcebergCatalogKey.str(), LocationBasedCatalog);
  } else if (T.param(IcebergCatalogKey).empty()) {
    return false;
  }
  Table Declared = T;
  Declared.Params["storage_handler"] = IcebergHandler;
  std::shared_ptr<const iceberg::TableView> Found = Files.currentVersion(Declared);
  if (Found->MetadataFile.empty()) {
    if (IsBare && !Analyzer.Sema.Assumed)
      fail(ErrorMsg::INVALID_PATH, Stmt.Table.Range, "there is no Iceberg table in '{}'",
           IsNamed ? T.param(MetadataLocationKey).str() : T.Storage.Location);
    return false;
  }
  if (Stmt.AsSelect)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "AS SELECT makes a new table, but '{}' is the metadata of one", Found->MetadataFile);
  if (IsNamed &&
      !path::isWithin(Found->MetadataFile, T.Storage.Location.empty() ? "-" : T.Storage.Location))
    T.Storage.Location = qualifyLocation(Found->Table->Location);
  markAsIceberg(T);
  recordVersion(T, *Found->Table);
  T.View = std::move(Found);
  return true;
}

/// The query's values in the table's types, which may be wider.
static void fitQuery(DDLAnalyzer &Analyzer, const Table &T) {
  QueryContext &Ctx = Analyzer.Sema.Ctx;
  Destination &To = Analyzer.Result.Destinations.back();
  std::vector<const Expr *> Values;
  for (auto [Id, Stored] : llvm::zip_equal(To.Query->Outputs, T.Storage.Columns))
    Values.push_back(Ctx.implicitCast(Ctx.column(Id), Stored.Ty));
  if (!sameExprs(Values, RelationBuilder(Ctx).columns(To.Query->Outputs)))
    To.Query = RelationBuilder(Ctx).project(To.Query, Values);
  To.DynamicKeys = 0;
}

void defineIcebergTable(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt,
                        const Table *Model) {
  if (!T.isIceberg()) {
    if (!Stmt.PartitionedBySpec.empty())
      fail(ErrorMsg::GENERIC_ERROR, Stmt.PartitionedBySpec.front().Column.Range,
           "PARTITIONED BY SPEC needs STORED BY ICEBERG");
    return;
  }
  checkIcebergClauses(T, Stmt);
  chooseFileFormat(T, Stmt.File);
  placeInCatalog(Analyzer.Sema.Conf, T);
  const bool HadFile = !T.param(MetadataLocationKey).empty();
  auto IsUnknown = [](const Column &Each) { return Each.Ty->is(TypeKind::Unknown); };
  if (!isOpen(T) && llvm::none_of(T.allColumns(), IsUnknown) && attachToExisting(Analyzer, T, Stmt))
    return;
  const bool HasSchema = T.Params.contains(GivenSchemaKey);
  if (Analyzer.Sema.Assumed &&
      (isOpen(T) || llvm::any_of(T.allColumns(), IsUnknown) ||
       (T.allColumns().empty() && !HasSchema && (HadFile || Stmt.Location)))) {
    markAsIceberg(T);
    return markOpen(T);
  }
  if (T.allColumns().empty() && !HasSchema)
    fail(ErrorMsg::INVALID_TBL_DDL_SERDE, Stmt.Table.Range,
         "an Iceberg table needs a list of columns, or the LOCATION of one that exists");
  if (HasSchema && Stmt.AsSelect)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "AS SELECT takes its columns from the query, not from '{}'", GivenSchemaKey);

  const Metadata *Copied = Model && Model->View ? Model->View->Table.get() : nullptr;
  iceberg::Schema Shape =
      HasSchema ? namingFile(GivenSchemaKey,
                             [&] { return iceberg::parseSchema(T.param(GivenSchemaKey)); })
      : Copied  ? Copied->schema()
                : schemaOfColumns(Analyzer.Sema.Conf, T);
  if (Shape.Columns.empty())
    fail(ErrorMsg::INVALID_TBL_DDL_SERDE, Stmt.Table.Range, "'{}' has no columns", GivenSchemaKey);
  std::vector<WantedPartition> Partitioning =
      resolveTransforms(Analyzer, Shape, Stmt.PartitionedBySpec);
  if (T.Params.contains(GivenSpecKey) && (T.isPartitioned() || !Partitioning.empty()))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "give PARTITIONED BY or the property '{}', not both", GivenSpecKey);
  if (T.Params.contains(GivenSpecKey))
    Partitioning = iceberg::partitioningOf(
        namingFile(GivenSpecKey, [&] { return iceberg::parseSpec(T.param(GivenSpecKey)); }));
  else if (Copied && Partitioning.empty())
    Partitioning = iceberg::partitioningOf(Copied->spec());
  startMetadata(T, std::move(Shape), std::move(Partitioning));
  if (Stmt.AsSelect)
    fitQuery(Analyzer, T);
}

bool convertsToIceberg(const ast::AlterTableStmt &Stmt) {
  auto NamesHandler = [](const ast::Property &Each) {
    return Each.Key.Text == "storage_handler" && Each.Value.Text == IcebergHandler;
  };
  return (Stmt.Action == ast::AlterAction::Convert && Stmt.Value.lower() == "iceberg") ||
         (Stmt.Action == ast::AlterAction::SetProperties &&
          llvm::any_of(Stmt.Properties, NamesHandler));
}

void convertToIceberg(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  auto Refuse = [&](StringRef Cause) {
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range, "cannot convert {} to Iceberg: {}",
         T.qualifiedName(), Cause);
  };
  if (Stmt.Action == ast::AlterAction::Convert)
    Analyzer.require(Feature::TableConversion, "CONVERT TO", Stmt.Value.Range);
  const FileKind Format = fileKind(T.Storage.InputFormat);
  if (!T.isExternal() || T.Temporary)
    Refuse("only a permanent, external table can be");
  if (T.isNonNative() || !llvm::is_contained(iceberg::FileFormats, Format))
    Refuse("its files are not Parquet, ORC or Avro");

  auto &Desc = Analyzer.make<ConvertToIcebergDesc>(Operation::ConvertTable, &T, Stmt.Table);
  Table &New = Desc.New = T;
  addProperties(New.Params, Stmt.Properties);
  if (!New.param(MetadataLocationKey).empty())
    Refuse("convert it first, and then set its metadata_location");
  iceberg::Schema Shape = schemaOfColumns(Analyzer.Sema.Conf, New);
  std::vector<iceberg::MappedName> Mapping = iceberg::mappingOf(Shape.Columns);
  if (Format == FileKind::Orc) // Before Hive 2, ORC files had only such names.
    for (size_t Index = 0; Index < T.Storage.Columns.size(); ++Index)
      if (std::string Old = fmt::format("_col{}", Index); !Shape.findColumn(Old))
        Mapping[Index].Names.push_back(std::move(Old));
  New.Params[iceberg::NameMappingKey.str()] = iceberg::printNameMapping(Mapping);
  New.Params["MIGRATED_TO_ICEBERG"] = "true";
  New.Params.try_emplace(FormatKey, iceberg::formatName(Format).lower());
  New.Storage = {.Columns = New.Storage.Columns, .Location = New.Storage.Location};
  startMetadata(New, std::move(Shape), {});
  Analyzer.writes(T);
}

} // namespace hivec::ddl
