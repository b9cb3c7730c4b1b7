-- What EXPLAIN prints for DDL. The expected lines are those of Hive 2.3.9.
-- RUN: %hivec --hiveconf hivec.explain.style=hive2 --hiveconf hive.cbo.enable=false -f %s | FileCheck %s --match-full-lines

create database shop;
create table t (a int, b string, m map<string,struct<x:int>>);
create table p (a int) partitioned by (day string) skewed by (a) on (1) stored as rcfile;
alter table p add partition (day='1');
create view v as select a from t;
create index i on table p (a) as 'compact' with deferred rebuild;

explain create view w (n) comment 'c' tblproperties ('k'='v') as select a from t;
-- CHECK:      Create View Operator:
-- CHECK-NEXT: Create View
-- CHECK-NEXT: comment: c
-- CHECK-NEXT: or replace: false
-- CHECK-NEXT: columns: n int
-- CHECK-NEXT: table properties:
-- CHECK-NEXT: k v
-- CHECK-NEXT: expanded text: SELECT `a` AS `n` FROM (select `t`.`a` from `default`.`t`) `default.w`
-- CHECK-NEXT: name: default.w
-- CHECK-NEXT: original text: select a from t
-- CHECK-NEXT: rewrite enabled: false

explain create external table if not exists u like t location 'file:/data/u';
-- CHECK:      Create Table Operator:
-- CHECK-NEXT: Create Table
-- CHECK-NEXT: default input format: org.apache.hadoop.mapred.TextInputFormat
-- CHECK-NEXT: default output format: org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat
-- CHECK-NEXT: default serde name: org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe
-- CHECK-NEXT: if not exists: true
-- CHECK-NEXT: like: t
-- CHECK-NEXT: location: file:/data/u
-- CHECK-NEXT: name: default.u
-- CHECK-NEXT: isExternal: true

explain create table u (a int) clustered by (a) sorted by (a desc) into 2 buckets stored as orc;
-- CHECK:      Create Table Operator:
-- CHECK-NEXT: Create Table
-- CHECK-NEXT: bucket columns: a
-- CHECK-NEXT: columns: a int
-- CHECK-NEXT: input format: org.apache.hadoop.hive.ql.io.orc.OrcInputFormat
-- CHECK-NEXT: # buckets: 2
-- CHECK-NEXT: output format: org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat
-- CHECK-NEXT: serde name: org.apache.hadoop.hive.ql.io.orc.OrcSerde
-- CHECK:      name: default.u

explain alter table t rename to u;
-- CHECK:      Alter Table Operator:
-- CHECK-NEXT: Alter Table
-- CHECK-NEXT: type: rename
-- CHECK-NEXT: new name: default.u
-- CHECK-NEXT: old name: default.t

explain alter table t set tblproperties ('k'='v');
-- CHECK:      Alter Table Operator:
-- CHECK-NEXT: Alter Table
-- CHECK-NEXT: type: add props
-- CHECK-NEXT: old name: default.t
-- CHECK-NEXT: properties:
-- CHECK-NEXT: k v

explain alter table t set fileformat orc;
-- CHECK:      Alter Table Operator:
-- CHECK-NEXT: Alter Table
-- CHECK-NEXT: type: add fileformat
-- CHECK-NEXT: input format: org.apache.hadoop.hive.ql.io.orc.OrcInputFormat
-- CHECK-NEXT: old name: default.t
-- CHECK-NEXT: output format: org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat
-- CHECK-NEXT: deserializer library: org.apache.hadoop.hive.ql.io.orc.OrcSerde

explain alter table p drop partition (day='1');
-- CHECK:      Drop Table Operator:
-- CHECK-NEXT: Drop Table
-- CHECK-NEXT: table: default.p

explain truncate table p partition (day='1');
-- CHECK:      Truncate Table Operator:
-- CHECK-NEXT: Truncate Table or Partition
-- CHECK-NEXT: Partition Spec:
-- CHECK-NEXT: day 1
-- CHECK-NEXT: TableName: p

explain describe p partition (day='1');
-- CHECK:      Describe Table Operator:
-- CHECK-NEXT: Describe Table
-- CHECK-NEXT: partition:
-- CHECK-NEXT: day 1
-- CHECK-NEXT: table: p

explain describe function upper;
-- CHECK:      Show Function Operator:
-- CHECK-NEXT: Describe Function
-- CHECK-NEXT: name: upper
