-- Where the rows of an INSERT go, and how they are converted on the way.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql -d tmp=%t

create table t (a int, b string, c double);
insert into t (c, a) select pay, name from staff where id = 1;
insert into t select 1.9D, 2, '3';
select * from t order by a;
--> NULL | NULL | 300.0
--> 1 | 2 | 3.0
insert overwrite table t select 7, 'x', null;
select * from t;
--> 7 | x | NULL
insert into t (a, z) values (1, 2); -- expected-error {{no column named 'z' in t}} [10002]
insert into t partition (p=1) values (1, 2, 3); -- expected-error {{not partitioned}} [10006]
insert into missing values (1); -- expected-error {{no table named 'missing'}} [10001]

create table nested (s struct<x:int>);
insert into nested select named_struct('X', 1);
insert into nested select named_struct('y', 1); -- expected-error {{cannot store struct<y:int>}} [10044]
insert into nested select named_struct('x', 1L); -- expected-error {{cannot store struct<x:bigint>}} [10044]

-- A static value is converted to its column's type, and named by that value.
create table p (n int) partitioned by (day date, hour int);
insert into p partition (hour='07', day='2020-1-2') values (1);
insert overwrite table p partition (day='2020-01-02', hour=7) if not exists select 2;
insert into p partition (day='2020-01-03', hour) values (3, 8), (4, null);
show partitions p;
--> day=2020-01-02/hour=7
--> day=2020-01-03/hour=8
--> day=2020-01-03/hour=__HIVE_DEFAULT_PARTITION__
select * from p order by n;
--> 1 | 2020-01-02 | 7
--> 3 | 2020-01-03 | 8
--> 4 | 2020-01-03 | NULL
insert into p partition (day='2020-01-02') select 1; -- expected-error {{has 2 partition columns}} [10006]
insert into p partition (day='2020-01-02', hour=1) (n, hour) select 1, 2; -- expected-error {{its value already}} [10002]
insert overwrite table p partition (day='2020-01-02', hour) if not exists select 1, 2; -- expected-error {{IF NOT EXISTS}} [10127]

create table keys (n int) partitioned by (d decimal(5,2), at timestamp, flag string);
insert into keys partition (d=1.50, at='2020-01-02 03:04:05', flag) select 1, true;
show partitions keys;
--> d=1.5/at=2020-01-02 03%3A04%3A05.0/flag=true
insert into keys partition (d=1, at='2020-01-02 03:04:05', flag='') select 1; -- expected-error {{cannot be empty}} [10006]

set hive.exec.max.dynamic.partitions.pernode=2;
insert into p partition (day='2020-01-04', hour) select id, id from staff; -- expected-error {{partitions}} [20004]
set hive.exec.dynamic.partition=false;
insert into p partition (day='2020-01-02', hour) select 1, 2; -- expected-error {{hive.exec.dynamic.partition=true}} [10095]
set hive.typecheck.on.insert=false;
insert into p partition (day='2020-01-05', hour=007) values (5);
show partitions p partition (day='2020-01-05');
--> day=2020-01-05/hour=007

-- An immutable table takes rows only while it is empty.
create table once (n int) tblproperties ('immutable'='true');
insert into once values (1);
insert into once values (2); -- expected-error {{immutable}} [10256]
insert overwrite table once select 3;
select * from once;
--> 3

insert overwrite local directory '${tmp}/out' row format delimited fields terminated by ',' select id, name from staff;
create external table lines (line string) location '${tmp}/out';
select min(line) from lines;
--> 1,ann
insert overwrite directory '' select 1; -- expected-error {{path is empty}} [10027]
from staff insert overwrite directory '${tmp}/a' select id insert overwrite directory '${tmp}/a' select name; -- expected-error {{twice}} [10087]
set hive.insert.into.external.tables=false;
insert into lines values ('x'); -- expected-error {{external table lines}} [10071]
