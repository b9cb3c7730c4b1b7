-- The ways to make an Iceberg table, and what is refused.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec
set hivec.hive.version=4.0;

create table plain (id int, name string comment 'who') stored by iceberg;
select * from plain;
insert into plain values (1, 'a'), (2, null);
select * from plain order by id;
--> 1 | a
--> 2 | NULL
show tblproperties plain ('format-version');
--> format-version | 2
show tblproperties plain ('table_type');
--> table_type | ICEBERG

-- The keys of PARTITIONED BY become ordinary columns.
create table keyed (id int) partitioned by (region string)
  stored by 'org.apache.iceberg.mr.hive.HiveIcebergStorageHandler' stored as orc;
insert into keyed values (1, 'a/b c'), (2, null);
insert into keyed partition (region='x') values (3);
select `partition`, file_format, record_count from default.keyed.files order by 1;
--> {"region":"a/b c"} | ORC | 1
--> {"region":"x"} | ORC | 1
--> {"region":null} | ORC | 1
show partitions keyed;
--> current-spec-id=0/region=a%2Fb+c
--> current-spec-id=0/region=null
--> current-spec-id=0/region=x

create table copied partitioned by spec (truncate(2, id)) stored by iceberg stored as avro
  tblproperties ('format-version'='1') as select id, region from keyed;
select `partition`, file_format, record_count from default.copied.files order by 1;
--> {"id_trunc":0} | AVRO | 1
--> {"id_trunc":2} | AVRO | 2
create table alike like copied stored by iceberg;
insert into alike select * from copied;
select count(*) from default.alike.partitions;
--> 2

create table every (b boolean, i int, l bigint, f float, d double, m decimal(9,2), w decimal(38,10), s string, y binary,
    dt date, ts timestamp, a array<int>, p map<string,double>, r struct<x:int,z:array<string>>) stored by iceberg;
insert into every select true, -1, 1L, float(1.5), 2.5D, 3.25, -1e20, 'é', binary('hi'), date '1500-03-01',
    timestamp '1969-12-31 23:59:59.999999', array(1, null), map('k', 1.0D), named_struct('x', 1, 'z', array('q'));
create table every_orc stored by iceberg stored as orc as select * from every;
create table every_avro stored by iceberg stored as avro as select * from every_orc;
select * from every_avro;
--> true | -1 | 1 | 1.5 | 2.5 | 3.25 | -100000000000000000000.0000000000 | é | hi | 1500-03-01 | 1969-12-31 23:59:59.999999 | [1,null] | {"k":1.0} | {"x":1,"z":["q"]}

create table bad (n tinyint) stored by iceberg; -- expected-error {{tinyint}} [40000]
create table bad (n uniontype<int>) stored by iceberg; -- expected-error {{uniontype}} [40000]
set iceberg.mr.schema.auto.conversion=true;
create table widened (n tinyint, c varchar(3)) stored by iceberg;
describe widened;
--> n | int
--> c | string
create table bad (n int) partitioned by spec (n); -- expected-error {{needs STORED BY ICEBERG}} [40000]
create table bad (n int) partitioned by spec (day(n)) stored by iceberg; -- expected-error {{cannot partition by 'n'}} [40000]
create table bad (n int) partitioned by spec (bucket(0, n)) stored by iceberg; -- expected-error {{0}} [40000]
create table bad (n int) partitioned by spec (m) stored by iceberg; -- expected-error {{'m'}} [10002]
create table bad (n int) partitioned by spec (week(n)) stored by iceberg; -- expected-error {{expected year(c)}} [90002]
create table bad (n int) clustered by (n) into 2 buckets stored by iceberg; -- expected-error {{CLUSTERED BY}} [40000]
create table bad (n int) stored by iceberg stored as textfile; -- expected-error {{PARQUET, ORC or AVRO}} [40000]
create table bad (n int) stored by iceberg tblproperties ('format-version'='3'); -- expected-error {{version 3}} [90001]
create table bad (n int) stored by iceberg tblproperties ('write.delete.mode'='fast'); -- expected-error {{'fast'}} [90009]
create table packed (n int) stored by iceberg tblproperties ('write.parquet.compression-codec'='zstd', 'write.parquet.compression-level'='99');
insert into packed values (1); -- expected-error {{no level of its codec}} [90009]
alter table packed set tblproperties ('write.parquet.compression-level'='9');
insert into packed values (1);
create materialized view bad stored by iceberg as select id from plain; -- expected-error {{materialized view}} [90001]
set iceberg.catalog.web.type=rest;
create table bad (n int) stored by iceberg tblproperties ('iceberg.catalog'='web'); -- expected-error {{rest}} [90001]
