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

void TreeWriter::definition(const Stmt &Statement) {
  if (const auto *Table = dyn_cast<CreateTableStmt>(&Statement))
    return createTable(*Table);
  if (const auto *View = dyn_cast<CreateViewStmt>(&Statement))
    return createView(*View);
  if (const auto *Index = dyn_cast<CreateIndexStmt>(&Statement))
    return createIndex(*Index);
  if (const auto *Drop = dyn_cast<DropStmt>(&Statement))
    return drop(*Drop);
  if (const auto *Alter = dyn_cast<AlterDatabaseStmt>(&Statement))
    return alterDatabase(*Alter);
  if (const auto *Use = dyn_cast<UseStmt>(&Statement))
    return tokens("TOK_SWITCHDATABASE", Use->Database);
  if (const auto *Alter = dyn_cast<AlterTableStmt>(&Statement))
    return node(Alter->Object == ObjectKind::Table  ? "TOK_ALTERTABLE"
                : Alter->Object == ObjectKind::View ? "TOK_ALTERVIEW"
                                                    : "TOK_ALTER_MATERIALIZED_VIEW",
                [&] {
                  tableName(Alter->Table);
                  alterAction(*Alter);
                  partition(Alter->Partition);
                });
  if (const auto *Create = dyn_cast<CreateDatabaseStmt>(&Statement))
    return node("TOK_CREATEDATABASE", [&] {
      leaf(Create->Database);
      leafIf(Create->IfNotExists, "TOK_IFNOTEXISTS");
      tokens("TOK_DATABASELOCATION", Create->Location);
      tokens("TOK_DATABASE_MANAGEDLOCATION", Create->ManagedLocation);
      tokens("TOK_DATABASECOMMENT", Create->Comment);
      properties(Create->Properties, "TOK_DATABASEPROPERTIES", "TOK_DBPROPLIST");
    });
  if (const auto *Alter = dyn_cast<AlterIndexStmt>(&Statement))
    return node(Alter->Rebuild ? "TOK_ALTERINDEX_REBUILD" : "TOK_ALTERINDEX_PROPERTIES", [&] {
      tableName(Alter->Table);
      leaf(Alter->Index);
      partition(Alter->Partition);
      properties(Alter->Properties, "TOK_INDEXPROPERTIES", "TOK_INDEXPROPLIST");
    });
  if (const auto *Create = dyn_cast<CreateFunctionStmt>(&Statement))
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
  if (const auto *Create = dyn_cast<CreateMacroStmt>(&Statement))
    return node("TOK_CREATEMACRO", [&] {
      leaf(Create->Macro);
      columnDefs(Create->Parameters);
      expr(Create->Body);
    });
  if (const auto *Truncate = dyn_cast<TruncateStmt>(&Statement))
    return node("TOK_TRUNCATETABLE", [&] {
      table("TOK_TABLE_PARTITION", Truncate->Table, Truncate->Partition);
      tokens("TOK_TABCOLNAME", Truncate->Columns);
      leafIf(Truncate->Force, "TOK_FORCE");
    });
  leaf("TOK_RELOADFUNCTION");
}

void TreeWriter::createTable(const CreateTableStmt &Statement) {
  SourceRange Head{Statement.Range.Begin, Statement.Table.Range.Begin};
  node("TOK_CREATETABLE", [&] {
    Style.BareCreateTableName ? leaf(spelling(Statement.Table.Range)) : tableName(Statement.Table);
    for (StringRef Word : {"temporary", "transactional", "external", "managed"})
      leaf(keyword(Head, Word));
    leafIf(Statement.IfNotExists, "TOK_IFNOTEXISTS");
    node("TOK_LIKETABLE", [&] { tableName(Statement.Like); });
    nodeIf(bool(Statement.LikeFile), "TOK_LIKEFILE", [&] {
      leaf(spelling(Statement.LikeFormat.Range));
      leaf(spelling(Statement.LikeFile.Range));
    });
    columnDefs(Statement.Columns, Statement.Constraints);
    tokens("TOK_TABLECOMMENT", Statement.Comment);
    nodeIf(!Statement.PartitionedBy.empty(), "TOK_TABLEPARTCOLS",
           [&] { columnDefs(Statement.PartitionedBy); });
    nodeIf(!Statement.PartitionedBySpec.empty(), "TOK_TABLEPARTCOLSBYSPEC",
           [&] { transforms(Statement.PartitionedBySpec); });
    if (Statement.Buckets)
      buckets(*Statement.Buckets);
    if (Statement.Skew)
      skew(*Statement.Skew);
    tableFormats(Statement.Rows, Statement.File);
    tokens("TOK_FILEFORMAT_GENERIC", Statement.Using);
    properties(Statement.Options, "TOK_OPTIONS");
    tokens("TOK_TABLELOCATION", Statement.Location);
    properties(Statement.Properties);
    if (Statement.AsSelect)
      query(*Statement.AsSelect);
  });
}

