-- The kinds of transactional table, and how a table gets or changes its kind.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

create view kinds as select tbl_name name, tbl_type kind, regexp_extract(input_format, '\\w+$', 0) files,
    concat_ws(',', sort_array(collect_list(if(param_key rlike '^(trans[^i]|TRANS|external|bucketing)', concat(param_key, '=', param_value), null)))) properties
  from sys.tbls t join sys.sds s on t.sd_id = s.sd_id join sys.table_params p on t.tbl_id = p.tbl_id
  group by tbl_name, tbl_type, input_format;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

-- Features: TransactionsNeedBuckets, TransactionalKinds
create table a1 (n int) stored as orc tblproperties ('transactional'='true'); -- expected-error {{must have buckets}} [40000]
create transactional table a1 (n int);
set hivec.hive.version=3.1;
create table a2 (n int) stored as orc tblproperties ('Transactional'='TRUE');
create transactional table a3 (n int);
create managed table a4 (n int) stored as orc;
create managed table a5 (n int) clustered by (n) sorted by (n) into 2 buckets stored as orc;
select * from kinds where name like 'a_' order by name;
--> a1 | MANAGED_TABLE | OrcInputFormat | transactional=true
--> a2 | MANAGED_TABLE | OrcInputFormat | bucketing_version=2,transactional=true,transactional_properties=default
--> a3 | MANAGED_TABLE | TextInputFormat | bucketing_version=2,transactional=true,transactional_properties=insert_only
--> a4 | MANAGED_TABLE | OrcInputFormat | bucketing_version=2,transactional=true,transactional_properties=default
--> a5 | MANAGED_TABLE | OrcInputFormat | bucketing_version=2,transactional=true,transactional_properties=insert_only
create table bad (n int) clustered by (n) sorted by (n) into 2 buckets stored as orc tblproperties ('transactional'='true'); -- expected-error {{sorted buckets}} [40000]
create table bad (n int) tblproperties ('transactional'='true', 'transactional_properties'='fast'); -- expected-error {{not 'fast'}} [40000]
create transactional external table bad (n int); -- expected-error {{external table cannot}} [40000]

-- An insert-only table takes inserts, even when it is sorted, and can be emptied and compacted.
insert into a5 values (2), (1);
insert into a3 values (1);
insert into a3 values (2);
alter table a3 concatenate;
select count(*), count(distinct input__file__name) from a3;
--> 2 | 1
delete from a3; -- expected-error {{insert-only}} [10414]
truncate table a3 columns (n); -- expected-error {{insert-only}} [40000]
truncate table a3;
select count(*) from a3 union all select sum(n) from a5 order by 1;
--> 0
--> 3
create transactional table from_here (n int) partitioned by (p int);
create table to_there (n int) partitioned by (p int);
alter table to_there exchange partition (p=1) with table from_here; -- expected-error {{cannot be exchanged}} [10236]

-- Feature: WriteIds
insert into a2 values (10), (20);
insert into a2 values (30);
select n, row__id from a2 order by n;
--> 10 | {"writeid":0,"bucketid":536870912,"rowid":0}
--> 20 | {"writeid":0,"bucketid":536870912,"rowid":1}
--> 30 | {"writeid":0,"bucketid":536870912,"rowid":2}
select row__id.rowid, input__file__name like '%copy_1' from a2 where n = 30;
--> 2 | true
select n from a2 ('acid.fetch.deleted.rows'='true'); -- expected-error {{rows that were deleted}} [90001]
set hivec.hive.version=2.3;
select row__id.transactionid from a2 where n = 30;
--> NULL

-- Feature: TableConversion
set hivec.hive.version=3.1;
create table c1 (n int) stored as orc tblproperties ('transactional'='true', 'transactional_properties'='insert_only');
insert into c1 values (1), (2);
alter table c1 set tblproperties ('transactional_properties'='default'); -- expected-error {{cannot become a full}} [40000]
alter table c1 convert to acid; -- expected-error {{has no CONVERT TO}} [90002]
alter table a2 compact 'rebalance'; -- expected-error {{'major' or 'minor'}} [10282]
set hivec.hive.version=4.0;
alter table c1 convert to acid;
delete from c1 where n = 1;
alter table c1 compact 'rebalance' and wait pool 'night';
select * from c1;
--> 2
alter table c1 set tblproperties ('transactional_properties'='insert_only'); -- expected-error {{cannot become insert-only}} [40000]
alter table a3 convert to acid; -- expected-error {{stored as ORC}} [40000]
alter table a3 convert to iceberg; -- expected-error {{only a permanent, external table}} [40000]
alter table a3 compact 'rebalance'; -- expected-error {{can be rebalanced}} [40000]
create table bad (n int) tblproperties ('transactional_properties'='insert_only'); -- expected-error {{needs the property}} [40000]

-- Feature: LikeKeepsKind
create table l1 like a3;
create external table l2 like a3;
set hivec.hive.version=3.1;
create table l3 like a3;
select name, kind, properties from kinds where name like 'l_' order by name;
--> l1 | MANAGED_TABLE | bucketing_version=2,transactional=true,transactional_properties=insert_only
--> l2 | EXTERNAL_TABLE | bucketing_version=2
--> l3 | MANAGED_TABLE

-- A file of another table's events would be read with that table's ids.
create table events (operation int, originalTransaction bigint, bucket int, rowId bigint, currentTransaction bigint, `row` struct<n:int>)
  stored as orc location '${tmp}/events';
insert into events select 0, 1, 0, 0, 1, named_struct('n', 1);
load data local inpath '${tmp}/events' into table a2; -- expected-error {{events of a transactional table}} [10413]
