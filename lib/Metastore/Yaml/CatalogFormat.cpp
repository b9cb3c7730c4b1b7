#include "Metastore/Yaml/CatalogFormat.h"

#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Metastore/Yaml/Yaml.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace hivec {

using yaml::Mapper;

namespace yaml {

template <> struct Scalar<const Type *> {
  static constexpr bool Quoted = true;
  static constexpr StringRef Expected = "a type";
  static std::string print(const Type *Ty) { return Ty->quotedName(); }
  static std::optional<const Type *> parse(StringRef Text) {
    // A view's column may be the result of a Java function that nothing is bound to.
    const Type *Ty = Text == Type::unknown()->name() ? Type::unknown() : Type::parse(Text);
    return Ty ? std::optional(Ty) : std::nullopt;
  }
};

template <typename Enum, auto Print, auto Parse> struct NamedScalar {
  static constexpr bool Quoted = false;
  static std::string print(Enum Value) { return Print(Value).str(); }
  static std::optional<Enum> parse(StringRef Text) { return Parse(Text); }
};

template <> struct Scalar<TableKind> : NamedScalar<TableKind, tableKindName, parseTableKind> {
  static constexpr StringRef Expected = "a table type such as MANAGED_TABLE";
};
template <>
struct Scalar<PrincipalKind> : NamedScalar<PrincipalKind, principalKindName, parsePrincipalKind> {
  static constexpr StringRef Expected = "USER, GROUP or ROLE";
};
template <>
struct Scalar<ConstraintKind>
    : NamedScalar<ConstraintKind, constraintKindName, parseConstraintKind> {
  static constexpr StringRef Expected = "a kind of constraint such as PRIMARY KEY";
};
// Format version 1 has these two in quotes.
template <>
struct Scalar<ResourceKind> : NamedScalar<ResourceKind, resourceKindName, parseResourceKind> {
  static constexpr bool Quoted = true;
  static constexpr StringRef Expected = "JAR, FILE or ARCHIVE";
};
template <>
struct Scalar<CompactionKind>
    : NamedScalar<CompactionKind, compactionKindName, parseCompactionKind> {
  static constexpr bool Quoted = true;
  static constexpr StringRef Expected = "MAJOR, MINOR or REBALANCE";
};

} // namespace yaml

static void mapFields(Mapper &Fields, Column &C) {
  Fields.required("name", C.Name);
  Fields.required("type", C.Ty);
  Fields.optional("comment", C.Comment);
  if (Fields.isReading())
    C.Name = StringRef(C.Name).lower();
}

static void mapFields(Mapper &Fields, SortColumn &C) {
  Fields.required("name", C.Name);
  Fields.optional("ascending", C.Ascending, true);
}

static void mapFields(Mapper &Fields, Principal &P) {
  Fields.required("name", P.Name);
  Fields.optional("type", P.Kind);
}

static void mapFields(Mapper &Fields, Grant &G) {
  Fields.required("privilege", G.Privilege);
  Fields.optional("column", G.Column);
  Fields.required("grantee", G.Grantee);
  Fields.optional("grantor", G.Grantor);
  Fields.optional("grant_option", G.GrantOption);
  Fields.optional("time", G.Time);
}

static void mapFields(Mapper &Fields, ColumnStatistics &Totals) {
  Fields.optional("min", Totals.Min);
  Fields.optional("max", Totals.Max);
  Fields.optional("nulls", Totals.NumNulls);
  Fields.optional("distinct", Totals.NumDistinct);
  Fields.optional("average_length", Totals.AverageLength);
  Fields.optional("max_length", Totals.MaxLength);
  Fields.optional("trues", Totals.NumTrues);
  Fields.optional("falses", Totals.NumFalses);
  Fields.optional("last_analyzed", Totals.LastAnalyzed);
}

static void mapFields(Mapper &Fields, Constraint &C) {
  Fields.required("name", C.Name);
  Fields.required("type", C.Kind);
  Fields.optional("columns", C.Columns);
  Fields.optional("parent_database", C.ParentDatabase);
  Fields.optional("parent_table", C.ParentTable);
  Fields.optional("parent_columns", C.ParentColumns);
  Fields.optional("expression", C.Expression);
  Fields.optional("enable", C.Enable);
  Fields.optional("validate", C.Validate);
  Fields.optional("rely", C.Rely);
}

