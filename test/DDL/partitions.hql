-- RUN: rm -rf %t && %python %S/../Inputs/expect_rows.py %s %hivec --hiveconf hive.metastore.warehouse.dir=%t
create table visits (id int) partitioned by (day string, hour int);
alter table visits add partition (day='a/b', hour=2) partition (day='mon', hour=9)
  partition (day='mon', hour=10) partition (day='tue', hour=11);
insert into visits partition (day='mon', hour=9) values (1);

-- An int key compares as a number.
alter table visits drop partition (day='mon', hour > 9);
show partitions visits;
--> day=a%2Fb/hour=2
--> day=mon/hour=9
--> day=tue/hour=11
show partitions visits where hour > 2 order by hour desc limit 1;
--> day=tue/hour=11

alter table visits partition (day='mon', hour=9) rename to partition (day='wed', hour=9);
create table older like visits;
alter table older exchange partition (day='wed') with table visits;
select * from older;
--> 1 | wed | 9
select count(*) from visits;
--> 0

-- Only CASCADE gives the partitions that exist a new column.
alter table older add columns (page string) cascade;
insert into older partition (day='wed', hour=9) values (2, 'home');
select id, page from older order by id;
--> 1 | NULL
--> 2 | home
truncate table older partition (day='wed');
select count(*) from older;
--> 0

dfs -mkdir -p ${hiveconf:hive.metastore.warehouse.dir}/visits/day=fri/hour=1;
dfs -rm -r ${hiveconf:hive.metastore.warehouse.dir}/visits/day=tue;
msck repair table visits sync partitions;
--> Partitions not in metastore: | visits:day=fri/hour=1
--> Partitions missing from filesystem: | visits:day=tue/hour=11
--> Repair: Dropped partition from metastore visits:day=tue/hour=11
--> Repair: Added partition to metastore visits:day=fri/hour=1
msck table visits;

set hive.ddl.output.format=json;
show partitions visits partition (hour=1);
--> {"partitions":[{"name":"day='fri',hour='1'","values":[{"columnName":"day","columnValue":"fri"},{"columnName":"hour","columnValue":"1"}]}]}
