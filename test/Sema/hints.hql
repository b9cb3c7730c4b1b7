-- MAPJOIN hints that cannot be followed.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

-- By default the hint is ignored, so none of these is an error.
select /*+ mapjoin(s, t), streamtable(s) */ count(*) from staff s left join teams t on s.team = t.team;
--> 5

set hive.ignore.mapjoin.hint=false;
select /*+ mapjoin(t) */ count(*) from staff s left join teams t on s.team = t.team;
--> 5
select /*+ mapjoin(s) */ 1 from staff s left join teams t on s.team = t.team; -- expected-error {{outer join keeps}} [10057]
select /*+ mapjoin(s, t) */ 1 from staff s join teams t on s.team = t.team; -- expected-error {{none to stream}} [10058]
select /*+ mapjoin(t) */ 1 from (select team from staff group by team) s join teams t on s.team = t.team; -- expected-error {{follow a shuffle}} [10227]

create table two (n int) clustered by (n) into 2 buckets;
create table three (n int) clustered by (n) into 3 buckets;
insert into two select id from staff;
insert into three select id from staff;
set hive.optimize.bucketmapjoin=true;
set hive.enforce.bucketmapjoin=true;
select /*+ mapjoin(b) */ count(*) from two a join two b on a.n = b.n;
--> 5
select /*+ mapjoin(b) */ 1 from two a join three b on a.n = b.n; -- expected-error {{not bucketed alike}} [10136]

-- The declaration no longer fits the files.
alter table three into 2 buckets;
select /*+ mapjoin(b) */ 1 from two a join three b on a.n = b.n; -- expected-error {{2 buckets but has 3 files}} [10141]

set hive.optimize.bucketmapjoin.sortedmerge=true;
set hive.enforce.sortmergebucketmapjoin=true;
select /*+ mapjoin(b) */ 1 from two a join two b on a.n = b.n; -- expected-error {{not bucketed and sorted}} [10135]
