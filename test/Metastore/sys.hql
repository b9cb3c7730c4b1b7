-- Queries written for Hive's metastore database run on sys.
-- RUN: not %hivec -f %s 2>%t.err | FileCheck %s
-- RUN: grep "sys is read-only" %t.err

create database shop comment 'the shop';
create table shop.sales (id int comment 'two\nlines \\ \001', price decimal(9,2))
  partitioned by (ds string, hr int) clustered by (id) sorted by (price desc) into 4 buckets
  row format delimited fields terminated by ',' tblproperties ('team'='data');
alter table shop.sales add partition (ds='a/b', hr=1);
alter table shop.sales add columns (note string);
alter table shop.sales add partition (ds='c', hr=2);
create view v as select id from shop.sales;
create temporary table hidden (a int);
use sys;

select d.NAME, t.TBL_NAME, t.TBL_TYPE, s.NUM_BUCKETS
from DBS d join TBLS t on t.DB_ID = d.DB_ID join SDS s on s.SD_ID = t.SD_ID order by 1;
-- CHECK:      default v VIRTUAL_VIEW -1
-- CHECK-NEXT: shop sales MANAGED_TABLE 4

select c.INTEGER_IDX, c.COLUMN_NAME, c.TYPE_NAME, c.COMMENT = 'two\nlines \\ \001'
from TBLS t join SDS s on s.SD_ID = t.SD_ID join COLUMNS_V2 c on c.CD_ID = s.CD_ID
where t.TBL_NAME = 'sales' order by 1;
-- CHECK-NEXT: 0 id int true
-- CHECK-NEXT: 1 price decimal(9,2) NULL
-- CHECK-NEXT: 2 note string NULL

select p.PART_NAME, count(*) from PARTITIONS p join COLUMNS c on c.SD_ID = p.SD_ID
group by p.PART_NAME order by 1;
-- CHECK-NEXT: ds=a%2Fb/hr=1 2
-- CHECK-NEXT: ds=c/hr=2 3

select k.PKEY_NAME, v.PART_KEY_VAL from PARTITIONS p
join PARTITION_KEYS k on k.TBL_ID = p.TBL_ID
join PARTITION_KEY_VALS v on v.PART_ID = p.PART_ID and v.INTEGER_IDX = k.INTEGER_IDX
where p.PART_NAME like 'ds=a%' order by 1;
-- CHECK-NEXT: ds a/b
-- CHECK-NEXT: hr 1

select b.BUCKET_COL_NAME, o.COLUMN_NAME, o.`ORDER`, e.SLIB, sp.PARAM_VALUE, tp.PARAM_VALUE
from TBLS t join SDS s on s.SD_ID = t.SD_ID
join BUCKETING_COLS b on b.SD_ID = s.SD_ID join SORT_COLS o on o.SD_ID = s.SD_ID
join SERDES e on e.SERDE_ID = s.SERDE_ID
join SERDE_PARAMS sp on sp.SERDE_ID = e.SERDE_ID and sp.PARAM_KEY = 'field.delim'
join TABLE_PARAMS tp on tp.TBL_ID = t.TBL_ID and tp.PARAM_KEY = 'team';
-- CHECK-NEXT: id price 0 org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe , data

select q.NEXT_VAL from SEQUENCE_TABLE q join NUCLEUS_TABLES n on n.CLASS_NAME = q.SEQUENCE_NAME
where n.TABLE_NAME = 'TBLS';
-- CHECK-NEXT: 6

drop table TBLS;
