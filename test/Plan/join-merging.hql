-- Joins on the same keys share one shuffle.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select a.name from item a join sale on a.id = item_id left join item b on b.id = item_id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Inner Join 0 to 1
-- CHECK-NEXT: Left Outer Join1 to 2

-- Integer keys widen to the double in which a string is compared with them.
explain select a.name from item a join sale on a.id = item_id join item b on b.name = a.id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Inner Join 0 to 2
-- CHECK: 1 UDFToDouble(item_id)

set hive.merge.nway.joins=false;
explain select a.name from item a join sale on a.id = item_id left join item b on b.id = item_id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Inner Join 0 to 1
-- CHECK: Stage: Stage-2
-- CHECK: Left Outer Join0 to 1
