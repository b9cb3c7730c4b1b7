-- RUN: %hivec -f %s | %check
-- RUN: %hivec %tiny -f %s | %check
create table t (p string, o int, v int);
insert into t values ('a', 1, 1), ('a', 3, 2), ('b', 1, 32), ('a', 3, 4), ('a', 7, 8), ('a', null, 16);

select p, o, sum(v) over (partition by p order by o),
  sum(v) over (partition by p order by o range between 2 preceding and current row),
  sum(v) over (partition by p order by o desc range between current row and 4 following),
  sum(v) over (partition by p order by o, v rows between 2 preceding and 1 preceding),
  count(distinct o) over (partition by p), rank() over (partition by p order by o), v
from t order by p, o, v;
-- CHECK: a NULL 16 16 16 NULL 3 1 16
-- CHECK-NEXT: a 1 17 1 1 16 3 2 1
-- CHECK-NEXT: a 3 23 7 7 17 3 3 2
-- CHECK-NEXT: a 3 23 7 7 3 3 3 4
-- CHECK-NEXT: a 7 31 8 14 6 3 5 8
-- CHECK-NEXT: b 1 32 32 32 NULL 1 1 32

select v, steps from matchpath(on t partition by p order by v
  arg1('LOW+.HIGH'), arg2('LOW'), arg3(v < 4), arg4('HIGH'), arg5(v >= 4),
  arg6('v, size(tpath) as steps'));
-- CHECK-NEXT: 1 3
-- CHECK-NEXT: 2 2

select p, count(*), grouping__id from t group by p with rollup;
-- CHECK-NEXT: NULL 6 1
-- CHECK-NEXT: a 5 0
-- CHECK-NEXT: b 1 0
