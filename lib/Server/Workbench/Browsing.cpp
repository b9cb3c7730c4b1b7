// The catalog as a tab's session sees it. Every list is whole.
#include "Basic/Quoting.h"
#include "Metastore/Catalog.h"
#include "Metastore/CatalogViewer.h"
#include "Server/Workbench/Calls.h"
#include "Storage/Format.h"

namespace hivec::workbench {

static StringRef shownKindOf(const Table &T) {
  return T.isView()               ? "view"
         : T.isMaterializedView() ? "materialized view"
         : T.Temporary            ? "temporary table"
         : T.isIceberg()          ? "Iceberg table"
         : T.isExternal()         ? "external table"
                                  : "table";
}

/// Null for one that cannot be read, which must not hide the others. Opening it tells why.
static TablePtr tableIfReadable(Catalog &Metadata, StringRef Database, StringRef Name) {
  try {
    return Metadata.getTable(Database, Name);
  } catch (const Error &) {
    return nullptr;
  }
}

/// Each table of a live catalog is a call to it, so only their names are listed and searched.
static bool readsEachTable(const Service &Server) { return !Server.Defaults.Live; }

json::Object listCatalog(const Call &Asked) {
  std::shared_ptr<const SessionImage> Image = Asked.tab()->image();
  SessionCopy Copy(Asked.Server, *Image, RunMode::Check);
  Catalog &Metadata = Copy.catalog();
  const std::string &Database = Image->State.Database;
  json::Array Tables;
  if (Metadata.getDatabase(Database))
    for (const std::string &Name : Metadata.listTables(Database)) {
      TablePtr T =
          readsEachTable(Asked.Server) ? tableIfReadable(Metadata, Database, Name) : nullptr;
      Tables.push_back(json::Object{{"database", jsonText(Database)},
                                    {"name", jsonText(Name)},
                                    {"kind", T ? shownKindOf(*T) : ""}});
    }
  return json::Object{
      {"state", describeSession(*Image)},
      {"databases", json::Array(llvm::map_range(Metadata.listDatabases(), jsonText))},
      {"tables", std::move(Tables)}};
}

static json::Value describeColumn(const Column &Each) {
  return json::Object{{"name", jsonText(Each.Name)},
                      {"type", jsonText(Each.Ty->name())},
                      {"comment", jsonText(Each.Comment.value_or(""))}};
}

/// Whether the name of a field in Ty matches, at any depth.
static bool hasMatchingField(const Type *Ty, function_ref<bool(StringRef)> Matches) {
  auto Holds = [&](const Field &Each) {
    return (Ty->is(TypeKind::Struct) && Matches(Each.Name)) || hasMatchingField(Each.Ty, Matches);
  };
  return !Ty->isPrimitive() && llvm::any_of(Ty->fields(), Holds);
}

json::Object searchCatalog(const Call &Asked) {
  SessionCopy Copy(Asked.Server, *Asked.tab()->image(), RunMode::Check);
  Catalog &Metadata = Copy.catalog();
  std::unique_ptr<CatalogViewer> Viewer = Copy.viewer();
  auto Matches = [Wanted = Asked.In.text("text")](StringRef Text) {
    return Text.contains_insensitive(Wanted);
  };
  json::Array Tables;
  auto Search = [&](const std::string &Database, const std::string &Name) {
    TablePtr T = readsEachTable(Asked.Server) ? tableIfReadable(Metadata, Database, Name) : nullptr;
    json::Array Columns;
    for (const Column &Each : T ? T->allColumns() : std::vector<Column>())
      if ((Matches(Each.Name) || Matches(Each.Comment.value_or("")) ||
           hasMatchingField(Each.Ty, Matches)) &&
          Viewer->maySelect(*T, Each.Name))
        Columns.push_back(describeColumn(Each));
    if (Matches(Database + "." + Name) || !Columns.empty() ||
        (T && Matches(T->param("comment")) && Viewer->maySelect(*T)))
      Tables.push_back(json::Object{{"database", jsonText(Database)},
                                    {"name", jsonText(Name)},
                                    {"kind", T ? shownKindOf(*T) : ""},
                                    {"columns", std::move(Columns)}});
  };
  for (const std::string &Database : Metadata.listDatabases())
    if (!Asked.IsAbandoned())
      for (const std::string &Name : Metadata.listTables(Database))
        Search(Database, Name);
  return json::Object{{"tables", std::move(Tables)}, {"onlyNames", !readsEachTable(Asked.Server)}};
}

static std::string formatNameOf(const Table &T) {
  if (T.isView() || T.isIceberg())
    return "";
  for (const NamedFormat &Each : namedFormats())
    if (Each.InputFormat == T.Storage.InputFormat &&
        (Each.SerDe.empty() || Each.SerDe == T.Storage.SerDe.Library))
      return Each.Name.str();
  return T.Storage.InputFormat;
}

json::Object describeTable(const Call &Asked) {
  SessionCopy Copy(Asked.Server, *Asked.tab()->image(), RunMode::Explain);
  StringRef Database = Asked.In.text("database"), Name = Asked.In.text("name");
  // For its errors, and the privileges that it needs.
  Copy.require(fmt::format("DESCRIBE {}.{}", quoteName(Database), quoteName(Name)));
  TablePtr T = Copy.catalog().getTable(Database, Name);
  if (!T)
    fail(ErrorMsg::INVALID_TABLE, "no table named '{}.{}'", Database, Name);
  return json::Object{
      {"kind", shownKindOf(*T)},
      {"isTemporary", T->Temporary},
      {"hasPartitions", T->isPartitioned() || T->isIceberg()},
      {"comment", jsonText(T->param("comment"))},
      {"owner", jsonText(T->Owner)},
      {"format", jsonText(formatNameOf(*T))},
      {"columns", json::Array(llvm::map_range(T->Storage.Columns, describeColumn))},
      {"partitionKeys", json::Array(llvm::map_range(T->PartitionKeys, describeColumn))}};
}

} // namespace hivec::workbench
