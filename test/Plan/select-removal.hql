-- Select lists in a row are merged, and one that changes nothing is removed.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select y from (select x + 1 y from (select id x from item) a) b;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: expressions: (id + 1)
-- CHECK-NOT: Select Operator

explain select price, count(*) from item group by price;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: mode: mergepartial
-- CHECK-NOT: Select Operator

-- Hive keeps a * over a column that its table is skewed by.
create table lopsided (k int) skewed by (k) on (1);
explain select * from (select k from lopsided union all select id from item) t;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Union
-- CHECK-NEXT: Statistics
-- CHECK-NEXT: Select Operator

-- A * over a select list that computes a column is no identity.
explain select * from (select k + 1 from (select id k from item union all select id from item) u) t;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Union
-- CHECK: expressions: (_col0 + 1)

set hive.optimize.remove.identity.project=false;
explain select price, count(*) from item group by price;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: mode: mergepartial
-- CHECK: Select Operator

set hivec.optimize=false;
explain select y from (select x + 1 y from (select id x from item) a) b;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-COUNT-3: Select Operator
