-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

select team + 1, sum(pay) total, count(distinct pay) from staff group by team + 1 having total > 100 order by max(id) desc;
--> 21 | 200 | 1
--> 11 | 500 | 2
select count(*), max(pay) from staff where false;
--> 0 | NULL
select distinct pay * 2 from staff order by pay * 2 limit 1, 2;
--> 200
--> 400
select team, pay, grouping__id, grouping(team), count(*) from staff where team = 10
group by rollup (team, pay) order by grouping__id, pay;
--> 10 | 200 | 0 | 0 | 1
--> 10 | 300 | 0 | 0 | 1
--> 10 | NULL | 1 | 0 | 2
--> NULL | NULL | 3 | 1 | 2
select team, pay, count(*) from staff where pay = 200 group by team, pay grouping sets (team, pay) order by 1;
--> NULL | 200 | 2
--> 10 | NULL | 1
--> 20 | NULL | 1

select name, rank() over w, sum(pay) over w, sum(pay) over (w rows 1 preceding),
  sum(pay - lag(pay, 1, 0)) over (order by id)
from staff where id < 3 window w as (order by pay) order by id;
--> ann | 2 | 500 | 500 | 300
--> bob | 1 | 200 | 200 | 200
select team, sum(sum(pay)) over (order by team desc nulls first) from staff group by team order by 2;
--> NULL | 50
--> 30 | 150
--> 20 | 350
--> 10 | 850
select team, max(pay) pay, rank() over (order by pay) from staff s join teams t using (team) group by team order by 3;
--> 20 | 200 | 1
--> 10 | 300 | 2
select team, int(avg(pay)) from staff s join teams t on s.team = t.team group by t.team order by 1;
--> 10 | 250
--> 20 | 200
select name from staff qualify row_number() over (partition by team order by pay) = 2;
--> ann
select name from staff order by row_number() over (order by pay) limit 1;
--> ed

set hive.groupby.position.alias=true;
select pay > 100, count(*) from staff group by 1 order by 2;
--> false | 2
--> true | 3

-- A key may be the start of a longer chain.
select id > 1 and pay > 100 and team = 10, count(*) from staff where team = 10 group by id > 1 and pay > 100, team;
--> false | 1
--> true | 1
