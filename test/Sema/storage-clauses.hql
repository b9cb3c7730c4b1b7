-- ROW FORMAT, STORED AS, STORED BY and Spark's USING.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

-- The bytes that a table writes are read back through a table of whole lines.
create table t (s string, m map<string,int>, n int) row format delimited fields terminated by ',' escaped by '\\'
  collection items terminated by '+' map keys terminated by '=' lines terminated by '\n' null defined as '?'
  location '${tmp}/t';
insert into t select 'a,b', map('x', 1, 'y', 2), null;
create external table lines (line string) location '${tmp}/t';
select * from lines;
--> a\,b,x=1+y=2,?

create table u (a int) row format delimited lines terminated by ','; -- expected-error {{newline}} [10064]
create table u (a int) stored as parqet; -- expected-error {{no file format named 'parqet'}} [40000] expected-note {{PARQUET}}
create table u (a int) row format serde 'java.lang.String'; -- expected-error {{not the class of a SerDe}} [40000]
create table u (a int) stored as inputformat 'Mine' outputformat 'com.example.Out'; -- expected-error {{not the class of an input}} [40000]
create table u (a int) stored as inputformat 'com.example.In' outputformat 'java.lang.Void'; -- expected-error {{output format}} [10055]
create table u (a uniontype<int,string>) stored as parquet; -- expected-error {{Parquet cannot store column 'a'}} [40000]
insert overwrite directory '${tmp}/d' stored by 'com.example.Handler' select 1; -- expected-error {{only a table}} [40000]

-- A SerDe may dictate the columns.
create table csv (n int) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
describe csv;
--> n | string | from deserializer
create table avro stored as avro tblproperties ('avro.schema.literal'=
  '{"type":"record","name":"r","fields":[{"name":"Id","type":"long","doc":"the key"}]}');
describe avro;
--> id | bigint | the key
alter table csv replace columns (a int); -- expected-error {{OpenCSVSerde}} [10243]

-- A table with a storage handler can be described, and little else.
create table handled (a int) stored by 'com.example.Handler' with serdeproperties ('mapping'=':key');
alter table handled set tblproperties ('color'='red');
show tblproperties handled ('storage_handler');
--> com.example.Handler
select * from handled; -- expected-error {{com.example.Handler}} [90008]
alter table handled add columns (b int); -- expected-error {{only its properties}} [10134]
load data local inpath '${tmp}/t' into table handled; -- expected-error {{stored by a handler}} [10101]
truncate table handled; -- expected-error {{stored by a handler}} [10147]
export table handled to '${tmp}/dump'; -- expected-error {{stored by a handler}} [10121]
analyze table handled compute statistics noscan; -- expected-error {{NOSCAN}} [10228]
analyze table handled compute statistics partialscan; -- expected-error {{PARTIALSCAN}} [10229]

insert overwrite directory '${tmp}/spark' select explode(array('n|s', '1|none'));
create table spark (n int, s string) using csv options (sep '|', header 'true', nullValue 'none', path '${tmp}/spark');
select * from spark;
--> 1 | NULL
show tblproperties spark ('EXTERNAL');
--> TRUE
create table events (day string, id int) using json partitioned by (day);
show columns in events;
--> id
--> day
create table u (a int) using csv options (quote '%'); -- expected-error {{the option 'quote'}} [90001]
create table u (a int) using delta; -- expected-error {{the data source 'delta'}} [90001]
create table u (a int) using orc partitioned by (b); -- expected-error {{no column named 'b'}} [10002]
