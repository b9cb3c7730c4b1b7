-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

create table cells (s string, t tinyint, b boolean default true, n int default 7);
insert into cells values (1.50, 300, false, '2'), (-0, 1 + 1, default, null);
insert into cells (t, s) select 3, true;
select * from cells order by t;
--> 1.50 | NULL | false | 2
--> -0 | 2 | true | NULL
--> TRUE | 3 | true | 7

-- A constant takes the type of the column that it is compared with.
create table exact (n bigint, f float);
insert into exact values (9007199254740992, 0.1), (9007199254740993, 0.2);
select n from exact where n = '9007199254740993' and f = 0.2;
--> 9007199254740993

create table by_team (name string) partitioned by (year int, team int);
from staff
insert overwrite table by_team partition (year = '07', team) select name, team where id < 4
insert overwrite table exact select count(*), null;
show partitions by_team;
--> year=7/team=10
--> year=7/team=20
select * from exact;
--> 5 | NULL

-- Hive pads a decimal column to its scale, but not a constant that needs no job.
select cast(1 as decimal(3, 1)), cast(id as decimal(3, 1)) from staff where id = 1;
--> 1 | 1.0

set hive.exec.dynamic.partition.mode=nonstrict;
create table by_flag (id int) partitioned by (rich boolean);
insert into by_flag partition (rich) select id, pay > 200 from staff;
show partitions by_flag;
--> rich=false
--> rich=true
