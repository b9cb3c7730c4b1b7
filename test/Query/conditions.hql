-- A bare column as a condition, also where it comes as the codes of a dictionary.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql
create table flags stored as parquet as
select n, n % 5 k, if(n % 10 = 9, null, n % 2 = 0) even, array('', 'x', 'false', null)[n % 4] word
from (select posexplode(split(space(199), ' ')) as (n, blank)) t;
create table kinds as select distinct k, if(k = 4, null, k % 2 = 0) active from flags;

select count(*) from flags where even;
--> 100
select count(*) from flags where even and k = 0;
--> 20
select count(*) from flags where not even;
--> 80
select count(*) from flags f full join kinds d on f.k = d.k and d.active;
--> 203
select count(*) from flags f left join kinds d on f.k = d.k where f.n < 100 and (d.active or f.even);
--> 70
select count(*) from flags f left semi join kinds d on f.k = d.k and d.active;
--> 80
select even, count(*) from flags group by even having even;
--> true | 100

-- Numbers, texts and timestamps are cast.
select count(*) from flags where word;
--> 100
select count(*) from flags where k;
--> 160
select count(*) from flags where cast(k as timestamp);
--> 160
select team from staff group by team having count(*) - 1;
--> 10
select count(*) from staff s join teams t on t.budget where s.team = t.team;
--> 3

-- QUALIFY is a keyword before any expression, and a name elsewhere.
select id from staff qualify array(rank() over (order by id))[0] = 2;
--> 2
select id from staff qualify map(4, true)[rank() over (order by id)];
--> 4
select id from staff qualify -rank() over (order by id) = -3;
--> 3
select id from staff qualify date '2020-01-04' = date_add('2020-01-01', rank() over (order by id));
--> 3
select qualify - 1 from (select 5 qualify) t;
--> 4
