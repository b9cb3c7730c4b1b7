-- RUN: %hivec -f %s | %check
-- RUN: %hivec %tiny --hiveconf hive.auto.convert.join=false -f %s | %check
create table l as select stack(4, 1, 10, 1, 30, 2, 10, null, 10) as (k, v);
create table r as select stack(4, 1, 20, 1, 25, 2, 5, null, 99) as (k, w);

-- The rest of the condition decides what counts as a match.
select v, w from l full join r on l.k = r.k and v < w order by v, w;
-- CHECK: NULL 5
-- CHECK-NEXT: NULL 99
-- CHECK-NEXT: 10 NULL
-- CHECK-NEXT: 10 NULL
-- CHECK-NEXT: 10 20
-- CHECK-NEXT: 10 25
-- CHECK-NEXT: 30 NULL

select k, v from l where exists (select 1 from r where r.k = l.k and w > v);
-- CHECK-NEXT: 1 10
select count(*) from l where not exists (select 1 from r where r.k = l.k and w > v);
-- CHECK-NEXT: 3
select sum(w) from l join r on l.k <=> r.k;
-- CHECK-NEXT: 194
select count(*), count(w) from l left join r on v > w * 2;
-- CHECK-NEXT: 4 1
