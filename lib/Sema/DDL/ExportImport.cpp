// EXPORT and IMPORT.
#include "Basic/Settings.h"
#include "IO/FileSystem.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Metastore/Locations.h"
#include "Metastore/TableFiles.h"
#include "Sema/DDL/ExportFormat.h"
#include "Sema/DDL/PrintDDL.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/DDL/TableKinds.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

static void checkPortable(const Table &T, SourceRange Range) {
  if (T.isView() || T.isMaterializedView())
    fail(ErrorMsg::DML_AGAINST_VIEW, Range, "{} is a view, not a table", T.qualifiedName());
  if (T.isNonNative())
    fail(ErrorMsg::EXIM_FOR_NON_NATIVE, Range, "{} is stored by a handler", T.qualifiedName());
}

static void checkExportScheme(const Settings &Conf, const ast::String &Path) {
  constexpr auto Whitelist = setting::EximUriSchemeWhitelist;
  StringRef Written = Location::parse(Path.Text).Scheme;
  std::string Scheme = Written.empty() ? "file" : Written.lower();
  if (Conf.isSet(Whitelist) && !llvm::is_contained(Conf.get(Whitelist), Scheme))
    fail(ErrorMsg::INVALID_PATH, Path.Range, "{} does not allow the scheme '{}'", Whitelist,
         Scheme);
}

void analyze(DDLAnalyzer &Analyzer, const ast::ExportStmt &Stmt) {
  if (Stmt.Replication)
    notImplemented("replication", Stmt.Replication.Range);
  const Table &T = Analyzer.getTable(Stmt.Table);
  checkPortable(T, Stmt.Table.Range);
  checkExportScheme(Analyzer.Sema.Conf, Stmt.Path);
  checkLocation(Analyzer, Stmt.Path, ErrorMsg::IO_ERROR);
  auto &Desc = Analyzer.make<ExportDesc>(Operation::Export, &T, Stmt.Table);
  Desc.Location = qualifyLocation(Stmt.Path.Text);
  Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  Desc.Partitions = Analyzer.getPartitions(T, Desc.Spec, Stmt.Partition.Range);
  Analyzer.reads(T);
  Analyzer.writesDirectory(Desc.Location);
}

static void checkCompatible(const Table &Existing, const Table &Exported,
                            const ast::ImportStmt &Stmt) {
  auto Check = [&](bool Same, StringRef What) {
    if (!Same)
      fail(ErrorMsg::INCOMPATIBLE_SCHEMA, Stmt.Path.Range, "{} and the export differ in their {}",
           Existing.qualifiedName(), What);
  };
  auto SameColumn = [](const Column &Left, const Column &Right) {
    return Left.Name == Right.Name && Left.Ty == Right.Ty;
  };
  const StorageDescriptor &Mine = Existing.Storage, &Theirs = Exported.Storage;
  Check(!Stmt.External || (Existing.isExternal() && Existing.isPartitioned()), "kind");
  Check(!Stmt.Location || Existing.isPartitioned() ||
            qualifyLocation(Stmt.Location.Text) == Mine.Location,
        "location");
  Check(llvm::equal(Mine.Columns, Theirs.Columns, SameColumn), "columns");
  Check(llvm::equal(Existing.PartitionKeys, Exported.PartitionKeys, SameColumn),
        "partition columns");
  Check(Mine.InputFormat == Theirs.InputFormat && Mine.OutputFormat == Theirs.OutputFormat,
        "file format");
  Check(Mine.SerDe == Theirs.SerDe, "SerDe");
  Check(Mine.BucketColumns == Theirs.BucketColumns && Mine.SortColumns == Theirs.SortColumns,
        "buckets");
}

