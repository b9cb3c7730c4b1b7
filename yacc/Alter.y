// ALTER.

%type <ast::Stmt *> alter_statement;
alter_statement
  : ALTER TABLE table_name table_action         { $$ = B.alterOn(ObjectKind::Table, *$3, {}, $4); }
  | ALTER TABLE table_name partition_action     { $$ = B.alterOn(ObjectKind::Table, *$3, {}, $4); }
  | ALTER TABLE table_name partition partition_action
      { $$ = B.alterOn(ObjectKind::Table, *$3, *$4, $5); }
  | ALTER TABLE table_name RECOVER PARTITIONS
      { auto *Statement = B.make<MsckStmt>(); Statement->Repair = true, Statement->Table = *$3; $$ = Statement; }
  | OPTIMIZE TABLE table_name REWRITE DATA
      {
        AlterTableStmt *Action = B.alter(AlterAction::Compact);
        Action->Value = {"major", @5};
        $$ = B.alterOn(ObjectKind::Table, *$3, {}, Action);
      }
  | ALTER VIEW table_name opt_as view_action    { $$ = B.alterOn(ObjectKind::View, *$3, {}, $5); }
  | ALTER MATERIALIZED VIEW table_name materialized_view_action
      { $$ = B.alterOn(ObjectKind::MaterializedView, *$4, {}, $5); }
  | ALTER database name SET database_change     { $$ = $5; $5->Database = B.databaseName(@3); }
  | ALTER INDEX name ON table_name opt_partition index_change
      {
        auto *Statement = B.make<AlterIndexStmt>();
        Statement->Index = B.name(@3), Statement->Table = *$5, Statement->Partition = unbox($6);
        Statement->Rebuild = !$7, Statement->Properties = items($7);
        $$ = Statement;
      }
  ;

%type <ArrayRef<ast::Property> *> index_change;
index_change: REBUILD { $$ = nullptr; } | SET IDXPROPERTIES properties { $$ = $3; };

%type <ast::AlterDatabaseStmt *> database_change;
database_change
  : DBPROPERTIES properties { $$ = B.make<AlterDatabaseStmt>(); $$->Properties = *$2; }
  | OWNER principal         { $$ = B.make<AlterDatabaseStmt>(); $$->Owner = *$2; }
  | LOCATION TEXT           { $$ = B.make<AlterDatabaseStmt>(); $$->Location = B.string(@2); }
  | MANAGEDLOCATION TEXT    { $$ = B.make<AlterDatabaseStmt>(); $$->ManagedLocation = B.string(@2); }
  ;

%type <ast::AlterTableStmt *> view_action materialized_view_action table_action partition_action;
materialized_view_action
  : ENABLE REWRITE                  { $$ = B.alter(AlterAction::EnableRewrite); }
  | DISABLE REWRITE                 { $$ = B.alter(AlterAction::DisableRewrite); }
  | REBUILD                         { $$ = B.alter(AlterAction::Rebuild); }
  ;

// What applies to both views and tables.
view_action
  : RENAME TO table_name            { $$ = B.alter(AlterAction::Rename); $$->Other = *$3; }
  | SET TBLPROPERTIES properties    { $$ = B.alter(AlterAction::SetProperties); $$->Properties = *$3; }
  | UNSET TBLPROPERTIES if_exists unset_properties
      { $$ = B.alter(AlterAction::UnsetProperties); $$->IfExists = $3, $$->Properties = *$4; }
  | ADD if_not_exists new_partitions
      { $$ = B.alter(AlterAction::AddPartitions); $$->IfNotExists = $2, $$->Partitions = *$3; }
  | DROP if_exists partition_filters ignore_protection opt_purge opt_replication
      {
        $$ = B.alter(AlterAction::DropPartitions);
        $$->IfExists = $2, $$->Partitions = *$3, $$->Purge = $5;
        $$->Value = unbox($6).Id;
      }
  ;

