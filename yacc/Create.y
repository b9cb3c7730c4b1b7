// CREATE, DROP and TRUNCATE, with the columns, constraints and formats that ALTER shares.

%type <ast::Stmt *> ddl_statement;
ddl_statement
  : create_table                    { $$ = $1; }
  | create_view                     { $$ = $1; }
  | drop                            { $$ = $1; }
  | CREATE database if_not_exists name opt_comment opt_location opt_managed_location
    opt_database_properties
      {
        auto *Statement = B.make<CreateDatabaseStmt>();
        Statement->IfNotExists = $3, Statement->Database = B.databaseName(@4), Statement->Comment = B.string(@5);
        Statement->Location = B.string(@6), Statement->ManagedLocation = B.string(@7), Statement->Properties = items($8);
        $$ = Statement;
      }
  | CREATE INDEX name ON TABLE table_name name_list AS TEXT deferred_rebuild opt_index_properties
    opt_index_table opt_row_format opt_file_format opt_location opt_table_properties opt_comment
      {
        auto *Statement = B.make<CreateIndexStmt>();
        Statement->Index = B.name(@3), Statement->Table = *$6, Statement->Columns = *$7, Statement->Handler = B.string(@9);
        Statement->DeferredRebuild = $10, Statement->IndexProperties = items($11), Statement->InTable = unbox($12);
        Statement->Rows = $13, Statement->File = $14, Statement->Location = B.string(@15);
        Statement->TableProperties = items($16), Statement->Comment = B.string(@17);
        $$ = Statement;
      }
  | CREATE opt_temporary FUNCTION table_name AS TEXT opt_resources
      {
        auto *Statement = B.make<CreateFunctionStmt>();
        Statement->Temporary = $2, Statement->Function = *$4, Statement->Class = B.string(@6), Statement->Resources = items($7);
        $$ = Statement;
      }
  | CREATE TEMPORARY MACRO name "(" opt_columns ")" expr
      {
        auto *Statement = B.make<CreateMacroStmt>();
        Statement->Macro = B.name(@4), Statement->Parameters = items($6), Statement->Body = $8;
        $$ = Statement;
      }
  | TRUNCATE opt_table table_or_part opt_partition truncated_columns opt_force
      {
        auto *Statement = B.make<TruncateStmt>();
        Statement->Table = *$3, Statement->Partition = unbox($4), Statement->Columns = items($5), Statement->Force = $6;
        $$ = Statement;
      }
  ;

%type <bool> opt_temporary opt_external deferred_rebuild opt_force opt_purge opt_cascade or_replace;
opt_temporary: %empty { $$ = false; } | TEMPORARY { $$ = true; };
opt_external: %empty { $$ = false; } | EXTERNAL { $$ = true; };
deferred_rebuild: %empty { $$ = false; } | WITH DEFERRED REBUILD { $$ = true; };
opt_force: %empty { $$ = false; } | FORCE { $$ = true; };
opt_purge: %empty { $$ = false; } | PURGE { $$ = true; };
opt_cascade: %empty { $$ = false; } | RESTRICT { $$ = false; } | CASCADE { $$ = true; };
or_replace: %empty { $$ = false; } | OR REPLACE { $$ = true; };
opt_managed_location: %empty | MANAGEDLOCATION TEXT { @$ = @2; };

%type <ArrayRef<ast::Property> *> opt_database_properties opt_index_properties;
opt_database_properties: %empty { $$ = nullptr; } | WITH DBPROPERTIES properties { $$ = $3; };
opt_index_properties: %empty { $$ = nullptr; } | IDXPROPERTIES properties { $$ = $2; };

%type <ast::TableName *> opt_index_table opt_like;
opt_index_table: %empty { $$ = nullptr; } | IN TABLE table_name { $$ = $3; };
opt_like: %empty { $$ = nullptr; } | LIKE table_name { $$ = $2; };

%type <ArrayRef<ast::Name> *> truncated_columns;
truncated_columns: %empty { $$ = nullptr; } | COLUMNS name_list { $$ = $2; };