void TreeWriter::createView(const CreateViewStmt &Statement) {
  node(Statement.IsAlter        ? "TOK_ALTERVIEW"
       : Statement.Materialized ? "TOK_CREATE_MATERIALIZED_VIEW"
                                : "TOK_CREATEVIEW",
       [&] {
         tableName(Statement.View);
         leafIf(Statement.OrReplace, "TOK_ORREPLACE");
         leafIf(Statement.IfNotExists, "TOK_IFNOTEXISTS");
         leafIf(Statement.Rewrite.has_value(),
                Statement.Rewrite == true ? "TOK_REWRITE_ENABLED" : "TOK_REWRITE_DISABLED");
         nodeIf(!Statement.Columns.empty(), "TOK_TABCOLNAME", [&] {
           for (const ColumnDef &Column : Statement.Columns)
             columnDef(Column);
         });
         tokens("TOK_TABLECOMMENT", Statement.Comment);
         for (auto [Label, Names] : {std::pair("TOK_VIEWPARTCOLS", Statement.PartitionedOn),
                                     std::pair("TOK_VIEWCLUSTERCOLS", Statement.ClusteredOn),
                                     std::pair("TOK_VIEWDISTRIBUTECOLS", Statement.DistributedOn),
                                     std::pair("TOK_VIEWSORTCOLS", Statement.SortedOn)})
           nodeIf(!Names.empty(), Label, [&] { tokens("TOK_TABCOLNAME", Names); });
         tableFormats(Statement.Rows, Statement.File);
         tokens("TOK_TABLELOCATION", Statement.Location);
         properties(Statement.Properties);
         query(*Statement.Definition);
       });
}

