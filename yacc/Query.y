// Queries, and the statements that write rows.

%type <ast::Query *> query query_body query_term subquery opt_tail;
query
  : query_body
  | with query_body                 { $$ = B.attachWith(*$1, $2, @$); }
  ;

query_body
  : query_term opt_tail             { $$ = B.attachTail($1, $2, @$); }
  | query_body set_operator query_term opt_tail
      { $$ = B.attachTail(B.combine($1, $2, $3, @2), $4, @$); }
  ;

query_term
  : select opt_from filters         { $$ = B.select($1, $2, $3, @$); }
  | from branch_select              { $$ = B.at($2, @$); $2->From = $1; }
  | values                          { $$ = $1; }
  | subquery %prec SHORTEST
  ;

subquery
  : "(" query ")"                   { $$ = $2; $$->Parenthesized = true; }
  | "(" subquery ")"                { $$ = $2; }
  | "(" from INSERT                 { $$ = nullptr; refuseInsertInSubquery(@3); }
  ;

%type <ArrayRef<ast::CommonTable> *> with;
%type <ast::CommonTable *> common_table;
with
  : WITH common_table               { $$ = B.list(*$2); }
  | with "," common_table           { $$ = B.append($1, *$3); }
  ;
common_table: name opt_name_list AS subquery { $$ = B.box(CommonTable{B.name(@1), items($2), $4}); };

%type <ast::SetQuery *> set_operator;
%type <bool> set_all;
set_operator
  : UNION set_all                   { $$ = B.setOperator(SetOperator::Union, $2); }
  | INTERSECT set_all               { $$ = B.setOperator(SetOperator::Intersect, $2); }
  | EXCEPT set_all                  { $$ = B.setOperator(SetOperator::Except, $2); }
  | MINUS set_all                   { $$ = B.setOperator(SetOperator::Except, $2); }
  ;
set_all: %empty { $$ = false; } | DISTINCT { $$ = false; } | ALL { $$ = true; };

opt_tail
  : opt_order_by opt_cluster_by opt_distribute_by opt_sort_by opt_limit
      { $$ = B.tail(items($1), items($2), items($3), items($4), $5, @$); }
  ;

%type <ast::ExprList *> opt_cluster_by opt_distribute_by;
opt_cluster_by: %empty { $$ = nullptr; } | CLUSTER BY keys { $$ = $3; };
opt_distribute_by: %empty { $$ = nullptr; } | DISTRIBUTE BY keys { $$ = $3; };

%type <ast::LimitClause *> opt_limit;
opt_limit
  : %empty                          { $$ = nullptr; }
  | LIMIT DIGITS                    { $$ = B.limit(@2, {}, @$); }
  | LIMIT DIGITS "," DIGITS         { $$ = B.limit(@4, @2, @$); }
  | LIMIT DIGITS OFFSET DIGITS      { $$ = B.limit(@2, @4, @$); }
  ;

%type <ast::ValuesQuery *> values;
%type <ArrayRef<ast::ExprList> *> rows;
%type <ArrayRef<ast::SelectItem> *> named_values;
%type <ast::SelectItem *> named_value;
%type <ast::ExprList *> row;
values: VALUES "(" named_values ")" rows { $$ = B.values(*$3, items($5), @$); };
rows: %empty { $$ = B.box(ArrayRef<ExprList>()); } | rows "," row { $$ = B.append($1, *$3); };
named_values
  : named_value                     { $$ = B.list(*$1); }
  | named_values "," named_value    { $$ = B.append($1, *$3); }
  ;
named_value
  : expr                            { $$ = B.box(SelectItem{$1}); }
  | expr alias                      { $$ = B.box(SelectItem{$1, *B.list(B.name(@2))}); }
  ;
row: "(" exprs ")" { $$ = $2; B.findDefaults(*$$); };

%type <ast::SelectQuery *> select branch_select filters;
%type <bool> select_distinct;
select
  : SELECT opt_hint select_distinct select_items    { $$ = B.selectList(@2, $3, *$4, nullptr); }
  | SELECT opt_hint TRANSFORM "(" arguments ")" script
      { $$ = B.selectList(@2, false, {}, B.transform($7, *$5, span(@3, @7))); }
  | map_or_reduce arguments script  { $$ = B.selectList({}, false, {}, B.transform($3, *$2, @$)); }
  ;
