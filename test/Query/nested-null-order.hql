-- A NULL inside a sort key goes where the key's own NULL would.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

create view t as select named_struct('a', int(null), 'b', 1) s union all select named_struct('a', 1, 'b', 1);
select s from t order by s limit 1;
--> {"a":null,"b":1}
select s from t order by s nulls last limit 1;
--> {"a":1,"b":1}
select s from t order by s desc limit 1;
--> {"a":1,"b":1}
select s from t order by s desc nulls first;
--> {"a":null,"b":1}
--> {"a":1,"b":1}
