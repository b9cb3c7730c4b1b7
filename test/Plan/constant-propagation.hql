-- A column that a filter fixes is replaced by its value.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select id + 1, name from item where id = 2 and not (price < 5 or false);
-- CHECK-LABEL: STAGE PLANS
-- CHECK: predicate: ((id = 2) and (price >= 5))
-- CHECK: expressions: 3 (type: int), name (type: string)

explain select id from item where case name when 'pen' then 1 else 2 end = 2;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: predicate: (not NVL((name = 'pen'),false))

-- NaN is greater than any number, so a NOT may turn its comparison round.
select 'nan', count(*) from item where not (cast(if(id = 1, 'NaN', '0') as double) <= 1);
-- CHECK: nan 1

-- The padding of an outer join hides the constant.
select id, one from item left join (select item_id, 1 one from sale where amount = 20) s
on id = item_id where id < 3 order by id;
-- CHECK: 1 NULL
-- CHECK-NEXT: 2 1

set hive.optimize.constant.propagation=false;
explain select id + 1, name from item where id = 2;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: expressions: (id + 1) (type: int), name (type: string)
