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
  static constexpr StringRef Expected = "MAJOR or MINOR";
};

} // namespace yaml

static void mapFields(Mapper &M, Column &C) {
  M.required("name", C.Name);
  M.required("type", C.Ty);
  M.optional("comment", C.Comment);
  if (M.isReading())
    C.Name = StringRef(C.Name).lower();
}

static void mapFields(Mapper &M, SortColumn &C) {
  M.required("name", C.Name);
  M.optional("ascending", C.Ascending, true);
}

static void mapFields(Mapper &M, Principal &P) {
  M.required("name", P.Name);
  M.optional("type", P.Kind);
}

static void mapFields(Mapper &M, Grant &G) {
  M.required("privilege", G.Privilege);
  M.optional("column", G.Column);
  M.required("grantee", G.Grantee);
  M.optional("grantor", G.Grantor);
  M.optional("grant_option", G.GrantOption);
  M.optional("time", G.Time);
}

static void mapFields(Mapper &M, ColumnStatistics &S) {
  M.optional("min", S.Min);
  M.optional("max", S.Max);
  M.optional("nulls", S.NumNulls);
  M.optional("distinct", S.NumDistinct);
  M.optional("average_length", S.AverageLength);
  M.optional("max_length", S.MaxLength);
  M.optional("trues", S.NumTrues);
  M.optional("falses", S.NumFalses);
  M.optional("last_analyzed", S.LastAnalyzed);
}

static void mapFields(Mapper &M, Constraint &C) {
  M.required("name", C.Name);
  M.required("type", C.Kind);
  M.optional("columns", C.Columns);
  M.optional("parent_database", C.ParentDatabase);
  M.optional("parent_table", C.ParentTable);
  M.optional("parent_columns", C.ParentColumns);
  M.optional("expression", C.Expression);
  M.optional("enable", C.Enable);
  M.optional("validate", C.Validate);
  M.optional("rely", C.Rely);
}

static void mapFields(Mapper &M, TableIndex &I) {
  M.required("name", I.Name);
  M.required("handler", I.Handler);
  M.optional("index_table", I.IndexTable);
  M.required("columns", I.Columns);
  M.optional("deferred_rebuild", I.DeferredRebuild);
  M.optional("create_time", I.CreateTime);
  M.optional("parameters", I.Params);
}

static void mapFields(Mapper &M, FunctionResource &R) {
  M.required("type", R.Kind);
  M.required("uri", R.Uri);
}

static void mapFields(Mapper &M, PermanentFunction &F) {
  M.required("name", F.Name);
  M.required("class", F.ClassName);
  M.optional("owner", F.Owner);
  M.optional("create_time", F.CreateTime);
  M.optional("resources", F.Resources);
}

static void mapFields(Mapper &M, RoleMember &R) {
  M.required("member", R.Member);
  M.optional("grantor", R.Grantor);
  M.optional("admin_option", R.AdminOption);
  M.optional("time", R.Time);
}

static void mapFields(Mapper &M, Role &R) {
  M.required("name", R.Name);
  M.optional("owner", R.Owner);
  M.optional("create_time", R.CreateTime);
  M.optional("members", R.Members);
}

static void mapFields(Mapper &M, AccessPolicy &P) {
  M.required("roles", P.Roles);
  M.optional("global_grants", P.GlobalGrants);
}

static void mapFields(Mapper &M, Compaction &C) {
  M.required("id", C.Id);
  M.required("database", C.Database);
  M.required("table", C.Table);
  M.optional("partition", C.Partition);
  M.required("type", C.Kind);
  M.required("state", C.State);
  M.optional("start_time", C.StartTime);
  M.optional("duration_ms", C.DurationMillis);
}

static void mapFields(Mapper &M, Database &D) {
  M.optional("id", D.Id);
  M.required("name", D.Name);
  M.optional("comment", D.Comment);
  M.required("location", D.Location);
  M.optional("owner", D.Owner);
  M.optional("parameters", D.Params);
  M.optional("functions", D.Functions);
  M.optional("grants", D.Grants);
}

