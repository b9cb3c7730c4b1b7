-- RUN: %python %S/../Inputs/verify.py %s %hivec
create table stock (item int, n int) clustered by (item) into 2 buckets stored as orc
  tblproperties ('transactional'='true');
create table ordered (item int) clustered by (item) sorted by (item) into 2 buckets stored as orc
  tblproperties ('transactional'='true');
create table plain (item int);

select * from stock; -- expected-error {{transaction manager}} [10265] expected-note {{DbTxnManager}}
insert into stock values (1, 1); -- expected-error {{transaction manager}} [10265] expected-note {{DbTxnManager}}

set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
insert into stock values (1, 1);
insert into ordered values (1); -- expected-error {{sorted buckets}} [10298]
delete from ordered; -- expected-error {{sorted buckets}} [10298]
merge into stock using plain on plain.item = 1 when not matched then insert values (1, 1); -- expected-error {{a column of stock}} [10149]

set hive.support.concurrency=false;
delete from stock; -- expected-error {{hive.support.concurrency=true}} [10264]
