-- What each kind of join keeps, and the names that it leaves in scope.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

-- USING gives one column for each name, before the others.
select * from staff join teams using (team) where id = 3;
--> 20 | 3 | cy | 200 | dev | 200
select team, s.team, t.team from staff s right join teams t using (team) where id is null;
--> 40 | NULL | 40
select team, s.team, t.team from staff s full join teams t using (team) where team > 20 order by 1;
--> 30 | 30 | NULL
--> 40 | NULL | 40
select count(*) from staff a join staff b using (team, pay);
--> 4
select 1 from staff join teams using (title); -- expected-error {{no column named 'title' in staff}} [10004]

select name from staff s left semi join teams t on s.team = t.team and t.budget > 300 order by name;
--> ann
--> bob
select * from teams t left anti join staff s on s.team = t.team;
--> 40 | law | NULL
select t.title from staff s left anti join teams t on s.team = t.team; -- expected-error {{'t'}} [10004]

-- A later ON may still name the key of a semi join's right side.
select s.name, u.title from staff s left semi join teams t on s.team = t.team join teams u on u.team = t.team
where s.id = 3;
--> cy | dev

-- ON decides what matches, and WHERE what stays.
select title, name from teams t left join staff s on s.team = t.team and s.pay > 200 order by title;
--> dev | NULL
--> law | NULL
--> ops | ann
select count(*) from staff a join staff b on a.team <=> b.team;
--> 7
select count(*) from staff a join staff b on array(a.id) = array(b.id);
--> 5
select count(*) from staff s, teams t where s.team = t.team;
--> 3
select 1 from staff s join teams t on max(s.team) = t.team; -- expected-error {{the ON clause of a join}} [10128]
select 1 from staff s join teams t on s.team in (select 1); -- expected-error {{the ON clause of a join}} [10249]
select 1 from staff a join staff b on a.id = c.id join staff c on a.id = c.id; -- expected-error {{named 'c'}} [10009]
select 1 from (select 1) t join (select 2) T; -- expected-error {{are called 'T'}} [10008]

-- UNIQUEJOIN keeps a key that a PRESERVE table has, or that every table has.
from uniquejoin preserve teams t (t.team), staff s (s.team) select t.title, s.name order by title, name;
--> dev | cy
--> law | NULL
--> ops | ann
--> ops | bob
from uniquejoin teams t (t.team), staff s (s.team) select count(*);
--> 3
from uniquejoin teams t (t.team), staff s (s.team, s.id) select 1; -- expected-error {{the same number of keys}} [40000]

set hive.strict.checks.cartesian.product=true;
select 1 from staff s join teams t on s.team < t.team; -- expected-error {{an equality must link}} [10052]
select count(*) from staff s, teams t, staff u where u.id = s.id and u.team = t.team;
--> 3