static void mapFields(Mapper &Fields, TableIndex &I) {
  Fields.required("name", I.Name);
  Fields.required("handler", I.Handler);
  Fields.optional("index_table", I.IndexTable);
  Fields.required("columns", I.Columns);
  Fields.optional("deferred_rebuild", I.DeferredRebuild);
  Fields.optional("create_time", I.CreateTime);
  Fields.optional("parameters", I.Params);
}

static void mapFields(Mapper &Fields, FunctionResource &Resource) {
  Fields.required("type", Resource.Kind);
  Fields.required("uri", Resource.Uri);
}

static void mapFields(Mapper &Fields, PermanentFunction &F) {
  Fields.required("name", F.Name);
  Fields.required("class", F.ClassName);
  Fields.optional("owner", F.Owner);
  Fields.optional("create_time", F.CreateTime);
  Fields.optional("resources", F.Resources);
}

static void mapFields(Mapper &Fields, RoleMember &Each) {
  Fields.required("member", Each.Member);
  Fields.optional("grantor", Each.Grantor);
  Fields.optional("admin_option", Each.AdminOption);
  Fields.optional("time", Each.Time);
}

static void mapFields(Mapper &Fields, Role &Each) {
  Fields.required("name", Each.Name);
  Fields.optional("owner", Each.Owner);
  Fields.optional("create_time", Each.CreateTime);
  Fields.optional("members", Each.Members);
}

static void mapFields(Mapper &Fields, AccessPolicy &P) {
  Fields.required("roles", P.Roles);
  Fields.optional("global_grants", P.GlobalGrants);
}

static void mapFields(Mapper &Fields, Compaction &C) {
  Fields.required("id", C.Id);
  Fields.required("database", C.Database);
  Fields.required("table", C.Table);
  Fields.optional("partition", C.Partition);
  Fields.required("type", C.Kind);
  Fields.required("state", C.State);
  Fields.optional("start_time", C.StartTime);
  Fields.optional("duration_ms", C.DurationMillis);
}

static void mapFields(Mapper &Fields, Database &D) {
  Fields.optional("id", D.Id);
  Fields.required("name", D.Name);
  Fields.optional("comment", D.Comment);
  Fields.required("location", D.Location);
  Fields.optional("managed_location", D.ManagedLocation);
  Fields.optional("owner", D.Owner);
  Fields.optional("parameters", D.Params);
  Fields.optional("functions", D.Functions);
  Fields.optional("grants", D.Grants);
  Fields.optional("shadow", D.IsShadow);
}

/// Maps what differs from Base.
static void mapStorage(Mapper &Owner, StorageDescriptor &Storage, const StorageDescriptor &Base) {
  Owner.group("storage", [&](Mapper &Fields) {
    Fields.optional("columns", Storage.Columns, Base.Columns);
    Fields.optional("location", Storage.Location, Base.Location);
    Fields.optional("input_format", Storage.InputFormat, Base.InputFormat);
    Fields.optional("output_format", Storage.OutputFormat, Base.OutputFormat);
    Fields.group("serde", [&](Mapper &SerDe) {
      SerDe.optional("library", Storage.SerDe.Library, Base.SerDe.Library);
      SerDe.optional("parameters", Storage.SerDe.Params, Base.SerDe.Params);
    });
    Fields.optional("compressed", Storage.Compressed, Base.Compressed);
    Fields.optional("num_buckets", Storage.NumBuckets, Base.NumBuckets);
    Fields.optional("bucket_columns", Storage.BucketColumns, Base.BucketColumns);
    Fields.optional("sort_columns", Storage.SortColumns, Base.SortColumns);
    Fields.group("skew", [&](Mapper &Skew) {
      Skew.optional("columns", Storage.Skew.Columns, Base.Skew.Columns);
      Skew.optional("values", Storage.Skew.Values, Base.Skew.Values);
      Skew.optional("locations", Storage.Skew.Locations, Base.Skew.Locations);
    });
    Fields.optional("stored_as_subdirectories", Storage.StoredAsSubDirectories,
                    Base.StoredAsSubDirectories);
  });
}

