-- A query that needs no shuffle is one fetch stage.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select upper(name) from item where id > 1 limit 2;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NEXT: Stage-0 is a root stage
-- CHECK: limit: 2
-- CHECK-NEXT: Processor Tree:
-- CHECK-NEXT: TableScan

set hive.fetch.task.conversion=minimal;
explain select upper(name) from item where id > 1 limit 2;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NEXT: Stage-1 is a root stage
-- CHECK-NEXT: Stage-0 depends on stages: Stage-1
