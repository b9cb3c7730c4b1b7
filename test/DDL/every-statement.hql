-- Each kind of statement, in a paragraph that ends with what it printed or changed.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

-- These views show what the catalog holds about a table, and about a partition.
create database probe;
create view probe.tables as select t.*, input_format, location, num_buckets, is_storedassubdirectories, slib, s.serde_id
  from sys.tbls t join sys.sds s on t.sd_id = s.sd_id join sys.serdes d on s.serde_id = d.serde_id;
create view probe.parts as select p.*, input_format, location, num_buckets, slib, s.serde_id
  from sys.`partitions` p join sys.sds s on p.sd_id = s.sd_id join sys.serdes d on s.serde_id = d.serde_id;

-- Databases.
create database shop comment 'sales';
show databases like 's*p';
--> shop

alter database shop set dbproperties ('tier'='low');
alter database shop set owner role public;
alter database shop set location '${tmp}/shop';
describe database extended shop;
--> shop | sales | file:{{.*}}.tmp/shop | public | ROLE | {tier=low}

show create database shop;
--> CREATE DATABASE `shop`
--> COMMENT
--> 'sales'
--> LOCATION
--> 'file:{{.*}}.tmp/shop'
--> WITH DBPROPERTIES (
--> 'tier'='low')

use shop;
select current_database();
--> shop

-- Tables, and their rows.
create table t (a int, b string);
describe t;
--> a | int
--> b | string

insert into t values (1, 'x'), (2, 'y');
create table copy as select a * 10 n from t;
select sum(n) from copy;
--> 30

from t insert overwrite table copy select max(a) insert overwrite directory '${tmp}/rows' select a + 4;
load data local inpath '${tmp}/rows' into table copy;
select sum(n) from copy;
--> 13

export table copy to '${tmp}/dump';
import table imported from '${tmp}/dump';
select sum(n) from imported;
--> 13

truncate table copy;
select count(*) from copy;
--> 0

alter table copy rename to renamed;
drop table imported;
show tables;
--> renamed
--> t

explain dependency select * from t;
--> {"input_tables":[{"tablename":"shop@t","tabletype":"MANAGED_TABLE"}],"input_partitions":[]}

show table extended like 'renamed';
--> tableName:renamed
--> owner:{{.+}}
--> location:file:{{.*}}
--> inputformat:org.apache.hadoop.mapred.TextInputFormat
--> outputformat:org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat
--> columns:struct columns { i32 n}
--> partitioned:false
--> partitionColumns:
--> totalNumberFiles:0
--> totalFileSize:0
--> maxFileSize:0
--> minFileSize:0
--> lastAccessTime:{{.+}}
--> lastUpdateTime:{{.+}}

-- A table's properties and storage.
alter table t set tblproperties ('color'='red', 'size'='big');
alter table t unset tblproperties ('size');
show tblproperties t ('color');
--> red
show tblproperties t ('size');
--> Table shop.t does not have property: size

alter table t set tblproperties ('transient_lastDdlTime'='1');
alter table t touch;
show tblproperties t ('transient_lastDdlTime');
--> {{\d\d+}}

alter table t update statistics set ('numRows'='100');
show tblproperties t ('numRows');
--> 100

analyze table t compute statistics;
show tblproperties t ('numRows');
--> 2

alter table t set owner user ann;
select owner from probe.tables where tbl_name = 't';
--> ann

alter table t set serdeproperties ('serialization.null.format'='x');
select count(b) from t;
--> 1

alter table t unset serdeproperties ('serialization.null.format');
select count(b) from t;
--> 2

alter table renamed set location '${tmp}/rows';
alter table renamed set serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex'='(5)');
select count(*), sum(n) from renamed;
--> 2 | 5

alter table renamed set fileformat orc;
select input_format, slib from probe.tables where tbl_name = 'renamed';
--> org.apache.hadoop.hive.ql.io.orc.OrcInputFormat | org.apache.hadoop.hive.ql.io.orc.OrcSerde

-- Columns and constraints.
alter table t add columns (c int);
alter table t change b label string;
show columns in t;
--> a
--> label
--> c

alter table t replace columns (a bigint, b string);
select * from t where a = 1;
--> 1 | x

create table avro partitioned by (p int) stored as avro tblproperties ('avro.schema.literal'=
  '{"type":"record","name":"r","fields":[{"name":"n","type":"int"}]}');
alter table avro add partition (p=1);
alter table avro set tblproperties ('avro.schema.literal'=
  '{"type":"record","name":"r","fields":[{"name":"n","type":"long"}]}');
