-- The queries that ANALYZE and an index's rebuild make for themselves.
-- RUN: %hivec --hiveconf hive.cli.errors.ignore=true -f %s > %t 2>&1 || true
-- RUN: FileCheck %s --implicit-check-not=error: < %t

-- Each partition is read alone, even where two names stand for the same value.
set hive.typecheck.on.insert=false;
create table hours (n int, word string, ok boolean) partitioned by (hr int);
insert into hours partition (hr='1') values (1, 'a', true), (2, null, false), (2, 'ccc', true);
insert into hours partition (hr='01') values (50, 'zzzzzz', null);
show partitions hours;
-- CHECK: hr=01
-- CHECK-NEXT: hr=1

-- No rule for how a user may write a query applies.
set hive.mapred.mode=strict;
set hive.groupby.skewindata=true;
analyze table hours compute statistics for columns;
describe formatted hours partition (hr='1') n;
-- CHECK: n int 1 2 0 2
describe formatted hours partition (hr='1') word;
-- CHECK: word string 1 2 1.33{{3+}} 3
describe formatted hours partition (hr='1') ok;
-- CHECK: ok boolean 0 2 1
describe formatted hours partition (hr='01') n;
-- CHECK: n int 50 50 0 1

create index by_n on table hours (n) as 'compact' with deferred rebuild in table n_index;
alter index by_n on hours rebuild;
select hr, n, `_offsets` from n_index where hr = 1 order by n limit 9;
-- CHECK: 1 1 [0]
-- CHECK-NEXT: 1 2 [9,20]
-- CHECK-NEXT: 1 50 [0]

-- Names that would need quoting are no trouble.
create table odd (`select` int, `a``b` string);
insert into odd values (3, 'x');
analyze table odd compute statistics for columns;
describe formatted odd `select`;
-- CHECK: select int 3 3 0 1

-- A view's partition is refused when its rows could not be read.
set hive.mapred.mode=nonstrict;
create view by_word partitioned on (word) as select n, word from hours;
create view by_hour partitioned on (hr) as select n, hr from hours;
set hive.mapred.mode=strict;
alter view by_hour add partition (hr=1);
alter view by_word add partition (word='a');
-- CHECK: error: every partition of 'hours' is read{{.*}}[Error 10041]
