-- UPDATE, DELETE and MERGE, and the statements that open and end a transaction.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create table stock (item int, a int, b int) partitioned by (shop string) clustered by (item) into 2 buckets
  stored as orc tblproperties ('transactional'='true');
insert into stock partition (shop='x') values (1, 10, 20), (2, null, 5);
insert into stock partition (shop='y') values (1, 30, 40);

-- Each assignment reads the row as it was. A row whose condition is NULL stays.
update stock set a = b, b = a where shop = 'x' and a > 0;
delete from stock where a > 25;
select * from stock order by item;
--> 1 | 20 | 10 | x
--> 2 | NULL | 5 | x
update stock set a = array(1); -- expected-error {{cannot store array<int>}} [10044]
update stock set a = max(b); -- expected-error {{SET}} [10128]
delete from stock where price > 1; -- expected-error {{'price'}} [10004]

-- A row takes the first clause whose condition it meets.
create table news (item int, n int);
insert into news values (1, 0), (2, 7), (3, 8), (4, 0);
merge into stock s using news n on s.item = n.item
  when matched and n.n = 0 then delete
  when matched then update set a = n.n
  when not matched and n.n > 0 then insert values (n.item, n.n, null, 'z');
select * from stock order by item;
--> 2 | 7 | 5 | x
--> 3 | 8 | NULL | z
merge into stock s using news n on s.item = n.item when not matched then insert values (1); -- expected-error {{needs 4 values}} [10044]
merge into stock s using news n on n.item = 1 when not matched then insert values (1, 2, 3, 'z'); -- expected-error {{a column of s}} [10149]
merge into stock s using news s on true when matched then delete; -- expected-error {{both called 's'}} [10008]
merge into stock s using news n on s.item = n.item when matched and n = 1 then delete
  when matched then delete; -- expected-error {{only one DELETE}} [10405]
merge into stock s using news n on s.item = n.item when matched and n = 1 then update set a = 1
  when matched then update set a = 2; -- expected-error {{only one UPDATE}} [10406]

alter table stock partition (shop='x') compact 'medium'; -- expected-error {{'major' or 'minor'}} [10282]
alter table stock compact 'major'; -- expected-error {{name the PARTITION}} [10283]
alter table stock partition (shop='none') compact 'major'; -- expected-error {{0 match}} [10214]
alter table stock partition (shop) compact 'major'; -- expected-error {{3 match}} [10284]
lock table stock shared; -- expected-error {{allows no LOCK}} [10271]

create table sorted (n int) clustered by (n) sorted by (n) into 1 buckets stored as orc
  tblproperties ('transactional'='true');
insert into sorted values (1); -- expected-error {{sorted buckets}} [10298]
create table appended (n int) tblproperties ('transactional'='true', 'transactional_properties'='insert_only');
delete from appended; -- expected-error {{not a transactional table}} [10297]

start transaction; -- expected-error {{autocommit is on}} [20006] expected-note {{SET AUTOCOMMIT FALSE}}
commit; -- expected-error {{no transaction is open}} [20008]
abort transactions 0; -- expected-error {{no transaction 0}} [10262]
set autocommit false;
start transaction;
start transaction; -- expected-error {{open already}} [20007]
start transaction read only;
delete from stock; -- expected-error {{READ ONLY}} [20007]

-- A statement that fails takes its transaction's changes with it.
start transaction;
delete from stock;
drop table news; -- expected-error {{not allowed in a transaction}} [20007]
set autocommit true;
select count(*) from stock;
--> 2

set hive.support.concurrency=false;
delete from stock; -- expected-error {{hive.support.concurrency=true}} [10264]
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager;
select * from stock; -- expected-error {{needs a transaction manager}} [10265]
