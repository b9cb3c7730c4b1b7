-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec
set hive.metastore.disallow.incompatible.col.type.changes=false;

create table t (n int, s string) stored as textfile;
create table r (n int, s string) stored as rcfile;
create table o (n int, s string) stored as orc;
create table p (n int, s string) stored as parquet;
create table a (n int, s string) stored as avro;
from (select 300 n, '7' s) one
insert into t select * insert into r select * insert into o select * insert into p select *
insert into a select *;

-- An added column is NULL, and a number may widen.
alter table t add columns (x int);
alter table r add columns (x int);
alter table o add columns (x int);
alter table p add columns (x int);
alter table a add columns (x int);
alter table t change n n bigint;
alter table r change n n bigint;
alter table o change n n bigint;
alter table p change n n bigint;
alter table a change n n bigint;
select * from t; select * from r; select * from o; select * from p; select * from a;
--> 300 | 7 | NULL
--> 300 | 7 | NULL
--> 300 | 7 | NULL
--> 300 | 7 | NULL
--> 300 | 7 | NULL

-- A renamed column keeps its values only where columns are matched by position.
alter table t change s renamed string;
alter table r change s renamed string;
alter table o change s renamed string;
alter table p change s renamed string;
alter table a change s renamed string;
select renamed from t; select renamed from r;
--> 7
--> 7
select renamed from o; select renamed from p; select renamed from a;
--> NULL
--> NULL
--> NULL
set orc.force.positional.evolution=true;
set parquet.column.index.access=true;
select renamed from o; select renamed from p;
--> 7
--> 7

-- ORC converts in its own way.
create table times (n int, t timestamp, f float) stored as orc;
insert into times values (300, '2020-01-02 03:04:05', 0.1);
alter table times change n n tinyint;
alter table times change t t string;
alter table times change f f double;
select * from times;
--> NULL | 2020-01-02 03:04:05.0 | 0.1

-- Each partition keeps the format and the types that it was written with.
create table mixed (n int) partitioned by (f string) stored as textfile;
insert into mixed partition (f = 'text') values (1);
alter table mixed set fileformat rcfile;
insert into mixed partition (f = 'rc') values (2);
alter table mixed set fileformat parquet;
insert into mixed partition (f = 'parquet') values (3);
alter table mixed set fileformat sequencefile;
insert into mixed partition (f = 'sequence') values (4);
alter table mixed set fileformat orc;
alter table mixed change n n bigint;
insert into mixed partition (f = 'orc') values (5000000000);
select * from mixed order by n;
--> 1 | text
--> 2 | rc
--> 3 | parquet
--> 4 | sequence
--> 5000000000 | orc

-- An Avro partition is read with its table's schema, whose defaults fill the gaps.
create table events partitioned by (d int)
row format serde 'org.apache.hadoop.hive.serde2.avro.AvroSerDe'
with serdeproperties ('avro.schema.literal'=
  '{"type":"record","name":"e","fields":[{"name":"id","type":"int"}]}')
stored as avro;
insert into events partition (d = 1) values (5);
alter table events set serdeproperties ('avro.schema.literal'=
  '{"type":"record","name":"e","fields":[
     {"name":"kind","type":"string","default":"click"}, {"name":"id","type":"long"}]}');
select * from events;
--> click | 5 | 1
