-- Joins on the same keys share one shuffle.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select a.name from item a join sale on a.id = item_id left join item b on b.id = item_id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Inner Join 0 to 1
-- CHECK-NEXT: Left Outer Join1 to 2

set hive.merge.nway.joins=false;
explain select a.name from item a join sale on a.id = item_id left join item b on b.id = item_id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Inner Join 0 to 1
-- CHECK: Stage: Stage-2
-- CHECK: Left Outer Join0 to 1
