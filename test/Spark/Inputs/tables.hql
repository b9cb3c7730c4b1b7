-- files.py copies the narrow tables' files into the empty tables.
create table narrow (n int, f float, d decimal(4,1), s string) stored as parquet;
insert into narrow values (1, 0.1, 2.5, 'long text'), (2, null, null, null);
create table narrow_orc stored as orc as select * from narrow;
create table narrow_text as select * from narrow;

create table nested like narrow;
create table nested_orc like narrow_orc;
create table nested_text like narrow_text;
create table deltas (n int, s varchar(4), added int) stored as parquet
tblproperties ('transactional'='true', 'transactional_properties'='insert_only');
create table wide (n bigint, f double, d decimal(20,3), s char(4)) stored as parquet;
create table wide_orc (n string, f double, d decimal(20,3), s varchar(4)) stored as orc;
create table by_place (a int, b float) stored as parquet tblproperties ('parquet.column.index.access'='true');
create table headed (n int) tblproperties ('skip.header.line.count'='1');
create table empty (n int) partitioned by (p date);

create table parts (n int) partitioned by (p string, day date);
insert into parts partition (p='007', day='2024-01-01') values (1);
alter table parts set fileformat avro;
insert into parts partition (p='a/b%20', day='1000-01-01') values (2);
alter table parts set fileformat orc;
set hive.exec.dynamic.partition.mode=nonstrict;
insert into parts partition (p, day) select 3, cast(null as string), cast(null as date);

create table old (day date, at timestamp) stored as parquet;
insert into old values ('0001-01-01', '0001-01-01 00:00:00'), ('1582-10-04', '1850-06-01 12:00:00.000001'),
  ('2024-02-29', '2024-11-03 01:30:00.123456');
create table old_orc stored as orc as select * from old;
create table old_text as select * from old;

create table fine (n int, at timestamp) stored as orc;
insert into fine values (1, '2024-01-01 00:00:00.123456789');
create table leap (day array<date>) stored as parquet;
insert into leap select array(cast('1500-02-29' as date));

create table changing (n int) clustered by (n) into 1 buckets stored as orc tblproperties ('transactional'='true');