opt_hint: %empty | HINT;
select_distinct: %empty { $$ = false; } | ALL { $$ = false; } | DISTINCT { $$ = true; };
map_or_reduce: MAP | REDUCE;

branch_select
  : select filters                  { $$ = B.select($1, nullptr, $2, @$); }
  | select lateral_view filters     { $$ = B.select($1, nullptr, $3, @$); $$->LateralView = $2; }
  ;

filters
  : opt_where opt_group_by opt_having opt_windows opt_qualify
      { $$ = B.filters($1, $2, $3, items($4), $5); }
  ;

%type <ArrayRef<ast::SelectItem> *> select_items;
%type <ast::SelectItem *> select_item;
select_items
  : select_item                     { $$ = B.list(*$1); }
  | select_items "," select_item    { $$ = B.append($1, *$3); }
  ;
select_item
  : star                            { $$ = B.box(SelectItem{$1}); }
  | expr                            { $$ = B.box(SelectItem{$1}); }
  | expr alias                      { $$ = B.box(SelectItem{$1, *B.list(B.name(@2))}); }
  | expr AS name_list               { $$ = B.box(SelectItem{$1, *$3, true}); }
  ;

%type <ast::TransformClause *> script;
%type <ArrayRef<ast::ColumnDef> *> script_outputs loose_columns;
script
  : opt_row_format opt_record_writer USING TEXT script_outputs opt_row_format opt_record_reader
      { $$ = B.box(TransformClause{{}, $1, B.string(@2), B.string(@4), items($5), $6, B.string(@7)}); }
  ;
opt_record_writer: %empty | RECORDWRITER TEXT { @$ = @2; };
opt_record_reader: %empty | RECORDREADER TEXT { @$ = @2; };
script_outputs
  : %empty                          { $$ = nullptr; }
  | AS loose_columns                { $$ = $2; }
  | AS "(" loose_columns ")"        { $$ = $3; }
  ;
loose_columns: columns | names { $$ = B.untypedColumns(*$1); };

%type <ast::Expr *> opt_where opt_having opt_qualify;
opt_where: %empty { $$ = nullptr; } | WHERE expr { $$ = $2; };
opt_having: %empty { $$ = nullptr; } | HAVING expr { $$ = $2; };
opt_qualify: %empty { $$ = nullptr; } | QUALIFY expr { $$ = $2; };

%type <ast::GroupByClause *> opt_group_by grouping;
%type <ArrayRef<ast::ExprList> *> grouping_sets grouping_set_list;
%type <ast::ExprList *> grouping_set;
opt_group_by: %empty { $$ = nullptr; } | GROUP BY grouping { $$ = $3; $$->Range = @$; };
grouping
  : keys                            { $$ = B.box(GroupByClause{GroupByClause::Plain, *$1}); }
  | "(" ")"                         { $$ = B.box(GroupByClause{}); }
  | keys WITH rollup_or_cube        { $$ = B.box(GroupByClause{$3, *$1}); }
  | rollup_or_cube "(" exprs ")"    { $$ = B.box(GroupByClause{$1, *$3}); }
  | keys grouping_sets              { $$ = B.box(GroupByClause{GroupByClause::Sets, *$1, *$2}); }
  | grouping_sets                   { $$ = B.box(GroupByClause{GroupByClause::Sets, {}, *$1}); }
  | keys WITH rollup_or_cube grouping_sets  { $$ = nullptr; refuseRollupWithSets(@4); }
  ;
%type <ast::GroupByClause::GroupKind> rollup_or_cube;
rollup_or_cube: ROLLUP { $$ = GroupByClause::Rollup; } | CUBE { $$ = GroupByClause::Cube; };
grouping_sets: GROUPING SETS "(" grouping_set_list ")" { $$ = $4; };
grouping_set_list
  : grouping_set                            { $$ = B.list(*$1); }
  | grouping_set_list "," grouping_set      { $$ = B.append($1, *$3); }
  ;
grouping_set
  : "(" ")"                         { $$ = B.box(ExprList()); }
  | expr                            { $$ = B.list<const Expr *>($1); *$$ = unwrapRow(*$$); }
  ;

%type <ArrayRef<ast::NamedWindow> *> opt_windows windows;
opt_windows: %empty { $$ = nullptr; } | windows;
windows
  : WINDOW name AS window           { $$ = B.list(NamedWindow{B.name(@2), $4}); }
  | windows "," name AS window      { $$ = B.append($1, NamedWindow{B.name(@3), $5}); }
  ;

