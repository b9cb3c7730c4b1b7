-- Adding, changing and replacing columns, in a table and in its partitions.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec

create table t (a int comment 'kept', b int) partitioned by (p int) clustered by (a) into 1 buckets;
insert into t partition (p=1) values (1, 2);

-- A partition keeps its own columns, unless the change cascades.
alter table t add columns (c string);
insert overwrite table t partition (p=1) select 1, 2, 'lost';
select * from t;
--> 1 | 2 | NULL | 1
alter table t change c d string cascade;
insert overwrite table t partition (p=1) select 1, 2, 'kept';
select * from t;
--> 1 | 2 | kept | 1

-- Only the declaration moves: the files are read by position.
create table u (a int comment 'kept', b int, c int);
insert into u values (1, 2, 3);
alter table u change a z bigint after b;
set hive.metastore.disallow.incompatible.col.type.changes=false;
alter table u change c c int first;
describe u;
--> c | int
--> b | int
--> z | bigint | kept
select c, b, z from u;
--> 1 | 2 | 3

alter table u change missing x int; -- expected-error {{no column named 'missing'}} [10002]
alter table u change b b int after missing; -- expected-error {{no column named 'missing'}} [10002]
alter table u change b z int; -- expected-error {{two columns named 'z'}} [10036]
alter table t change b p int; -- expected-error {{already a partition column}} [10035]
alter table t partition column (b int); -- expected-error {{the partition columns of}} [10002]
alter table t partition column (p array<int>); -- expected-error {{primitive type}} [10126]

create table skewed (a int, b int) skewed by (a) on (1);
alter table skewed change a c int; -- expected-error {{skewed column 'a'}} [10207]
alter table u set skewed location (1='/x'); -- expected-error {{not skewed}} [10197]

create table columnar (a int) stored as orc;
alter table columnar set serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'; -- expected-error {{must stay so}} [10309]
set hive.exec.schema.evolution=false;
alter table columnar replace columns (b string, c int);
alter table columnar change c c int first;
show columns in columnar;
--> c
--> b
