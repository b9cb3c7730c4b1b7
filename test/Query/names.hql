-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql
set hive.cli.print.header=true;

select cast(id as string), cast(pay as double), pay + 1, cast(id as double), name from staff where id = 1;
--> id | pay | _c2 | _c3 | name
--> 1 | 300.0 | 301 | 1.0 | ann
select rank() over (order by id), 1 + count(*) over (), sum(pay) over () from staff where id = 1;
--> rank_window_0 | _c1 | sum_window_2
--> 1 | 2 | 300

set hive.autogen.columnalias.prefix.includefuncname=true;
select max(pay), count(*), sum(id + 1), cast(team as string) from staff where team = 10 group by team;
--> max_pay_0 | _c1 | sum_id_1_2 | team_3
--> 300 | 2 | 5 | 10