%type <ast::TableRef *> from opt_from joins table_source table_primary ptf_input;
opt_from: %empty { $$ = nullptr; } | from;
from
  : FROM joins                      { $$ = $2; }
  | FROM UNIQUEJOIN unique_sources  { $$ = B.uniqueJoin(*$3, span(@2, @3)); }
  ;

// As in Hive, only the first table of a join may be a join in parentheses.
joins
  : table_source
  | "(" joins ")"                                   { $$ = $2; }
  | joins join_kind table_source                    { $$ = B.join($2, $1, $3, nullptr, {}, @$); }
  | joins join_kind table_source ON expr            { $$ = B.join($2, $1, $3, $5, {}, @$); }
  | joins join_kind table_source USING name_list    { $$ = B.join($2, $1, $3, nullptr, *$5, @$); }
  | joins "," lateral_view                          { $$ = B.lateralOnLast($1, $3); }
  | joins "," LATERAL TABLE "(" values ")" alias opt_name_list
      { $$ = B.lateralValues($1, *$6, @8, items($9), span(@3, @$)); }
  ;

%type <ast::JoinKind> join_kind;
join_kind
  : ","                     { $$ = JoinKind::Comma; }
  | JOIN                    { $$ = JoinKind::Inner; }
  | INNER JOIN              { $$ = JoinKind::Inner; }
  | CROSS JOIN              { $$ = JoinKind::Cross; }
  | LEFT opt_outer JOIN     { $$ = JoinKind::Left; }
  | RIGHT opt_outer JOIN    { $$ = JoinKind::Right; }
  | FULL opt_outer JOIN     { $$ = JoinKind::Full; }
  | LEFT SEMI JOIN          { $$ = JoinKind::LeftSemi; }
  | LEFT ANTI JOIN          { $$ = JoinKind::LeftAnti; }
  ;
%type <bool> opt_outer;
opt_outer: %empty { $$ = false; } | OUTER { $$ = true; };

table_source
  : table_primary
  | table_source lateral_view       { $$ = B.attachLateralView($1, $2, @$); }
  | table_source LATERAL TABLE "(" values ")" alias opt_name_list
      { $$ = B.lateralValues($1, *$5, @7, items($8), span(@2, @$)); }
  ;

table_primary
  : ptf_input
  | TABLE "(" values ")" alias opt_name_list    { $$ = B.subqueryTable($3, @5, items($6), @$); }
  | TABLE "(" call ")" alias opt_name_list      { $$ = B.functionTable($3, @5, items($6), @$); }
  ;

ptf_input
  : table_name opt_scan_properties opt_sample opt_as_of opt_alias
      { $$ = B.namedTable(*$1, items($2), $3, @5, @$, $4); }
  | part_of_table opt_scan_properties opt_sample opt_as_of opt_alias
      { $$ = B.namedTable(*$1, items($2), $3, @5, @$, $4); }
  | subquery alias opt_name_list    { $$ = B.subqueryTable($1, @2, items($3), @$); }
  | table_name "(" ON ptf_input ")" opt_name
      { $$ = B.ptf(*$1, $4, nullptr, {}, @6, @$); }
  | table_name "(" ON ptf_input partitioning opt_ptf_arguments ")" opt_name
      { $$ = B.ptf(*$1, $4, $5, items($6), @8, @$); }
  ;

%type <ArrayRef<ast::Property> *> opt_scan_properties;
opt_scan_properties: %empty { $$ = nullptr; } | properties;

%type <ArrayRef<ast::PTFArgument> *> opt_ptf_arguments ptf_arguments;
opt_ptf_arguments: %empty { $$ = nullptr; } | ptf_arguments;
ptf_arguments
  : NAME "(" expr ")"                       { $$ = B.list(PTFArgument{B.name(@1), $3}); }
  | ptf_arguments "," NAME "(" expr ")"     { $$ = B.append($1, PTFArgument{B.name(@3), $5}); }
  ;