/// Maps what differs from Base.
static void mapStorage(Mapper &Owner, StorageDescriptor &S, const StorageDescriptor &Base) {
  Owner.group("storage", [&](Mapper &M) {
    M.optional("columns", S.Columns, Base.Columns);
    M.optional("location", S.Location, Base.Location);
    M.optional("input_format", S.InputFormat, Base.InputFormat);
    M.optional("output_format", S.OutputFormat, Base.OutputFormat);
    M.group("serde", [&](Mapper &SerDe) {
      SerDe.optional("library", S.SerDe.Library, Base.SerDe.Library);
      SerDe.optional("parameters", S.SerDe.Params, Base.SerDe.Params);
    });
    M.optional("compressed", S.Compressed, Base.Compressed);
    M.optional("num_buckets", S.NumBuckets, Base.NumBuckets);
    M.optional("bucket_columns", S.BucketColumns, Base.BucketColumns);
    M.optional("sort_columns", S.SortColumns, Base.SortColumns);
    M.group("skew", [&](Mapper &Skew) {
      Skew.optional("columns", S.Skew.Columns, Base.Skew.Columns);
      Skew.optional("values", S.Skew.Values, Base.Skew.Values);
      Skew.optional("locations", S.Skew.Locations, Base.Skew.Locations);
    });
    M.optional("stored_as_subdirectories", S.StoredAsSubDirectories, Base.StoredAsSubDirectories);
  });
}

static void mapFields(Mapper &M, Table &T) {
  M.optional("id", T.Id);
  M.optional("storage_id", T.StorageId);
  M.required("name", T.Name);
  M.required("type", T.Kind);
  M.optional("owner", T.Owner);
  M.optional("create_time", T.CreateTime);
  M.optional("last_access_time", T.LastAccessTime);
  M.optional("retention", T.Retention);
  M.optional("partition_keys", T.PartitionKeys);
  mapStorage(M, T.Storage, {});
  M.optional("view_original_text", T.ViewOriginalText);
  M.optional("view_expanded_text", T.ViewExpandedText);
  M.optional("rewrite_enabled", T.RewriteEnabled);
  M.optional("constraints", T.Constraints);
  M.optional("indexes", T.Indexes);
  M.optional("grants", T.Grants);
  M.optional("column_statistics", T.ColumnStats);
  // Last and required, so that a file that was cut short is not taken for a whole one.
  M.required("parameters", T.Params);
}

static void mapPartition(Mapper &M, Partition &P, const StorageDescriptor &Base) {
  M.optional("id", P.Id);
  M.optional("storage_id", P.StorageId);
  M.required("create_time", P.CreateTime);
  M.optional("last_access_time", P.LastAccessTime);
  mapStorage(M, P.Storage, Base);
  M.optional("grants", P.Grants);
  M.optional("column_statistics", P.ColumnStats);
  M.optional("parameters", P.Params);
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

std::string CatalogFormat::print(Database D) const {
  makeRelative(D.Location);
  return yaml::print(yaml::encode(D));
}

std::string CatalogFormat::print(Table T) const {
  makeRelative(T.Storage);
  return yaml::print(yaml::encode(T));
}

std::string CatalogFormat::print(Partition P, const Table &Parent) const {
  StorageDescriptor Base = newPartition(Parent, P.Values).Storage;
  makeRelative(Base);
  makeRelative(P.Storage);
  return yaml::print(Mapper::write([&](Mapper &M) { mapPartition(M, P, Base); }));
}

std::string CatalogFormat::print(const AccessPolicy &Policy) {
  return yaml::print(yaml::encode(Policy));
}

std::string CatalogFormat::print(const std::vector<Compaction> &Compactions) {
  return yaml::print(yaml::encode(Compactions));
}

std::string CatalogFormat::printIds(int64_t Id, int64_t StorageId) {
  return yaml::print(Mapper::write([&](Mapper &M) {
    M.optional("id", Id);
    M.optional("storage_id", StorageId);
  }));
}

Database CatalogFormat::parseDatabase(StringRef Text, StringRef Path) const {
  auto D = parseAs<Database>(Text, Path);
  makeAbsolute(D.Location);
  return D;
}

Table CatalogFormat::parseTable(StringRef Text, StringRef Path) const {
  Table T;
  yaml::parse(Text, Path, [&](const yaml::Node &Root) {
    yaml::decode(Root, T);
    checkTable(T, Root);
  });
  makeAbsolute(T.Storage);
  return T;
}

Partition CatalogFormat::parsePartition(StringRef Text, StringRef Path, const Table &Parent,
                                        std::vector<std::string> Values) const {
  Partition P = newPartition(Parent, std::move(Values));
  const StorageDescriptor Base = std::move(P.Storage);
  yaml::parse(Text, Path, [&](const yaml::Node &Root) {
    Mapper::read(Root, [&](Mapper &M) { mapPartition(M, P, Base); });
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
