-- A small input is hashed in a local stage; one of unknown size makes a conditional stage.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s
-- RUN: not %hivec -i %S/Inputs/shop.hql --hiveconf hive.ignore.mapjoin.hint=false -e \
-- RUN:   'select /*+ mapjoin(s) */ id from item join (select distinct amount from sale) s on id = amount' \
-- RUN:   2>&1 | FileCheck %s --check-prefix=HINT
-- HINT: cannot follow a shuffle{{.*}}[Error 10227]

explain select name from item join sale on id = item_id;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NOT: Map Join Operator

set hive.auto.convert.join=true;
explain select name from item left join sale on id = item_id;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NEXT: Stage-4 is a root stage
-- CHECK-NEXT: Stage-3 depends on stages: Stage-4
-- CHECK: alias: sale
-- CHECK: HashTable Sink Operator
-- CHECK: alias: item
-- CHECK: Map Join Operator

explain select a.price from (select distinct price from item) a
join (select distinct amount from sale) b on price = amount;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK: Stage-6 depends on stages: Stage-1, Stage-3 , consists of Stage-7, Stage-8, Stage-2
-- CHECK-NEXT: Stage-7 has a backup stage: Stage-2

explain select name from item full join sale on id = item_id;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NOT: Map Join Operator
