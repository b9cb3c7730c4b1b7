-- What a bucketed and sorted table saves: shuffles, hash tables and files.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

create table laid_out (id int, name string) clustered by (id) sorted by (id) into 4 buckets;
insert into laid_out select id, name from item;

explain select id, count(*) from laid_out group by id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Reduce Output Operator
-- CHECK: mode: final
-- CHECK-NOT: Reduce Output Operator

set hive.map.groupby.sorted=false;
explain select id, count(*) from laid_out group by id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: bucketGroup: true
-- CHECK: Reduce Output Operator

explain extended select * from laid_out tablesample (bucket 2 out of 2);
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Buckets read: 1, 3

explain extended select * from laid_out tablesample (bucket 2 out of 2 on name);
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Buckets read

set hive.ignore.mapjoin.hint=false;
explain extended select /*+ mapjoin(b) */ a.name from laid_out a join laid_out b on a.id = b.id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Position of Big Table: 0
-- CHECK-NOT: BucketMapJoin

set hive.optimize.bucketmapjoin=true;
explain extended select /*+ mapjoin(b) */ a.name from laid_out a join laid_out b on a.id = b.id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: BucketMapJoin: true

set hive.auto.convert.sortmerge.join=true;
explain select a.name from laid_out a join laid_out b on a.id = b.id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Sorted Merge Bucket Map Join Operator
select a.name from laid_out a join laid_out b on a.id = b.id where a.id = 2;
-- CHECK: ink

explain select a.name from laid_out a join laid_out b on a.name = b.name;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: Reduce Operator Tree
-- CHECK-NEXT: Join Operator
