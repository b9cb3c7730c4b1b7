-- NOT IN first checks its subquery for NULLs, in Hive's order of stages.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select name from item where price not in (select amount from sale);
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NEXT: Stage-4 is a root stage
-- CHECK-NEXT: Stage-1 depends on stages: Stage-4
-- CHECK-NEXT: Stage-2 depends on stages: Stage-1
-- CHECK: Left Semi Join 0 to 1
-- CHECK: Left Outer Join0 to 1

select 'no nulls', count(*) from item where price not in (select amount from sale);
-- CHECK: no nulls 3
select 'a null', count(*) from item where price not in (select item_id from sale);
-- CHECK-NEXT: a null 0
select 'no rows', count(*) from item where price not in (select amount from sale where amount < 0);
-- CHECK-NEXT: no rows 4