void TreeWriter::createIndex(const CreateIndexStmt &Statement) {
  node("TOK_CREATEINDEX", [&] {
    leaves({Statement.Index, Statement.Handler});
    tableName(Statement.Table);
    tokens("TOK_TABCOLNAME", Statement.Columns);
    leafIf(Statement.DeferredRebuild, "TOK_DEFERRED_REBUILDINDEX");
    properties(Statement.IndexProperties, "TOK_INDEXPROPERTIES", "TOK_INDEXPROPLIST");
    table("TOK_CREATEINDEX_INDEXTBLNAME", Statement.InTable, {});
    tableFormats(Statement.Rows, Statement.File);
    tokens("TOK_TABLELOCATION", Statement.Location);
    properties(Statement.TableProperties);
    tokens("TOK_INDEXCOMMENT", Statement.Comment);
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

void TreeWriter::drop(const DropStmt &Statement) {
  SourceRange Options{Statement.Target.Range.End, Statement.Range.End};
  bool IsRelation = llvm::is_contained(
      {ObjectKind::Table, ObjectKind::View, ObjectKind::MaterializedView}, Statement.Object);
  node(dropLabel(Statement.Object), [&] {
    IsRelation ? tableName(Statement.Target) : leaf(spelling(Statement.Target.Range));
    tableName(Statement.On);
    leafIf(Statement.IfExists, "TOK_IFEXISTS");
    leafIf(Statement.Temporary && Statement.Object == ObjectKind::Function, "TOK_TEMPORARY");
    leafIf(Statement.Cascade, "TOK_CASCADE");
    leafIf(!Statement.On && !keyword(Options, {"restrict"}).empty(), "TOK_RESTRICT");
    leafIf(Statement.Purge, keyword(Options, {"purge"}));
    replication(Statement.Replication, Options);
  });
}

void TreeWriter::alterDatabase(const AlterDatabaseStmt &Statement) {
  node(Statement.Owner             ? "TOK_ALTERDATABASE_OWNER"
       : Statement.Location        ? "TOK_ALTERDATABASE_LOCATION"
       : Statement.ManagedLocation ? "TOK_ALTERDATABASE_MANAGEDLOCATION"
                                   : "TOK_ALTERDATABASE_PROPERTIES",
       [&] {
         leaves({Statement.Database, Statement.Location, Statement.ManagedLocation});
         principal(Statement.Owner);
         properties(Statement.Properties, "TOK_DATABASEPROPERTIES", "TOK_DBPROPLIST");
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
      {Convert, "CONVERT"},
      {UpdateStatistics, "UPDATESTATS"},
      {AddConstraint, "ADDCONSTRAINT"},
      {DropConstraint, "DROPCONSTRAINT"},
      {EnableRewrite, "REWRITE"},
      {DisableRewrite, "REWRITE"},
      {Rebuild, "REBUILD"},
      {SetPartitionSpec, "SETPARTSPEC"},
      {CreateBranch, "CREATE_BRANCH"},
      {CreateTag, "CREATE_TAG"},
      {DropBranch, "DROP_BRANCH"},
      {DropTag, "DROP_TAG"},
      {Rollback, "EXECUTE"},
      {SetCurrentSnapshot, "EXECUTE"},
      {ExpireSnapshots, "EXECUTE"},
      {RetainSnapshots, "EXECUTE"},
      {FastForward, "EXECUTE"},
      {CherryPick, "EXECUTE"},
      {DeleteOrphanFiles, "EXECUTE"},
  };
  return llvm::find_if(Labels, [&](const auto &Entry) { return Entry.first == Action; })->second;
}

void TreeWriter::alterAction(const AlterTableStmt &Statement) {
  using enum AlterAction;
  StringRef Prefix = Statement.Object == ObjectKind::Table  ? "TOK_ALTERTABLE_"
                     : Statement.Object == ObjectKind::View ? "TOK_ALTERVIEW_"
                                                            : "TOK_ALTER_MATERIALIZED_VIEW_";
  StringRef Label = Statement.Action == UpdateStatistics && Statement.Column
                        ? "UPDATECOLSTATS"
                        : actionLabel(Statement.Action);
  SourceRange Action{Statement.Table.Range.End, Statement.Range.End};
  // Each action fills few of these parts, and all of them in this order.
  node(save(Prefix + Label), [&] {
    leafIf(Statement.IfNotExists, "TOK_IFNOTEXISTS");
    for (const PartitionClause &Clause : Statement.Partitions) {
      partition(Clause.Spec, Statement.Action == DropPartitions);
      tokens("TOK_PARTITIONLOCATION", Clause.Location);
    }
    tableName(Statement.Other);
    icebergParts(Statement);
    leaves({Statement.Column, Statement.Action == DropPartitions ? String() : Statement.Value});
    leafIf(Statement.Wait, "TOK_BLOCKING");
    properties(Statement.Properties);
    principal(Statement.Owner);
    if (Statement.Action == ChangeColumn) {
      leaf(Statement.Columns[0].Id);
      type(Statement.Columns[0].Type);
      leaf(Statement.Columns[0].Comment);
    } else {
      Statement.Action == ChangePartitionColumn ? columnDef(Statement.Columns[0])
                                                : columnDefs(Statement.Columns);
    }
    for (const Constraint &C : Statement.Constraints)
      constraint(C);
    if (Statement.First)
      leaf(keyword({Statement.Columns[0].Type.Range.End, Statement.Range.End}, {"first"}));
    tokens("TOK_ALTERTABLE_CHANGECOL_AFTER_POSITION", Statement.After);
    leafIf(Statement.Cascade, "TOK_CASCADE");
    leafIf(lexemes(Action).back().equals_insensitive("restrict"), "TOK_RESTRICT");
    leafIf(Statement.IfExists, "TOK_IFEXISTS");
    leafIf(Statement.Purge, keyword(Action, {"purge"}));
    replication(Statement.Action == DropPartitions ? Statement.Value : String(), Action);
    tableFormats(nullptr, Statement.File);
    if (Statement.Buckets)
      Statement.Action == ClusterBy ? buckets(*Statement.Buckets)
                                    : leaf(save(llvm::Twine(Statement.Buckets->Count)));
    if (Statement.Skew)
      skew(*Statement.Skew);
    nodeIf(Statement.Action == SetSkewedLocations, "TOK_SKEWED_LOCATIONS", [&] {
      node("TOK_SKEWED_LOCATION_LIST", [&] {
        for (const SkewedLocation &Place : Statement.SkewedLocations)
          node("TOK_SKEWED_LOCATION_MAP", [&] {
            Place.Values.size() == 1
                ? exprs(Place.Values)
                : node("TOK_TABCOLVALUES", [&] { clause("TOK_TABCOLVALUE", Place.Values); });
            leaf(Place.Location);
          });
      });
    });
    leafIf(Statement.Action == NotClustered, "TOK_NOT_CLUSTERED");
    leafIf(Statement.Action == NotSorted, "TOK_NOT_SORTED");
    leafIf(Statement.Action == NotStoredAsDirectories, "TOK_STOREDASDIRS");
    leafIf(Statement.Action == EnableRewrite, "TOK_REWRITE_ENABLED");
    leafIf(Statement.Action == DisableRewrite, "TOK_REWRITE_DISABLED");
  });
}

} // namespace hivec::ast
