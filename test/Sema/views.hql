-- Views and materialized views: what is stored of their text, and what may replace them.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -i %S/../Inputs/staff.hql

-- The stored text has every name in full, so it means the same in any database and after new columns.
create view ops as select *, cast(pay as int) + 1 from staff s where team = 10;
show create table ops;
--> CREATE VIEW `ops` AS select `s`.`id`, `s`.`name`, `s`.`team`, `s`.`pay`, `s`.`pay` + 1 from `default`.`staff` `s` where `s`.`team` = 10
alter table staff add columns (born date);
create database other;
use other;
select * from default.ops where `_c4` = 301;
--> 1 | ann | 10 | 300 | 301
use default;

create view titles (n comment 'the number', t) as select team, title from teams;
describe titles;
--> n | int | the number
--> t | string
create view if not exists titles as select 1;
create or replace view titles as select upper(title) t from teams where team = 10;
select * from titles;
--> OPS

create view titles as select 1; -- expected-error {{already exists}} [10073]
create or replace view if not exists titles as select 1; -- expected-error {{cannot be combined}} [40000]
create or replace view teams as select 1; -- expected-error {{is a table}} [10218]
alter view missing as select 1; -- expected-error {{no view named}} [10216]
alter view titles as select * from titles; -- expected-error {{in terms of itself}} [40000]
create view v (a) as select 1, 2; -- expected-error {{names 1 column(s), but its query has 2}} [10089]
create view v as select id, id from staff; -- expected-error {{two columns named 'id'}} [10036]
create temporary table scratch (n int);
create view v as select * from scratch; -- expected-error {{temporary table}} [40000]

create view by_team partitioned on (team) as select name, team from staff;
alter view by_team add partition (team=10);
show partitions by_team;
--> team=10
create or replace view by_team as select name from staff; -- expected-error {{has partitions}} [10217]
alter view by_team add partition (team=20) location '/x'; -- expected-error {{no location}} [40000]
create view v partitioned on (name) as select name, team from staff; -- expected-error {{last columns in order}} [10093]
create view v partitioned on (name, team) as select team from staff; -- expected-error {{more columns than}} [10093]
create view v partitioned on (team) as select team from staff; -- expected-error {{not a partition column}} [10092]

create materialized view budgets as select sum(budget) total from teams;
create or replace view budgets as select 1; -- expected-error {{cannot be replaced}} [10401]
alter table budgets add columns (n int); -- expected-error {{cannot be altered}} [10133]
alter materialized view teams rebuild; -- expected-error {{not a materialized view}} [40000]
insert into budgets values (1); -- expected-error {{which is a view}} [10090]
drop view budgets; -- expected-error {{DROP MATERIALIZED VIEW}} [40000]
create materialized view v partitioned on (team) as select name, team from staff; -- expected-error {{partitioned}} [90001]

-- A view is resolved when it is used, so it breaks with its table.
alter table teams change budget budget double;
alter materialized view budgets rebuild; -- expected-error {{the type of 'total' has changed}} [40000]
drop table teams;
alter materialized view budgets rebuild; -- expected-error {{cannot rebuild}} [10001]
select * from titles; -- expected-error {{no table named 'teams'}} [10001] expected-note {{view default.titles}}
