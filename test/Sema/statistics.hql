-- ANALYZE TABLE and UPDATE STATISTICS.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec

create table t (n int, s string, b boolean, a array<int>);
insert into t select 1, 'ab', true, array(1) union all select 5, null, false, array(2);
analyze table t compute statistics for columns n, s, b;
describe formatted t n;
--> # col_name | data_type | min | max | num_nulls | distinct_count | avg_col_len | max_col_len | num_trues | num_falses | comment
--> n | int | 1 | 5 | 0 | 2 |  |  |  |  | from deserializer
alter table t update statistics for column n set ('numDVs'='7', 'lowValue'='-1', 'highValue'='9', 'numNulls'='3');
alter table t update statistics for column s set ('maxColLen'='8', 'avgColLen'='1.5');
alter table t update statistics for column b set ('numTrues'='4', 'numFalses'='6');
describe formatted t n;
--> # col_name {{.*}}
--> n | int | -1 | 9 | 3 | 7 |  |  |  |  | from deserializer
describe formatted t s;
--> # col_name {{.*}}
--> s | string |  |  | 1 | 1 | 1.5 | 8 |  |  | from deserializer
describe formatted t b;
--> # col_name {{.*}}
--> b | boolean |  |  | 0 |  |  |  | 4 | 6 | from deserializer

-- A column that changes its type loses its statistics.
alter table t change n n bigint;
describe formatted t n;
--> # col_name {{.*}}
--> n | bigint |  |  |  |  |  |  |  |  | from deserializer

alter table t update statistics for column s set ('numTrues'='1'); -- expected-error {{no statistic 'numTrues'}} [40000]
alter table t update statistics for column n set ('lowValue'='low'); -- expected-error {{type double}} [40000]
alter table t update statistics for column z set ('numNulls'='1'); -- expected-error {{no column named 'z'}} [10002]
alter table t update statistics set ('numFiles'='1'); -- expected-error {{only numRows and rawDataSize}} [40000]
analyze table t compute statistics for columns a; -- expected-error {{array<int>}} [30009]
analyze table t compute statistics for columns z; -- expected-error {{no column named 'z'}} [10002]
analyze table t cache metadata; -- expected-error {{CACHE METADATA}} [90001]

create table parts (n int) partitioned by (p int, q int) stored as rcfile;
alter table parts update statistics for column n set ('numNulls'='1'); -- expected-error {{name one}} [10115]
analyze table parts partition (p, q=1) compute statistics; -- expected-error {{only the last}} [10094]
analyze table parts partition (r=1) compute statistics for columns; -- expected-error {{no column named 'r'}} [30005]
analyze table parts partition (p=1, q=1) compute statistics for columns; -- expected-error {{no such partition}} [30007]

analyze table t compute statistics partialscan; -- expected-error {{RCFiles and ORC}} [10230]
create external table outside (n int) stored as rcfile;
analyze table outside compute statistics partialscan; -- expected-error {{external table}} [10231]
set hive.stats.autogather=false;
analyze table parts partition (p, q) compute statistics partialscan; -- expected-error {{hive.stats.autogather=true}} [10233]
