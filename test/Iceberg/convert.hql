-- CONVERT TO ICEBERG keeps a table's files, and LOAD copies rows.
-- RUN: rm -rf %t && mkdir %t
-- RUN: hivec --home %t/home --hive 4.0 -S -e "create external table t (n int) partitioned by (k int) stored as orc; \
-- RUN:   insert into t values (1, 1); alter table t convert to iceberg" 2>&1 | not grep .
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d format=parquet -d tmp=%t/1
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d format=orc -d tmp=%t/2
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d format=avro -d tmp=%t/3
set hivec.hive.version=4.0;

create external table t (id int, r struct<a:string>, seen timestamp) partitioned by (k string, n int) stored as ${format};
insert into t values (1, named_struct('a', 'x'), '2020-01-02 03:04:05.678', 'a b', 1), (2, named_struct('a', 'y'), null, null, 2);
alter table t convert to iceberg tblproperties ('format-version'='2');
select *, file__path like '%/000000_0' from t order by id;
--> 1 | {"a":"x"} | 2020-01-02 03:04:05.678 | a b | 1 | true
--> 2 | {"a":"y"} | NULL | NULL | 2 | true
alter table t add columns (extra int);
insert into t (id, k, n, extra) values (3, 'a b', 1, 0);
update t set extra = 5 where id = 1;
select id, extra from t where k = 'a b' order by id;
--> 1 | 5
--> 3 | 0
alter table t change column id key int; -- expected-error {{can only be added}} [40000]
alter table t convert to iceberg; -- expected-error {{is an Iceberg table}} [40000]

create external table source (id int) stored as ${format} location '${tmp}';
insert into source values (1), (2);
create table loaded (id int) partitioned by spec (id) stored by iceberg stored as ${format};
load data local inpath '${tmp}' into table loaded;
select `partition`.id from default.loaded.files order by 1;
--> 1
--> 2
alter table source set tblproperties ('storage_handler'='org.apache.iceberg.mr.hive.HiveIcebergStorageHandler');
select record_count from default.source.files;
--> 2

create external table text (id int);
alter table text convert to iceberg; -- expected-error {{not Parquet, ORC or Avro}} [40000]
