// The half of ScriptWriter that compares two schemas.

#include "Basic/Quoting.h"
#include "Metastore/IcebergRecord.h"
#include "SchemaTools/Portable.h"
#include "SchemaTools/Script.h"
#include "SchemaTools/Sources.h"
#include "Sema/DDL/PrintDDL.h"
#include "Sema/DDL/TableKinds.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

template <typename Range, typename Print> std::string printList(const Range &Items, Print Each) {
  return "(" + llvm::join(llvm::map_range(Items, Each), ", ") + ")";
}

std::string printNames(ArrayRef<std::string> Names) { return printList(Names, quoteName); }

std::string printBuckets(const StorageDescriptor &Storage) {
  if (Storage.BucketColumns.empty())
    return "NOT CLUSTERED";
  std::string Order = printList(Storage.SortColumns, [](const SortColumn &C) {
    return quoteName(C.Name) + (C.Ascending ? " ASC" : " DESC");
  });
  return fmt::format("CLUSTERED BY {}{} INTO {} BUCKETS", printNames(Storage.BucketColumns),
                     Storage.SortColumns.empty() ? "" : " SORTED BY " + Order, Storage.NumBuckets);
}

std::string printSkew(const StorageDescriptor &Storage) {
  if (Storage.Skew.Columns.empty())
    return "NOT SKEWED";
  std::string Values = printList(Storage.Skew.Values, [](const std::vector<std::string> &Value) {
    return Value.size() == 1 ? quoteString(Value[0]) : printList(Value, quoteString);
  });
  return fmt::format("SKEWED BY {} ON {}{}", printNames(Storage.Skew.Columns), Values,
                     Storage.StoredAsSubDirectories ? " STORED AS DIRECTORIES" : "");
}

/// A generated name differs between two tables that were made alike, and no statement validates.
bool hasEquivalent(ArrayRef<Constraint> Constraints, const Constraint &Wanted) {
  return llvm::any_of(Constraints, [&](Constraint C) {
    C.Name = Wanted.Name;
    C.Validate = Wanted.Validate;
    return C == Wanted;
  });
}

bool hasEquivalent(ArrayRef<TableIndex> Indexes, const TableIndex &Wanted) {
  return llvm::any_of(Indexes, [&](const TableIndex &I) {
    return I.Name == Wanted.Name && I.Handler == Wanted.Handler && I.Columns == Wanted.Columns;
  });
}

bool hasEquivalent(ArrayRef<PermanentFunction> Functions, const PermanentFunction &Wanted) {
  return llvm::any_of(Functions, [&](const PermanentFunction &F) {
    return F.Name == Wanted.Name && F.ClassName == Wanted.ClassName &&
           F.Resources == Wanted.Resources;
  });
}

/// Whether no ALTER can turn one into the other.
bool mustRecreate(const Table &From, const Table &To) {
  if (From.isView() != To.isView() || From.isMaterializedView() != To.isMaterializedView() ||
      From.isIceberg() != To.isIceberg() ||
      (!To.isIceberg() && From.param("storage_handler") != To.param("storage_handler")))
    return true;
  if (To.isView() || To.isMaterializedView())
    return From.ViewExpandedText != To.ViewExpandedText || From.allColumns() != To.allColumns() ||
           From.PartitionKeys != To.PartitionKeys;
  return !llvm::equal(
      From.PartitionKeys, To.PartitionKeys,
      [](const Column &Left, const Column &Right) { return Left.Name == Right.Name; });
}

std::vector<TablePtr> tablesOf(Catalog &Source, ArrayRef<std::string> Databases) {
  std::vector<TablePtr> Tables;
  for (const std::string &Database : Databases)
    for (const std::string &Name : Source.listTables(Database))
      if (TablePtr T = getListedTable(Source, Database, Name); T->Kind != TableKind::Index)
        Tables.push_back(std::move(T));
  return inCreationOrder(Tables);
}

/// T's properties, without those that Hive sets by itself in a table that is made to be like Other.
Parameters comparableProperties(const Table &T, const Table &Other, const Dialect &Version) {
  Parameters Params = declaredProperties(T);
  Params.erase("SORTBUCKETCOLSPREFIX"); // ALTER TABLE ... CLUSTERED BY keeps it up to date.
  if (!Version.has(Feature::JavaHashBuckets)) {
    if (T.Storage.BucketColumns.empty() && Other.Storage.BucketColumns.empty())
      Params.erase("bucketing_version");
    else
      Params.try_emplace("bucketing_version", "1");
  }
  if (Version.has(Feature::TransactionalKinds) && T.isFullAcid())
    Params.try_emplace("transactional_properties", "default");
  if (Version.has(Feature::PurgedExternalTables) && T.isTranslated() &&
      Other.Kind == TableKind::Managed && !Other.isTransactional())
    ddl::eraseExternalProperties(Params);
  return Params;
}