%type <ArrayRef<ast::FunctionResource> *> opt_resources resources;
%type <ast::FunctionResource::ResourceKind> resource_kind;
opt_resources: %empty { $$ = nullptr; } | resources;
resources
  : USING resource_kind TEXT            { $$ = B.list(FunctionResource{$2, B.string(@3)}); }
  | resources "," resource_kind TEXT    { $$ = B.append($1, FunctionResource{$3, B.string(@4)}); }
  ;
resource_kind
  : JAR         { $$ = FunctionResource::Jar; }
  | FILE        { $$ = FunctionResource::File; }
  | ARCHIVE     { $$ = FunctionResource::Archive; }
  ;

%type <ast::DropStmt *> drop;
drop
  : DROP database if_exists name opt_cascade
      { $$ = B.drop(ObjectKind::Database, $3, B.databaseAsTable(@4)); $$->Cascade = $5; }
  | DROP TABLE if_exists table_name opt_purge opt_replication
      { $$ = B.drop(ObjectKind::Table, $3, *$4); $$->Purge = $5, $$->Replication = unbox($6).Id; }
  | DROP VIEW if_exists table_name                  { $$ = B.drop(ObjectKind::View, $3, *$4); }
  | DROP MATERIALIZED VIEW if_exists table_name
      { $$ = B.drop(ObjectKind::MaterializedView, $4, *$5); }
  | DROP INDEX if_exists name ON table_name
      { $$ = B.drop(ObjectKind::Index, $3, B.simpleName(@4)); $$->On = *$6; }
  | DROP opt_temporary FUNCTION if_exists table_name
      { $$ = B.drop(ObjectKind::Function, $4, *$5); $$->Temporary = $2; }
  | DROP TEMPORARY MACRO if_exists name
      { $$ = B.drop(ObjectKind::Macro, $4, B.simpleName(@5)); $$->Temporary = true; }
  ;

%type <ReplicationClause *> opt_replication;
opt_replication
  : %empty                                  { $$ = nullptr; }
  | FOR REPLICATION "(" TEXT ")"            { $$ = B.box(ReplicationClause{B.string(@4), false}); }
  | FOR METADATA REPLICATION "(" TEXT ")"   { $$ = B.box(ReplicationClause{B.string(@5), true}); }
  ;

%type <ast::CreateTableStmt *> create_table table_head table_kind spark_table;
create_table
  : table_head opt_comment opt_partitioned_by opt_buckets opt_skew opt_row_format opt_file_format
    opt_location opt_table_properties opt_as_select
      {
        $$ = $1, $$->Comment = B.string(@2);
        B.addPartitionColumns(*$$, $3);
        $$->Buckets = $4, $$->Skew = $5, $$->Rows = $6, $$->File = $7;
        $$->Location = B.string(@8), $$->Properties = items($9), $$->AsSelect = $10;
      }
  | spark_table opt_as_select       { $$ = $1, $$->AsSelect = $2; }
  ;

table_head
  : table_kind TABLE if_not_exists table_name opt_like opt_elements
      {
        $$ = $1, $$->IfNotExists = $3, $$->Table = *$4, $$->Like = unbox($5);
        $$->Columns = unbox($6).Columns, $$->Constraints = unbox($6).Constraints;
      }
  | table_kind TABLE if_not_exists table_name LIKE FILE NAME TEXT
      {
        $$ = $1, $$->IfNotExists = $3, $$->Table = *$4;
        $$->LikeFormat = B.name(@7), $$->LikeFile = B.string(@8);
      }
  ;

table_kind
  : CREATE opt_temporary opt_external
      { $$ = B.make<CreateTableStmt>(); $$->Temporary = $2, $$->External = $3; }
  | CREATE opt_temporary TRANSACTIONAL opt_external
      {
        $$ = B.make<CreateTableStmt>();
        $$->Temporary = $2, $$->Transactional = true, $$->External = $4;
      }
  | CREATE MANAGED                  { $$ = B.make<CreateTableStmt>(); $$->Managed = true; }
  ;

