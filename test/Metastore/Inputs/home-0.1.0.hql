-- What hivec 0.1.0, at 5b65aa6, ran with TZ=UTC to write the home beside this file.
set user.name=keeper;
create database depot comment 'One table of each kind' with dbproperties ('tier'='low');
use depot;
create table as_text (id int primary key disable novalidate, name varchar(8), price decimal(7,2), made timestamp, tags array<string>,
  sizes map<string,int>, box struct<w:double,ok:boolean>) row format delimited fields terminated by '|';
insert into as_text select 1, 'bolt', 2.5, '2024-03-01 10:20:30.125', array('a', 'b'), map('s', 1),
  named_struct('w', double(0.5), 'ok', true);
create table as_orc stored as orc as select * from as_text;
create table as_parquet stored as parquet as select * from as_text;
create table as_avro stored as avro as select * from as_text;
create table as_rcfile stored as rcfile as select * from as_text;
create table as_sequence stored as sequencefile as select * from as_text;
set hive.exec.compress.output=true;
set mapred.output.compression.codec=org.apache.hadoop.io.compress.GzipCodec;
create table as_gzip as select * from as_text;
set hive.exec.compress.output=false;

create table moves (item int references as_text (id) disable novalidate, n int default 1,
  check (n > 0))
  partitioned by (day date, place string);
set hive.exec.dynamic.partition.mode=nonstrict;
insert into moves partition (day, place) values (1, 4, '2024-03-01', 'a/b'), (1, 5, '2024-03-02', null);
alter table moves add columns (note string);
analyze table moves compute statistics for columns n;

create table skewed (k int, v string) skewed by (k) on (1) stored as directories;
insert into skewed values (1, 'often'), (2, 'seldom');
create index by_k on table skewed (k) as 'compact' with deferred rebuild in table k_index;
create materialized view totals as select sum(n) as n from moves;
create view by_day partitioned on (day) as select n, day from moves;
alter view by_day add partition (day='2024-03-01');

set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create table stock (id int, n int) clustered by (id) into 2 buckets stored as orc
  tblproperties ('transactional'='true');
insert into stock values (1, 10), (2, 20), (3, 30);
update stock set n = 11 where id = 1;
delete from stock where id = 2;
alter table stock compact 'major';
