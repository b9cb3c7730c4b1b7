-- Settings that change a plan. Each query is explained before and after its setting changes.
-- RUN: %hivec --hiveconf hivec.explain.style=hive2 -f %s | FileCheck %s

create table a (k int, v int);
create table b (k int, v int) clustered by (k) sorted by (k) into 2 buckets;
insert into a values (1, 1), (2, 2);
insert into b values (1, 1), (2, 2);

!echo unconditional;
explain select * from a join b on a.k = b.k;
-- CHECK-LABEL: unconditional
-- CHECK-NOT: Conditional Operator
-- CHECK: Map Join Operator
!echo too large;
set hive.auto.convert.join.noconditionaltask.size=1;
explain select * from a join b on a.k = b.k;
-- CHECK-LABEL: too large
-- CHECK: Conditional Operator
!echo always conditional;
reset hive.auto.convert.join.noconditionaltask.size;
set hive.auto.convert.join.noconditionaltask=false;
explain select * from a join b on a.k = b.k;
-- CHECK-LABEL: always conditional
-- CHECK: Conditional Operator
!echo nothing is small;
set hive.mapjoin.smalltable.filesize=1;
explain select * from a join b on a.k = b.k;
-- CHECK-LABEL: nothing is small
-- CHECK-NOT: Map Join Operator

!echo fetched;
explain select v + 1 from a where v > 1;
-- CHECK-LABEL: fetched
-- CHECK-NOT: Map Reduce
!echo beyond the threshold;
set hive.fetch.task.conversion.threshold=1;
explain select v + 1 from a where v > 1;
-- CHECK-LABEL: beyond the threshold
-- CHECK: Map Reduce
-- CHECK-NOT: Execution mode
!echo in vectors;
set hive.vectorized.execution.enabled=true;
explain select v + 1 from a where v > 1;
-- CHECK-LABEL: in vectors
-- CHECK: Execution mode: vectorized

!echo between stages;
explain select v, count(*) c from a group by v order by c;
-- CHECK-LABEL: between stages
-- CHECK-NOT: compressed: true
!echo packed between stages;
set hive.exec.compress.intermediate=true;
explain select v, count(*) c from a group by v order by c;
-- CHECK-LABEL: packed between stages
-- CHECK: compressed: true

!echo one shuffle;
create table c (k int, v bigint);
create table d (k int, v bigint);
explain from a insert into c select k, count(v) group by k insert into d select k, sum(v) group by k;
-- CHECK-LABEL: one shuffle
-- CHECK: Forward
!echo two shuffles;
set hive.multigroupby.singlereducer=false;
explain from a insert into c select k, count(v) group by k insert into d select k, sum(v) group by k;
-- CHECK-LABEL: two shuffles
-- CHECK-NOT: Forward

!echo by bucket;
set hive.map.groupby.sorted=false;
explain select k, count(*) from b group by k;
-- CHECK-LABEL: by bucket
-- CHECK: bucketGroup: true
!echo not by bucket;
set hive.optimize.groupby=false;
explain select k, count(*) from b group by k;
-- CHECK-LABEL: not by bucket
-- CHECK-NOT: bucketGroup

!echo ranks are limited;
explain select * from (select rank() over (partition by k order by v) r from a) t where r < 2;
-- CHECK-LABEL: ranks are limited
-- CHECK: TopN Hash Memory Usage
!echo ranks are filtered;
set hive.optimize.ppd.windowing=false;
explain select * from (select rank() over (partition by k order by v) r from a) t where r < 2;
-- CHECK-LABEL: ranks are filtered
-- CHECK-NOT: TopN Hash Memory Usage

!echo nothing is scanned;
explain analyze select count(v) from a where false;
-- CHECK-LABEL: nothing is scanned
-- CHECK: alias: a
-- CHECK-NEXT: Num rows: {{[0-9]+}}/0
!echo another scan of the table has rows;
select count(v) from (select v from a where false union all select v from a) t;
-- CHECK-LABEL: another scan of the table has rows
-- CHECK-NEXT: {{^2$}}
!echo all is scanned;
set hive.optimize.null.scan=false;
explain analyze select count(v) from a where false;
-- CHECK-LABEL: all is scanned
-- CHECK: alias: a
-- CHECK-NEXT: Num rows: {{[0-9]+}}/2

!echo the end;
-- CHECK-LABEL: the end