// Spark takes its clauses in any order.
spark_table
  : table_head USING dotted_name            { $$ = $1, $$->Using = B.dottedName(@3); }
  | spark_table OPTIONS "(" options ")"     { $$ = $1; B.once($$->Options.size(), @2), $$->Options = *$4; }
  | spark_table TBLPROPERTIES "(" options ")"
      { $$ = $1; B.once($$->Properties.size(), @2), $$->Properties = *$4; }
  | spark_table partitioned_by
      { $$ = $1; B.once($$->PartitionedBy.size(), @2), B.addPartitionColumns(*$$, $2); }
  | spark_table buckets             { $$ = $1; B.once($$->Buckets, @2), $$->Buckets = $2; }
  | spark_table COMMENT TEXT        { $$ = $1; B.once(bool($$->Comment), @2), $$->Comment = B.string(@3); }
  | spark_table LOCATION TEXT       { $$ = $1; B.once(bool($$->Location), @2), $$->Location = B.string(@3); }
  ;
dotted_name: name | dotted_name "." name;

%type <ArrayRef<ast::Property> *> options;
%type <ast::Property *> option;
options: option { $$ = B.list(*$1); } | options "," option { $$ = B.append($1, *$3); };
option
  : TEXT opt_equals option_value            { $$ = B.box(B.property(@1, @3)); }
  | dotted_name opt_equals option_value     { $$ = B.box(Property{B.dottedName(@1), B.string(@3)}); }
  ;
opt_equals: %empty | "=";
option_value: TEXT | DIGITS | NUMBER | TRUE | FALSE;

%type <ast::Query *> opt_as_select;
opt_as_select: %empty { $$ = nullptr; } | AS query { $$ = $2; };

%type <TableElements *> opt_elements elements element opt_partitioned_by partitioned_by;
opt_elements: %empty { $$ = nullptr; } | "(" elements ")" { $$ = $2; };
elements: element | elements "," element { $$ = B.mergeElements($1, *$3); };
element
  : name type opt_column_constraint opt_comment
      { $$ = B.columnElement(B.columnDef(@1, {$2, @2}, @4), $3); }
  | table_constraint                { $$ = B.box(TableElements{{}, *B.list(*$1)}); }
  ;

opt_partitioned_by: %empty { $$ = nullptr; } | partitioned_by;
partitioned_by
  : PARTITIONED BY "(" elements ")" { $$ = $4; }
  | PARTITIONED BY name_list        { $$ = B.box(TableElements{*B.untypedColumns(*$3)}); }
  | PARTITIONED BY partition_spec   { $$ = B.box(TableElements{.Transforms = *$3}); }
  ;

%type <ArrayRef<ast::ColumnDef> *> columns opt_columns;
columns
  : name type opt_comment               { $$ = B.list(B.columnDef(@1, {$2, @2}, @3)); }
  | columns "," name type opt_comment   { $$ = B.append($1, B.columnDef(@3, {$4, @4}, @5)); }
  ;
opt_columns: %empty { $$ = nullptr; } | columns;

%type <ast::Constraint *> opt_column_constraint column_rule table_constraint table_rule key_rule;
%type <ConstraintState *> constraint_state;
opt_column_constraint
  : %empty                                          { $$ = nullptr; }
  | column_rule constraint_state                    { $$ = B.finishConstraint($1, {}, *$2, @$); }
  | CONSTRAINT name column_rule constraint_state    { $$ = B.finishConstraint($3, @2, *$4, @$); }
  ;
column_rule
  : NOT NULL                        { $$ = B.constraint(Constraint::NotNull); }
  | PRIMARY KEY                     { $$ = B.constraint(Constraint::PrimaryKey); }
  | UNIQUE                          { $$ = B.constraint(Constraint::Unique); }
  | DEFAULT unary                   { $$ = B.constraint(Constraint::Default, {}, $2); }
  | CHECK expr                      { $$ = B.constraint(Constraint::Check, {}, $2); }
  | REFERENCES table_name name_list { $$ = B.foreignKey({}, *$2, *$3); }
  ;

table_constraint
  : table_rule constraint_state                     { $$ = B.finishConstraint($1, {}, *$2, @$); }
  | CONSTRAINT name key_rule constraint_state       { $$ = B.finishConstraint($3, @2, *$4, @$); }
  | CONSTRAINT name CHECK expr constraint_state
      { $$ = B.finishConstraint(B.constraint(Constraint::Check, {}, $4), @2, *$5, @$); }
  ;
