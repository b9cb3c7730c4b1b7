-- RUN: %python %S/../Inputs/verify.py %s %hivec
create table users (id bigint, name string, age int, tags array<string>, home struct<city:string>);
create table visits (id bigint, page string) partitioned by (day string, hour int);

insert into visits select id, name from users; -- expected-error {{needs a PARTITION clause}} [10062]
insert into visits partition (day='1') select id, name from users; -- expected-error {{has 2 partition columns}} [10006]
insert into visits partition (day='1', huor) select 1, 2, 3; -- expected-error {{'huor'}} [10098] expected-note {{'hour'}}
insert into visits partition (day='1', hour='x') select 1, 2; -- expected-error {{which is int}} [10248]
insert into visits partition (day='1', hour='1.5') select 1, 2; -- expected-error {{which is int}} [10248]
insert into visits partition (day=null, hour=1) select 1, 2; -- expected-error {{cannot be NULL}} [10248]
insert into visits partition (day, hour=1) select 1, 2, 3; -- expected-error {{fixed value}} [10094]
insert into visits partition (day, hour) select 1, 2, 3, 4; -- expected-error {{at least one}} [10096]
insert into visits partition (day='1', hour) select 1, 2; -- expected-error {{needs 3 columns, but is given 2}} [10044]
insert into users (id) select tags from users; -- expected-error {{cannot store array<string>}} [10044]
insert into users (id, id) values (1, 2); -- expected-error {{listed twice}} [10036]
insert into users (id, age) values (1, 2), (3); -- expected-error {{this row has 1 value}} [40000]
create view names as select name from users;
insert into names values ('x'); -- expected-error {{which is a view}} [10090]
from users insert overwrite table users select *
  insert overwrite table users select *; -- expected-error {{twice}} [10087]
from users insert into users select * insert into users select *; -- expected-error {{twice}} [10087]

delete from users; -- expected-error {{transaction manager}} [10294]
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
delete from users; -- expected-error {{not a transactional table}} [10297]
delete from names; -- expected-error {{which is a view}} [10402]
create table stock (item int, n int) partitioned by (shop string) clustered by (item) into 2 buckets
  stored as orc tblproperties ('transactional'='true');
update stock set shop = 'a'; -- expected-error {{partition column}} [10292]
update stock set item = 1; -- expected-error {{bucketed by}} [10302]
update stock set m = 1; -- expected-error {{no column named 'm'}} [10408]
merge into stock using users on item = id
  when matched then delete -- expected-error {{needs a condition}} [10404]
  when matched then update set n = 1;
