-- The syntax tree of each kind of statement. The expected trees are those that Hive 2.3.9's parser builds.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

create database shop;
create table t (a int, b string, m map<string,struct<x:int>>);
create table p (a int) partitioned by (day string) skewed by (a) on (1) stored as rcfile;
alter table p add partition (day='1');
create view v as select a from t;
create index i on table p (a) as 'compact' with deferred rebuild;

explain create database if not exists d comment 'c' location '/d' with dbproperties ('k'='v');
-- CHECK: (TOK_CREATEDATABASE d TOK_IFNOTEXISTS (TOK_DATABASELOCATION '/d') (TOK_DATABASECOMMENT 'c') (TOK_DATABASEPROPERTIES (TOK_DBPROPLIST (TOK_TABLEPROPERTY 'k' 'v'))))

explain alter database shop set dbproperties ('k'='v');
-- CHECK: (TOK_ALTERDATABASE_PROPERTIES shop (TOK_DATABASEPROPERTIES (TOK_DBPROPLIST (TOK_TABLEPROPERTY 'k' 'v'))))

explain alter database shop set owner user ann;
-- CHECK: (TOK_ALTERDATABASE_OWNER shop (TOK_USER ann))

explain create or replace view v (n comment 'c', k) comment 'v' partitioned on (k) tblproperties ('k'='v') as select a, b from t;
-- CHECK: (TOK_CREATEVIEW (TOK_TABNAME v) TOK_ORREPLACE (TOK_TABCOLNAME (TOK_TABCOL n TOK_NULL 'c') (TOK_TABCOL k TOK_NULL)) (TOK_TABLECOMMENT 'v') (TOK_VIEWPARTCOLS (TOK_TABCOLNAME k)) (TOK_TABLEPROPERTIES (TOK_TABLEPROPLIST (TOK_TABLEPROPERTY 'k' 'v'))) (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a)) (TOK_SELEXPR (TOK_TABLE_OR_COL b))))))

explain alter view v as select b from t;
-- CHECK: (TOK_ALTERVIEW (TOK_TABNAME v) (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL b))))))

explain alter view v rename to w;
-- CHECK: (TOK_ALTERVIEW (TOK_TABNAME v) (TOK_ALTERVIEW_RENAME (TOK_TABNAME w)))

explain create materialized view if not exists w enable rewrite stored as orc as select a from t;
-- CHECK: (TOK_CREATE_MATERIALIZED_VIEW (TOK_TABNAME w) TOK_IFNOTEXISTS TOK_REWRITE_ENABLED (TOK_FILEFORMAT_GENERIC orc) (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a))))))

explain create index j on table t (a, b) as 'bitmap' with deferred rebuild idxproperties ('k'='v') in table j_table comment 'c';
-- CHECK: (TOK_CREATEINDEX j 'bitmap' (TOK_TABNAME t) (TOK_TABCOLNAME a b) TOK_DEFERRED_REBUILDINDEX (TOK_INDEXPROPERTIES (TOK_INDEXPROPLIST (TOK_TABLEPROPERTY 'k' 'v'))) (TOK_CREATEINDEX_INDEXTBLNAME (TOK_TABNAME j_table)) (TOK_INDEXCOMMENT 'c'))

explain alter index i on p partition (day='1') rebuild;
-- CHECK: (TOK_ALTERINDEX_REBUILD (TOK_TABNAME p) i (TOK_PARTSPEC (TOK_PARTVAL day '1')))

explain alter index i on p set idxproperties ('k'='v');
-- CHECK: (TOK_ALTERINDEX_PROPERTIES (TOK_TABNAME p) i (TOK_INDEXPROPERTIES (TOK_INDEXPROPLIST (TOK_TABLEPROPERTY 'k' 'v'))))

explain create temporary function f as 'com.example.F';
-- CHECK: (TOK_CREATEFUNCTION f 'com.example.F' TOK_TEMPORARY)