/// New, with those parts of Old that New's source cannot tell of.
Table withUntoldParts(Table New, const Table &Old, const Catalog::BlindSpots &Blind) {
  for (const Constraint &C : Old.Constraints)
    if (Blind.Constraints.contains(C.Kind) && !hasEquivalent(New.Constraints, C)) {
      New.Constraints.push_back(C);
      warnAbout(Old, fmt::format("keeps its {} constraint {}: the source cannot tell of that kind",
                                 constraintKindName(C.Kind), C.Name));
    }
  if (Blind.Indexes && !Old.Indexes.empty()) {
    New.Indexes = Old.Indexes;
    warnAbout(Old, "keeps its indexes: the source cannot tell of any");
  }
  if (Blind.Skew) {
    New.Storage.Skew = Old.Storage.Skew;
    New.Storage.StoredAsSubDirectories = Old.Storage.StoredAsSubDirectories;
  }
  return New;
}

} // namespace

void ScriptWriter::dropTable(const Table &T) {
  StringRef Kind = T.isMaterializedView() ? "MATERIALIZED VIEW" : "TABLE";
  statement("DROP {} {}", T.isView() ? "VIEW" : Kind, printTableName(T));
}

void ScriptWriter::alterProperties(const std::string &Alter, StringRef Kind, const Parameters &From,
                                   const Parameters &To) {
  std::vector<std::string> Removed;
  for (const std::string &Key : llvm::make_first_range(From))
    if (!To.contains(Key))
      Removed.push_back(Key);
  if (!Removed.empty())
    statement("{} UNSET {} {}", Alter, Kind, printList(Removed, quoteString));
  Parameters Changed;
  std::ranges::set_difference(To, From, std::inserter(Changed, Changed.end()));
  if (!Changed.empty())
    statement("{} SET {} {}", Alter, Kind, printProperties(Changed));
}

void ScriptWriter::alterDatabase(const Database &From, const Database &To) {
  // Hive has no way to remove a database's property, or to change its comment.
  Parameters Merged = To.Params;
  Merged.insert(From.Params.begin(), From.Params.end());
  std::string Alter = "ALTER DATABASE " + quoteName(To.Name);
  alterProperties(Alter, "DBPROPERTIES", From.Params, Merged);
  if (!To.Location.empty() && From.Location != To.Location)
    statement("{} SET LOCATION {}", Alter, quoteString(To.Location));
  if (!To.ManagedLocation.empty() && From.ManagedLocation != To.ManagedLocation &&
      takesManagedLocation(To))
    statement("{} SET MANAGEDLOCATION {}", Alter, quoteString(To.ManagedLocation));

  for (const PermanentFunction &F : From.Functions)
    if (!hasEquivalent(To.Functions, F))
      statement("DROP FUNCTION {}.{}", quoteName(From.Name), quoteName(F.Name));
  for (const PermanentFunction &F : To.Functions) {
    std::string Using;
    for (const FunctionResource &Resource : F.Resources)
      Using += fmt::format("{} {} {}", Using.empty() ? " USING" : ",",
                           resourceKindName(Resource.Kind), quoteString(Resource.Uri));
    if (!hasEquivalent(From.Functions, F))
      statement("CREATE FUNCTION {}.{} AS {}{}", quoteName(To.Name), quoteName(F.Name),
                quoteString(F.ClassName), Using);
  }
}

/// Columns are matched by position. Each that differs gets a CHANGE COLUMN and new ones at the end
/// are added, unless that cannot give the new list: then one REPLACE COLUMNS does.
void ScriptWriter::alterColumns(const std::string &Alter, const Table &From, const Table &To) {
  for (auto [Old, New] : llvm::zip(From.PartitionKeys, To.PartitionKeys))
    if (Old != New)
      statement("{} PARTITION COLUMN ({})", Alter, printColumn(New));

  ArrayRef<Column> Old = From.Storage.Columns, New = To.Storage.Columns;
  bool Replaces = Old.size() > New.size(), ChangesType = false;
  for (auto [Left, Right] : llvm::zip(Old, New)) {
    // CHANGE cannot remove a comment, nor give a name that is still in use.
    Replaces |= (Left.Comment && !Right.Comment) ||
                (Left.Name != Right.Name && findColumn(Old, Right.Name));
    ChangesType |= Left.Ty != Right.Ty;
  }
  if (ChangesType && !std::exchange(AllowsTypeChanges, true))
    write("SET hive.metastore.disallow.incompatible.col.type.changes=false");
  if (Replaces) {
    statement("{} REPLACE COLUMNS {}", Alter, printList(New, printColumn));
    return;
  }
  for (auto [Left, Right] : llvm::zip(Old, New))
    if (Left != Right)
      statement("{} CHANGE COLUMN {} {}", Alter, quoteName(Left.Name), printColumn(Right));
  if (New.size() > Old.size())
    statement("{} ADD COLUMNS {}", Alter, printList(New.drop_front(Old.size()), printColumn));
}

