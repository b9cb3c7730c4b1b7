-- A copy between tables that are bucketed and sorted alike needs no shuffle.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

create table here (id int, name string) clustered by (id) sorted by (id desc) into 2 buckets;
create table there like here;
insert into here select id, name from item;

explain insert into there select id, upper(name) from here where id > 1;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Reduce Output Operator
insert into there select id, upper(name) from here where id > 1;
select 'even', id from there tablesample (bucket 1 out of 2);
-- CHECK: even 4
-- CHECK-NEXT: even 2

explain insert into there select id + 1, name from here;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Reduce Output Operator

set hive.optimize.bucketingsorting=false;
explain insert into there select id, name from here;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Reduce Output Operator
