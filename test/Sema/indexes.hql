-- Indexes, and the tables that hold them.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -i %S/../Inputs/staff.hql

create index by_pay on table staff (pay) as 'compact' with deferred rebuild in table pays comment 'for ranges';
create index by_team on table staff (team) as 'bitmap' with deferred rebuild;
show indexes on staff;
--> by_pay | staff | pay | pays | compact | for ranges
--> by_team | staff | team | default__staff_by_team__ | bitmap
describe default__staff_by_team__;
--> team | int
--> _bucketname | string
--> _offset | bigint
--> _bitmaps | array<bigint>

-- The second and third lines, of 13 and 12 bytes, follow one of 13.
alter index by_pay on staff rebuild;
select sort_array(`_offsets`) from pays where pay = 200;
--> [13,26]

create index by_pay on table staff (id) as 'compact' with deferred rebuild; -- expected-error {{already has an index}} [40000]
create index i on table staff (id) as 'compact'; -- expected-error {{WITH DEFERRED REBUILD}} [40000]
create index i on table staff (id) as 'hash' with deferred rebuild; -- expected-error {{'COMPACT', 'BITMAP'}} [40000]
create index i on table staff (wage) as 'compact' with deferred rebuild; -- expected-error {{no column named 'wage'}} [10002]
create index i on table staff (id) as 'compact' with deferred rebuild in table teams; -- expected-error {{already exists}} [10073]
create view v as select 1 n;
create index i on table v (n) as 'compact' with deferred rebuild; -- expected-error {{a view cannot be indexed}} [40000]
alter index missing on staff rebuild; -- expected-error {{no index named 'missing'}} [10003]
alter index by_team on staff rebuild; -- expected-error {{not COMPACT}} [90001]

show create table pays; -- expected-error {{CREATE INDEX}} [10144]
drop table pays; -- expected-error {{DROP INDEX}} [40000]

drop index missing on staff;
set hive.exec.drop.ignorenonexistent=false;
drop index missing on staff; -- expected-error {{no index named 'missing'}} [10003]
drop table staff;
show tables;
--> teams
--> v
