-- By cost, the selective table is joined first, and a comma join finds its keys.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

create table fact (a int, b int);
create table wide (a int);
create table narrow (b int, tag string);
alter table fact set tblproperties ('numRows'='1000000');
alter table wide set tblproperties ('numRows'='100000');
alter table narrow set tblproperties ('numRows'='100');

explain select count(*) from wide, narrow, fact
where fact.a = wide.a and fact.b = narrow.b and tag = 'x';
-- CHECK-LABEL: STAGE PLANS
-- CHECK: alias: wide
-- CHECK: alias: narrow
-- CHECK: Inner Join 0 to 1
-- CHECK: alias: fact

set hive.cbo.enable=true;
explain select count(*) from wide, narrow, fact
where fact.a = wide.a and fact.b = narrow.b and tag = 'x';
-- CHECK-LABEL: STAGE PLANS
-- CHECK: alias: narrow
-- CHECK: alias: fact
-- CHECK: 0 b (type: int)
-- CHECK: alias: wide

-- An OR gives up its common key, and a filter for each table.
explain select count(*) from item, sale
where (id = item_id and name = 'pen' and amount > 5) or (id = item_id and name = 'ink' and amount > 9);
-- CHECK-LABEL: STAGE PLANS
-- CHECK: predicate: (((name = 'pen') or (name = 'ink')) and id is not null)
-- CHECK: predicate: (((amount > 5) or (amount > 9)) and item_id is not null)
-- CHECK: 0 id (type: int)

-- A filter that rejects the padding makes the join an inner one.
explain select id from item left join sale on id = item_id where amount > 0;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: predicate: ((amount > 0) and item_id is not null)
-- CHECK: Inner Join 0 to 1
