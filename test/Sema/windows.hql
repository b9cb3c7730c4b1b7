-- Window specifications: their defaults, their frames, and what they inherit.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

-- Without ORDER BY the frame is the partition. With it, the frame ends at the row's last peer.
select id, sum(pay) over (), sum(pay) over (partition by team), sum(pay) over (order by pay),
  sum(pay) over (order by pay, id rows unbounded preceding)
from staff order by id;
--> 1 | 850 | 500 | 850 | 850
--> 2 | 850 | 500 | 550 | 350
--> 3 | 850 | 200 | 550 | 550
--> 4 | 850 | 100 | 150 | 150
--> 5 | 850 | 50 | 50 | 50
select id, sum(id) over (w rows between 1 preceding and 1 following),
  sum(id) over (w rows between current row and unbounded following),
  sum(id) over (w rows between 2 preceding and 1 preceding), count(*) over (order by pay range 100 preceding)
from staff window w as (order by id) order by id;
--> 1 | 3 | 15 | NULL | 3
--> 2 | 6 | 14 | 1 | 3
--> 3 | 9 | 12 | 3 | 3
--> 4 | 12 | 9 | 5 | 2
--> 5 | 9 | 5 | 7 | 1

-- A window takes from the one that it names what it leaves out.
select id, sum(pay) over c, row_number() over (distribute by team sort by pay) from staff where team = 10
window a as (partition by team), b as (a order by id), c as (b rows current row) order by id;
--> 1 | 300 | 2
--> 2 | 200 | 1

select id, first_value(team) ignore nulls over (order by id desc), count(distinct pay) over (partition by team)
from staff where id > 3 order by id;
--> 4 | 30 | 1
--> 5 | NULL | 1
select team, sum(pay) total, rank() over (order by total desc) from staff where team < 30 group by team order by team;
--> 10 | 500 | 1
--> 20 | 200 | 2
select name, rank() over (order by pay desc) r from staff qualify r = 2 order by name;
--> bob | 2
--> cy | 2

select sum(id) over w from staff window w as (order by id), w as (order by pay); -- expected-error {{defined twice}} [40000]
select sum(id) over (order by id rows between unbounded following and current row) from staff; -- expected-error {{cannot start at}} [40000]
select sum(id) over (order by id rows between current row and unbounded preceding) from staff; -- expected-error {{cannot end at}} [40000]
select sum(id) over (order by id rows 3000000000 preceding) from staff; -- expected-error {{must be an int}} [40000]
select sum(id) over (order by array(id) range 1 preceding) from staff; -- expected-error {{cannot be ordered by array<int>}} [40000]
select lead(id) over (order by id rows 1 preceding) from staff; -- expected-error {{no bounded frame}} [40000]
select lead(id) ignore nulls over (order by id) from staff; -- expected-error {{IGNORE NULLS for lead}} [90001]
select team from staff group by team having rank() over (order by team) = 1; -- expected-error {{HAVING}} [10002]
select team, sum(pay) over () from staff group by team; -- expected-error {{'pay' is neither}} [10025]
