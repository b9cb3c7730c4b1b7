-- A filter on a join key reaches the other side.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select name from item join sale on id = item_id where id < 3;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: predicate: (id < 3)
-- CHECK: predicate: (item_id < 3)

set hive.ppd.recognizetransivity=false;
explain select name from item join sale on id = item_id where id < 3;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: predicate: (id < 3)
-- CHECK: predicate: item_id is not null