explain create function shop.f as 'com.example.F' using jar 'hdfs://nn/f.jar', file 'hdfs://nn/f.txt';
-- CHECK: (TOK_CREATEFUNCTION shop.f 'com.example.F' (TOK_RESOURCE_LIST (TOK_RESOURCE_URI TOK_JAR 'hdfs://nn/f.jar') (TOK_RESOURCE_URI TOK_FILE 'hdfs://nn/f.txt')))

explain reload function;
-- CHECK: TOK_RELOADFUNCTION

explain truncate table p partition (day='1');
-- CHECK: (TOK_TRUNCATETABLE (TOK_TABLE_PARTITION (TOK_TABNAME p) (TOK_PARTSPEC (TOK_PARTVAL day '1'))))

explain alter table t change b c string comment 'c' after a;
-- CHECK: (TOK_ALTERTABLE (TOK_TABNAME t) (TOK_ALTERTABLE_RENAMECOL b c TOK_STRING 'c' (TOK_ALTERTABLE_CHANGECOL_AFTER_POSITION a)))

explain alter table t clustered by (a) sorted by (b desc) into 2 buckets;
-- CHECK: (TOK_ALTERTABLE (TOK_TABNAME t) (TOK_ALTERTABLE_CLUSTER_SORT (TOK_ALTERTABLE_BUCKETS (TOK_TABCOLNAME a) (TOK_TABCOLNAME (TOK_TABSORTCOLNAMEDESC (TOK_NULLS_LAST b))) 2)))

explain alter table t skewed by (a, b) on ((1, 'x'), (2, 'y')) stored as directories;
-- CHECK: (TOK_ALTERTABLE (TOK_TABNAME t) (TOK_ALTERTABLE_SKEWED (TOK_TABLESKEWED (TOK_TABCOLNAME a b) (TOK_TABCOLVALUE_PAIR (TOK_TABCOLVALUES (TOK_TABCOLVALUE 1 'x')) (TOK_TABCOLVALUES (TOK_TABCOLVALUE 2 'y'))) TOK_STOREDASDIRS)))

explain alter table t skewed by (a) on (1, 2);
-- CHECK: (TOK_ALTERTABLE (TOK_TABNAME t) (TOK_ALTERTABLE_SKEWED (TOK_TABLESKEWED (TOK_TABCOLNAME a) (TOK_TABCOLVALUE 1 2))))

explain alter table p set skewed location (1='hdfs://nn/one');
-- CHECK: (TOK_ALTERTABLE (TOK_TABNAME p) (TOK_ALTERTABLE_SKEWED_LOCATION (TOK_SKEWED_LOCATIONS (TOK_SKEWED_LOCATION_LIST (TOK_SKEWED_LOCATION_MAP 1 'hdfs://nn/one')))))

explain alter table t add constraint k primary key (a) disable novalidate rely;
-- CHECK: (TOK_ALTERTABLE (TOK_TABNAME t) (TOK_ALTERTABLE_ADDCONSTRAINT (TOK_PRIMARY_KEY (TOK_TABCOLNAME a) k TOK_RELY TOK_DISABLE TOK_NOVALIDATE)))

explain alter table t add constraint k foreign key (a) references p (a) disable novalidate;
-- CHECK: (TOK_ALTERTABLE (TOK_TABNAME t) (TOK_ALTERTABLE_ADDCONSTRAINT (TOK_FOREIGN_KEY k (TOK_TABCOLNAME a) (TOK_TABNAME p) (TOK_TABCOLNAME a) TOK_NORELY TOK_DISABLE TOK_NOVALIDATE)))

explain alter table t add columns (s struct<x:int comment 'c'>, u uniontype<int,string>);
-- CHECK: (TOK_ALTERTABLE (TOK_TABNAME t) (TOK_ALTERTABLE_ADDCOLS (TOK_TABCOLLIST (TOK_TABCOL s (TOK_STRUCT (TOK_TABCOLLIST (TOK_TABCOL x TOK_INT 'c')))) (TOK_TABCOL u (TOK_UNIONTYPE (TOK_COLTYPELIST TOK_INT TOK_STRING))))))

