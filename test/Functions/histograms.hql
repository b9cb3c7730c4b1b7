-- A NaN takes the bin at which Hive's search stops, so it does not sort last.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec
create table t (x double);
insert into t values (1), (2), (3), (4), ('NaN'), (5), (0), ('NaN'), (6), (7);
select histogram_numeric(x, 20).x, percentile_approx(x, array(0.1, 0.3, 0.9)) from t;
--> [1.0,2.0,5.0,NaN,0.0,NaN,3.0,4.0,6.0,7.0] | [1.0,5.0,6.0]
