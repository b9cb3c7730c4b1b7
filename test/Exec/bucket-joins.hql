-- Bucket map joins and sort-merge joins work through one bucket at a time.
-- RUN: %hivec -f %s 2> %t | FileCheck %s
-- RUN: %hivec %tiny -f %s | FileCheck %s
-- RUN: FileCheck %s --check-prefix=WARNING --implicit-check-not=warning: < %t

create table eight (k int);
insert into eight values (1), (2), (3), (4), (5), (6), (7), (8);
create table two (k int) clustered by (k) sorted by (k) into 2 buckets;
create table four (k int) clustered by (k) sorted by (k) into 4 buckets;
insert into two select * from eight;
insert into four select * from eight;

set hive.auto.convert.join=false;
select 'shuffle', collect_list(x.k) from two x join two y on x.k = y.k;
-- CHECK: shuffle [1,2,3,4,5,6,7,8]

set hive.auto.convert.sortmerge.join=true;
select 'merge', collect_list(x.k) from two x join two y on x.k = y.k;
-- CHECK-NEXT: merge [2,4,6,8,1,3,5,7]

-- The number of parts is the count that divides all tables' counts.
explain analyze select x.k from four x join four y on x.k = y.k;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Sorted Merge Bucket Map Join Operator
-- CHECK: Num rows: {{[0-9]+}}/8 {{.*}} Parts: 4
explain analyze select x.k from four x join two y on x.k = y.k join four z on x.k = z.k;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Sorted Merge Bucket Map Join Operator
-- CHECK: Num rows: {{[0-9]+}}/8 {{.*}} Parts: 2

set hive.optimize.reducededuplication.min.reducer=1;
select x.k, 'ordered' from two x join two y on x.k = y.k where x.k < 4 order by x.k;
-- CHECK: 1 ordered
-- CHECK-NEXT: 2 ordered
-- CHECK-NEXT: 3 ordered

set hive.auto.convert.sortmerge.join=false;
set hive.ignore.mapjoin.hint=false;
explain analyze select /*+ mapjoin(y) */ x.k from two x join four y on x.k = y.k;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Parts
set hive.optimize.bucketmapjoin=true;
explain analyze select /*+ mapjoin(y) */ x.k from two x join four y on x.k = y.k;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Map Join Operator
-- CHECK: Num rows: {{[0-9]+}}/8 {{.*}} Parts: 2

-- A small map join keeps the order of the streamed files.
select /*+ mapjoin(y) */ 'map', collect_list(x.k) from four x join two y on x.k = y.k;
-- CHECK: map [4,8,1,5,2,6,3,7]

-- Files that were bucketed by another column lose no match.
create table other (j int, k int) clustered by (j) into 2 buckets;
insert into other select k + 1, k from eight;
alter table other clustered by (k) into 2 buckets;
select /*+ mapjoin(y) */ 'misplaced', count(*) from two x join other y on x.k = y.k;
-- CHECK-NEXT: misplaced 8
-- WARNING: warning: {{.*}}other/000000_0 holds rows of another bucket, so the tables are joined whole