explain export table p partition (day='1') to 'hdfs://nn/dump';
-- CHECK: (TOK_EXPORT (TOK_TAB (TOK_TABNAME p) (TOK_PARTSPEC (TOK_PARTVAL day '1'))) 'hdfs://nn/dump')

explain analyze table p partition (day) compute statistics noscan;
-- CHECK: (TOK_ANALYZE (TOK_TAB (TOK_TABNAME p) (TOK_PARTSPEC (TOK_PARTVAL day))) noscan)

explain analyze table t compute statistics for columns a, b;
-- CHECK: (TOK_ANALYZE (TOK_TAB (TOK_TABNAME t)) columns (TOK_TABCOLNAME a b))

explain msck repair table p;
-- CHECK: (TOK_MSCK repair (TOK_TABNAME p))

explain lock table p partition (day='1') shared;
-- CHECK: (TOK_LOCKTABLE (TOK_TABNAME p) shared (TOK_PARTSPEC (TOK_PARTVAL day '1')))

explain unlock table t;
-- CHECK: (TOK_UNLOCKTABLE (TOK_TABNAME t))

explain lock database shop exclusive;
-- CHECK: (TOK_LOCKDB shop exclusive)

explain show locks p partition (day='1');
-- CHECK: (TOK_SHOWLOCKS (TOK_TABTYPE p (TOK_PARTSPEC (TOK_PARTVAL day '1'))))

explain show formatted indexes on p;
-- CHECK: (TOK_SHOWINDEXES p formatted)

explain describe formatted p partition (day='1');
-- CHECK: (TOK_DESCTABLE (TOK_TABTYPE (TOK_TABNAME p) (TOK_PARTSPEC (TOK_PARTVAL day '1'))) formatted)

explain describe t m.$value$.x;
-- CHECK: (TOK_DESCTABLE (TOK_TABTYPE (TOK_TABNAME t) (. (. m $value$) x)))

explain describe database extended shop;
-- CHECK: (TOK_DESCDATABASE shop extended)

explain describe function extended upper;
-- CHECK: (TOK_DESCFUNCTION upper extended)

explain create role r;
-- CHECK: (TOK_CREATEROLE r)

explain show role grant user ann;
-- CHECK: (TOK_SHOW_ROLE_GRANT (TOK_USER ann))

explain show principals r;
-- CHECK: (TOK_SHOW_ROLE_PRINCIPALS r)

explain grant r to user ann, role s with admin option;
-- CHECK: (TOK_GRANT_ROLE (TOK_PRINCIPAL_NAME (TOK_USER ann) (TOK_ROLE s)) TOK_GRANT_WITH_ADMIN_OPTION r)

explain revoke admin option for r from user ann;
-- CHECK: (TOK_REVOKE_ROLE (TOK_PRINCIPAL_NAME (TOK_USER ann)) TOK_ADMIN_OPTION_FOR r)

explain show grant user ann on table t;
-- CHECK: (TOK_SHOW_GRANT (TOK_USER ann) (TOK_PRIV_OBJECT_COL (TOK_TABLE_TYPE (TOK_TABNAME t))))

explain show grant on all;
-- CHECK: (TOK_SHOW_GRANT TOK_RESOURCE_ALL)

explain select 'a' 'b', _UTF-8 0x41, a not between 1 and 2, b not like 'x' from t;
-- CHECK: (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_STRINGLITERALSEQUENCE 'a' 'b')) (TOK_SELEXPR (TOK_CHARSETLITERAL _UTF-8 0x41)) (TOK_SELEXPR (not (TOK_FUNCTION between KW_FALSE (TOK_TABLE_OR_COL a) 1 2))) (TOK_SELEXPR (not (like (TOK_TABLE_OR_COL b) 'x'))))))