// What applies to a whole table.
table_action
  : view_action
  | TOUCH opt_partitions            { $$ = B.alter(AlterAction::Touch); $$->Partitions = items($2); }
  | ARCHIVE opt_partitions          { $$ = B.alter(AlterAction::Archive); $$->Partitions = items($2); }
  | UNARCHIVE opt_partitions        { $$ = B.alter(AlterAction::Unarchive); $$->Partitions = items($2); }
  | skew                            { $$ = B.alter(AlterAction::SkewBy); $$->Skew = $1; }
  | NOT SKEWED                      { $$ = B.alter(AlterAction::NotSkewed); }
  | NOT STORED_BEFORE_DIRECTORIES AS DIRECTORIES
      { $$ = B.alter(AlterAction::NotStoredAsDirectories); }
  | EXCHANGE partition WITH TABLE table_name
      {
        $$ = B.alter(AlterAction::ExchangePartition);
        $$->Partitions = *B.list(PartitionClause{*$2}), $$->Other = *$5;
      }
  | PARTITION COLUMN "(" name type opt_comment ")"
      {
        $$ = B.alter(AlterAction::ChangePartitionColumn);
        $$->Columns = *B.list(B.columnDef(@4, {$5, @5}, @6));
      }
  | ADD table_constraint    { $$ = B.alter(AlterAction::AddConstraint); $$->Constraints = *B.list(*$2); }
  | DROP CONSTRAINT name    { $$ = B.alter(AlterAction::DropConstraint); $$->Column = B.name(@3); }
  | CONVERT TO name opt_table_properties
      { $$ = B.alter(AlterAction::Convert); $$->Value = B.name(@3), $$->Properties = items($4); }
  | SET OWNER principal     { $$ = B.alter(AlterAction::SetOwner); $$->Owner = *$3; }
  | iceberg_action
  ;

// What applies to a table, or to the partition named before it.
partition_action
  : SET FILEFORMAT new_file_format  { $$ = B.alter(AlterAction::SetFileFormat); $3->Range = @3, $$->File = $3; }
  | SET LOCATION TEXT               { $$ = B.alter(AlterAction::SetLocation); $$->Value = B.string(@3); }
  | SET SERDE TEXT opt_serde_properties
      { $$ = B.alter(AlterAction::SetSerDe); $$->Value = B.string(@3), $$->Properties = items($4); }
  | SET SERDEPROPERTIES properties
      { $$ = B.alter(AlterAction::SetSerDeProperties); $$->Properties = *$3; }
  | UNSET SERDEPROPERTIES unset_properties
      { $$ = B.alter(AlterAction::UnsetSerDeProperties); $$->Properties = *$3; }
  | SET SKEWED LOCATION "(" skewed_locations ")"
      { $$ = B.alter(AlterAction::SetSkewedLocations); $$->SkewedLocations = *$5; }
  | RENAME TO partition
      { $$ = B.alter(AlterAction::RenamePartition); $$->Partitions = *B.list(PartitionClause{*$3}); }
  | CONCATENATE                     { $$ = B.alter(AlterAction::Concatenate); }
  | buckets                         { $$ = B.alter(AlterAction::ClusterBy); $$->Buckets = $1; }
  | NOT CLUSTERED                   { $$ = B.alter(AlterAction::NotClustered); }
  | NOT SORTED                      { $$ = B.alter(AlterAction::NotSorted); }
  | INTO DIGITS BUCKETS
      {
        $$ = B.alter(AlterAction::SetBucketCount);
        $$->Buckets = B.box(BucketSpec{{}, {}, B.integer(@2), @$});
      }
  | COMPACT TEXT and_wait opt_pool compaction_properties
      {
        $$ = B.alter(AlterAction::Compact);
        $$->Value = B.string(@2), $$->Wait = $3, $$->Pool = B.string(@4), $$->Properties = items($5);
      }
  | UPDATE STATISTICS SET properties
      { $$ = B.alter(AlterAction::UpdateStatistics); $$->Properties = *$4; }
  | UPDATE STATISTICS FOR opt_column name SET properties opt_comment
      { $$ = B.alter(AlterAction::UpdateStatistics); $$->Column = B.name(@5), $$->Properties = *$7; }
  | UPDATE COLUMNS opt_cascade      { $$ = B.alter(AlterAction::UpdateColumns); $$->Cascade = $3; }
  | ADD COLUMNS "(" columns ")" opt_cascade
      { $$ = B.alter(AlterAction::AddColumns); $$->Columns = *$4, $$->Cascade = $6; }
  | REPLACE COLUMNS "(" columns ")" opt_cascade
      { $$ = B.alter(AlterAction::ReplaceColumns); $$->Columns = *$4, $$->Cascade = $6; }
  | CHANGE opt_column name name type opt_column_constraint opt_comment column_position opt_cascade
      {
        const TableElements *New = B.columnElement(B.columnDef(@4, {$5, @5}, @7), $6);
        $$ = B.alter(AlterAction::ChangeColumn);
        $$->Column = B.name(@3), $$->Columns = New->Columns, $$->Constraints = New->Constraints;
        $$->First = $8, $$->After = $8 ? Name() : B.name(@8), $$->Cascade = $9;
      }
  ;

