-- WITH: which definition a name means.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

with rich as (select * from staff where pay > 100), ops as (select name from rich where team = 10)
select count(*) from ops a join ops b on a.name = b.name;
--> 2
with first as (select n + 1 n from second), second as (select 1 n) select n from first;
--> 2
with c (a, b) as (select 1, 2) select b, a from c;
--> 2 | 1

-- A definition hides a table, unless the name has a database.
with teams as (select 1 n) select count(*) from teams, default.teams t;
--> 3
with c as (select 1 n) select a.n, c.n from (with c as (select 2 n) select n from c) a, c;
--> 2 | 1

-- A view does not see the definitions of the query that uses it.
create view team_count as select count(*) n from teams;
with teams as (select 1) select n from team_count;
--> 3

-- A definition that nothing uses is not resolved.
with unused as (select nothing from nowhere) select 1;
--> 1

with c as (select 1), C as (select 2) select 1; -- expected-error {{defines 'C' twice}} [10008]
with c as (select * from c) select * from c; -- expected-error {{in terms of itself}} [40000]
with c (a, b) as (select 1) select * from c; -- expected-error {{2 columns are listed}} [40000]

create table names (name string);
create table ids (id int);
with last as (select * from staff where id = 5) from last insert into names select name insert into ids select id;
select * from names, ids;
--> ed | 5
