-- The rarer layouts of DESCRIBE and SHOW.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec

create table t (id int comment 'the key', tags map<string,array<boolean>>,
  home struct<city:string>) partitioned by (day string);
insert into t partition (day='1') select 1, map('k', array(true)), named_struct('city', 'x');
insert into t partition (day='2') select 1000, map('k', array(true)), named_struct('city', 'x');

create table notes (id int comment 'the key');
describe pretty notes;
--> col_name | data_type | comment
--> id | int | the key

-- The two files have 11 and 14 bytes.
show table extended like 't';
--> tableName:t
--> owner:{{.+}}
--> location:{{.+}}/t
--> inputformat:org.apache.hadoop.mapred.TextInputFormat
--> outputformat:org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat
--> columns:struct columns { i32 id, map<string,list<bool>> tags, struct<city:string> home}
--> partitioned:true
--> partitionColumns:struct partition_columns { string day}
--> totalNumberFiles:2
--> totalFileSize:25
--> maxFileSize:14
--> minFileSize:11
--> lastAccessTime:{{\d+}}
--> lastUpdateTime:{{\d+}}

create temporary function theirs as 'com.example.Theirs';
describe function theirs;
--> There is no documentation for function 'theirs'
describe function nothing;
--> Function 'nothing' does not exist.
create temporary macro twice(n int) n * 2;
describe function twice;
--> twice(n int) - The macro n * 2

create view v as select id from t;
show extended tables like 't|v';
--> t | MANAGED_TABLE
--> v | VIRTUAL_VIEW
show sorted columns in t;
--> day
--> home
--> id
--> tags

lock table notes shared;
show locks notes extended;
--> default@notes | SHARED
--> LOCK_QUERYID:{{.+}}
--> LOCK_TIME:{{\d+}}
--> LOCK_MODE:EXPLICIT
--> LOCK_QUERYSTRING:lock table notes shared
unlock table notes;

set hive.ddl.output.format=json;
describe database default;
--> {"database":"default",{{.*}}"owner":"public","ownerType":"ROLE"}
describe extended t partition (day='1');
--> {"columns":[{{.*}}],"partitionInfo":{"tableName":"t","dbName":"default",{{.*}}"numBuckets":-1,{{.*}}"values":["1"]}}
describe extended v;
--> {"columns":[{"name":"id","type":"int"}],"tableInfo":{{.*}}"tableType":"VIRTUAL_VIEW","viewOriginalText":"select id from t",{{.*}}
show table extended like 't' partition (day='2');
--> {"tables":[{"tableName":"t",{{.*}}/t/day=2",{{.*}}"partitioned":true,{{.*}}"totalNumberFiles":1,"totalFileSize":14,{{.*}}
