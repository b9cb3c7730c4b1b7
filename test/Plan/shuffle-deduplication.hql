-- Rows that are already shuffled by a key are not shuffled by it again.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select price, count(*) from (select * from item cluster by price) t group by price;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NOT: Stage-2
-- CHECK: mode: complete

explain select * from (select * from item order by price) t order by name;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NOT: Stage-2
-- CHECK: key expressions: _col1 (type: string){{$}}

set hive.optimize.reducededuplication.min.reducer=1;
explain select price, count(*) from item group by price order by price;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NOT: Stage-2
select price, count(*) from item group by price order by price;
-- CHECK: NULL 1
-- CHECK-NEXT: 3 1
-- CHECK-NEXT: 7 2

set hive.optimize.reducededuplication=false;
explain select price, count(*) from (select * from item cluster by price) t group by price;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK: Stage-2 depends on stages: Stage-1
