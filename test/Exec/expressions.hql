-- A branch is computed only for the rows that reach it.
-- RUN: %hivec -f %s | %check
-- RUN: %hivec %tiny -f %s | %check
create table t (a int, b boolean);
insert into t values (1, true), (2, null), (null, false), (4, null);

select if(a > 1, assert_true(a > 1) is null, false), a < 2 or a is null or assert_true(a >= 2) is null,
  case a when 1 then 'one' when 2 then 'two' end, coalesce(a * 2, if(b, 1, 0), 9),
  case when b then array(a) when a > 2 then array(a, a) end, b and a > 2, b or a > 2
from t;
-- CHECK: false true one 2 [1] false true
-- CHECK-NEXT: true true two 4 NULL false NULL
-- CHECK-NEXT: false true NULL 0 NULL false NULL
-- CHECK-NEXT: true true NULL 8 [4,4] NULL true

select a from t where a > 1 and assert_true(a > 1) is null;
-- CHECK-NEXT: 2
-- CHECK-NEXT: 4

select s.x, array(s, s).x from (select if(b, named_struct('x', a), null) s from t limit 2) u;
-- CHECK-NEXT: 1 [1,1]
-- CHECK-NEXT: NULL [null,null]

select a, n from t lateral view outer explode(if(a > 2, array(7, 8), null)) e as n where a > 1;
-- CHECK-NEXT: 2 NULL
-- CHECK-NEXT: 4 7
-- CHECK-NEXT: 4 8
