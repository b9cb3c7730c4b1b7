#include "Metastore/Thrift/CatalogWire.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

std::vector<hms::Column> toWire(ArrayRef<Column> Columns) {
  std::vector<hms::Column> Out;
  for (const Column &C : Columns) {
    hms::Column &Wire = Out.emplace_back();
    Wire.name = C.Name;
    Wire.type = C.Ty->name();
    if (C.Comment)
      Wire.__set_comment(*C.Comment);
  }
  return Out;
}

namespace {

std::vector<Column> fromWire(const std::vector<hms::Column> &Columns) {
  std::vector<Column> Out;
  for (const hms::Column &C : Columns) {
    const Type *Ty = Type::parse(C.type);
    if (!Ty || Ty->is(TypeKind::Unknown))
      fail(ErrorMsg::UNSUPPORTED_TYPE, "column '{}' has the unknown type '{}'", C.name, C.type);
    Out.push_back({StringRef(C.name).lower(), Ty,
                   C.__isset.comment ? std::optional(C.comment) : std::nullopt});
  }
  return Out;
}

hms::Storage toWire(const StorageDescriptor &Storage) {
  hms::Storage Out;
  Out.columns = hivec::toWire(Storage.Columns);
  // Clients tell a view's missing location and classes by null.
  Out.location = Storage.Location;
  Out.__isset.location = !Storage.Location.empty();
  Out.inputFormat = Storage.InputFormat;
  Out.__isset.inputFormat = !Storage.InputFormat.empty();
  Out.outputFormat = Storage.OutputFormat;
  Out.__isset.outputFormat = !Storage.OutputFormat.empty();
  Out.serde.library = Storage.SerDe.Library;
  Out.serde.__isset.library = !Storage.SerDe.Library.empty();
  Out.serde.parameters = Storage.SerDe.Params;
  Out.compressed = Storage.Compressed;
  Out.buckets = Storage.NumBuckets;
  Out.bucketColumns = Storage.BucketColumns;
  for (const SortColumn &C : Storage.SortColumns) {
    Out.sortColumns.emplace_back().column = C.Name;
    Out.sortColumns.back().ascending = C.Ascending;
  }
  Out.skew.columns = Storage.Skew.Columns;
  Out.skew.values = Storage.Skew.Values;
  Out.skew.locations = Storage.Skew.Locations;
  Out.storedAsSubDirectories = Storage.StoredAsSubDirectories;
  return Out;
}

StorageDescriptor fromWire(const hms::Storage &Storage) {
  StorageDescriptor Out{.Columns = fromWire(Storage.columns),
                        .Location = Storage.location,
                        .InputFormat = Storage.inputFormat,
                        .OutputFormat = Storage.outputFormat,
                        .SerDe = {Storage.serde.library, Storage.serde.parameters},
                        .Compressed = Storage.compressed,
                        .NumBuckets = Storage.buckets,
                        .BucketColumns = Storage.bucketColumns,
                        .Skew = {Storage.skew.columns, Storage.skew.values, Storage.skew.locations},
                        .StoredAsSubDirectories = Storage.storedAsSubDirectories};
  for (const hms::Order &C : Storage.sortColumns)
    Out.SortColumns.push_back({C.column, C.ascending != 0});
  return Out;
}

// The protocol's enumerations, which count from 1.
constexpr ResourceKind ResourceKinds[] = {ResourceKind::Jar, ResourceKind::File,
                                          ResourceKind::Archive};
constexpr PrincipalKind OwnerKinds[] = {PrincipalKind::User, PrincipalKind::Role,
                                        PrincipalKind::Group};

template <typename T, int N> int numberOf(const T (&Kinds)[N], std::type_identity_t<T> Kind) {
  return int(llvm::find(Kinds, Kind) - Kinds) + 1;
}
template <typename T, int N> T numbered(const T (&Kinds)[N], int Number) {
  return Kinds[std::clamp(Number, 1, N) - 1];
}

} // namespace

hms::Database toWire(const Database &D) {
  hms::Database Out;
  Out.name = D.Name;
  if (D.Comment)
    Out.__set_comment(*D.Comment);
  Out.location = D.Location;
  if (!D.ManagedLocation.empty())
    Out.__set_managedLocation(D.ManagedLocation);
  Out.parameters = D.Params;
  Out.owner = D.Owner.Name;
  Out.ownerKind = numberOf(OwnerKinds, D.Owner.Kind);
  return Out;
}

Database fromWire(const hms::Database &D, Database Out) {
  Out.Name = StringRef(D.name).lower();
  Out.Comment = D.__isset.comment ? std::optional(D.comment) : std::nullopt;
  Out.Location = D.location;
  if (D.__isset.managedLocation) // A client from before Hive 4 drops what it does not know.
    Out.ManagedLocation = D.managedLocation;
  Out.Params = D.parameters;
  Out.Owner = {D.owner, numbered(OwnerKinds, D.ownerKind)};
  return Out;
}

