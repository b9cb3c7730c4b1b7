-- The four forms of an aggregation, and the shuffle that a multi-insert shares.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select price, count(*) from item group by price;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: mode: hash
-- CHECK: mode: mergepartial

explain from item
insert into copy select price, count(*) group by price
insert overwrite directory 'unused' select price, max(id) where id > 1 group by price;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Reduce Operator Tree
-- CHECK-NEXT: Forward
-- CHECK: mode: complete
-- CHECK: predicate: (VALUE._col0 > 1)
-- CHECK: mode: complete

set hive.groupby.skewindata=true;
explain select price, count(*) from item group by price;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: mode: hash
-- CHECK: partition columns: rand()
-- CHECK: mode: partials
-- CHECK: mode: final

set hive.map.aggr=false;
explain select price, count(*) from item group by price;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: mode: hash
-- CHECK: mode: partial1
-- CHECK: mode: final

set hive.groupby.skewindata=false;
explain select price, count(*) from item group by price;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: mode: hash
-- CHECK: mode: complete
