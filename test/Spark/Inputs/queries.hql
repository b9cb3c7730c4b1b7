-- Statements on which Spark's own meaning differs from Hive's, and each way of writing a table.
create table t (s string, n int, d decimal(6,2), f double, day date, tags array<string>) stored as parquet;
insert into t select ' 7', 1, 2.50, 0.5, '2024-01-31', array('a', 'b');
insert into t select '7.9', 2, 0.10, 1e10, '2024-02-29', array('b');
insert into t select 'x', null, null, null, null, split(null, ',');

select s, int(s), boolean(s), s = 7, s + 1, string(n > 1), string(d), string(f), date(s) from t order by s;
select n / 2, n div 2, d / 3, d * d, d + n, n % 0, 2147483647 + n, substr(s, -9), round(d, 1) from t order by n;
select add_months(day, 1), datediff(day, '2024-01-01'), concat_ws('-', tags), size(tags) from t order by n;
select n, tag, grouping__id, count(*), avg(d) from t lateral view explode(tags) e as tag
group by n, tag with rollup order by 3, 1, 2;
select s, sum(n) over (order by s rows 1 preceding), rank() over (order by d desc) from t order by s;
select s from t a where n not in (select n from t where n > 1) or d > (select min(d) from t) order by s;

create table parts (s string) partitioned by (n int);
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table parts partition (n) select s, n from t;
show partitions parts;
create table sums stored as orc as select n, count(*) as c from parts group by n;
from sums insert into parts partition (n=9) select 'many' insert overwrite table sums select n, c + 1;
select p.s, p.n, c from parts p left join sums on p.n = sums.n order by 1, 2;

-- Two results of one shape, a check at run time, and a sample by rows.
create table low (n int);
create table high (n int);
from t insert into low select n where n < 2 order by n insert into high select n where n > 1 order by n;
select n, (select n from high) from low;
select count(*) from t tablesample (2 rows);
select percentile(n, 0.25) from t;
