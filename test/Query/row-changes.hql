-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
set hive.exec.dynamic.partition.mode=nonstrict;
create table stock (item int, n int) partitioned by (shop string) clustered by (item) into 1 buckets
  stored as orc tblproperties ('transactional'='true');
insert into stock partition (shop) values (1, 10, 'a'), (2, null, 'a'), (1, 30, 'b'), (1, 40, 'c');

update stock set n = n + 1 where n < 35;
delete from stock where item in (select 1) and n > 35;
select * from stock order by shop, item;
--> 1 | 11 | a
--> 2 | NULL | a
--> 1 | 31 | b

merge into stock s using (values (1, 5, 'a'), (2, 0, 'a'), (3, 6, 'b'), (4, 7, 'd')) d (item, n, shop)
on s.item = d.item and s.shop = d.shop
when matched and d.n = 0 then delete
when matched then update set n = s.n + d.n
when not matched then insert values (d.item, d.n, d.shop);
select * from stock order by shop, item;
--> 1 | 16 | a
--> 1 | 31 | b
--> 3 | 6 | b
--> 4 | 7 | d

-- A row that matches twice is kept once.
merge into stock s using (values (3), (3), (5)) d (item) on s.item = d.item
when not matched then insert (item, shop) values (d.item, 'b');
select item, n from stock where shop = 'b' order by item;
--> 1 | 31
--> 3 | 6
--> 5 | NULL
