-- The names that a query gives its columns.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

set hive.cli.print.header=true;
select id, s.name, pay + 1, pay AS Wage, 'x' from staff s where id = 1;
--> id | s.name | _c2 | wage | _c4
--> 1 | ann | 301 | 300 | x

-- A star takes one place.
select *, 1 from teams where team = 10;
--> teams.team | teams.title | teams.budget | _c1
--> 10 | ops | 400 | 1
select cast(id as string), -pay from staff where id = 1;
--> id | _c1
--> 1 | -300
select rank() over (order by id), sum(pay) over (order by id) from staff where id = 1;
--> rank_window_0 | sum_window_1
--> 1 | 300
select rank() over (order by id), sum(pay) over (order by pay) from staff where id = 1;
--> _c0 | sum_window_1
--> 1 | 300
select s.x from (select named_struct('x', 1) s) t;
--> x
--> 1
select 1 a union select 1 b;
--> _u1.a
--> 1
select explode(map(1, 2));
--> key | value
--> 1 | 2
select * from (select 1 a, 2 b) t (c);
--> t.c | t.b
--> 1 | 2
select * from (select 1 a) t (c, d); -- expected-error {{2 columns are listed, but the query gives 1}} [40000]

set hive.resultset.use.unique.column.names=false;
select * from teams where team = 10;
--> team | title | budget
--> 10 | ops | 400
set hive.autogen.columnalias.prefix.label=col_;
select 1, 2;
--> col_0 | col_1
--> 1 | 2
set hive.autogen.columnalias.prefix.includefuncname=true;
select max(pay), 1 + 1, concat(max(name), max(name), max(name)) from staff;
--> max_pay_0 | col_1 | concat_max_name_max__2
--> 300 | 2 | ededed

-- A name in back quotes may be a regular expression.
set hive.support.quoted.identifiers=none;
select `t.*` from teams where team = 10;
--> team | title
--> 10 | ops
select t.`(TEAM)?+.+` from teams t where team = 10;
--> title | budget
--> ops | 400
select `z.*` from teams; -- expected-error {{no column's name matches}} [10002]
