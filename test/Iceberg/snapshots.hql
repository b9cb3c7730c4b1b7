-- Time travel, branches and tags, and the statements that move or expire snapshots.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec
set hivec.hive.version=4.0;

create table t (n int) stored by iceberg;
insert into t values (1);
alter table t create tag one retain 5 days;
insert into t values (2);
alter table t create branch work with snapshot retention 2 snapshots 3 hours;
alter table t create branch old for tag as of one;
alter table t add columns (s string);
insert into default.t.branch_work values (3, 'c');
delete from default.t.branch_work where n = 1;
select name, type, max_reference_age_in_ms, min_snapshots_to_keep, max_snapshot_age_in_ms from default.t.refs order by 1;
--> main | BRANCH | NULL | NULL | NULL
--> old | BRANCH | NULL | NULL | NULL
--> one | TAG | 432000000 | NULL | NULL
--> work | BRANCH | NULL | 2 | 10800000

-- A tag has the columns of its time, and a branch has the table's.
select * from default.t.tag_one;
--> 1
select * from t for system_version as of 'old';
--> 1 | NULL
select a.n, b.n from t a full join default.t.branch_work b on a.n = b.n order by 1;
--> 1 | NULL
--> 2 | 2
--> NULL | 3
select sum(n) from t for system_time as of current_timestamp + interval 1 hour;
--> 3
create view earlier as select n from t for system_version as of 'one';
select * from earlier;
--> 1

select * from t for system_time as of '2001-01-01 00:00:00'; -- expected-error {{2001}} [40000]
select * from t for system_version as of 7; -- expected-error {{7}} [40000]
select * from default.t.branch_none; -- expected-error {{'none'}} [40000]
select * from default.t.snapshot; -- expected-error {{no metadata table}} [10430]
insert into default.t.tag_one values (4); -- expected-error {{only to a branch}} [40000]
alter table t create tag one; -- expected-error {{'one'}} [40000]
alter table t drop branch one; -- expected-error {{'one'}} [40000]
alter table t drop branch main; -- expected-error {{main}} [40000]
alter table t execute fast-forward 'work' 'old'; -- expected-error {{ancestor}} [40000]
create table plain (n int);
select * from plain for system_version as of 1; -- expected-error {{no Iceberg table}} [10429]
alter table plain create branch b; -- expected-error {{Iceberg}} [40000]

alter table t execute fast-forward 'work';
select sum(n) from t;
--> 5
alter table t execute set_current_snapshot('one');
select sum(n) from t;
--> 1
select count(*), count(if(is_current_ancestor, 1, null)) from default.t.history;
--> 4 | 2

-- Expiry keeps what a branch or a tag still needs.
alter table t drop branch old;
alter table t drop branch if exists old;
alter table t drop tag one;
alter table t execute expire_snapshots('2999-01-01 00:00:00');
select sum(n) from default.t.branch_work;
--> 5
alter table t drop branch work;
-- RETAIN LAST is a least number: what is young stays too.
create table young (n int) stored by iceberg;
from (select 1) one insert into young select 1 insert into young select 2 insert into young select 3;
alter table young execute expire_snapshots retain last 2;
select count(*) from default.young.snapshots;
--> 3
alter table young set tblproperties ('history.expire.max-snapshot-age-ms'='0');
alter table young execute expire_snapshots retain last 2;
select count(*) from default.young.snapshots;
--> 2
alter table t execute expire_snapshots('2999-01-01 00:00:00');
select count(*) from default.t.snapshots;
--> 1
select count(*) from default.t.all_data_files;
--> 1
select n from t;
--> 1
alter table t set tblproperties ('gc.enabled'='false');
alter table t execute expire_snapshots; -- expected-error {{forbids removing}} [40000]
