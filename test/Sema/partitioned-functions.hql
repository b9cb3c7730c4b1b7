-- noop and matchpath, which take a table in partitions.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

create table days (city string, day int, rain int);
insert into days values ('a', 1, 0), ('a', 2, 5), ('a', 3, 7), ('a', 4, 0), ('b', 1, 9), ('b', 2, 0);

select n.day from noop(on days partition by city order by day desc) n where city = 'b';
--> 2
--> 1
select count(*) from noopwithmap(on noop(on (select * from days where rain > 0) d partition by city) partition by day);
--> 3

-- Each row at which the pattern starts gives a row, and tpath holds the rows that matched.
select city, day, length, last from matchpath(on days partition by city order by day
  arg1('WET+.DRY'), arg2('WET'), arg3(rain > 0), arg4('DRY'), arg5(rain = 0),
  arg6('city, day, size(tpath) as length, tpath[size(tpath) - 1].day as last'))
order by city, day;
--> a | 2 | 3 | 4
--> a | 3 | 2 | 4
--> b | 1 | 2 | 2

create temporary function paths as 'org.apache.hadoop.hive.ql.udf.ptf.MatchPath$MatchPathResolver';
select * from paths(on days partition by city order by day arg1('W.W'), arg2('W'), arg3(rain > 0), arg4('select day'));
--> 2

select 1 from nop(on days partition by city); -- expected-error {{no partitioned table function}} [10011] expected-note {{'noop'}}
select 1 from noop(on days partition by town); -- expected-error {{'town'}} [10004]
select 1 from matchpath(on days partition by city a('W'), b('W')); -- expected-error {{takes a pattern}} [10015]
select 1 from matchpath(on days partition by city a(city), b('W'), c(true), d('day')); -- expected-error {{constant string}} [10016]
select 1 from matchpath(on days partition by city a('W.X'), b('W'), c(true), d('day')); -- expected-error {{uses 'X'}} [10014]
select 1 from matchpath(on days partition by city a('W'), b('W'), c(true), d('day from days')); -- expected-error {{a select list}} [10014]
