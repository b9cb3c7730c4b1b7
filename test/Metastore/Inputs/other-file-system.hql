create database far location '${far}/db';
create table t (a int);
insert into t values (1);
alter table t rename to far.t;
load data inpath '${near}/five.txt' into table far.t;
select * from far.t;

create table p (a int) partitioned by (k string);
alter table p add partition (k='there') location '${far}/there';
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table p partition (k) select 1, k from (select explode(array('here', 'there')) k) s;
select * from p;
