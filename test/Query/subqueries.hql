-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

select name from staff where team in (select team from teams) order by 1;
--> ann
--> bob
--> cy
select name from staff s where not exists (select 1 from teams t where t.team = s.team) order by 1;
--> di
--> ed

-- NOT IN is never true beside a NULL, but always true of no rows.
select name from staff where team not in (select team from teams);
--> di
select count(*) from staff where pay not in (select budget from teams);
--> 0
select count(*) from staff where team not in (select team from teams where false);
--> 5
select name from staff s where pay not in (select budget from teams t where t.team = s.team) order by 1;
--> ann
--> bob
--> di
--> ed
select name from staff where (team, pay) in (select team, budget from teams);
--> cy
select name from staff where (team, pay) not in (select team, budget from teams where team < 40) order by 1;
--> ann
--> bob
--> di
--> ed

-- As values, they have three truth values.
select name, team in (select team from teams), pay in (select budget from teams),
  exists (select 1 from teams t where t.budget > s.pay + 150),
  pay >= all (select budget from teams where team < 40), pay > any (select budget from teams)
from staff s order by 1;
--> ann | true | NULL | false | false | true
--> bob | true | true | true | false | NULL
--> cy | true | true | true | false | NULL
--> di | false | NULL | true | false | NULL
--> ed | NULL | NULL | true | false | NULL
select name from staff where pay = 50 or team in (select team from teams where title = 'dev') order by 1;
--> cy
--> ed

-- An aggregate gives a row even for an outer row that has no inner rows.
select title, (select count(*) + 1 from staff s where s.team = t.team),
  (select max(pay) from staff s where s.team = t.team having count(*) < 2),
  (select count(*) from staff s where s.team < t.team)
from teams t order by 1;
--> dev | 2 | 200 | 2
--> law | 1 | NULL | 4
--> ops | 3 | NULL | 0
select name, (select title from teams t where t.team = s.team) from staff s where id > 2 order by 1;
--> cy | dev
--> di | NULL
--> ed | NULL
select title, (select name from staff s where s.team = t.team order by pay limit 1) from teams t order by 1;
--> dev | cy
--> law | NULL
--> ops | bob

select team from staff s group by team
having max(pay) > (select avg(pay) from staff) and exists (select 1 from teams where budget = 2 * min(s.pay))
order by 1;
--> 10
--> 20
select title from teams t where 1 in (select count(*) from staff s where s.team > t.team group by pay) order by 1;
--> dev
--> ops
select title from teams t where exists
  (select 1 from staff s where s.team = t.team and pay > (select min(pay) from staff o where o.team = s.team));
--> ops
select title from teams t where exists (select 1 from staff where id = 1 and t.budget in (select pay from staff));
--> dev