static void mapFields(Mapper &Fields, TableOrigin &Origin) {
  Fields.optional("database", Origin.Database);
  Fields.optional("table", Origin.Name);
  Fields.optional("moved_to", Origin.MovedTo);
}

static void mapFields(Mapper &Fields, Table &T) {
  Fields.optional("id", T.Id);
  Fields.optional("storage_id", T.StorageId);
  Fields.required("name", T.Name);
  Fields.required("type", T.Kind);
  Fields.optional("owner", T.Owner);
  Fields.optional("owner_type", T.OwnerKind);
  Fields.optional("create_time", T.CreateTime);
  Fields.optional("last_access_time", T.LastAccessTime);
  Fields.optional("retention", T.Retention);
  Fields.optional("partition_keys", T.PartitionKeys);
  mapStorage(Fields, T.Storage, {});
  Fields.optional("view_original_text", T.ViewOriginalText);
  Fields.optional("view_expanded_text", T.ViewExpandedText);
  Fields.optional("rewrite_enabled", T.RewriteEnabled);
  Fields.optional("constraints", T.Constraints);
  Fields.optional("indexes", T.Indexes);
  Fields.optional("grants", T.Grants);
  Fields.optional("column_statistics", T.ColumnStats);
  Fields.optional("shadow", T.Shadow);
  // Last and required, so that a file that was cut short is not taken for a whole one.
  Fields.required("parameters", T.Params);
}

static void mapPartition(Mapper &Fields, Partition &P, const StorageDescriptor &Base) {
  Fields.optional("id", P.Id);
  Fields.optional("storage_id", P.StorageId);
  Fields.required("create_time", P.CreateTime);
  Fields.optional("last_access_time", P.LastAccessTime);
  mapStorage(Fields, P.Storage, Base);
  Fields.optional("grants", P.Grants);
  Fields.optional("column_statistics", P.ColumnStats);
  Fields.optional("parameters", P.Params);
}

template <typename T> static T parseAs(StringRef Text, StringRef Path) {
  T Value;
  yaml::parse(Text, Path, [&](const yaml::Node &Root) { yaml::decode(Root, Value); });
  return Value;
}

/// The value of a key that the map is known to have, or else the map.
static const yaml::Node &valueOf(const yaml::Node &Map, StringRef Key) {
  for (size_t I = 0; I < Map.Items.size(); I += 2)
    if (Map.Items[I].Text == Key)
      return Map.Items[I + 1];
  return Map;
}

/// Refuses what the layers above take for granted, and a hand-edited file may break.
static void checkTable(const Table &T, const yaml::Node &Root) {
  const yaml::Node &Storage = valueOf(Root, "storage");
  if (T.isView() && T.ViewExpandedText.empty())
    yaml::failAt(Root, "a view needs the key 'view_expanded_text'");
  if (!T.isView() && T.Storage.Location.empty())
    yaml::failAt(Storage, "the key 'location' is missing");
  std::set<std::string> Names;
  for (const Column &C : T.allColumns())
    if (!Names.insert(C.Name).second)
      yaml::failAt(valueOf(Storage, "columns"), fmt::format("two columns are named '{}'", C.Name));
}

void CatalogFormat::makeRelative(std::string &Place) const {
  if (!path::isWithin(Place, Warehouse))
    return;
  Place = StringRef(Place).drop_front(Warehouse.size()).ltrim('/').str();
  if (Place.empty() || !Location::parse(Place).Scheme.empty())
    Place.insert(0, Place.empty() ? "." : "./");
}

void CatalogFormat::makeAbsolute(std::string &Place) const {
  if (Place.empty() || !Location::parse(Place).Scheme.empty())
    return;
  if (!Place.starts_with("/"))
    Place = path::join(Location::parse(Warehouse).Path, Place);
  Place = "file:" + path::absolute(Place);
}