alter table avro update columns cascade;
select type_name from probe.parts p join sys.`columns` c on p.sd_id = c.sd_id;
--> bigint
drop table avro;

alter table t add constraint positive check (a > 0);
insert into t values (0, 'z'); -- expected-error {{breaks the constraint positive}} [90017]

alter table t drop constraint positive;
insert into t values (0, 'z');
select min(a) from t;
--> 0

-- Buckets and skew.
alter table t clustered by (a) sorted by (b) into 2 buckets;
alter table t into 3 buckets;
select num_buckets, bucket_col_name, column_name from probe.tables t
  join sys.bucketing_cols b on t.sd_id = b.sd_id join sys.sort_cols s on t.sd_id = s.sd_id;
--> 3 | a | b

alter table t not sorted;
select num_buckets, (select count(*) from sys.sort_cols) from probe.tables where tbl_name = 't';
--> 3 | 0

alter table t not clustered;
select num_buckets, (select count(*) from sys.bucketing_cols) from probe.tables where tbl_name = 't';
--> -1 | 0

create table uneven (a int);
alter table uneven skewed by (a) on (1) stored as directories;
select is_storedassubdirectories from probe.tables where tbl_name = 'uneven';
--> true

alter table uneven set skewed location (1='hdfs://nn/ones');
describe extended uneven;
--> a | int
--> Detailed Table Information | {{.*}}skewedColNames:[a], skewedColValues:[[1]], skewedColValueLocationMaps:{[1]=hdfs://nn/ones}{{.*}}

alter table uneven not stored as directories;
select is_storedassubdirectories from probe.tables where tbl_name = 'uneven';
--> false

alter table uneven not skewed;
describe extended uneven;
--> a | int
--> Detailed Table Information | {{.*}}skewedColNames:[], skewedColValues:[]{{.*}}

-- Partitions.
create table p (n int) partitioned by (day string) clustered by (n) into 2 buckets;
alter table p add partition (day='1') partition (day='2') partition (day='3');
alter table p drop partition (day='2');
alter table p partition (day='3') rename to partition (day='4');
show partitions p;
--> day=1
--> day=4

create table q like p;
alter table q exchange partition (day='4') with table p;
show partitions q;
--> day=4
drop table q;

alter table p partition column (day int);
select typeof(max(day)) from p;
--> int

alter table p partition (day=1) set fileformat sequencefile;
alter table p partition (day=1) set serde 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe';
alter table p partition (day=1) set serdeproperties ('mine'='yes');
alter table p partition (day=1) into 5 buckets;
alter table p partition (day=1) set location 'hdfs://nn/one';
select input_format, slib, param_value, num_buckets, location
from probe.parts p join sys.serde_params s on p.serde_id = s.serde_id where param_key = 'mine';
--> {{.*}}.SequenceFileInputFormat | {{.*}}.LazyBinarySerDe | yes | 5 | hdfs://nn/one

alter table p partition (day=1) update statistics set ('numRows'='9');
select param_value from sys.partition_params where param_key = 'numRows';
--> 9

create table logs (n int) partitioned by (day int) stored as orc location '${tmp}/logs';
dfs -mkdir -p ${tmp}/logs/day=7;
msck repair table logs;
--> Partitions not in metastore: | logs:day=7
--> Repair: Added partition to metastore logs:day=7

set hive.archive.enabled=true;
alter table logs archive partition (day=7);
insert into logs partition (day=7) values (1); -- expected-error {{archived}} [10106]

alter table logs unarchive partition (day=7);
insert into logs partition (day=7) values (1);
insert into logs partition (day=7) values (2);
select count(distinct input__file__name), sum(n) from logs;
--> 2 | 3

alter table logs partition (day=7) concatenate;
select count(distinct input__file__name), sum(n) from logs;
--> 1 | 3

create table flat stored as orc as select 1 n;
insert into flat values (2);
alter table flat concatenate;
select count(distinct input__file__name), sum(n) from flat;
--> 1 | 3

-- Views.
create view v as select 1 n;
alter view v as select 2 n;
alter view v rename to w;
show create table w;
--> CREATE VIEW `w` AS select 2 `n`

alter view w set tblproperties ('color'='blue');
show tblproperties w ('color');
--> blue

create view other as select 1 n;
drop view w;
show views;
--> other

create materialized view total as select sum(n) n from flat;
insert into flat values (4);
alter materialized view total rebuild;
select * from total;
--> 7

alter materialized view total enable rewrite;
select is_rewrite_enabled from sys.tbls where tbl_name = 'total';
--> true

alter materialized view total disable rewrite;
select is_rewrite_enabled from sys.tbls where tbl_name = 'total';
--> false

create materialized view one as select 1 n;
drop materialized view total;
show materialized views;
--> one

-- Indexes.
create index by_a on table t (a) as 'compact' with deferred rebuild in table a_index;
alter index by_a on t rebuild;
select max(a) from a_index;
--> 2

alter index by_a on t set idxproperties ('comment'='fast');
show indexes on t;
--> by_a | t | a | a_index | compact | fast

drop index by_a on t;
select count(*) from sys.tbls where tbl_name = 'a_index';
--> 0

-- Functions and macros.
create function loud as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
create temporary macro twice(n int) n * 2;
reload function;
select loud('a'), twice(2);
--> A | 4

drop function loud;
drop temporary macro twice;
show functions like 'shop.*|twice|upper';
--> upper

describe function lcase;
--> lcase(text) - The same as lower.

set hive.exec.parallel=true;
show conf 'hive.exec.parallel';
--> false | BOOLEAN{{.*}}

-- Locks.
lock table t exclusive;
show locks t;
--> shop@t | EXCLUSIVE

unlock table t;
lock database probe shared;
show locks;
--> probe | SHARED

unlock database probe;
lock table flat shared;
show locks;
--> shop@flat | SHARED
unlock table flat;

-- Roles and privileges.
set hive.users.in.admin.role=root;
set user.name=root;
set role admin;
show current roles;
--> admin

create role readers;
create role writers;
drop role writers;
show roles;
--> admin
--> public
--> readers

grant readers to user ann, user bob with admin option;
revoke readers from user bob;
show principals readers;
--> ann | USER | true | root | USER | {{-?\d+}}
show role grant user ann;
--> public | false | {{.*}}
--> readers | true | {{-?\d+}} | root

grant select, insert on flat to role readers;
revoke insert on flat from role readers;
show grant role readers on table flat;
--> shop | flat |  |  | readers | ROLE | SELECT | false | {{-?\d+}} | root

-- Transactions.
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create table acid (id int, n int) clustered by (id) into 1 buckets stored as orc tblproperties ('transactional'='true');
insert into acid values (1, 10), (2, 20);
update acid set n = n + 1 where id = 1;
delete from acid where id = 2;
merge into acid using (select 3 k) s on id = k when not matched then insert values (k, 30);
select * from acid order by id;
--> 1 | 11
--> 3 | 30

set autocommit false;
start transaction;
delete from acid where id = 1;
commit;
start transaction;
delete from acid;
rollback;
set autocommit true;
select * from acid;
--> 3 | 30

insert into acid values (4, 40);
alter table acid compact 'major';
show compactions;
--> Database | Table | Partition | Type | State | Worker | Start Time | Duration(ms) | HadoopJobId
--> shop | acid | --- | MAJOR | succeeded | {{.*}}

show transactions;
--> Transaction ID | Transaction State | Started Time | Last Heartbeat Time | User | Hostname

abort transactions 0; -- expected-error {{no transaction 0 is open}} [10262]

set hivec.hive.version=4.0;
prepare above from select id from acid where id > ?;
execute above using 3;
--> 4

set metastore.metadata.transformer.class=;
create table converted (n int) stored as orc;
alter table converted convert to acid;
show tblproperties converted ('transactional');
--> transactional | true

create external table ice (n int) stored as parquet;
alter table ice convert to iceberg;
alter table ice set partition spec (bucket(2, n));
insert into ice values (1);
show partitions ice;
--> current-spec-id=1/n_bucket_2=0

alter table ice create tag one;
alter table ice create branch work;
insert into shop.ice.branch_work values (2);
alter table ice execute fast-forward 'work';
select sum(n) from ice;
--> 3

alter table ice execute rollback('2001-01-01 00:00:00'); -- expected-error {{no snapshot}} [40000]

alter table ice execute cherry-pick 1; -- expected-error {{no snapshot 1}} [40000]

alter table ice execute set_current_snapshot('one');
alter table ice drop tag one;
alter table ice drop branch work;
alter table ice execute expire_snapshots retain last 1;
alter table ice execute expire_snapshots between '2001-01-01 00:00:00' and '2002-01-01 00:00:00';
alter table ice execute expire_snapshots('2999-01-01 00:00:00');
alter table ice execute delete orphan-files;
select count(*) from shop.ice.snapshots;
--> 1
set hivec.hive.version=2.3;

kill query 'q1'; -- expected-error {{KILL QUERY}} [90001]

use default;
drop database shop cascade;
show databases like 'shop|probe';
--> probe
