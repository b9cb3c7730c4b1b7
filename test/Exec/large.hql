-- The answers are the same on any number of threads, and when operators spill.
-- RUN: %hivec %serial -i %S/Inputs/numbers.hql -f %s | %check
-- RUN: %hivec %parallel -i %S/Inputs/numbers.hql -f %s | %check
-- RUN: rm -rf %t && %hivec %spilling --hiveconf hive.exec.local.scratchdir=%t \
-- RUN:   -i %S/Inputs/numbers.hql -f %s | %check
-- The spill file was made there, and has no name.
-- RUN: rmdir %t

select count(*), sum(c), max(c) from (select n div 2, count(*) c from numbers group by n div 2) t;
-- CHECK: 30000 60000 2
select count(distinct n), count(distinct n % 1000), sum(n) from numbers;
-- CHECK-NEXT: 60000 1000 1799970000
-- Keys that come back after their table was put aside.
select count(*), min(c), max(c), sum(m) from (
  select concat(pad, ' and more ', n % 45000) k, count(*) c, max(n) m from numbers group by concat(pad, ' and more ', n % 45000)) t;
-- CHECK-NEXT: 45000 1 2 1687477500
select count(*), sum(c), sum(s) from (
  select a, b, count(*) c, sum(n) s from (select n, n % 7 a, n % 11 b from numbers) t group by a, b with cube) t;
-- CHECK-NEXT: 96 240000 7199880000
select count(*), sum(c) from (select n, pad, count(*) c from numbers group by n, pad with rollup) t;
-- CHECK-NEXT: 120001 180000

select count(*), count(a.n), count(b.n) from numbers a full join numbers b on a.n = b.n + 10;
-- CHECK-NEXT: 60010 60000 60000
select count(*) from numbers a where n in (select n * 1000 from numbers where n < 10);
-- CHECK-NEXT: 10

select n from numbers order by n % 1000 desc, n desc limit 2;
-- CHECK-NEXT: 59999
-- CHECK-NEXT: 58999
select count(*) from (select n, row_number() over (order by n desc) r from numbers) t where n + r = 60000;
-- CHECK-NEXT: 60000
select count(*) from (
  select n, row_number() over (partition by n % 1000, pad order by n) r from numbers) t where r = n div 1000 + 1;
-- CHECK-NEXT: 60000

-- An order that was asked for reaches collect_list at any size.
select l[0], l[59999] from (
  select collect_list(n) l from (select n, pad from numbers distribute by pad sort by n desc) s) t;
-- CHECK-NEXT: 59999 0

-- A subquery that is used twice is stored.
with g as (select n div 3 k, max(n) m from numbers group by n div 3)
select count(*) from g a join g b on a.k = b.m;
-- CHECK-NEXT: 6666

-- The rows of dynamic partitions wait on disk when their open files hold too much.
set hive.exec.dynamic.partition.mode=nonstrict;
create table parts (n int, pad string) partitioned by (k int);
insert into parts partition (k) select n, pad, n % 70 from numbers;
select count(*), count(distinct input__file__name), sum(n) from parts where k = n % 70;
-- CHECK-NEXT: 60000 70 1799970000

-- A small result keeps file order.
select n from numbers where n % 25000 = 1;
-- CHECK-NEXT: 1
-- CHECK-NEXT: 25001
-- CHECK-NEXT: 50001
