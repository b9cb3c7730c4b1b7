// The clauses that only Iceberg tables take.

// The name of a table, or of its branch, tag or metadata table.
%type <ast::TableName *> table_or_part part_of_table;
table_or_part: table_name | part_of_table;
part_of_table: name "." name "." name   { $$ = B.box(B.partOfTable(@1, @3, @5)); };

%type <ast::AsOf *> opt_as_of as_of ref_origin;
opt_as_of: %empty { $$ = nullptr; } | as_of;
as_of
  : FOR SYSTEM_TIME AS OF expr          { $$ = B.box(AsOf{AsOf::Time, $5, {}, @$}); }
  | FOR SYSTEM_VERSION AS OF snapshot   { $$ = B.box(AsOf{AsOf::Version, $5, {}, @$}); }
  ;

%type <ast::Expr *> snapshot whole_number text_value;
snapshot: whole_number | text_value;
whole_number: DIGITS                    { $$ = B.number(@1); };
text_value: TEXT                        { $$ = B.stringLiteral({@1}, @1); };

%type <ArrayRef<ast::PartitionTransform> *> partition_spec transforms;
%type <ast::PartitionTransform *> transform;
partition_spec: SPEC "(" transforms ")" { $$ = $3; };
transforms: transform { $$ = B.list(*$1); } | transforms "," transform { $$ = B.append($1, *$3); };
transform
  : name                                { $$ = B.box(PartitionTransform{B.name(@1)}); }
  | transform_name "(" name ")"         { $$ = B.box(B.transform(@1, nullptr, @3)); }
  | transform_name "(" whole_number "," name ")"    { $$ = B.box(B.transform(@1, $3, @5)); }
  ;
transform_name: name | TRUNCATE;

%type <ast::AlterTableStmt *> iceberg_action executed_action;
iceberg_action
  : SET PARTITION partition_spec
      { $$ = B.alter(AlterAction::SetPartitionSpec); $$->Transforms = *$3; }
  | CREATE BRANCH name ref_origin opt_retain snapshot_retention
      {
        $6->Ref = B.name(@3), $6->Of = $4, $6->Retain = unbox($5);
        $$ = B.alter(AlterAction::CreateBranch), $$->Ref = $6;
      }
  | CREATE TAG name ref_origin opt_retain
      { $$ = B.alter(AlterAction::CreateTag); $$->Ref = B.box(RefClause{B.name(@3), $4, unbox($5)}); }
  | DROP BRANCH if_exists name
      { $$ = B.alter(AlterAction::DropBranch); $$->IfExists = $3, $$->Ref = B.box(RefClause{B.name(@4)}); }
  | DROP TAG if_exists name
      { $$ = B.alter(AlterAction::DropTag); $$->IfExists = $3, $$->Ref = B.box(RefClause{B.name(@4)}); }
  | EXECUTE executed_action             { $$ = $2; }
  ;

ref_origin: opt_as_of | FOR TAG AS OF name  { $$ = B.box(AsOf{AsOf::Tag, nullptr, B.name(@5), @$}); };

%type <ast::Period *> opt_retain period;
opt_retain: %empty { $$ = nullptr; } | RETAIN period { $$ = $2; };
period: whole_number UNIT               { $$ = B.box(B.period($1, @2)); };

%type <ast::RefClause *> snapshot_retention snapshot_count;
snapshot_retention
  : %empty                              { $$ = B.box(RefClause()); }
  | snapshot_count
  | snapshot_count period               { $$ = $1, $$->MaxAge = *$2; }
  ;
snapshot_count: WITH SNAPSHOT RETENTION whole_number SNAPSHOTS  { $$ = B.box(RefClause{.MinSnapshots = $4}); };

executed_action
  : ROLLBACK "(" expr ")"               { $$ = B.execute(AlterAction::Rollback, {$3}); }
  | SET_CURRENT_SNAPSHOT "(" expr ")"   { $$ = B.execute(AlterAction::SetCurrentSnapshot, {$3}); }
  | EXPIRE_SNAPSHOTS                    { $$ = B.execute(AlterAction::ExpireSnapshots, {}); }
  | EXPIRE_SNAPSHOTS "(" expr ")"       { $$ = B.execute(AlterAction::ExpireSnapshots, {$3}); }
  | EXPIRE_SNAPSHOTS BETWEEN text_value AND text_value
      { $$ = B.execute(AlterAction::ExpireSnapshots, {$3, $5}); }
  | EXPIRE_SNAPSHOTS RETAIN LAST whole_number   { $$ = B.execute(AlterAction::RetainSnapshots, {$4}); }
  | FAST "-" FORWARD text_value         { $$ = B.execute(AlterAction::FastForward, {$4}); }
  | FAST "-" FORWARD text_value text_value      { $$ = B.execute(AlterAction::FastForward, {$4, $5}); }
  | CHERRY "-" PICK whole_number        { $$ = B.execute(AlterAction::CherryPick, {$4}); }
  | DELETE ORPHAN "-" FILES             { $$ = B.execute(AlterAction::DeleteOrphanFiles, {}); }
  | DELETE ORPHAN "-" FILES OLDER THAN "(" expr ")"
      { $$ = B.execute(AlterAction::DeleteOrphanFiles, {$8}); }
  ;