hms::Table toWire(const Table &T) {
  hms::Table Out;
  Out.name = T.Name;
  Out.database = T.Database;
  Out.owner = T.Owner;
  if (T.OwnerKind != PrincipalKind::User)
    Out.__set_ownerKind(numberOf(OwnerKinds, T.OwnerKind));
  Out.createTime = int32_t(T.CreateTime);
  Out.lastAccessTime = int32_t(T.LastAccessTime);
  Out.retention = int32_t(T.Retention);
  Out.storage = toWire(T.Storage);
  Out.partitionKeys = toWire(T.PartitionKeys);
  Out.parameters = T.Params;
  if (T.isView() || T.isMaterializedView()) {
    Out.__set_viewOriginalText(T.ViewOriginalText);
    Out.__set_viewExpandedText(T.ViewExpandedText);
  }
  Out.kind = tableKindName(T.Kind);
  Out.rewriteEnabled = T.RewriteEnabled;
  return Out;
}

hms::TableSummary summaryOf(const Table &T) {
  hms::TableSummary Out;
  std::tie(Out.database, Out.name, Out.owner) = std::tie(T.Database, T.Name, T.Owner);
  Out.kind = tableKindName(T.Kind);
  Out.ownerKind = numberOf(OwnerKinds, T.OwnerKind);
  if (T.Params.contains("comment"))
    Out.__set_comment(T.Params.at("comment"));
  return Out;
}

Table fromWire(const hms::Table &T, Table Out) {
  Out.Name = StringRef(T.name).lower();
  Out.Database = StringRef(T.database).lower();
  if (T.__isset.ownerKind || Out.Owner != T.owner)
    Out.OwnerKind = numbered(OwnerKinds, T.ownerKind);
  Out.Owner = T.owner;
  Out.CreateTime = T.createTime;
  Out.LastAccessTime = T.lastAccessTime;
  Out.Retention = T.retention;
  Out.Storage = fromWire(T.storage);
  Out.PartitionKeys = fromWire(T.partitionKeys);
  Out.Params = T.parameters;
  Out.ViewOriginalText = T.viewOriginalText;
  Out.ViewExpandedText = T.viewExpandedText;
  Out.RewriteEnabled = T.rewriteEnabled;
  std::optional<TableKind> Kind = T.kind.empty() ? TableKind::Managed : parseTableKind(T.kind);
  if (!Kind)
    fail(ErrorMsg::INVALID_METADATA, "table '{}' is of the unknown kind '{}'", T.name, T.kind);
  Out.Kind = *Kind == TableKind::Managed && Out.isTrue("EXTERNAL") ? TableKind::External : *Kind;
  return Out;
}

hms::Partition toWire(const Table &T, const Partition &P) {
  hms::Partition Out;
  Out.values = P.Values;
  Out.database = T.Database;
  Out.table = T.Name;
  Out.createTime = int32_t(P.CreateTime);
  Out.lastAccessTime = int32_t(P.LastAccessTime);
  Out.__set_storage(toWire(P.Storage));
  Out.parameters = P.Params;
  return Out;
}

Partition fromWire(const hms::Partition &P, Partition Out) {
  Out.Values = P.values;
  Out.CreateTime = P.createTime;
  Out.LastAccessTime = P.lastAccessTime;
  if (P.__isset.storage)
    Out.Storage = fromWire(P.storage);
  Out.Params = P.parameters;
  return Out;
}

hms::Function toWire(const Database &D, const PermanentFunction &F) {
  hms::Function Out;
  Out.name = F.Name;
  Out.database = D.Name;
  Out.className = F.ClassName;
  Out.owner = F.Owner.Name;
  Out.ownerKind = numberOf(OwnerKinds, F.Owner.Kind);
  Out.createTime = int32_t(F.CreateTime);
  for (const FunctionResource &Resource : F.Resources) {
    Out.resources.emplace_back().uri = Resource.Uri;
    Out.resources.back().kind = numberOf(ResourceKinds, Resource.Kind);
  }
  return Out;
}

PermanentFunction fromWire(const hms::Function &F) {
  PermanentFunction Out;
  Out.Name = StringRef(F.name).lower();
  Out.ClassName = F.className;
  Out.Owner = {F.owner, numbered(OwnerKinds, F.ownerKind)};
  Out.CreateTime = F.createTime;
  for (const hms::Resource &Resource : F.resources)
    Out.Resources.push_back({numbered(ResourceKinds, Resource.kind), Resource.uri});
  return Out;
}

hms::Index toWire(const Table &T, const TableIndex &Index) {
  hms::Index Out;
  std::tie(Out.name, Out.handler, Out.database, Out.table, Out.indexTable, Out.parameters) =
      std::tie(Index.Name, Index.Handler, T.Database, T.Name, Index.IndexTable, Index.Params);
  Out.createTime = int32_t(Index.CreateTime);
  Out.deferredRebuild = Index.DeferredRebuild;
  for (const hms::Column &C : toWire(T.Storage.Columns))
    if (llvm::is_contained(Index.Columns, C.name))
      Out.storage.columns.push_back(C);
  return Out;
}

TableIndex fromWire(const hms::Index &Index) {
  TableIndex Out{.Name = Index.name,
                 .Handler = Index.handler,
                 .IndexTable = Index.indexTable,
                 .DeferredRebuild = Index.deferredRebuild,
                 .CreateTime = Index.createTime,
                 .Params = Index.parameters};
  for (const hms::Column &C : Index.storage.columns)
    Out.Columns.push_back(C.name);
  return Out;
}

} // namespace hivec
