// Hive's tree for CREATE, ALTER, DROP and TRUNCATE.

#include "AST/TreeWriter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ErrorHandling.h>

namespace hivec::ast {

static StringRef resourceLabel(FunctionResource::ResourceKind Kind) {
  switch (Kind) {
  case FunctionResource::Jar:
    return "TOK_JAR";
  case FunctionResource::File:
    return "TOK_FILE";
  case FunctionResource::Archive:
    return "TOK_ARCHIVE";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::definition(const Stmt &S) {
  if (const auto *Table = dyn_cast<CreateTableStmt>(&S))
    return createTable(*Table);
  if (const auto *View = dyn_cast<CreateViewStmt>(&S))
    return createView(*View);
  if (const auto *Index = dyn_cast<CreateIndexStmt>(&S))
    return createIndex(*Index);
  if (const auto *Drop = dyn_cast<DropStmt>(&S))
    return drop(*Drop);
  if (const auto *Alter = dyn_cast<AlterDatabaseStmt>(&S))
    return alterDatabase(*Alter);
  if (const auto *Use = dyn_cast<UseStmt>(&S))
    return tokens("TOK_SWITCHDATABASE", Use->Database);
  if (const auto *Alter = dyn_cast<AlterTableStmt>(&S))
    return node(Alter->Object == ObjectKind::Table  ? "TOK_ALTERTABLE"
                : Alter->Object == ObjectKind::View ? "TOK_ALTERVIEW"
                                                    : "TOK_ALTER_MATERIALIZED_VIEW",
                [&] {
                  tableName(Alter->Table);
                  alterAction(*Alter);
                  partition(Alter->Partition);
                });
  if (const auto *Create = dyn_cast<CreateDatabaseStmt>(&S))
    return node("TOK_CREATEDATABASE", [&] {
      leaf(Create->Database);
      leafIf(Create->IfNotExists, "TOK_IFNOTEXISTS");
      tokens("TOK_DATABASELOCATION", Create->Location);
      tokens("TOK_DATABASE_MANAGEDLOCATION", Create->ManagedLocation);
      tokens("TOK_DATABASECOMMENT", Create->Comment);
      properties(Create->Properties, "TOK_DATABASEPROPERTIES", "TOK_DBPROPLIST");
    });
  if (const auto *Alter = dyn_cast<AlterIndexStmt>(&S))
    return node(Alter->Rebuild ? "TOK_ALTERINDEX_REBUILD" : "TOK_ALTERINDEX_PROPERTIES", [&] {
      tableName(Alter->Table);
      leaf(Alter->Index);
      partition(Alter->Partition);
      properties(Alter->Properties, "TOK_INDEXPROPERTIES", "TOK_INDEXPROPLIST");
    });
  if (const auto *Create = dyn_cast<CreateFunctionStmt>(&S))
    return node("TOK_CREATEFUNCTION", [&] {
      leaf(spelling(Create->Function.Range));
      leaf(Create->Class);
      nodeIf(!Create->Resources.empty(), "TOK_RESOURCE_LIST", [&] {
        for (const FunctionResource &Resource : Create->Resources)
          node("TOK_RESOURCE_URI", [&] {
            leaf(resourceLabel(Resource.Kind));
            leaf(Resource.Uri);
          });
      });
      leafIf(Create->Temporary, "TOK_TEMPORARY");
    });
  if (const auto *Create = dyn_cast<CreateMacroStmt>(&S))
    return node("TOK_CREATEMACRO", [&] {
      leaf(Create->Macro);
      columnDefs(Create->Parameters);
      expr(Create->Body);
    });
  if (const auto *Truncate = dyn_cast<TruncateStmt>(&S))
    return node("TOK_TRUNCATETABLE", [&] {
      table("TOK_TABLE_PARTITION", Truncate->Table, Truncate->Partition);
      tokens("TOK_TABCOLNAME", Truncate->Columns);
      leafIf(Truncate->Force, "TOK_FORCE");
    });
  leaf("TOK_RELOADFUNCTION");
}

void TreeWriter::createTable(const CreateTableStmt &S) {
  SourceRange Head{S.Range.Begin, S.Table.Range.Begin};
  node("TOK_CREATETABLE", [&] {
    Style.BareCreateTableName ? leaf(spelling(S.Table.Range)) : tableName(S.Table);
    for (StringRef Word : {"temporary", "transactional", "external", "managed"})
      leaf(keyword(Head, Word));
    leafIf(S.IfNotExists, "TOK_IFNOTEXISTS");
    node("TOK_LIKETABLE", [&] { tableName(S.Like); });
    columnDefs(S.Columns, S.Constraints);
    tokens("TOK_TABLECOMMENT", S.Comment);
    nodeIf(!S.PartitionedBy.empty(), "TOK_TABLEPARTCOLS", [&] { columnDefs(S.PartitionedBy); });
    if (S.Buckets)
      buckets(*S.Buckets);
    if (S.Skew)
      skew(*S.Skew);
    tableFormats(S.Rows, S.File);
    tokens("TOK_FILEFORMAT_GENERIC", S.Using);
    properties(S.Options, "TOK_OPTIONS");
    tokens("TOK_TABLELOCATION", S.Location);
    properties(S.Properties);
    if (S.AsSelect)
      query(*S.AsSelect);
  });
}

void TreeWriter::createView(const CreateViewStmt &S) {
  node(S.IsAlter        ? "TOK_ALTERVIEW"
       : S.Materialized ? "TOK_CREATE_MATERIALIZED_VIEW"
                        : "TOK_CREATEVIEW",
       [&] {
         tableName(S.View);
         leafIf(S.OrReplace, "TOK_ORREPLACE");
         leafIf(S.IfNotExists, "TOK_IFNOTEXISTS");
         leafIf(S.Rewrite.has_value(),
                S.Rewrite == true ? "TOK_REWRITE_ENABLED" : "TOK_REWRITE_DISABLED");
         nodeIf(!S.Columns.empty(), "TOK_TABCOLNAME", [&] {
           for (const ColumnDef &Column : S.Columns)
             columnDef(Column);
         });
         tokens("TOK_TABLECOMMENT", S.Comment);
         for (auto [Label, Names] : {std::pair("TOK_VIEWPARTCOLS", S.PartitionedOn),
                                     std::pair("TOK_VIEWCLUSTERCOLS", S.ClusteredOn),
                                     std::pair("TOK_VIEWDISTRIBUTECOLS", S.DistributedOn),
                                     std::pair("TOK_VIEWSORTCOLS", S.SortedOn)})
           nodeIf(!Names.empty(), Label, [&] { tokens("TOK_TABCOLNAME", Names); });
         tableFormats(S.Rows, S.File);
         tokens("TOK_TABLELOCATION", S.Location);
         properties(S.Properties);
         query(*S.Definition);
       });
}

void TreeWriter::createIndex(const CreateIndexStmt &S) {
  node("TOK_CREATEINDEX", [&] {
    leaves({S.Index, S.Handler});
    tableName(S.Table);
    tokens("TOK_TABCOLNAME", S.Columns);
    leafIf(S.DeferredRebuild, "TOK_DEFERRED_REBUILDINDEX");
    properties(S.IndexProperties, "TOK_INDEXPROPERTIES", "TOK_INDEXPROPLIST");
    table("TOK_CREATEINDEX_INDEXTBLNAME", S.InTable, {});
    tableFormats(S.Rows, S.File);
    tokens("TOK_TABLELOCATION", S.Location);
    properties(S.TableProperties);
    tokens("TOK_INDEXCOMMENT", S.Comment);
  });
}

static StringRef constraintLabel(Constraint::ConstraintKind Kind) {
  switch (Kind) {
  case Constraint::PrimaryKey:
    return "TOK_PRIMARY_KEY";
  case Constraint::ForeignKey:
    return "TOK_FOREIGN_KEY";
  case Constraint::Unique:
    return "TOK_UNIQUE";
  case Constraint::NotNull:
    return "TOK_NOT_NULL";
  case Constraint::Default:
    return "TOK_DEFAULT_VALUE";
  case Constraint::Check:
    return "TOK_CHECK_CONSTRAINT";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::constraint(const Constraint &C) {
  bool NameFirst = C.Kind == Constraint::ForeignKey;
  node(constraintLabel(C.Kind), [&] {
    leaf(NameFirst ? C.Id : Name());
    tokens("TOK_TABCOLNAME", C.Columns);
    tableName(C.Parent);
    tokens("TOK_TABCOLNAME", C.ParentColumns);
    expr(C.Value);
    leaf(NameFirst ? Name() : C.Id);
    leaf(C.Rely.value_or(false) ? "TOK_RELY" : "TOK_NORELY");
    leaf(C.Enable.value_or(true) ? "TOK_ENABLE" : "TOK_DISABLE");
    leaf(C.Validate.value_or(false) ? "TOK_VALIDATE" : "TOK_NOVALIDATE");
  });
}

void TreeWriter::buckets(const BucketSpec &Spec) {
  node("TOK_ALTERTABLE_BUCKETS", [&] {
    tokens("TOK_TABCOLNAME", Spec.Columns);
    nodeIf(!Spec.SortedBy.empty(), "TOK_TABCOLNAME", [&] {
      for (const SortColumn &Key : Spec.SortedBy)
        orderItem(Key.Descending,
                  Key.Descending == Key.UnusualNullOrder ? NullOrder::First : NullOrder::Last,
                  [&] { leaf(Key.Column); });
    });
    leaf(save(llvm::Twine(Spec.Count)));
  });
}

void TreeWriter::skew(const SkewSpec &Spec) {
  node("TOK_TABLESKEWED", [&] {
    tokens("TOK_TABCOLNAME", Spec.Columns);
    node(Spec.Tuples ? "TOK_TABCOLVALUE_PAIR" : "TOK_TABCOLVALUE", [&] {
      for (ExprList Values : Spec.Values)
        Spec.Tuples ? node("TOK_TABCOLVALUES", [&] { clause("TOK_TABCOLVALUE", Values); })
                    : exprs(Values);
    });
    leafIf(Spec.AsDirectories, "TOK_STOREDASDIRS");
  });
}

void TreeWriter::replication(const String &Id, SourceRange Statement) {
  nodeIf(bool(Id), "TOK_REPLICATION", [&] {
    leaf(Id);
    leaf(keyword(Statement, {"metadata"}));
  });
}

static StringRef dropLabel(ObjectKind Object) {
  switch (Object) {
  case ObjectKind::Database:
    return "TOK_DROPDATABASE";
  case ObjectKind::Table:
    return "TOK_DROPTABLE";
  case ObjectKind::View:
    return "TOK_DROPVIEW";
  case ObjectKind::MaterializedView:
    return "TOK_DROP_MATERIALIZED_VIEW";
  case ObjectKind::Index:
    return "TOK_DROPINDEX";
  case ObjectKind::Function:
    return "TOK_DROPFUNCTION";
  case ObjectKind::Macro:
    return "TOK_DROPMACRO";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::drop(const DropStmt &S) {
  SourceRange Options{S.Target.Range.End, S.Range.End};
  bool IsRelation = llvm::is_contained(
      {ObjectKind::Table, ObjectKind::View, ObjectKind::MaterializedView}, S.Object);
  node(dropLabel(S.Object), [&] {
    IsRelation ? tableName(S.Target) : leaf(spelling(S.Target.Range));
    tableName(S.On);
    leafIf(S.IfExists, "TOK_IFEXISTS");
    leafIf(S.Temporary && S.Object == ObjectKind::Function, "TOK_TEMPORARY");
    leafIf(S.Cascade, "TOK_CASCADE");
    leafIf(!S.On && !keyword(Options, {"restrict"}).empty(), "TOK_RESTRICT");
    leafIf(S.Purge, keyword(Options, {"purge"}));
    replication(S.Replication, Options);
  });
}

void TreeWriter::alterDatabase(const AlterDatabaseStmt &S) {
  node(S.Owner             ? "TOK_ALTERDATABASE_OWNER"
       : S.Location        ? "TOK_ALTERDATABASE_LOCATION"
       : S.ManagedLocation ? "TOK_ALTERDATABASE_MANAGEDLOCATION"
                           : "TOK_ALTERDATABASE_PROPERTIES",
       [&] {
         leaves({S.Database, S.Location, S.ManagedLocation});
         principal(S.Owner);
         properties(S.Properties, "TOK_DATABASEPROPERTIES", "TOK_DBPROPLIST");
       });
}

/// What follows TOK_ALTERTABLE_ in an action's label.
static StringRef actionLabel(AlterAction Action) {
  using enum AlterAction;
  static constexpr std::pair<AlterAction, StringRef> Labels[] = {
      {Rename, "RENAME"},
      {SetProperties, "PROPERTIES"},
      {UnsetProperties, "DROPPROPERTIES"},
      {SetSerDe, "SERIALIZER"},
      {SetSerDeProperties, "SERDEPROPERTIES"},
      {UnsetSerDeProperties, "UNSETSERDEPROPERTIES"},
      {SetFileFormat, "FILEFORMAT"},
      {SetLocation, "LOCATION"},
      {SetOwner, "OWNER"},
      {AddColumns, "ADDCOLS"},
      {ReplaceColumns, "REPLACECOLS"},
      {ChangeColumn, "RENAMECOL"},
      {UpdateColumns, "UPDATECOLUMNS"},
      {ChangePartitionColumn, "PARTCOLTYPE"},
      {AddPartitions, "ADDPARTS"},
      {DropPartitions, "DROPPARTS"},
      {RenamePartition, "RENAMEPART"},
      {ExchangePartition, "EXCHANGEPARTITION"},
      {Touch, "TOUCH"},
      {Archive, "ARCHIVE"},
      {Unarchive, "UNARCHIVE"},
      {ClusterBy, "CLUSTER_SORT"},
      {NotClustered, "CLUSTER_SORT"},
      {NotSorted, "CLUSTER_SORT"},
      {SetBucketCount, "BUCKETS"},
      {SkewBy, "SKEWED"},
      {NotSkewed, "SKEWED"},
      {NotStoredAsDirectories, "SKEWED"},
      {SetSkewedLocations, "SKEWED_LOCATION"},
      {Concatenate, "MERGEFILES"},
      {Compact, "COMPACT"},
      {UpdateStatistics, "UPDATESTATS"},
      {AddConstraint, "ADDCONSTRAINT"},
      {DropConstraint, "DROPCONSTRAINT"},
      {EnableRewrite, "REWRITE"},
      {DisableRewrite, "REWRITE"},
      {Rebuild, "REBUILD"},
  };
  return llvm::find_if(Labels, [&](const auto &Entry) { return Entry.first == Action; })->second;
}

void TreeWriter::alterAction(const AlterTableStmt &S) {
  using enum AlterAction;
  StringRef Prefix = S.Object == ObjectKind::Table  ? "TOK_ALTERTABLE_"
                     : S.Object == ObjectKind::View ? "TOK_ALTERVIEW_"
                                                    : "TOK_ALTER_MATERIALIZED_VIEW_";
  StringRef Label =
      S.Action == UpdateStatistics && S.Column ? "UPDATECOLSTATS" : actionLabel(S.Action);
  SourceRange Action{S.Table.Range.End, S.Range.End};
  // Each action fills few of these parts, and all of them in this order.
  node(save(Prefix + Label), [&] {
    leafIf(S.IfNotExists, "TOK_IFNOTEXISTS");
    for (const PartitionClause &Clause : S.Partitions) {
      partition(Clause.Spec, S.Action == DropPartitions);
      tokens("TOK_PARTITIONLOCATION", Clause.Location);
    }
    tableName(S.Other);
    leaves({S.Column, S.Action == DropPartitions ? String() : S.Value});
    leafIf(S.Wait, "TOK_BLOCKING");
    properties(S.Properties);
    principal(S.Owner);
    if (S.Action == ChangeColumn) {
      leaf(S.Columns[0].Id);
      type(S.Columns[0].Type);
      leaf(S.Columns[0].Comment);
    } else {
      S.Action == ChangePartitionColumn ? columnDef(S.Columns[0]) : columnDefs(S.Columns);
    }
    for (const Constraint &C : S.Constraints)
      constraint(C);
    if (S.First)
      leaf(keyword({S.Columns[0].Type.Range.End, S.Range.End}, {"first"}));
    tokens("TOK_ALTERTABLE_CHANGECOL_AFTER_POSITION", S.After);
    leafIf(S.Cascade, "TOK_CASCADE");
    leafIf(lexemes(Action).back().equals_insensitive("restrict"), "TOK_RESTRICT");
    leafIf(S.IfExists, "TOK_IFEXISTS");
    leafIf(S.Purge, keyword(Action, {"purge"}));
    replication(S.Action == DropPartitions ? S.Value : String(), Action);
    tableFormats(nullptr, S.File);
    if (S.Buckets)
      S.Action == ClusterBy ? buckets(*S.Buckets) : leaf(save(llvm::Twine(S.Buckets->Count)));
    if (S.Skew)
      skew(*S.Skew);
    nodeIf(S.Action == SetSkewedLocations, "TOK_SKEWED_LOCATIONS", [&] {
      node("TOK_SKEWED_LOCATION_LIST", [&] {
        for (const SkewedLocation &Place : S.SkewedLocations)
          node("TOK_SKEWED_LOCATION_MAP", [&] {
            Place.Values.size() == 1
                ? exprs(Place.Values)
                : node("TOK_TABCOLVALUES", [&] { clause("TOK_TABCOLVALUE", Place.Values); });
            leaf(Place.Location);
          });
      });
    });
    leafIf(S.Action == NotClustered, "TOK_NOT_CLUSTERED");
    leafIf(S.Action == NotSorted, "TOK_NOT_SORTED");
    leafIf(S.Action == NotStoredAsDirectories, "TOK_STOREDASDIRS");
    leafIf(S.Action == EnableRewrite, "TOK_REWRITE_ENABLED");
    leafIf(S.Action == DisableRewrite, "TOK_REWRITE_DISABLED");
  });
}

} // namespace hivec::ast
