-- A filter moves to the scan, but never into the padded side of an outer join or below a LIMIT.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select * from (select id, count(*) n from item group by id) t where id > 1 and n > 0;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: alias: item
-- CHECK: predicate: (id > 1)
-- CHECK: Reduce Operator Tree
-- CHECK: predicate: (_col1 > 0)

explain select id from item left join sale on id = item_id where amount is null;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Filter Operator
-- CHECK: Left Outer Join0 to 1
-- CHECK: predicate: _col7 is null

explain select * from (select id from item order by id limit 2) t where id > 1;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Filter Operator
-- CHECK: Number of rows: 2
-- CHECK: predicate: (_col0 > 1)

explain select id from item lateral view explode(array(id, price)) t as x where id > 1 and x > 3;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: predicate: (id > 1)
-- CHECK: UDTF Operator
-- CHECK: predicate: (col > 3)
-- CHECK: Lateral View Join Operator

set hive.optimize.ppd=false;
explain select * from (select id, count(*) n from item group by id) t where id > 1 and n > 0;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Filter Operator
-- CHECK: Reduce Operator Tree
-- CHECK: predicate: ((_col0 > 1) and (_col1 > 0))
