-- A definition that is not written out is not held to the rules for one that is.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -d tmp=%t

set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create table stock (n int) clustered by (n) into 1 buckets stored as orc tblproperties ('transactional'='true');
insert into stock values (5);
export table stock to '${tmp}/stock';
import external table copied from '${tmp}/stock';
select * from copied;
--> 5

create table events stored as avro tblproperties ('avro.schema.literal'=
  '{"type":"record","name":"event","fields":[{"name":"ROW__ID","type":"int"}]}');
insert into events values (6);
select * from events;
--> 6