void ScriptWriter::alterStorage(const std::string &Alter, const StorageDescriptor &From,
                                const StorageDescriptor &To) {
  if (From.InputFormat != To.InputFormat || From.OutputFormat != To.OutputFormat)
    statement("{} SET FILEFORMAT INPUTFORMAT {} OUTPUTFORMAT {} SERDE {}", Alter,
              quoteString(To.InputFormat), quoteString(To.OutputFormat),
              quoteString(To.SerDe.Library));
  else if (From.SerDe.Library != To.SerDe.Library)
    statement("{} SET SERDE {}", Alter, quoteString(To.SerDe.Library));
  alterProperties(Alter, "SERDEPROPERTIES", From.SerDe.Params, To.SerDe.Params);
  if (printBuckets(From) != printBuckets(To))
    statement("{} {}", Alter, printBuckets(To));
  if (printSkew(From) != printSkew(To))
    statement("{} {}", Alter, printSkew(To));
  if (!To.Location.empty() && From.Location != To.Location)
    statement("{} SET LOCATION {}", Alter, quoteString(To.Location));
}

void ScriptWriter::dropConstraintsAndIndexes(const Table &From, const Table &To) {
  for (const Constraint &C : From.Constraints)
    if (!hasEquivalent(To.Constraints, C))
      statement("{} DROP CONSTRAINT {}", alterPrefix(From), quoteName(C.Name));
  for (const TableIndex &Index : From.Indexes)
    if (!hasEquivalent(To.Indexes, Index) && Version.has(Feature::TableIndexes))
      statement("DROP INDEX {} ON {}", quoteName(Index.Name), printTableName(From));
}

void ScriptWriter::addConstraintsAndIndexes(const Table &From, const Table &To) {
  for (const Constraint &C : To.Constraints) {
    if (hasEquivalent(From.Constraints, C))
      continue;
    std::optional<size_t> Index =
        C.Columns.empty() ? std::nullopt : findColumn(To.Storage.Columns, C.Columns[0]);
    if (!belongsToColumn(C))
      statement("{} ADD {}", alterPrefix(To), printConstraint(C));
    else if (Index)
      statement("{0} CHANGE COLUMN {1} {1} {2} {3}", alterPrefix(To), quoteName(C.Columns[0]),
                To.Storage.Columns[*Index].Ty->quotedName(), printConstraint(C));
  }
  for (const TableIndex &Index : To.Indexes)
    if (!hasEquivalent(From.Indexes, Index))
      createIndex(To, Index);
}

void ScriptWriter::alterTable(const Table &From, const Table &To) {
  std::string Alter = alterPrefix(To);
  if (!To.isView() && !To.isMaterializedView()) {
    // Buckets and skew must be gone before their columns can be.
    StorageDescriptor Current = From.Storage, Loosened = From.Storage;
    auto Stays = [&](const std::string &Name) { return findColumn(To.Storage.Columns, Name); };
    if (!llvm::all_of(Current.BucketColumns, Stays) ||
        !llvm::all_of(Current.SortColumns, [&](const SortColumn &C) { return Stays(C.Name); }))
      Loosened.BucketColumns.clear();
    if (!llvm::all_of(Current.Skew.Columns, Stays))
      Loosened.Skew = {};
    alterStorage(Alter, Current, Loosened);
    alterColumns(Alter, From, To);
    alterStorage(Alter, Loosened, To.Storage);
    if (std::vector<std::string> Wanted = declaredTransforms(To);
        Wanted != declaredTransforms(From))
      Wanted.empty()
          ? warnAbout(To, "keeps its partition spec: no statement leaves a table without one")
          : statement("{} SET PARTITION SPEC ({})", Alter, llvm::join(Wanted, ", "));
    if (To.Storage.Location.empty() && !From.Storage.Location.empty())
      warnAbout(To, "keeps its own location, though the source's is in the warehouse");
  }
  alterProperties(Alter, "TBLPROPERTIES", comparableProperties(From, To, Version),
                  comparableProperties(To, From, Version));
  addConstraintsAndIndexes(From, To);
}

