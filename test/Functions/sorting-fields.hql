-- sort_array_by takes its last argument for a direction only after the name of a field.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec
create table t as select array(named_struct('asc', 2, 'desc', 1), named_struct('asc', 3, 'desc', 3),
  named_struct('asc', 1, 'desc', 2)) a;
select sort_array_by(a, 'asc').`asc`, sort_array_by(a, 'DESC').`desc`, sort_array_by(a, 'asc', 'desc').`asc`,
  sort_array_by(a, 'desc', 'asc').`desc` from t;
--> [1,2,3] | [1,2,3] | [3,2,1] | [1,2,3]
