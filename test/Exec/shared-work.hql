-- Work that occurs twice is done once, and work that only looks alike is not.
-- RUN: %hivec -f %s | %check
-- RUN: %hivec %tiny --hiveconf hive.cbo.enable=false -f %s | %check
create table t as select stack(2, 1, 1.5D, 2, 2.5D) as (k, x);

-- A DISTRIBUTE BY needs no node, so these unions have equal inputs. Only the first alternates.
select * from
  (select collect_list(k) from (select k from t union all select k + 10 k from t) u) a,
  (select collect_list(k) from (select k from (select k from t distribute by k) d
                                union all select k + 10 k from t) u) b;
-- CHECK: [1,11,2,12] [1,2,11,12]

-- The two zeros are equal, but neither stands for the other.
select x * 0.0D, x * -0.0D, k from t order by k limit 1;
-- CHECK-NEXT: 0.0 -0.0 1
select array(0.0D)[k - 1], array(-0.0D)[k - 1], k from t order by k limit 1;
-- CHECK-NEXT: 0.0 -0.0 1
select max(string(x * 0.0D)), max(string(x * -0.0D)) from t;
-- CHECK-NEXT: 0.0 -0.0

-- Subqueries that differ in one part of an operator.
select * from (select count(k * 0) from t) a, (select count(distinct k * 0) from t) b;
-- CHECK-NEXT: 2 1
select * from (select max(k) from t where k < 2) a, (select max(k) from t where k < 3) b;
-- CHECK-NEXT: 1 2
select * from (select k from t order by k limit 1) a, (select k from t order by k desc limit 1) b;
-- CHECK-NEXT: 1 2
select * from
  (select sum(s) from (select sum(k) over (order by k rows 1 preceding) s from t) w) a,
  (select sum(s) from (select sum(k) over (order by k rows current row) s from t) w) b;
-- CHECK-NEXT: 4 3
select * from
  (select count(*) from t l join t r on l.k = r.k + 1) a,
  (select count(*) from t l left join t r on l.k = r.k + 1) b;
-- CHECK-NEXT: 1 2
select * from
  (select count(*) from t lateral view explode(if(k = 1, array(k), null)) e as v) a,
  (select count(*) from t lateral view outer explode(if(k = 1, array(k), null)) e as v) b;
-- CHECK-NEXT: 1 2

-- Each call of a volatile function has its own values.
select a.u = b.u from (select max(uuid()) u from t) a, (select max(uuid()) u from t) b;
-- CHECK-NEXT: false
