-- The tables that the plan tests share. Plans are Hive's rule-based ones unless a test says otherwise.
set hivec.explain.style=hive2;
set hive.cbo.enable=false;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
create table item (id int, name string, price int);
insert into item values (1, 'pen', 3), (2, 'ink', 7), (3, 'pad', 7), (4, null, null);
create table sale (item_id int, amount int) partitioned by (day string);
insert into sale partition (day) values (1, 10, 'mon'), (2, 20, 'mon'), (1, 30, 'tue'), (null, 40, 'wed');
create table copy (id int, n bigint);
