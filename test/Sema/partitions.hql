-- Adding, dropping, moving, archiving and listing partitions.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec

create table t (n int) partitioned by (day string, hour int);
alter table t add partition (day='a', hour=2) partition (hour=10, day='a') partition (day='b', hour=9);
alter table t add if not exists partition (day='a', hour=2) partition (day='c', hour=1);
alter table t add partition (day='d', hour=1) partition (day='d', hour=1); -- expected-error {{named twice}} [10118]
alter table t add partition (day='d', minute=1); -- expected-error {{'minute' is not a partition column}} [40000]

-- A condition compares in the column's type, so 10 is above 9.
show partitions t where hour > 2 order by hour desc limit 1;
--> day=a/hour=10
show partitions t partition (hour=9);
--> day=b/hour=9
show partitions t where hour; -- expected-error {{must be a boolean}} [40000]
show partitions t where n = 1; -- expected-error {{no column named 'n'}} [10004]
alter table t drop partition (hour > 9), partition (day != 'a', hour <= 1);
show partitions t;
--> day=a/hour=2
--> day=b/hour=9
alter table t drop partition (n = 1); -- expected-error {{the partition columns of}} [40000]
alter table t drop partition (day > '__HIVE_DEFAULT_PARTITION__'); -- expected-error {{only with = and !=}} [40000]

alter table t partition (day='a', hour=2) rename to partition (day='b', hour=9); -- expected-error {{already has}} [10118]
alter table t partition (day='a') rename to partition (day='z', hour=1); -- expected-error {{needs a value here}} [10006]
alter table t touch partition (day='z', hour=1); -- expected-error {{has no partition day=z/hour=1}} [10006]
create table wider (n bigint) partitioned by (day string, hour int);
alter table wider exchange partition (day='a') with table t; -- expected-error {{the same columns}} [10235]

-- An archived partition can be read, but not written.
insert into t partition (day='a', hour=2) values (1);
set hive.archive.enabled=true;
alter table t archive partition (day='a');
select n from t;
--> 1
insert overwrite table t partition (day='a', hour=2) select 2; -- expected-error {{which is archived}} [10106]
insert overwrite table t partition (day='a', hour) select 2, 3; -- expected-error {{which is archived}} [10106]
load data local inpath 'x' into table t partition (day='a', hour=2); -- expected-error {{is archived}} [10106]
alter table t archive partition (day='a', hour=2); -- expected-error {{already archived}} [40000]
alter table t unarchive partition (day='a', hour=2); -- expected-error {{archived by 1 column(s), not 2}} [40000]
alter table t unarchive partition (day='b'); -- expected-error {{not archived}} [40000]
alter table t archive; -- expected-error {{only partitions}} [10110]
create external table outside (n int) partitioned by (day string);
alter table outside archive partition (day='a'); -- expected-error {{only a managed table}} [40000]

set hive.exec.dynamic.partition=false;
alter table t partition (day='b', hour) set fileformat orc; -- expected-error {{several partitions}} [10095]