explain select a from t where a not in (select a from p);
-- CHECK: (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a))) (TOK_WHERE (not (TOK_SUBQUERY_EXPR (TOK_SUBQUERY_OP KW_IN) (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME p))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a))))) (TOK_TABLE_OR_COL a))))))

explain select sum(a) over (partition by b), sum(a) over (cluster by b) from t;
-- CHECK: (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_FUNCTION sum (TOK_TABLE_OR_COL a) (TOK_WINDOWSPEC (TOK_PARTITIONINGSPEC (TOK_DISTRIBUTEBY (TOK_TABLE_OR_COL b)))))) (TOK_SELEXPR (TOK_FUNCTION sum (TOK_TABLE_OR_COL a) (TOK_WINDOWSPEC (TOK_PARTITIONINGSPEC (TOK_CLUSTERBY (TOK_TABLE_OR_COL b)))))))))

explain select a from t union select a from t union all select a from p;
-- CHECK: (TOK_QUERY (TOK_FROM (TOK_SUBQUERY (TOK_UNIONALL (TOK_QUERY (TOK_FROM (TOK_SUBQUERY (TOK_UNIONALL (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a))))) (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a)))))) _u1)) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECTDI (TOK_SELEXPR TOK_SETCOLREF)))) (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME p))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a)))))) _u2)) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR TOK_SETCOLREF))))

explain select transform(a) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' using 'cat' as x, y from t;
-- CHECK: (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TRANSFORM (TOK_EXPLIST (TOK_TABLE_OR_COL a)) (TOK_SERDE (TOK_SERDENAME 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe')) TOK_RECORDWRITER 'cat' TOK_SERDE TOK_RECORDREADER (TOK_ALIASLIST x y))))))

explain select a from noop(on t partition by b order by a) n;
-- CHECK: (TOK_QUERY (TOK_FROM (TOK_PTBLFUNCTION noop n (TOK_TABREF (TOK_TABNAME t)) (TOK_PARTITIONINGSPEC (TOK_DISTRIBUTEBY (TOK_TABLE_OR_COL b)) (TOK_ORDERBY (TOK_TABSORTCOLNAMEASC (TOK_NULLS_FIRST (TOK_TABLE_OR_COL a))))))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a)))))

explain from uniquejoin preserve t x (x.a), p y (y.a) select x.a;
-- CHECK: (TOK_QUERY (TOK_FROM (TOK_UNIQUEJOIN preserve (TOK_TABREF (TOK_TABNAME t) x) (TOK_EXPLIST (. (TOK_TABLE_OR_COL x) a)) (TOK_TABREF (TOK_TABNAME p) y) (TOK_EXPLIST (. (TOK_TABLE_OR_COL y) a)))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (. (TOK_TABLE_OR_COL x) a)))))

explain from t insert into p partition (day='2') select a;
-- CHECK: (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_INSERT_INTO (TOK_TAB (TOK_TABNAME p) (TOK_PARTSPEC (TOK_PARTVAL day '2')))) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a)))))

explain select extract(week from current_date), floor(current_timestamp to hour);
-- CHECK: (TOK_QUERY (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_FUNCTION weekofyear (TOK_FUNCTION current_date))) (TOK_SELEXPR (TOK_FUNCTION floor_hour (TOK_FUNCTION current_timestamp))))))

set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create table acid (a int, b string, c int) clustered by (a) into 1 buckets stored as orc
  tblproperties ('transactional'='true');

explain update acid set b = 'x', c = c + 1 where a = 1;
-- CHECK: (TOK_UPDATE_TABLE (TOK_TABNAME acid) (TOK_SET_COLUMNS_CLAUSE (= (TOK_TABLE_OR_COL b) 'x') (= (TOK_TABLE_OR_COL c) (+ (TOK_TABLE_OR_COL c) 1))) (TOK_WHERE (= (TOK_TABLE_OR_COL a) 1)))

explain delete from acid where a = 1;
-- CHECK: (TOK_DELETE_FROM (TOK_TABNAME acid) (TOK_WHERE (= (TOK_TABLE_OR_COL a) 1)))
