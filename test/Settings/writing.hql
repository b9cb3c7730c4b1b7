-- Settings that change what an insert or a load writes, or refuse it.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

set hive.exec.dynamic.partition.mode=nonstrict;
create table p (n int) partitioned by (k string);
set hive.exec.default.partition.name=none;
insert into p partition (k) values (1, null);
show partitions p;
--> k=none
insert into p partition (k) select 1, 'a' where false;
set hive.error.on.empty.partition=true;
insert into p partition (k) select 1, 'a' where false; -- expected-error {{}} [40000]
set hive.exec.max.created.files=1;
insert into p partition (k) values (1, 'a'), (2, 'b'); -- expected-error {{more files than the 1}} [40000]
reset hive.exec.max.created.files;

set hive.output.file.extension=.csv;
create table named as select 1 n;
select regexp_extract(input__file__name, '[^/]*$', 0) from named;
--> 000000_0.csv
set hive.output.file.extension=/../x;
insert into named values (2); -- expected-error {{cannot end a file's name}} [90009]
set hive.output.file.extension=.csv;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create transactional table target (n int, m int);
insert into target values (1, 0);
select regexp_extract(input__file__name, '[^/]*$', 0) from target;
--> 000000_0
reset hive.output.file.extension;

create table twice as select explode(array(1, 1)) n;
merge into target using twice on target.n = twice.n when matched then update set m = 9; -- expected-error {{cardinality violation}} [90017]
set hive.merge.cardinality.check=false;
merge into target using twice on target.n = twice.n when matched then update set m = 9;
select * from target;
--> 1 | 9

!printf '1\n2\n' > ${tmp}/lines;
create table as_orc (n int) stored as orc;
load data local inpath '${tmp}/lines' into table as_orc; -- expected-error {{is not in the format}} [30019]
set hive.fileformat.check=false;
load data local inpath '${tmp}/lines' into table as_orc;
show tblproperties as_orc('numFiles');
--> 1

create table bucketed (n int) clustered by (n) into 2 buckets;
load data local inpath '${tmp}/lines' into table bucketed;
set hive.strict.checks.bucketing=true;
load data local inpath '${tmp}/lines' into table bucketed; -- expected-error {{refuses LOAD into the bucketed table}} [40000]
