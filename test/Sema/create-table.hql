-- CREATE TABLE in its three forms: what each records, and which clauses go together.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

create table Model (ID int comment 'the key', tags array<string>) comment 'a model' partitioned by (day string)
  clustered by (id) sorted by (id desc) into 4 buckets
  row format delimited fields terminated by ',' collection items terminated by '+' null defined as 'nil'
  tblproperties ('color'='red', 'size'='big');

-- LIKE copies the columns and the layout, and only the properties that are listed.
set hive.ddl.createtablelike.properties.whitelist=size;
create table copy like model;
show create table copy;
--> CREATE TABLE `copy`(
--> `id` int COMMENT 'the key',
--> `tags` array<string>)
--> PARTITIONED BY (
--> `day` string)
--> CLUSTERED BY (
--> id)
--> SORTED BY (
--> id DESC)
--> INTO 4 BUCKETS
--> ROW FORMAT SERDE
--> 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
--> WITH SERDEPROPERTIES (
--> 'colelction.delim'='+',
--> 'field.delim'=',',
--> 'serialization.format'=',',
--> 'serialization.null.format'='nil')
--> STORED AS INPUTFORMAT
--> 'org.apache.hadoop.mapred.TextInputFormat'
--> OUTPUTFORMAT
--> 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
--> LOCATION
--> 'file:{{.*}}/copy'
--> TBLPROPERTIES (
--> 'size'='big',
--> 'transient_lastDdlTime'='{{\d+}}')
create view v as select 1L n, 'a' s;
create table from_view like v;
describe from_view;
--> n | bigint
--> s | string

create table made as select 1Y a, 1.25 + 1, array('x') c;
describe made;
--> a | tinyint
--> _c1 | decimal(4,2)
--> c | array<string>
create table if not exists made as select 'other';
select * from made;
--> 1 | 2.25 | ["x"]
create table made (a int); -- expected-error {{default.made already exists}} [10073]
create table t as select 1 a, 2 a; -- expected-error {{two columns named 'a'}} [10036]
create table t as select null a; -- expected-error {{the type void}} [10305]
create table t like made as select 1; -- expected-error {{LIKE and AS SELECT}} [10063]
create table t (a int) as select 1; -- expected-error {{from the query}} [10065]
create table t partitioned by (p int) as select 1; -- expected-error {{partitioned or bucketed}} [10068]
create external table t as select 1; -- expected-error {{external}} [10070]
create table t stored by 'com.example.Handler' as select 1; -- expected-error {{STORED BY}} [10100]
create table t like made (a int); -- expected-error {{no list of columns}} [10066]
create table t like missing; -- expected-error {{no table named 'missing'}} [10001]
create table t; -- expected-error {{a list of columns}} [10043]

insert overwrite directory '${tmp}/taken' select 1;
create table t location '${tmp}/taken' as select 1; -- expected-error {{is not empty}} [10304]
create table t (a int) location ''; -- expected-error {{cannot be empty}} [40000]

create table `a-b` (a int); -- expected-error {{not a valid table name}} [40000]
create table `a.b.c` (a int); -- expected-error {{too many parts}} [10255]
create table nowhere.t (a int); -- expected-error {{no database named 'nowhere'}} [10072]
create table t (row__id int); -- expected-error {{virtual column}} [10328]
create table t (a int) partitioned by (A int); -- expected-error {{both a column and a partition column}} [10035]
create table t (a int) partitioned by (p array<int>); -- expected-error {{not primitive}} [10126]
create table t (a int) clustered by (b) into 2 buckets; -- expected-error {{no column named 'b'}} [10002]
create table t (a int) clustered by (a) sorted by (a nulls last) into 2 buckets; -- expected-error {{ASC NULLS FIRST}} [40000]
create table t (a int) skewed by (a, a) on ((1, 1)); -- expected-error {{named twice}} [10202]
create table t (a int) skewed by (b) on (1); -- expected-error {{no column named 'b'}} [10203]
create table t (a int, b int) skewed by (a, b) on ((1, 2), (3)); -- expected-error {{this value has 1}} [10206]
create table t (a string) skewed by (a) on (current_date); -- expected-error {{a literal}} [10201]
create temporary table t (a int) partitioned by (p int); -- expected-error {{temporary table cannot have partition}} [40000]
create temporary table t like model; -- expected-error {{temporary table cannot have partition}} [40000]

create table t (a int) tblproperties ('transactional'='true'); -- expected-error {{stored as ORC}} [40000]
create table t (a int) stored as orc tblproperties ('transactional'='true'); -- expected-error {{must have buckets}} [40000]
create table t (a int) tblproperties ('transactional'='yes'); -- expected-error {{not 'yes'}} [40000]
create external table t (a int) stored as orc tblproperties ('transactional'='true'); -- expected-error {{external table cannot}} [40000]
create table acid (a int) clustered by (a) into 1 buckets stored as orc tblproperties ('Transactional'='TRUE');
show tblproperties acid ('transactional');
--> true
alter table acid set tblproperties ('transactional'='false'); -- expected-error {{cannot stop being one}} [40000]

set hive.table.parameters.default=team=data,tier=low;
create table tagged (a int) tblproperties ('tier'='high');
show tblproperties tagged ('team');
--> data
show tblproperties tagged ('tier');
--> high

-- None of the statements that failed left a table.
show tables 't';
