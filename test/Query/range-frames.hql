-- The bounds of RANGE frames are Hive's. Each row's v is one bit, so a sum tells a frame's rows.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec
create table r (v int, k int, s string);
insert into r values (1, null, null), (2, null, null), (4, 1, 'a'), (8, 2, 'b'), (16, 2, 'b'), (32, 3, 'c'),
  (64, 5, 'd');

select v, sum(v) over (w range between 2 preceding and 1 preceding),
  sum(v) over (w range between unbounded preceding and 1 preceding),
  sum(v) over (w range between 1 preceding and 1 following),
  sum(v) over (w range between 1 following and 2 following),
  sum(v) over (w range between 1 following and unbounded following)
from r window w as (order by k) order by v;
--> 1 | NULL | NULL | 3 | NULL | 124
--> 2 | NULL | NULL | 3 | NULL | 124
--> 4 | NULL | 3 | 28 | 32 | 96
--> 8 | NULL | 3 | 60 | NULL | 64
--> 16 | NULL | 3 | 60 | NULL | 64
--> 32 | 4 | 7 | 56 | 64 | 64
--> 64 | 32 | 63 | 64 | NULL | NULL
select v, sum(v) over (w range between 2 preceding and 1 preceding),
  sum(v) over (w range between unbounded preceding and 1 preceding),
  sum(v) over (w range between 1 preceding and 1 following),
  sum(v) over (w range between 1 following and 2 following),
  sum(v) over (w range between 1 following and unbounded following)
from r window w as (order by k desc) order by v;
--> 1 | 3 | 127 | 3 | NULL | NULL
--> 2 | 3 | 127 | 3 | NULL | NULL
--> 4 | 32 | 96 | 28 | NULL | 3
--> 8 | NULL | 64 | 60 | NULL | 3
--> 16 | NULL | 64 | 60 | NULL | 3
--> 32 | 64 | 64 | 56 | 4 | 7
--> 64 | NULL | NULL | 64 | 32 | 63
select v, sum(v) over (w range between 2 preceding and 1 preceding),
  sum(v) over (w range between unbounded preceding and 1 preceding),
  sum(v) over (w range between 1 preceding and 1 following),
  sum(v) over (w range between 1 following and 2 following),
  sum(v) over (w range between 1 following and unbounded following)
from r window w as (order by s) order by v;
--> 1 | NULL | NULL | 3 | NULL | 124
--> 2 | NULL | NULL | 3 | NULL | 124
--> 4 | NULL | NULL | 7 | NULL | 120
--> 8 | NULL | 7 | 24 | NULL | 96
--> 16 | NULL | 7 | 24 | NULL | 96
--> 32 | NULL | 31 | 32 | NULL | 64
--> 64 | NULL | 63 | 64 | NULL | NULL
-- NULLS LAST mirrors DESC, where Hive 2.3 loses track of its NULLs.
select v, sum(v) over (w range between 2 preceding and 1 preceding),
  sum(v) over (w range between unbounded preceding and 1 preceding),
  sum(v) over (w range between 1 preceding and 1 following),
  sum(v) over (w range between 1 following and 2 following),
  sum(v) over (w range between 1 following and unbounded following)
from r window w as (order by k nulls last) order by v;
--> 1 | 3 | 127 | 3 | NULL | NULL
--> 2 | 3 | 127 | 3 | NULL | NULL
--> 4 | NULL | NULL | 28 | 32 | 99
--> 8 | NULL | NULL | 60 | NULL | 67
--> 16 | NULL | NULL | 60 | NULL | 67
--> 32 | 4 | 4 | 56 | 64 | 67
--> 64 | 32 | 60 | 64 | NULL | 3

-- Without ORDER BY, no row is any distance from another.
select count(*) over (range between 1 following and 2 following),
  sum(n) over (partition by n range between unbounded preceding and 1 preceding),
  sum(n) over (range between 1 preceding and 1 following)
from (select explode(array(1, 2)) n) pair;
--> 0 | NULL | 3
--> 0 | NULL | 3