static void defineImportedTable(DDLAnalyzer &Analyzer, ImportDesc &Desc,
                                const ast::ImportStmt &Stmt) {
  Table &T = Desc.Target;
  Desc.Creates = true;
  T.Owner = Analyzer.user();
  T.Kind = Stmt.External ? TableKind::External : TableKind::Managed;
  // The files of the export must outlive a table that only points at them.
  eraseExternalProperties(T.Params);
  if (Stmt.External)
    makeExternal(T);
  if (Stmt.External && Analyzer.has(Feature::TransactionalKinds))
    for (const char *Key : {"transactional", "transactional_properties"})
      T.Params.erase(Key);
  translateToExternal(Analyzer.Sema.Conf, T);
  checkManagement(Analyzer.Sema.Conf, *Analyzer.getDatabase(T.Database, Stmt.Path.Range), T,
                  nullptr, Stmt.Path.Range);
  forgetBookkeeping(T.Params);
  checkColumnNames(T.allColumns());
  Analyzer.writesDatabase(T.Database, /*Exclusive=*/false);
}

static void choosePartitions(DDLAnalyzer &Analyzer, ImportDesc &Desc,
                             std::vector<Partition> Exported, const ast::ImportStmt &Stmt) {
  const Table &T = Desc.Target;
  std::vector<std::string> Wanted = Analyzer.resolveFullSpec(T, Stmt.Partition);
  for (Partition &P : Exported) {
    if (Stmt.Partition && P.Values != Wanted)
      continue;
    if (!Desc.Creates && Analyzer.Sema.Metadata.getPartition(T, P.Values))
      fail(ErrorMsg::PARTITION_EXISTS, Stmt.Path.Range, "{} already has the partition {}",
           T.qualifiedName(), partitionName(T.PartitionKeys, P.Values));
    forgetBookkeeping(P.Params);
    Desc.Partitions.push_back(std::move(P));
  }
  if (Stmt.Partition && Desc.Partitions.empty())
    fail(ErrorMsg::INVALID_PARTITION, Stmt.Partition.Range, "the export has no such partition");
}

void analyze(DDLAnalyzer &Analyzer, const ast::ImportStmt &Stmt) {
  TableFiles &Files = Analyzer.Sema.Files;
  Analyzer.Result.Kind = Operation::Import;
  checkExportScheme(Analyzer.Sema.Conf, Stmt.Path);
  std::string From = resolveLocation(Analyzer, Stmt.Path);
  std::optional<std::string> Text;
  if (!Files.isDryRun() || Files.mounts().tryResolve(From)) {
    FileRef Metadata = Files.mounts().fileAt(Files.pathOf(From)).child(ExportMetadataName);
    Text = Metadata.System->readFileIfExists(Metadata.Path);
  }
  if (!Text && Files.isDryRun())
    return; // A check needs no data, and the export may be made by a statement that did not run.
  if (!Text)
    fail(ErrorMsg::INVALID_PATH, Stmt.Path.Range, "{} holds no export", From);
  ExportMetadata Export = parseExportMetadata(*Text);

  auto &Desc = Analyzer.make<ImportDesc>(Operation::Import);
  Desc.Directory = Files.pathOf(From);
  ast::TableName Written =
      Stmt.Table ? Stmt.Table : ast::TableName{{}, {Export.Source.Name, {}}, Stmt.Path.Range};
  QualifiedName Name = Analyzer.newTableName(Written);
  Table &T = Desc.Target;
  if (const Table *Existing = Analyzer.findTable(Written)) {
    checkPortable(*Existing, Written.Range);
    checkCompatible(*Existing, Export.Source, Stmt);
    T = *Existing;
  } else {
    T = Export.Source;
    T.Database = Name.Database;
    T.Name = Name.Name;
    defineImportedTable(Analyzer, Desc, Stmt);
  }
  choosePartitions(Analyzer, Desc, std::move(Export.Partitions), Stmt);
  Analyzer.writes(T);

  Desc.InPlace = T.isExternal() && !T.isTrue("external.table.purge") && !Stmt.Location &&
                 (Desc.Creates || T.isPartitioned());
  std::string Base = Stmt.Location  ? resolveLocation(Analyzer, Stmt.Location)
                     : Desc.InPlace ? From
                                    : "";
  if (Base.empty())
    return;
  for (Partition &P : Desc.Partitions)
    P.Storage.Location = path::join(Base, exportedDataDirectory(T, &P));
  if (Desc.Creates && Stmt.Location)
    T.Storage.Location = Base;
  else if (Desc.Creates && !T.isPartitioned())
    T.Storage.Location = path::join(Base, exportedDataDirectory(T, nullptr));
}

} // namespace hivec::ddl
