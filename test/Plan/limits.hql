-- A LIMIT reaches the sort or the scan below it; a full sort may be sampled.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain extended select id from item order by id limit 1, 2;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: TopN: 3

explain extended select id from item limit 2;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Rows needed: 2

explain select price, count(*) from item group by price order by price desc limit 1;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: sort order: -
-- CHECK: TopN Hash Memory Usage
-- CHECK: mode: mergepartial
select price, count(*) from item group by price order by price desc limit 1;
-- CHECK: {{^}}7 2

explain extended select id from (select id, rank() over (partition by price order by id) r from item) t
where r < 3;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: TopN: 2

explain select price, count(*) from item group by price limit 0;
-- CHECK-LABEL: STAGE DEPENDENCIES
-- CHECK-NEXT: Stage-0 is a root stage
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Processor Tree:
-- CHECK-NEXT: ListSink

set hive.limit.pushdown.memory.usage=-1;
explain extended select id from item order by id limit 1, 2;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: TopN
-- CHECK-NOT: Sampling

set hive.optimize.sampling.orderby=true;
explain extended select id from item order by id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Sampling: SAMPLING_ON_START
