-- GROUPING SETS, CUBE and ROLLUP, and what tells their rows apart.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

create table sales (shop string, item string, n int);
insert into sales values ('a', 'x', 1), ('a', null, 2), ('b', 'x', 4);

-- A bit of GROUPING__ID is set for each key that is left out; the first key has the highest.
select grouping__id, shop, item, sum(n) from sales group by shop, item with cube order by 1, 2, 3;
--> 0 | a | NULL | 2
--> 0 | a | x | 1
--> 0 | b | x | 4
--> 1 | a | NULL | 3
--> 1 | b | NULL | 4
--> 2 | NULL | NULL | 2
--> 2 | NULL | x | 5
--> 3 | NULL | NULL | 7
select shop, grouping(item, shop), sum(n) from sales group by rollup (shop, item) having grouping(item) = 1
order by grouping(shop), shop;
--> a | 2 | 3
--> b | 2 | 4
--> NULL | 3 | 7
select upper(shop), sum(n) from sales group by upper(shop) grouping sets (upper(shop), ()) order by 2;
--> A | 3
--> B | 4
--> NULL | 7
select shop, item, sum(n) from sales where n = 1 group by grouping sets ((shop, item), item) order by shop;
--> NULL | x | 1
--> a | x | 1

-- A constant key is NULL too where its set leaves it out.
select 'all', sum(n) from sales group by 'all' with rollup order by 1;
--> NULL | 7
--> all | 7

select grouping__id from sales group by shop; -- expected-error {{grouping__id}} [10025]
select 1 from sales group by n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9, n + 10, n + 11, n + 12, n + 13, n + 14, n + 15, n + 16 with cube; -- expected-error {{at most 16 keys}} [90003]

create table one (shop string, total bigint);
create table other like one;
from sales insert into one select shop, sum(n) group by shop with cube -- expected-error {{singlereducer}} [10315]
  insert into other select shop, count(*) group by shop;

set hive.new.job.grouping.set.cardinality=2;
select count(distinct n) from sales group by shop, item with cube; -- expected-error {{DISTINCT aggregate}} [10226]
set hive.groupby.skewindata=true;
select count(*) from sales group by shop, item with cube; -- expected-error {{hive.groupby.skewindata}} [10225]
