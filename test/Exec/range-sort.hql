-- A sampled ORDER BY sorts ranges of keys, and gives the order of a plain sort, ties included.
-- RUN: %hivec %parallel -i %S/Inputs/numbers.hql -f %s | FileCheck %s
-- RUN: %hivec %spilling -i %S/Inputs/numbers.hql -f %s | FileCheck %s --check-prefix=SAME

create table plain as
select n, nullif(n % 1000, 7) k from numbers order by k desc, n % 3;

explain analyze select n from numbers order by n % 1000;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Parts

set hive.optimize.sampling.orderby=true;
set mapred.reduce.tasks=5;
explain analyze select n from numbers order by n % 1000;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Reduce Output Operator
-- CHECK: Num rows: {{[0-9]+}}/60000 {{.*}} Parts: 5

-- Hadoop's newer name counts too, and a sample of one row cannot make more than two ranges.
set mapreduce.job.reduces=7;
explain analyze select n from numbers order by n % 1000;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Parts: 7
set hive.optimize.sampling.orderby.number=1;
explain analyze select n from numbers order by n % 1000;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Parts: {{[12]$}}
reset mapreduce.job.reduces hive.optimize.sampling.orderby.number;

-- Equal keys share a range.
explain analyze select n from numbers order by pad;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Parts: 1

create table ranged as
select n, nullif(n % 1000, 7) k from numbers order by k desc, n % 3;
select 'in place', count(*)
from (select n, block__offset__inside__file place from plain) p
join (select n, block__offset__inside__file place from ranged) r on p.n = r.n and p.place = r.place;
-- CHECK: in place 60000
-- SAME: in place 60000
