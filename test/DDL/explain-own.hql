-- EXPLAIN of the DDL for which Hive prints little or nothing. It names what the statement is about, and runs nothing.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

create database shop;
create table p (a int) partitioned by (day string) stored as orc;
create table q like p;
alter table p add partition (day='1');
create index i on table p (a) as 'compact' with deferred rebuild in table i_table;

explain create database d comment 'new';
-- CHECK:      Create Database
-- CHECK-NEXT: comment: new
-- CHECK-NEXT: name: d
explain alter database shop set dbproperties ('tier'='low');
-- CHECK:      Alter Database
-- CHECK-NEXT: name: shop
-- CHECK:      tier low
explain drop database if exists shop;
-- CHECK:      Drop Database
-- CHECK-NEXT: database: shop
-- CHECK-NEXT: if exists: true
explain describe database shop;
-- CHECK:      Describe Database
-- CHECK-NEXT: database: shop

explain alter table q exchange partition (day='1') with table p;
-- CHECK:      from: default.p
-- CHECK-NEXT: to: default.q
explain alter table p touch;
-- CHECK:      type: touch
-- CHECK-NEXT: old name: default.p
explain msck repair table p;
-- CHECK:      repair: true
-- CHECK-NEXT: table: p
set hive.exec.concatenate.check.index=false;
explain alter table p partition (day='1') concatenate;
-- CHECK:      partition desc:
-- CHECK-NEXT: day 1
-- CHECK-NEXT: table name: p
explain load data inpath 'hdfs://nn/rows' overwrite into table p partition (day='2');
-- CHECK:      Move Operator
-- CHECK:      day 2
-- CHECK-NEXT: replace: true
-- CHECK:      name: default.p
explain analyze table p partition (day='1') compute statistics for columns a;
-- CHECK:      Columns: a
-- CHECK-NEXT: Column Types: int
-- CHECK-NEXT: Table: default.p
explain export table p to 'hdfs://nn/dump';
-- CHECK:      source: file:{{.*}}/p
-- CHECK-NEXT: destination: hdfs://nn/dump

explain create index j on table q (a) as 'compact' with deferred rebuild;
-- CHECK:      columns: a
-- CHECK-NEXT: name: j
-- CHECK-NEXT: table: default.q
explain drop index i on p;
-- CHECK:      name: i
explain lock table p shared;
-- CHECK:      Lock Table
-- CHECK-NEXT: name: default@p

explain create role readers;
-- CHECK:      name: readers
-- CHECK-NEXT: role operation: CREATE_ROLE
explain grant readers to user ann;
-- CHECK:      grant (or revoke): true
-- CHECK-NEXT: principals: USER ann
-- CHECK-NEXT: roles: readers
explain grant select on p to user ann with grant option;
-- CHECK:      privileges: SELECT for USER ann
-- CHECK-NEXT: grant option: true
-- CHECK-NEXT: object: default.p
explain show grant user ann on table p;
-- CHECK:      object: default.p
-- CHECK-NEXT: principal: USER ann

select concat_ws(' ', sort_array(collect_list(tbl_name))) from sys.tbls;
-- CHECK:      i_table p q
