-- An aggregation on the keys of a join runs in the reducers of that join.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select id, sum(amount) from item join sale on id = item_id group by id;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK: Stage-2 depends on stages: Stage-1

set hive.optimize.correlation=true;
explain select id, sum(amount) from item join sale on id = item_id group by id;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NOT: Stage-2
-- CHECK: Demux Operator
-- CHECK: Join Operator
-- CHECK: Mux Operator
-- CHECK: mode: complete
select id, sum(amount) from item join sale on id = item_id group by id;
-- CHECK: 1 40
-- CHECK-NEXT: 2 20

explain select name, total from item
join (select item_id, sum(amount) total from sale group by item_id) s on id = item_id;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NOT: Stage-2
-- CHECK: Demux Operator
select name, total from item
join (select item_id, sum(amount) total from sale group by item_id) s on id = item_id;
-- CHECK: pen 40
-- CHECK-NEXT: ink 20