opt_column: %empty | COLUMN;
opt_pool: %empty | POOL TEXT { @$ = @2; };

// Whether it is FIRST; otherwise its range is the name after AFTER.
%type <bool> column_position and_wait;
column_position: %empty { $$ = false; } | FIRST { $$ = true; } | AFTER name { $$ = false; @$ = @2; };
// No partition has been protected since Hive 2.
ignore_protection: %empty | IGNORE PROTECTION;
and_wait: %empty { $$ = false; } | AND WAIT { $$ = true; };

%type <ArrayRef<ast::Property> *> unset_properties compaction_properties;
unset_properties: properties | "(" property_keys ")" { $$ = $2; };
compaction_properties
  : %empty                                  { $$ = nullptr; }
  | WITH OVERWRITE TBLPROPERTIES properties { $$ = $4; }
  ;

%type <ast::FileFormat *> new_file_format;
new_file_format
  : name                            { $$ = B.box(FileFormat{B.name(@1)}); }
  | format_classes SERDE TEXT       { $$ = $1, $$->SerDe = B.string(@3); }
  | format_classes SERDE TEXT INPUTDRIVER TEXT OUTPUTDRIVER TEXT
      {
        $$ = $1, $$->SerDe = B.string(@3);
        $$->InputDriver = B.string(@5), $$->OutputDriver = B.string(@7);
      }
  ;

%type <ArrayRef<ast::PartitionClause> *> new_partitions partition_filters opt_partitions;
new_partitions
  : partition opt_location                  { $$ = B.list(PartitionClause{*$1, B.string(@2)}); }
  | new_partitions partition opt_location   { $$ = B.append($1, PartitionClause{*$2, B.string(@3)}); }
  ;
partition_filters
  : partition_filter                        { $$ = B.list(PartitionClause{*$1}); }
  | partition_filters "," partition_filter  { $$ = B.append($1, PartitionClause{*$3}); }
  ;
opt_partitions
  : %empty                          { $$ = B.box(ArrayRef<PartitionClause>()); }
  | opt_partitions partition        { $$ = B.append($1, PartitionClause{*$2}); }
  ;

%type <ArrayRef<ast::SkewedLocation> *> skewed_locations;
%type <ast::SkewedLocation *> skewed_location;
skewed_locations
  : skewed_location                         { $$ = B.list(*$1); }
  | skewed_locations "," skewed_location    { $$ = B.append($1, *$3); }
  ;
skewed_location
  : signed_constant "=" TEXT    { $$ = B.box(SkewedLocation{*B.list<const Expr *>($1), B.string(@3)}); }
  | "(" constants ")" "=" TEXT  { $$ = B.box(SkewedLocation{*$2, B.string(@5)}); }
  ;
