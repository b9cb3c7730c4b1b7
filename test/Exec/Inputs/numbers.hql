-- 60,000 rows: enough for several threads, and for a small memory limit to spill.
create table numbers (n int, pad string);
insert into numbers select a.n * 200 + b.n, 'some padding'
from (select posexplode(split(space(299), ' ')) as (n, s)) a
cross join (select posexplode(split(space(199), ' ')) as (n, s)) b order by 1;
