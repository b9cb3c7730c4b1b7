-- The functions that need OVER.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

create table r (id int, n int, x string);
insert into r values (1, 10, null), (2, 20, 'b'), (3, 20, 'c'), (4, 30, null), (5, 40, 'e');

select id, rank() over w, dense_rank() over w, percent_rank() over w, cume_dist() over w
from r window w as (order by n) order by id;
-- CHECK:      1 1 1 0.0 0.2
-- CHECK-NEXT: 2 2 2 0.25 0.6
-- CHECK-NEXT: 3 2 2 0.25 0.6
-- CHECK-NEXT: 4 4 3 0.75 0.8
-- CHECK-NEXT: 5 5 4 1.0 1.0

select id, row_number() over w, ntile(3) over w, lag(n) over w, lead(n, 2, -1) over w,
  first_value(x) over w, first_value(x, true) over w, last_value(x, true) over w
from r window w as (order by id) order by id;
-- CHECK-NEXT: 1 1 1 NULL 20 NULL NULL NULL
-- CHECK-NEXT: 2 2 1 10 30 NULL b b
-- CHECK-NEXT: 3 3 2 20 40 NULL b c
-- CHECK-NEXT: 4 4 2 20 -1 NULL b c
-- CHECK-NEXT: 5 5 3 30 -1 NULL b e