// Without the parentheses, CHECK could be a column's name.
table_rule: key_rule | CHECK "(" expr ")" { $$ = B.constraint(Constraint::Check, {}, $3); };
key_rule
  : PRIMARY KEY name_list           { $$ = B.constraint(Constraint::PrimaryKey, *$3); }
  | UNIQUE name_list                { $$ = B.constraint(Constraint::Unique, *$2); }
  | FOREIGN KEY name_list REFERENCES table_name name_list   { $$ = B.foreignKey(*$3, *$5, *$6); }
  ;

constraint_state
  : %empty                          { $$ = B.box(ConstraintState{}); }
  | enabled validated relied        { $$ = B.box(ConstraintState{$1, said($2), said($3)}); }
  ;
%type <bool> enabled;
%type <Choice> validated relied opt_rewrite;
enabled
  : ENABLE { $$ = true; } | ENFORCED { $$ = true; }
  | DISABLE { $$ = false; } | NOT_BEFORE_ENFORCED ENFORCED { $$ = false; }
  ;
validated: %empty { $$ = Choice::None; } | VALIDATE { $$ = Choice::Yes; } | NOVALIDATE { $$ = Choice::No; };
relied: %empty { $$ = Choice::None; } | RELY { $$ = Choice::Yes; } | NORELY { $$ = Choice::No; };

%type <ast::BucketSpec *> buckets opt_buckets;
%type <ArrayRef<ast::SortColumn> *> opt_sorted_by sort_columns;
%type <ast::SortColumn *> sort_column;
opt_buckets: %empty { $$ = nullptr; } | buckets;
buckets
  : CLUSTERED BY name_list opt_sorted_by INTO DIGITS BUCKETS
      { $$ = B.box(BucketSpec{*$3, items($4), B.integer(@6), @$}); }
  ;
opt_sorted_by: %empty { $$ = nullptr; } | SORTED BY "(" sort_columns ")" { $$ = $4; };
sort_columns
  : sort_column                     { $$ = B.list(*$1); }
  | sort_columns "," sort_column    { $$ = B.append($1, *$3); }
  ;
sort_column: name { $$ = B.sortColumn(@1, {}); } | name direction { $$ = B.sortColumn(@1, *$2); };

%type <ast::SkewSpec *> skew opt_skew;
%type <ArrayRef<ast::ExprList> *> skewed_tuples;
%type <ast::ExprList *> constants;
%type <bool> as_directories;
opt_skew: %empty { $$ = nullptr; } | skew;
skew
  : SKEWED BY name_list ON "(" constants ")" as_directories
      { $$ = B.box(SkewSpec{*$3, B.singletons(*$6), false, $8, @$}); }
  | SKEWED BY name_list ON "(" skewed_tuples ")" as_directories
      { $$ = B.box(SkewSpec{*$3, *$6, true, $8, @$}); }
  ;
as_directories: %empty { $$ = false; } | STORED_BEFORE_DIRECTORIES AS DIRECTORIES { $$ = true; };
skewed_tuples
  : "(" constants ")"                       { $$ = B.list(*$2); }
  | skewed_tuples "," "(" constants ")"     { $$ = B.append($1, *$4); }
  ;
constants
  : signed_constant                 { $$ = B.list<const Expr *>($1); }
  | constants "," signed_constant   { $$ = B.append($1, $3); }
  ;

%type <ast::RowFormat *> opt_row_format row_format field_format;
opt_row_format: %empty { $$ = nullptr; } | ROW FORMAT row_format { $$ = $3; $$->Range = @$; };
row_format
  : SERDE TEXT opt_serde_properties { $$ = B.box(RowFormat{B.string(@2), items($3)}); }
  | DELIMITED field_format item_terminator key_terminator line_terminator null_format
      {
        $$ = $2, $$->CollectionItems = B.string(@3), $$->MapKeys = B.string(@4);
        $$->Lines = B.string(@5), $$->Null = B.string(@6);
      }
  ;
