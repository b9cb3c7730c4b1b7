-- Stages are cut at shuffles, and numbered and linked as in Hive.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain insert overwrite table copy select price, count(*) n from item group by price order by n;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NEXT: Stage-1 is a root stage
-- CHECK-NEXT: Stage-2 depends on stages: Stage-1
-- CHECK-NEXT: Stage-0 depends on stages: Stage-2
-- CHECK-NEXT: Stage-3 depends on stages: Stage-0
-- CHECK: Move Operator
-- CHECK: replace: true
-- CHECK: Stats-Aggr Operator

explain create table prices as select count(*) n from item union all select price from item;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NEXT: Stage-1 is a root stage
-- CHECK-NEXT: Stage-2 depends on stages: Stage-1
-- CHECK-NEXT: Stage-0 depends on stages: Stage-2
-- CHECK-NEXT: Stage-5 depends on stages: Stage-0
-- CHECK-NEXT: Stage-3 depends on stages: Stage-5
