// CREATE TABLE LIKE, which copies a table's definition, and LIKE FILE, which copies a file's
// columns.
#include "Basic/Settings.h"
#include "IO/Mounts.h"
#include "Iceberg/TableView.h"
#include "Metastore/TableFiles.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/Rules.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/DDL/TableKinds.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Lookup.h"
#include "Storage/Format.h"
#include "Storage/Reader.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

/// Whether CREATE TABLE LIKE copies a property: those that say how to read the files, and those
/// that the user lists.
static bool isCopiedByLike(const Settings &Conf, StringRef Key) {
  static constexpr llvm::StringLiteral Prefixes[] = {"avro.schema.", "serialization."};
  static constexpr llvm::StringLiteral Keys[] = {
      "storage_handler", "orc.compress",      "parquet.compression", "field.delim",
      "line.delim",      "colelction.delim",  "collection.delim",    "mapkey.delim",
      "escape.delim",    "timestamp.formats", "input.regex"};
  auto Listed = Conf.get(setting::DdlCreatetablelikePropertiesWhitelist);
  return llvm::is_contained(Keys, Key) ||
         llvm::any_of(Prefixes, [&](StringRef Prefix) { return Key.starts_with(Prefix); }) ||
         llvm::any_of(Listed, [&](StringRef Item) { return Item.trim() == Key; });
}

static void copyProperties(const Settings &Conf, Table &T, const Table &Model,
                           const ast::CreateTableStmt &Stmt) {
  for (const auto &[Key, Value] : Model.Params)
    if (isCopiedByLike(Conf, Key))
      T.Params.try_emplace(Key, Value);
  if (Model.isExternal() && Conf.get(setting::CreateAsExternalLegacy) && !Stmt.Transactional &&
      !Stmt.Managed && !T.isTransactional())
    makeExternal(T);
  if (!Conf.dialect().has(Feature::LikeKeepsKind))
    return;
  auto Copy = [&](const std::string &Key) {
    if (auto Found = Model.Params.find(Key); Found != Model.Params.end())
      T.Params.insert(*Found);
  };
  Copy("bucketing_version");
  if (!T.Temporary && !T.isExternal() && !T.Params.contains("transactional")) {
    Copy("transactional");
    Copy("transactional_properties");
  }
}

const Table &copyDefinition(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt) {
  const Settings &Conf = Analyzer.Sema.Conf;
  const Table &Model = currentVersionOf(Analyzer.Sema, Analyzer.getTable(Stmt.Like));
  Analyzer.reads(Model);
  if (T.Temporary && Model.isPartitioned() &&
      !Conf.dialect().has(Feature::PartitionedTemporaryTables))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Like.Range,
         "a temporary table cannot have partition columns, and {} has", Model.qualifiedName());
  if (isOpen(Model)) {
    markOpen(T);
    return Model;
  }
  T.PartitionKeys = Model.PartitionKeys;
  // As in Hive, only STORED BY makes an Iceberg table, whatever the model is.
  if (Model.isIceberg() || T.isIceberg()) {
    if (!T.isIceberg() && Model.View->Table->spec().isPartitioned())
      fail(ErrorMsg::GENERIC_ERROR, Stmt.Like.Range,
           "{} has Iceberg's partitioning, so a table like it must be STORED BY ICEBERG",
           Model.qualifiedName());
    T.Storage.Columns = Model.Storage.Columns;
    return Model;
  }
  if (Model.isView()) {
    T.Storage.Columns = Model.Storage.Columns;
    if (!Stmt.Rows && !Stmt.Using && Conf.dialect().has(Feature::LikeViewHasBareSerDe))
      T.Storage.SerDe.Params.erase("serialization.format");
    return Model;
  }
  StorageDescriptor Asked = std::exchange(T.Storage, Model.Storage);
  T.Storage.Location = Asked.Location;
  T.Storage.Skew.Locations.clear();
  copyProperties(Conf, T, Model, Stmt);
  if (Stmt.File || Stmt.Using) {
    T.Storage.InputFormat = Asked.InputFormat;
    T.Storage.OutputFormat = Asked.OutputFormat;
  }
  if (Stmt.File || Stmt.Using || Stmt.Rows)
    T.Storage.SerDe.Library = Asked.SerDe.Library;
  if (Stmt.Using || Stmt.Rows)
    T.Storage.SerDe.Params = Asked.SerDe.Params;
  return Model;
}

static std::optional<FileStatus> findModelFile(DDLAnalyzer &Analyzer, const ast::String &Path) {
  TableFiles &Files = Analyzer.Sema.Files;
  std::string Place = resolveLocation(Analyzer, Path);
  if (Analyzer.Sema.Assumed && (Place.empty() || !Files.mounts().tryResolve(Place)))
    return std::nullopt;
  FileRef File = Files.mounts().fileAt(Files.pathOf(Place));
  std::optional<FileStatus> Status = File.System->status(File.Path);
  if (Status && !Status->IsDirectory)
    return Status;
  if (!Analyzer.Sema.Assumed)
    fail(ErrorMsg::INVALID_PATH, Path.Range, "there is no file {}{}", Place,
         Status ? ", but a directory: name one of its files" : "");
  return std::nullopt;
}

void copyColumnsOfFile(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt) {
  Analyzer.require(Feature::LikeFile, "CREATE TABLE LIKE FILE", Stmt.LikeFormat.Range);
  const NamedFormat *Format = findNamedFormat(Stmt.LikeFormat.Text);
  FileKind Kind = Format ? fileKind(Format->InputFormat) : FileKind::Unknown;
  if (Kind != FileKind::Parquet && Kind != FileKind::Orc)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.LikeFormat.Range, "LIKE FILE takes PARQUET or ORC, not {}",
         Stmt.LikeFormat.Text);
  std::optional<FileStatus> File = findModelFile(Analyzer, Stmt.LikeFile);
  if (!File) // A check needs no data.
    return markOpen(T);

  FormatSpec Spec{Format->InputFormat.str(), Format->OutputFormat.str(), Format->SerDe.str()};
  ScanOptions Options;
  Options.Config = &Analyzer.Sema.Conf;
  std::string Comment =
      fmt::format("Inferred from {} file.", Kind == FileKind::Orc ? "Orc" : "Parquet");
  for (const Field &Found : Scan::create(std::move(Spec), Options)->recordedColumns(*File)) {
    if (StringRef(Found.Name).find_first_of(".:") != StringRef::npos)
      fail(ErrorMsg::INVALID_COLUMN_NAME, Stmt.LikeFile.Range,
           "the file has a column '{}', but a name cannot hold '.' or ':'", Found.Name);
    checkType(Analyzer.Sema.Conf.dialect(), Found.Ty, Stmt.LikeFile.Range);
    T.Storage.Columns.push_back({StringRef(Found.Name).lower(), Found.Ty, Comment});
  }
  checkColumnNames(T.Storage.Columns);
}

} // namespace hivec::ddl