%type <ast::TableSample *> opt_sample sample;
opt_sample: %empty { $$ = nullptr; } | TABLESAMPLE "(" sample ")" { $$ = $3; $$->Range = @$; };
sample
  : BUCKET DIGITS OUT OF DIGITS
      { $$ = B.box(TableSample{TableSample::Bucket, B.name(@2), B.name(@5)}); }
  | BUCKET DIGITS OUT OF DIGITS ON exprs
      { $$ = B.box(TableSample{TableSample::Bucket, B.name(@2), B.name(@5), *$7}); }
  | sample_amount PERCENT           { $$ = B.box(TableSample{TableSample::Percent, B.name(@1)}); }
  | DIGITS ROWS                     { $$ = B.box(TableSample{TableSample::Rows, B.name(@1)}); }
  | NAME                            { $$ = B.byteSample(@1); }
  ;
sample_amount: DIGITS | NUMBER;

%type <ast::LateralViewTable *> lateral_view;
%type <ast::CallExpr *> generator;
lateral_view
  : LATERAL VIEW opt_outer generator name       { $$ = B.lateralView($3, $4, @5, {}, @$); }
  | LATERAL VIEW opt_outer generator name AS names %prec SHORTEST
      { $$ = B.lateralView($3, $4, @5, *$7, @$); }
  ;
generator: table_name call_tail { $$ = B.nameCall($2, B.dottedName(*$1), @$); };

%type <ArrayRef<ast::UniqueJoinSource> *> unique_sources;
%type <ast::UniqueJoinSource *> unique_source;
%type <bool> opt_preserve;
unique_sources
  : unique_source "," unique_source     { $$ = B.append(B.list(*$1), *$3); }
  | unique_sources "," unique_source    { $$ = B.append($1, *$3); }
  ;
unique_source
  : opt_preserve table_name opt_sample opt_alias "(" exprs ")"
      { $$ = B.box(UniqueJoinSource{$1, B.namedTable(*$2, {}, $3, @4, @2), *$6}); }
  ;
opt_preserve: %empty { $$ = false; } | PRESERVE { $$ = true; };

%type <ast::Stmt *> data_statement;
data_statement
  : query                           { $$ = B.queryStatement($1); }
  | first_branch branches           { $$ = B.continueBranches(*$1, *$2); }
  | insertion                       { $$ = B.insert({}, $1->Target, $1->Source); }
  | with insertion                  { $$ = B.insert(*$1, $2->Target, $2->Source); }
  | from insert_branches            { $$ = B.multiInsert({}, $1, *$2); }
  | with from insert_branches       { $$ = B.multiInsert(*$1, $2, *$3); }
  | UPDATE table_or_part SET assignments opt_where
      {
        auto *Statement = B.make<UpdateStmt>();
        Statement->Table = *$2, Statement->Assignments = *$4, Statement->Where = $5;
        $$ = Statement;
      }
  | DELETE FROM table_or_part opt_where
      {
        auto *Statement = B.make<DeleteStmt>();
        Statement->Table = *$3, Statement->Where = $4;
        $$ = Statement;
      }
  | MERGE INTO table_or_part opt_alias USING table_source ON expr merge_clauses
      { $$ = B.merge(B.namedTable(*$3, {}, nullptr, @4, @3), $6, $8, *$9); }
  ;

// Reduced on the next branch's first token, which is where a semicolon is missing if it is none.
%type <ast::SelectQuery *> first_branch;
first_branch: query { $$ = B.firstBranch($1, Tokens.at().Range); };

// The column list is spelt out here since a query, too, may open with a parenthesis.
%type <Insertion *> insertion;
insertion
  : insert_overwrite query_body         { $$ = B.box(Insertion{$1, $2}); }
  | insert_into query_body              { $$ = B.box(Insertion{$1, $2}); }
  | insert_into name_list query_body    { $1->Columns = *$2; $$ = B.box(Insertion{$1, $3}); }
  ;

%type <ast::Destination *> insert insert_into insert_overwrite;
insert
  : insert_overwrite
  | insert_into opt_name_list           { $$ = $1; $$->Columns = items($2); }
  ;
insert_overwrite
  : INSERT OVERWRITE TABLE table_or_part opt_partition if_not_exists
      { $$ = B.box(Destination{true, *$4, unbox($5), $6}); $$->Range = @$; }
  | INSERT OVERWRITE opt_local DIRECTORY TEXT opt_row_format opt_file_format
      {
        $$ = B.box(Destination{.Overwrite = true, .Local = $3, .Directory = B.string(@5),
                               .Rows = $6, .File = $7, .Range = @$});
      }
  ;
insert_into
  : INSERT INTO opt_table table_or_part opt_partition
      { $$ = B.box(Destination{false, *$4, unbox($5)}); $$->Range = @$; }
  ;

