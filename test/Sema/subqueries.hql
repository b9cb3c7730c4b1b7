-- Subqueries as values and as conditions, above all where a NULL or no row is met.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

select (select max(pay) from staff), (select pay from staff where false), (select array(id) from staff where id = 2);
--> 300 | NULL | [2]
select title, (select count(*) from staff s where s.team = t.team), (select max(pay) from staff s where s.team = t.team)
from teams t order by title;
--> dev | 1 | 200
--> law | 0 | NULL
--> ops | 2 | 300
select title, (select count(*) from staff s where s.team = t.team having count(*) < 2) from teams t order by title;
--> dev | 1
--> law | 0
--> ops | NULL
select title, (select name from staff s where s.team = t.team order by pay limit 1) from teams t order by title;
--> dev | cy
--> law | NULL
--> ops | bob
select title, (select count(*) from staff s where s.pay < t.budget) from teams t order by title;
--> dev | 2
--> law | 0
--> ops | 5
select (select id, pay from staff); -- expected-error {{must give 1 column, but gives 2}} [10250]
select (select pay from staff); -- expected-error {{more than one row}} [90017]

-- IN is NULL when nothing is equal and a NULL is met, and false when there are no rows.
select id, team in (select team from teams), pay in (select budget from teams), team in (select 1 from teams where false)
from staff where id > 2 order by id;
--> 3 | true | true | false
--> 4 | false | NULL | false
--> 5 | NULL | NULL | false
select name from staff where team not in (select team from teams);
--> di
select count(*) from staff where pay not in (select budget from teams);
--> 0
select count(*) from staff where team not in (select team from teams where false);
--> 5
select name from staff s where pay not in (select budget from teams t where t.team = s.team) order by name;
--> ann
--> bob
--> di
--> ed
select name from staff where not not (team, pay) in (select team, budget from teams);
--> cy
select name from staff where (team, pay) not in (select team, budget from teams where budget > 0) order by name;
--> ann
--> bob
--> di
--> ed
select (team, pay) in (select team, budget from teams) from staff; -- expected-error {{several columns}} [90001]
select name from staff s where pay in (select max(pay) from staff m where m.team = s.team) order by name;
--> ann
--> cy
--> di
select title from teams t where 0 in (select count(*) from staff s where s.team = t.team); -- expected-error {{gets no rows}} [90017]

select 200 > all (select pay from staff where id > 3), 200 >= any (select pay from staff), 1 = any (select id from staff),
  1 <> all (select id from staff), 500 > all (select budget from teams), 1 < all (select id from staff where false);
--> true | true | true | false | NULL | true
select 5 <= all (select count(*) from staff), 5 = all (select id from staff), 1 <> any (select min(id) from staff);
--> true | false | false

select title, exists (select 1 from staff s where s.team = t.team) from teams t order by title;
--> dev | true
--> law | false
--> ops | true
select title from teams t where not exists (select 1 from staff s where s.team = t.team);
--> law
select title from teams t where exists (select team from staff s where s.team = t.team group by team having count(*) > 1);
--> ops
select count(*) from teams where exists (select 1 from staff where id > 5) or team = 10;
--> 1
select team from staff s group by team having sum(pay) > (select max(budget) from teams t where t.team = s.team);
--> 10
select title from teams t where exists
  (select 1 from staff a left join staff b on a.id = b.id and b.pay = t.budget where b.id is not null);
--> dev

select 1 from staff where (select 1) in (select id from staff); -- expected-error {{cannot hold a subquery itself}} [10249]
select max((select 1)) from staff; -- expected-error {{another aggregate}} [10249]
select 1 from teams t where team in (select rank() over (order by id) from staff s where s.team = t.team); -- expected-error {{window functions}} [10249]
select 1 from teams t where team in (select id from staff s where s.team = t.team union all select 1); -- expected-error {{a set operation}} [10249]
select 1 from teams t where team in (select explode(array(id)) from staff s where s.team = t.team); -- expected-error {{a table function}} [10249]
select 1 from teams t where exists (select 1 from (select id from staff where team = t.team) s); -- expected-error {{named 't'}} [10004]
select * from (from staff insert into teams select team, name, pay) s; -- expected-error {{cannot insert}} [10024]
