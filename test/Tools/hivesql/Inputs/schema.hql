create database shop comment 'the shop' with dbproperties ('team'='data');
create table shop.customers (
  id bigint comment 'a "key"; or \'not\'',
  tags map<string,array<struct<a:int,b:decimal(9,2)>>>,
  primary key (id) disable novalidate)
stored as orc tblproperties ('orc.compress'='SNAPPY');
create table shop.sales (
  customer bigint,
  region varchar(8),
  constraint sales_customer foreign key (customer) references shop.customers (id) disable novalidate)
comment 'a row for each sale'
partitioned by (ds string comment 'the day', hr int)
clustered by (customer) sorted by (region desc) into 4 buckets
skewed by (region) on ('north', 'south')
row format delimited fields terminated by '\t';
alter table shop.sales add partition (ds='20100701', hr=1) partition (ds='20100713', hr=1)
  partition (ds='20100714', hr=1) partition (ds='20100720', hr=2);
create external table logs (line string) partitioned by (dt string) location '${data}/logs';
alter table logs add partition (dt='2010-07-01') partition (dt='2010-07-20') location '${data}/late';
create view shop.big as select customer from shop.sales where region = 'north';
create view shop.a_count as select count(*) as n from shop.big;
