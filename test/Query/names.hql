-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql
set hive.cli.print.header=true;

select cast(id as string), cast(pay as double), pay + 1, cast(id as double), name from staff where id = 1;
--> id | pay | _c2 | _c3 | name
--> 1 | 300.0 | 301 | 1.0 | ann
select rank() over (order by id), 1 + count(*) over (), sum(pay) over () from staff where id = 1;
--> _c0 | _c1 | sum_window_2
--> 1 | 2 | 300

-- Only the calls over the last partitioning lend their names, and no column of the table does.
create table ranked as
select *, pay + 1, sum(pay) over (partition by team), cast(id as string), max(pay) over (partition by id),
  cast(rank() over (partition by id order by id) as string), sum(lag(pay)) over (partition by id)
from (select id, team, pay from staff) s;
select * from ranked limit 0;
--> ranked.id | ranked.team | ranked.pay | ranked._c1 | ranked._c2 | ranked._c3 | ranked.max_window_1 | ranked.rank_window_2 | ranked.sum_window_3
select cast(id as string), rank() over (order by id) from staff limit 0;
--> _c0 | rank_window_0
select distinct rank() over (order by id) from staff limit 0;
--> _c0
-- A view counts each column of its *, and so does an item whose name would be taken.
create view doubled as select *, budget * 2 from teams;
select `_c3` from doubled where team = 10;
--> _c3
--> 800
select *, 3 from (select 1, 2) t;
--> t._c0 | t._c1 | _c2
--> 1 | 2 | 3

-- After GROUP BY s.f, the field goes by its own name too.
create table people as select named_struct('team', team, 'of', named_struct('pay', pay)) s, id team from staff;
select s.team, team + 1, count(*) from people group by s.team having team > 10 order by team desc;
--> s.team | _c1 | _c2
--> 30 | 31 | 1
--> 20 | 21 | 1
select `of`.pay from people group by s.`of` order by pay limit 1;
--> pay
--> 50
create view sizes as select team, count(*) n from people group by s.team;
select n from sizes where team = 10;
--> n
--> 2

set hive.autogen.columnalias.prefix.includefuncname=true;
select max(pay), count(*), sum(id + 1), cast(team as string) from staff where team = 10 group by team;
--> max_pay_0 | _c1 | sum_id_1_2 | team_3
--> 300 | 2 | 5 | 10