void ScriptWriter::alterPartitions(Catalog &Current, const Table &From, Catalog &Target,
                                   const Table &To) {
  std::map<std::vector<std::string>, Partition> Old;
  // Each side has its own idea of the date key, so a partition counts if either window has it.
  std::vector<std::string> OldNames = Current.listPartitionNames(From),
                           NewNames = Target.listPartitionNames(To);
  std::set<std::string> Chosen;
  for (const std::vector<std::string> &Names : {Window.select(OldNames), Window.select(NewNames)})
    Chosen.insert(Names.begin(), Names.end());
  for (std::vector<std::string> *Names : {&OldNames, &NewNames})
    std::erase_if(*Names, [&](const std::string &Name) { return !Chosen.contains(Name); });

  for (const PartitionPtr &P : getListedPartitions(Current, From, OldNames))
    Old[P->Values] = portable(From, *P);
  for (const PartitionPtr &P : getListedPartitions(Target, To, NewNames)) {
    Partition New = portable(To, *P);
    auto Existing = Old.extract(P->Values);
    if (Existing && !To.isView()) {
      New.Storage.Skew = Existing.mapped().Storage.Skew;
      alterStorage(alterPrefix(To) + " " + printPartitionSpec(To, New.Values),
                   Existing.mapped().Storage, New.Storage);
    } else if (!Existing && !llvm::is_contained(New.Values, DefaultPartitionValue)) {
      addPartition(To, New);
    }
  }
  for (const std::vector<std::string> &Values : llvm::make_first_range(Old))
    statement("{} DROP {}", alterPrefix(From), printPartitionSpec(From, Values));
}

/// Databases and tables are matched by name, so a rename is a drop and a create. The statements
/// come in an order in which each can run:
///
/// 1. Tables that are gone, or that no ALTER can change enough, are dropped, in the reverse of the
///    order of creation. Those that stay lose the constraints and indexes that they no longer have.
/// 2. Databases that are gone, and now empty, are dropped. The others are created or altered.
/// 3. Tables are created or altered in the order of creation, which puts each after those it needs.
///
/// Objects are compared in their portable forms, so that what differs between any two metastores,
/// such as times and the warehouse's path, makes no statement. What Target cannot tell of is left
/// as it is.
void ScriptWriter::diff(Catalog &Current, Catalog &Target, StringRef OnlyDatabase) {
  auto DatabasesOf = [&](Catalog &Source) {
    std::vector<std::string> Names = Source.listDatabases();
    std::erase_if(Names, [&](StringRef Name) {
      return Name == SysDatabaseName ||
             (Name == InformationSchemaName && Version.has(Feature::InformationSchema)) ||
             (!OnlyDatabase.empty() && Name != OnlyDatabase.lower());
    });
    return Names;
  };
  std::vector<std::string> OldDatabases = DatabasesOf(Current), NewDatabases = DatabasesOf(Target);

  std::vector<TablePtr> OldTables = tablesOf(Current, OldDatabases);
  std::vector<TablePtr> NewTables = tablesOf(Target, NewDatabases);
  std::map<std::string, TablePtr> Wanted, Kept;
  for (const TablePtr &New : NewTables)
    Wanted[New->qualifiedName()] = New;
  for (const TablePtr &Old : llvm::reverse(OldTables)) {
    TablePtr &New = Wanted[Old->qualifiedName()];
    if (New && !mustRecreate(*Old, *New)) {
      New = std::make_shared<Table>(withUntoldParts(*New, *Old, Target.blindSpots()));
      dropConstraintsAndIndexes(*Old, *New);
      Kept[Old->qualifiedName()] = Old;
      continue;
    }
    if (New && (Old->Kind == TableKind::Managed || Old->isTrue("external.table.purge")))
      warnAbout(*Old, "cannot be altered to match, so the script drops it, with its data");
    dropTable(*Old);
  }
  for (const std::string &Name : OldDatabases) {
    if (llvm::is_contained(NewDatabases, Name) || Name == DefaultDatabaseName)
      continue;
    alterDatabase(*getListedDatabase(Current, Name), {.Name = Name});
    statement("DROP DATABASE {}", quoteName(Name));
  }

  for (const std::string &Name : NewDatabases) {
    Database New = portable(Target, *getListedDatabase(Target, Name)), Old = New;
    if (DatabasePtr Existing = Current.getDatabase(Name)) {
      Old = portable(Current, *Existing);
      if (Target.blindSpots().Functions)
        New.Functions = Old.Functions;
    } else {
      createDatabase(New, /*IfNotExists=*/false);
      Old.Functions.clear();
    }
    alterDatabase(Old, New);
  }
  for (const TablePtr &AsRead : NewTables) {
    const TablePtr &New = Wanted[AsRead->qualifiedName()];
    auto Old = Kept.find(New->qualifiedName());
    if (Old == Kept.end()) {
      createTable(Target, *New);
      continue;
    }
    // Both may name the same directory, which is the usual one for only one of them.
    Table From = portable(Current, *Old->second), To = portable(Target, *New);
    if (Old->second->Storage.Location == New->Storage.Location)
      From.Storage.Location = To.Storage.Location;
    alterTable(From, To);
    if (!Window.isDefault())
      alterPartitions(Current, *Old->second, Target, *New);
  }
}

} // namespace hivec
