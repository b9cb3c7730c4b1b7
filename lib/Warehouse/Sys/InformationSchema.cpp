#include "Warehouse/Sys/InformationSchema.h"

#include "IO/LocalFileSystem.h"
#include "Metastore/Catalog.h"
#include "Metastore/CatalogViewer.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Sys/SysTables.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace hivec {
namespace {

/// Writes the rows of one table.
class InformationWriter {
public:
  InformationWriter(Catalog &Metadata, const CatalogViewer &Viewer, const Table &Written,
                    OutputFile &File)
      : Metadata(Metadata), Viewer(Viewer), Written(Written), File(File) {}

  void schemata();
  void tables();
  void views();
  void columns();
  void tablePrivileges() { privileges(/*OnColumns=*/false); }
  void columnPrivileges() { privileges(/*OnColumns=*/true); }

private:
  using Values = llvm::StringMap<SysCell>;

  /// The columns that Row leaves out are NULL.
  void write(const Values &Row);
  void write(const Table &T, Values Row);
  /// Those of which the user may read a column.
  std::vector<TablePtr> visibleTables(StringRef Database);
  std::vector<TablePtr> visibleTables();
  void privileges(bool OnColumns);

  Catalog &Metadata;
  const CatalogViewer &Viewer;
  const Table &Written;
  OutputFile &File;
};

constexpr const char *CatalogName = "default";

const char *yesIf(bool Holds) { return Holds ? "YES" : "NO"; }

void InformationWriter::write(const Values &Row) {
  std::vector<SysCell> Cells;
  Cells.reserve(Written.Storage.Columns.size());
  for (const Column &C : Written.Storage.Columns)
    Cells.push_back(Row.lookup(C.Name));
  writeSysRow(File, Cells);
}

void InformationWriter::write(const Table &T, Values Row) {
  Row["table_catalog"] = CatalogName;
  Row["table_schema"] = T.Database;
  Row["table_name"] = T.Name;
  write(Row);
}

std::vector<TablePtr> InformationWriter::visibleTables(StringRef Database) {
  std::vector<TablePtr> Visible;
  for (const std::string &Name : Metadata.listTables(Database))
    if (TablePtr T = Metadata.getPermanentTable(Database, Name);
        T && (Viewer.maySelect(*T) || llvm::any_of(T->Storage.Columns, [&](const Column &C) {
                return Viewer.maySelect(*T, C.Name);
              })))
      Visible.push_back(std::move(T));
  return Visible;
}

std::vector<TablePtr> InformationWriter::visibleTables() {
  std::vector<TablePtr> Visible;
  for (const std::string &Database : Metadata.listDatabases())
    llvm::append_range(Visible, visibleTables(Database));
  return Visible;
}

void InformationWriter::schemata() {
  for (const std::string &Name : Metadata.listDatabases())
    if (DatabasePtr D = Metadata.getDatabase(Name);
        D && (Viewer.seesAll() || Viewer.actsAs(D->Owner) || !visibleTables(Name).empty()))
      write({{"catalog_name", CatalogName},
             {"schema_name", D->Name},
             {"schema_owner", nullIfEmpty(D->Owner.Name)},
             {"sql_path", D->Location}});
}

void InformationWriter::tables() {
  for (const TablePtr &T : visibleTables()) {
    bool IsView = T->isView() || T->isMaterializedView();
    write(*T, {{"table_type", IsView ? "VIEW" : "BASE_TABLE"},
               {"is_insertable_into", yesIf(!IsView)},
               {"is_typed", "NO"}});
  }
}

void InformationWriter::views() {
  for (const TablePtr &T : visibleTables())
    if (T->isView() || T->isMaterializedView())
      write(*T, {{"view_definition", T->ViewOriginalText},
                 {"is_updatable", false},
                 {"is_insertable_into", false},
                 {"is_trigger_updatable", false},
                 {"is_trigger_deletable", false},
                 {"is_trigger_insertable_into", false}});
}

/// In decimal digits, or in bits for floating point. 0 for what is no number.
unsigned numericPrecision(const Type *Ty) {
  static constexpr std::pair<TypeKind, unsigned> Fixed[] = {
      {TypeKind::TinyInt, 3}, {TypeKind::SmallInt, 5}, {TypeKind::Int, 10},
      {TypeKind::BigInt, 19}, {TypeKind::Float, 23},   {TypeKind::Double, 53}};
  for (auto [Kind, Precision] : Fixed)
    if (Ty->is(Kind))
      return Precision;
  return Ty->is(TypeKind::Decimal) ? Ty->precision() : 0;
}

/// As in Hive, the partition columns are not among them, and the positions start at 0.
void InformationWriter::columns() {
  for (const TablePtr &T : visibleTables())
    for (auto [Position, C] : llvm::enumerate(T->Storage.Columns)) {
      if (!Viewer.maySelect(*T, C.Name))
        continue;
      const Type *Ty = C.Ty;
      Values Row = {{"column_name", C.Name},
                    {"ordinal_position", Position},
                    {"is_nullable", "YES"},
                    {"data_type", Ty->name()},
                    {"dtd_identifier", T->StorageId},
                    {"is_self_referencing", "NO"},
                    {"is_identity", "NO"},
                    {"is_generated", "NEVER"},
                    {"is_system_time_period_start", "NO"},
                    {"is_system_time_period_end", "NO"},
                    {"is_updatable", "YES"},
                    {"declared_data_type", Ty->name()}};
      if (Ty->is(TypeKind::Char) || Ty->is(TypeKind::Varchar))
        Row["character_maximum_length"] = Row["character_octet_length"] = Ty->length();
      if (Ty->isNumeric()) {
        Row["numeric_precision"] = Row["declared_numeric_precision"] = numericPrecision(Ty);
        Row["numeric_precision_radix"] = Ty->isFloating() ? 2 : 10;
      }
      if (Ty->is(TypeKind::Decimal))
        Row["numeric_scale"] = Row["declared_numeric_scale"] = Ty->scale();
      if (Ty->is(TypeKind::Date) || Ty->is(TypeKind::Timestamp))
        Row["datetime_precision"] = Ty->is(TypeKind::Date) ? 0 : 9;
      write(*T, std::move(Row));
    }
}

void InformationWriter::privileges(bool OnColumns) {
  for (const TablePtr &T : visibleTables())
    for (const Grant &G : Viewer.grantsOn(*T))
      if (G.Column.empty() != OnColumns && (Viewer.seesAll() || Viewer.actsAs(G.Grantee)))
        write(*T, {{"grantor", G.Grantor.Name},
                   {"grantee", G.Grantee.Name},
                   {"column_name", G.Column},
                   {"privilege_type", G.Privilege},
                   {"is_grantable", yesIf(G.GrantOption)},
                   {"with_hierarchy", "NO"}});
}

struct InformationTable {
  StringRef Name, Columns;
  void (InformationWriter::*Write)();
};

constexpr InformationTable InformationTables[] = {
    {"column_privileges",
     "grantor grantee table_catalog table_schema table_name column_name privilege_type "
     "is_grantable",
     &InformationWriter::columnPrivileges},
    {"columns",
     "table_catalog table_schema table_name column_name ordinal_position:int column_default "
     "is_nullable data_type character_maximum_length:int character_octet_length:int "
     "numeric_precision numeric_precision_radix:int numeric_scale datetime_precision:int "
     "interval_type interval_precision character_set_catalog character_set_schema "
     "character_set_name collation_catalog collation_schema collation_name udt_catalog udt_schema "
     "udt_name scope_catalog scope_schema scope_name maximum_cardinality dtd_identifier:bigint "
     "is_self_referencing is_identity identity_generation identity_start identity_increment "
     "identity_maximum identity_minimum identity_cycle is_generated generation_expression "
     "is_system_time_period_start is_system_time_period_end "
     "system_time_period_timestamp_generation is_updatable declared_data_type "
     "declared_numeric_precision declared_numeric_scale:int",
     &InformationWriter::columns},
    {"schemata",
     "catalog_name schema_name schema_owner default_character_set_catalog "
     "default_character_set_schema default_character_set_name sql_path",
     &InformationWriter::schemata},
    {"table_privileges",
     "grantor grantee table_catalog table_schema table_name privilege_type is_grantable "
     "with_hierarchy",
     &InformationWriter::tablePrivileges},
    {"tables",
     "table_catalog table_schema table_name table_type self_referencing_column_name "
     "reference_generation user_defined_type_catalog user_defined_type_schema "
     "user_defined_type_name is_insertable_into is_typed commit_action",
     &InformationWriter::tables},
    {"views",
     "table_catalog table_schema table_name view_definition check_option is_updatable:boolean "
     "is_insertable_into:boolean is_trigger_updatable:boolean is_trigger_deletable:boolean "
     "is_trigger_insertable_into:boolean",
     &InformationWriter::views},
};

const InformationTable *findInformationTable(StringRef Name) {
  const InformationTable *Found = llvm::find_if(InformationTables, [&](const InformationTable &T) {
    return T.Name.equals_insensitive(Name);
  });
  return Found == std::end(InformationTables) ? nullptr : Found;
}

} // namespace

