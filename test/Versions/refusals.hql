-- Syntax of Hive 4 that is not built, and mistakes in what is.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec --hive 4.0
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create transactional table t (a int, b int) stored as orc;

alter table t compact 'rebalance' clustered into 2 buckets; -- expected-error {{a number of buckets}} [90001]
alter table t compact 'rebalance' and wait order by a; -- expected-error {{a compaction that sorts}} [90001]
abort compactions 1 2; -- expected-error {{ABORT COMPACTIONS}} [90001]
describe connector remote; -- expected-error {{a data connector}} [90001]
replace active resource plan with other; -- expected-error {{workload management}} [90001]
create table keyed (who string default current_authorizer()); -- expected-error {{current_authorizer}} [90001]

alter table t order by a; -- expected-error {{but found 'order'}} [90002]
select * from default.t.history; -- expected-error {{metadata table}} [10431]
msck repair table default.t.a; -- expected-error {{metadata table}} [10431]
create table handled (a int) stored by glacier; -- expected-error {{no storage handler named 'glacier'}} [40000]
select nullif(create_union(0, 1), create_union(0, 2)); -- expected-error {{than a union}} [10016]
select json_read('{"A":1,"c":2}', 'struct<a:int>'); -- expected-error {{member 'c' is no field}} [10014]
merge into t using (select 1 a) s on t.a = s.a
  when not matched then insert (a, a) values (1, 2); -- expected-error {{listed twice}} [10036]

create database quiet;
show compactions schema quiet;
--> {{CompactionId.*}}