field_format
  : %empty                          { $$ = B.box(RowFormat{}); }
  | FIELDS TERMINATED BY TEXT opt_escape
      { $$ = B.box(RowFormat{.Fields = B.string(@4), .Escape = B.string(@5)}); }
  ;
opt_escape: %empty | ESCAPED BY TEXT { @$ = @3; };
item_terminator: %empty | COLLECTION ITEMS TERMINATED BY TEXT { @$ = @5; };
key_terminator: %empty | MAP_BEFORE_KEYS KEYS TERMINATED BY TEXT { @$ = @5; };
line_terminator: %empty | LINES TERMINATED BY TEXT { @$ = @4; };
null_format: %empty | NULL DEFINED AS TEXT { @$ = @4; };

%type <ast::FileFormat *> opt_file_format stored_as format_classes;
opt_file_format
  : %empty                          { $$ = nullptr; }
  | STORED AS stored_as             { $$ = $3; $$->Range = @$; }
  | STORED BY name_or_text opt_serde_properties opt_handler_format
      {
        $$ = B.box(FileFormat{.Format = B.name(@5), .Handler = B.string(@3),
                              .HandlerProperties = items($4), .Range = @$});
      }
  ;
opt_handler_format: %empty | STORED AS name { @$ = @3; };
stored_as
  : name                            { $$ = B.box(FileFormat{B.name(@1)}); }
  | format_classes
  | format_classes INPUTDRIVER TEXT OUTPUTDRIVER TEXT
      { $$ = $1, $$->InputDriver = B.string(@3), $$->OutputDriver = B.string(@5); }
  ;
format_classes
  : INPUTFORMAT TEXT OUTPUTFORMAT TEXT  { $$ = B.box(FileFormat{{}, B.string(@2), B.string(@4)}); }
  ;

%type <ast::CreateViewStmt *> create_view;
create_view
  : CREATE or_replace VIEW if_not_exists table_name opt_view_columns opt_comment partitioned_on
    opt_table_properties AS query
      {
        $$ = B.view(*$5, $11);
        $$->OrReplace = $2, $$->IfNotExists = $4, $$->Columns = items($6);
        $$->Comment = B.string(@7), $$->PartitionedOn = items($8), $$->Properties = items($9);
      }
  | CREATE MATERIALIZED VIEW if_not_exists table_name opt_rewrite opt_comment partitioned_on
    clustered_on distributed_on sorted_on opt_row_format opt_file_format opt_location
    opt_table_properties AS query
      {
        $$ = B.view(*$5, $17);
        $$->Materialized = true, $$->IfNotExists = $4, $$->Rewrite = said($6);
        $$->Comment = B.string(@7), $$->PartitionedOn = items($8), $$->ClusteredOn = items($9);
        $$->DistributedOn = items($10), $$->SortedOn = items($11), $$->Rows = $12, $$->File = $13;
        $$->Location = B.string(@14), $$->Properties = items($15);
      }
  | ALTER VIEW table_name opt_as query      { $$ = B.view(*$3, $5); $$->IsAlter = true; }
  ;
opt_as: %empty | AS;
opt_rewrite
  : %empty              { $$ = Choice::None; }
  | ENABLE REWRITE      { $$ = Choice::Yes; }
  | DISABLE REWRITE     { $$ = Choice::No; }
  ;

%type <ArrayRef<ast::ColumnDef> *> opt_view_columns view_columns;
opt_view_columns: %empty { $$ = nullptr; } | "(" view_columns ")" { $$ = $2; };
view_columns
  : name opt_comment                    { $$ = B.list(B.columnDef(@1, {}, @2)); }
  | view_columns "," name opt_comment   { $$ = B.append($1, B.columnDef(@3, {}, @4)); }
  ;

%type <ArrayRef<ast::Name> *> partitioned_on clustered_on distributed_on sorted_on;
partitioned_on: %empty { $$ = nullptr; } | PARTITIONED ON name_list { $$ = $3; };
clustered_on: %empty { $$ = nullptr; } | CLUSTERED ON name_list { $$ = $3; };
distributed_on: %empty { $$ = nullptr; } | DISTRIBUTED ON name_list { $$ = $3; };
sorted_on: %empty { $$ = nullptr; } | SORTED ON name_list { $$ = $3; };
