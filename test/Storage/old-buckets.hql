-- hivec 0.1.0 wrote these tables of 24 rows, under bucketing_version 2 but with other hash codes than
-- Hive's. They still give every row. Never regenerate them.
-- RUN: rm -rf %t && cp -r %S/Inputs/buckets-0.1.0 %t
-- RUN: %python %S/../Inputs/expect_rows.py %s hivec --home %t -S

create view sampled as
select 'doubles' t, string(k) k from doubles tablesample (bucket 1 out of 2)
union all select 'doubles', string(k) from doubles tablesample (bucket 2 out of 2)
union all select 'decimals', string(k) from decimals tablesample (bucket 1 out of 2)
union all select 'decimals', string(k) from decimals tablesample (bucket 2 out of 2)
union all select 'times', string(k) from times tablesample (bucket 1 out of 2)
union all select 'times', string(k) from times tablesample (bucket 2 out of 2);
select t, count(*), count(distinct k) from sampled group by t order by t;
--> decimals | 24 | 24
--> doubles | 24 | 24
--> times | 24 | 24

-- A copy is bucketed and sorted anew, and joins with the old table on every key.
create table copied (k decimal(5,2)) clustered by (k) sorted by (k) into 2 buckets
tblproperties ('bucketing_version'='2');
insert into copied select k from decimals;
select count(*) from (
  select k, lag(k) over (partition by input__file__name order by block__offset__inside__file) previous
  from copied) c where previous > k;
--> 0
set hive.optimize.bucketmapjoin=true;
set hive.auto.convert.sortmerge.join=true;
select count(*) from decimals a join copied b on a.k = b.k;
--> 24

-- Now each key is there twice, and often in two buckets.
insert into doubles select k from doubles;
insert into decimals select k from copied;
insert into times select k from times;
select t, count(*), count(distinct k) from sampled group by t order by t;
--> decimals | 48 | 24
--> doubles | 48 | 24
--> times | 48 | 24
set hive.map.groupby.sorted=true;
select count(*), min(n) from (select k, count(*) n from times group by k) g;
--> 24 | 2
set hive.auto.convert.sortmerge.join=false;
select count(*) from decimals a join copied b on a.k = b.k;
--> 48