%type <ArrayRef<ast::InsertBranch> *> branches insert_branches;
%type <ast::InsertBranch *> branch insert_branch;
branches: branch { $$ = B.list(*$1); } | branches branch { $$ = B.append($1, *$2); };
insert_branches
  : insert_branch                   { $$ = B.list(*$1); }
  | insert_branches branch          { $$ = B.append($1, *$2); }
  ;
branch: insert_branch | branch_select opt_tail { $$ = B.branch(nullptr, $1, $2, @$); };
insert_branch: insert branch_select opt_tail { $$ = B.branch($1, $2, $3, span(@2, @$)); };

%type <ArrayRef<ast::Assignment> *> assignments;
assignments
  : name "=" expr                   { $$ = B.list(B.assignment(@1, $3)); }
  | assignments "," name "=" expr   { $$ = B.append($1, B.assignment(@3, $5)); }
  ;

%type <ArrayRef<ast::MergeClause> *> merge_clauses;
%type <ast::MergeClause *> merge_clause;
%type <ast::Expr *> merge_condition;
merge_clauses
  : merge_clause                    { $$ = B.list(*$1); }
  | merge_clauses merge_clause      { $$ = B.append($1, *$2); }
  ;
merge_clause
  : WHEN MATCHED merge_condition THEN UPDATE SET assignments
      { $$ = B.box(MergeClause{MergeClause::Update, $3, *$7, {}, {}, @$}); }
  | WHEN MATCHED merge_condition THEN DELETE
      { $$ = B.box(MergeClause{MergeClause::Delete, $3, {}, {}, {}, @$}); }
  | WHEN NOT MATCHED merge_condition THEN INSERT opt_name_list VALUES row
      { $$ = B.box(MergeClause{MergeClause::Insert, $4, {}, items($7), *$9, @$}); }
  ;
merge_condition: %empty { $$ = nullptr; } | AND expr { $$ = $2; };

%type <ast::Stmt *> prepared_statement;
%type <ast::ExecuteStmt *> execute execute_using;
prepared_statement
  : PREPARE name FROM { B.beginPrepare(@1, @2); } data_statement { $$ = B.endPrepare(B.at($5, @5)); }
  | execute                         { $$ = $1; }
  | execute_using                   { $$ = $1; }
  ;
execute: EXECUTE name { $$ = B.execute(@1, @2); };
execute_using
  : execute USING signed_constant       { $$ = $1; B.push($$->Arguments, $3); }
  | execute_using "," signed_constant   { $$ = $1; B.push($$->Arguments, $3); }
  ;

%type <ast::Stmt *> transaction_statement;
%type <ast::TransactionStmt *> start_transaction transaction_modes abort_transactions;
%type <bool ast::TransactionStmt::*> transaction_mode;
transaction_statement
  : start_transaction               { $$ = $1; }
  | transaction_modes               { $$ = $1; }
  | abort_transactions              { $$ = $1; }
  | COMMIT opt_work                 { $$ = B.transaction(TransactionStmt::Commit); }
  | ROLLBACK opt_work               { $$ = B.transaction(TransactionStmt::Rollback); }
  | SET AUTOCOMMIT TRUE             { $$ = B.transaction(TransactionStmt::SetAutocommit, true); }
  | SET AUTOCOMMIT FALSE            { $$ = B.transaction(TransactionStmt::SetAutocommit, false); }
  ;
opt_work: %empty | WORK;
start_transaction: START TRANSACTION { $$ = B.transaction(TransactionStmt::Start); };
transaction_modes
  : start_transaction transaction_mode          { $$ = $1; $$->*$2 = true; }
  | transaction_modes "," transaction_mode      { $$ = $1; $$->*$3 = true; }
  ;
transaction_mode
  : READ ONLY                       { $$ = &TransactionStmt::ReadOnly; }
  | READ WRITE                      { $$ = &TransactionStmt::ReadWrite; }
  | ISOLATION LEVEL SNAPSHOT        { $$ = &TransactionStmt::Snapshot; }
  ;
abort_transactions
  : ABORT TRANSACTIONS DIGITS
      { $$ = B.transaction(TransactionStmt::Abort); B.push($$->Ids, B.name(@3)); }
  | abort_transactions DIGITS       { $$ = $1; B.push($$->Ids, B.name(@2)); }
  ;
