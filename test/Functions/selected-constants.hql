-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

-- A constant that a subquery or a view selects is still one to a function that needs it.
create table t as select 1 as id, timestamp '2020-05-01 00:00:00' as moment;
create view v as select id, moment, 'yyyy' as pattern, 0.5D as share, 2 as parts from t;
select date_format(moment, p) from (select moment, pattern as p from v where id > 0) inner_rows;
--> 2020
select percentile_approx(id, share) from v;
--> 1.0
select n from v lateral view stack(parts, id, id + 1) s as n;
--> 1
--> 2

-- After a join or a grouping it may be NULL.
select date_format(t.moment, pattern) from t left join v on t.id = v.id + 1; -- expected-error {{must be a constant}} [10016]
select date_format(moment, pattern) from v group by moment, pattern with rollup; -- expected-error {{must be a constant}} [10016]