std::optional<std::string> CatalogFormat::peekLocation(StringRef Text) const {
  size_t Mentions = Text.count("location");
  if (Mentions == 0)
    return "";
  StringRef Value = Text.split("\n  location: \"").second.split('\n').first;
  if (Mentions > 1 || !Value.consume_back("\"") || Value.find_first_of("\"\\") != StringRef::npos)
    return std::nullopt;
  std::string Place = Value.str();
  makeAbsolute(Place);
  return Place;
}

void CatalogFormat::makeRelative(StorageDescriptor &Storage) const {
  makeRelative(Storage.Location);
  for (std::string &Place : llvm::make_second_range(Storage.Skew.Locations))
    makeRelative(Place);
}

void CatalogFormat::makeAbsolute(StorageDescriptor &Storage) const {
  makeAbsolute(Storage.Location);
  for (std::string &Place : llvm::make_second_range(Storage.Skew.Locations))
    makeAbsolute(Place);
}

static void forEachMetadataFile(Table &T, function_ref<void(std::string &)> Change) {
  for (StringRef Key : {MetadataLocationKey, PreviousMetadataKey})
    if (auto Found = T.Params.find(Key.str()); Found != T.Params.end() && T.isIceberg())
      Change(Found->second);
}

std::string CatalogFormat::print(Database D) const {
  makeRelative(D.Location);
  makeRelative(D.ManagedLocation);
  return yaml::print(yaml::encode(D));
}

std::string CatalogFormat::print(Table T) const {
  makeRelative(T.Storage);
  forEachMetadataFile(T, [&](std::string &Place) { makeRelative(Place); });
  return yaml::print(yaml::encode(T));
}

std::string CatalogFormat::print(Partition P, const Table &Parent) const {
  StorageDescriptor Base = newPartition(Parent, P.Values).Storage;
  makeRelative(Base);
  makeRelative(P.Storage);
  return yaml::print(Mapper::write([&](Mapper &Fields) { mapPartition(Fields, P, Base); }));
}

std::string CatalogFormat::print(const AccessPolicy &Policy) {
  return yaml::print(yaml::encode(Policy));
}

std::string CatalogFormat::print(const std::vector<Compaction> &Compactions) {
  return yaml::print(yaml::encode(Compactions));
}

std::string CatalogFormat::printIds(int64_t Id, int64_t StorageId) {
  return yaml::print(Mapper::write([&](Mapper &Fields) {
    Fields.optional("id", Id);
    Fields.optional("storage_id", StorageId);
  }));
}

Database CatalogFormat::parseDatabase(StringRef Text, StringRef Path) const {
  auto D = parseAs<Database>(Text, Path);
  makeAbsolute(D.Location);
  makeAbsolute(D.ManagedLocation);
  return D;
}

Table CatalogFormat::parseTable(StringRef Text, StringRef Path) const {
  Table T;
  yaml::parse(Text, Path, [&](const yaml::Node &Root) {
    yaml::decode(Root, T);
    checkTable(T, Root);
  });
  makeAbsolute(T.Storage);
  forEachMetadataFile(T, [&](std::string &Place) { makeAbsolute(Place); });
  return T;
}

Partition CatalogFormat::parsePartition(StringRef Text, StringRef Path, const Table &Parent,
                                        std::vector<std::string> Values) const {
  Partition P = newPartition(Parent, std::move(Values));
  const StorageDescriptor Base = std::move(P.Storage);
  yaml::parse(Text, Path, [&](const yaml::Node &Root) {
    Mapper::read(Root, [&](Mapper &Fields) { mapPartition(Fields, P, Base); });
    if (P.Storage.Location.empty() && !Parent.isView())
      yaml::failAt(valueOf(Root, "storage"), "the location is empty");
  });
  makeAbsolute(P.Storage);
  return P;
}

AccessPolicy CatalogFormat::parseAccessPolicy(StringRef Text, StringRef Path) {
  return parseAs<AccessPolicy>(Text, Path);
}

std::vector<Compaction> CatalogFormat::parseCompactions(StringRef Text, StringRef Path) {
  return parseAs<std::vector<Compaction>>(Text, Path);
}

} // namespace hivec
