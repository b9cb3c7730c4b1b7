-- What TRANSFORM sends to a script, and how it names and reads what comes back.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

-- Without AS, the first field is the key, and all of the rest the value.
select key, replace(value, '\t', '+') from (select transform(id, name, team) using 'cat' from staff where id = 5) t;
--> 5 | ed+\N
select a + 1, typeof(a), b, c from (select transform(id, name) using 'cat' as (a int, b int, c string) from staff) t
where a = 1;
--> 2 | int | NULL | NULL
select transform(array(id), map(name, pay)) using 'cat' as a, m from staff where id = 1;
--> [1] | {"ann":300}
select transform(id, name) row format delimited fields terminated by ',' using 'cat' as line from staff where id = 1;
--> 1,ann
select transform('a:b') using 'cat' as x, y row format delimited fields terminated by ':' from staff where id = 1;
--> a | b
from (from staff map team, pay using 'cat' as team, pay cluster by team) m reduce pay using 'cat' as p where team = 30;
--> 100
select transform(sum(pay)) using 'cat' as total from staff;
--> 850

select transform(wage) using 'cat' from staff; -- expected-error {{'wage'}} [10004]
select transform(id) using 'cat' as a from staff order by id; -- expected-error {{no column named 'id'}} [10004]
