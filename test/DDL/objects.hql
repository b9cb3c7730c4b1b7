-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec
create database shop;
use shop;
create table items (id int, price int);
insert into items values (1, 10), (2, 30);
create view dear (item) as select id from items where price > 20;
create materialized view total as select sum(price) as amount from items;
create index by_price on table items (price) as 'compact' with deferred rebuild;
show tables;
--> dear
--> items
--> shop__items_by_price__
--> total
show views like 'd*|x';
--> dear

insert into items values (3, 30);
select * from total;
--> 40
alter materialized view total rebuild;
select * from total;
--> 70
alter index by_price on items rebuild;
select price, count(*) from shop__items_by_price__ group by price;
--> 10 | 1
--> 30 | 2
drop index by_price on items;

-- A temporary table hides a real one until it is dropped.
create temporary table total (amount int);
select count(*) from total;
--> 0
drop table total;
select count(*) from total;
--> 1

create temporary macro half(x int) x / 2;
create function shout as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
use default;
select half(item), shop.shout('a') from shop.dear;
--> 1.0 | A
--> 1.5 | A
show functions like 'shop.*|half';
--> half
--> shop.shout

lock table shop.items shared;
show locks shop.items;
--> shop@items | SHARED
unlock table shop.items;
show locks;

drop database shop cascade;
show databases;
--> default
