-- A LIMIT reaches the sort or the scan below it; a full sort may be sampled.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain extended select id from item order by id limit 1, 2;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: TopN: 3

explain extended select id from item limit 2;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Rows needed: 2

set hive.limit.pushdown.memory.usage=-1;
explain extended select id from item order by id limit 1, 2;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: TopN
-- CHECK-NOT: Sampling

set hive.optimize.sampling.orderby=true;
explain extended select id from item order by id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Sampling: SAMPLING_ON_START
