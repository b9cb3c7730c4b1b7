-- Settings that change what DDL records, shows and refuses.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

create view formats as select tbl_name, regexp_extract(input_format, '\\w+$', 0) files, regexp_extract(slib, '\\w+$', 0) cells
  from sys.tbls t join sys.sds s on t.sd_id = s.sd_id join sys.serdes d on s.serde_id = d.serde_id;
create table t as select 1 n;

set hive.default.fileformat=SequenceFile;
create table f1 (n int);
set hive.default.fileformat.managed=ORC;
create table f2 (n int);
create external table f3 (n int);
set hive.default.rcfile.serde=org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe;
create table f4 (n int) stored as rcfile;
set hive.default.serde=org.apache.hive.hcatalog.data.JsonSerDe;
create table f5 (n int) stored as textfile;
reset hive.default.fileformat hive.default.fileformat.managed hive.default.serde;
set hive.materializedview.fileformat=RCFile;
create materialized view f6 as select n from t;
set hive.materializedview.serde=org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe;
create materialized view f7 as select n from t;
select * from formats where tbl_name like 'f_' order by tbl_name;
--> f1 | SequenceFileInputFormat | LazySimpleSerDe
--> f2 | OrcInputFormat | OrcSerde
--> f3 | SequenceFileInputFormat | LazySimpleSerDe
--> f4 | RCFileInputFormat | ColumnarSerDe
--> f5 | TextInputFormat | JsonSerDe
--> f6 | RCFileInputFormat | ColumnarSerDe
--> f7 | RCFileInputFormat | LazyBinaryColumnarSerDe

create table a1 stored as avro tblproperties ('avro.schema.literal'='{"type":"record","name":"r","fields":[{"name":"n","type":"int"}]}');
set hive.serdes.using.metastore.for.schema=org.apache.hadoop.hive.serde2.avro.AvroSerDe;
create table a2 stored as avro tblproperties ('avro.schema.literal'='{"type":"record","name":"r","fields":[{"name":"n","type":"int"}]}'); -- expected-error {{needs a list of columns}} [10043]

set hive.metastore.partition.inherit.table.properties=kept;
create table p (n int comment 'a comment that is long enough to need a second line') partitioned by (k string)
  tblproperties ('kept'='1', 'left'='2');
alter table p add partition (k='a');
select param_key from sys.partition_params where param_key in ('kept', 'left');
--> kept

set hive.display.partition.cols.separately=false;
describe p;
--> n | int | a comment that is long enough to need a second line
--> k | string
set hive.cli.pretty.output.num.cols=60;
describe pretty p;
--> col_name | data_type | comment
--> n | int | a comment that is long enough to
-->  |  | need a second line
--> k | string
set hive.stats.max.variable.length=7;
describe formatted p k;
--> # col_name | {{.*}}
--> k | string |  |  | 0 | 1 | 7.0 | 7

set hive.lockmgr.zookeeper.default.partition.name=w1;
set hive.metastore.archive.intermediate.archived=w2;
set hive.metastore.archive.intermediate.extracted=w3;
set hive.metastore.archive.intermediate.original=w4;
alter table p add partition (k='aw1'); -- expected-error {{cannot contain 'w1'}} [10111]
alter table p add partition (k='aw2'); -- expected-error {{cannot contain 'w2'}} [10111]
alter table p add partition (k='aw3'); -- expected-error {{cannot contain 'w3'}} [10111]
alter table p add partition (k='aw4'); -- expected-error {{cannot contain 'w4'}} [10111]

insert into p partition (k='a') values (1);
insert into p partition (k='b') values (5);
set hive.analyze.stmt.collect.partlevel.stats=false;
analyze table p compute statistics for columns;
describe formatted p n;
--> # col_name | {{.*}}
--> n | int | 1 | 5 | 0 | 2{{.*}}
describe formatted p partition (k='a') n;
--> # col_name | {{.*}}
--> n | int{{[ |]*(from deserializer|a comment.*)?}}

set hive.metastore.limit.partition.request=1;
select count(n) from p; -- expected-error {{hive.metastore.limit.partition.request allows 1}} [20005]
reset hive.metastore.limit.partition.request;

create external table found (n int) partitioned by (k string) location '${tmp}/found';
!mkdir -p ${tmp}/found/k=1 ${tmp}/found/stray;
msck repair table found; -- expected-error {{stray}} [40000]
set hive.msck.path.validation=skip;
msck repair table found;
--> Partitions not in metastore: | found:k=1
--> Repair: Added partition to metastore found:k=1

set hive.security.authorization.manager=org.apache.hadoop.hive.ql.security.authorization.DefaultHiveAuthorizationProvider;
set user.name=ann;
set hive.security.authorization.createtable.owner.grants=drop;
set hive.security.authorization.createtable.user.grants=bob,cy:select;
set hive.security.authorization.createtable.group.grants=office:update;
set hive.security.authorization.createtable.role.grants=public:alter;
create table granted (n int);
show grant on table granted;
--> default | granted |  |  | ann | USER | DROP | {{.*}}
--> default | granted |  |  | bob | USER | SELECT | {{.*}}
--> default | granted |  |  | cy | USER | SELECT | {{.*}}
--> default | granted |  |  | office | GROUP | UPDATE | {{.*}}
--> default | granted |  |  | public | ROLE | ALTER | {{.*}}