Database informationSchema() {
  return {.Name = InformationSchemaName.str(),
          .Comment = "The catalog, as SQL's standard shows it",
          .Location = "sys:/" + InformationSchemaName.str(),
          .Owner = {"admin", PrincipalKind::Role}};
}

std::vector<std::string> informationTableNames() {
  std::vector<std::string> Names;
  for (const InformationTable &T : InformationTables)
    Names.push_back(T.Name.str());
  return Names;
}

TablePtr informationTable(StringRef Name) {
  const InformationTable *Definition = findInformationTable(Name);
  if (!Definition)
    return nullptr;
  Database Holder = informationSchema();
  Table T = defineSysTable(Holder, Definition->Name, Definition->Columns);
  T.Grants = {
      {.Grantee = {"public", PrincipalKind::Role}, .Privilege = "SELECT", .Grantor = Holder.Owner}};
  return std::make_shared<const Table>(std::move(T));
}

void writeInformationTable(Transaction &Txn, const Table &T, StringRef Path) {
  const InformationTable *Definition = findInformationTable(T.Name);
  if (!Definition || !Txn.session().MakeViewer)
    fail(ErrorMsg::INVALID_TABLE, "there is no table named {}", T.qualifiedName());
  std::unique_ptr<CatalogViewer> Viewer = Txn.session().MakeViewer();
  std::unique_ptr<OutputFile> File = localDisk().create(Path);
  InformationWriter Writer(Txn.catalog(), *Viewer, T, *File);
  (Writer.*Definition->Write)();
  File->close();
}

} // namespace hivec
