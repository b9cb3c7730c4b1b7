-- SQL's keyword forms of calls, escapes in strings, and what the parser refuses beyond its grammar.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

select extract(year from date '2021-05-19'), extract(week from date '2021-05-19'), extract(dayofweek from date '2021-05-19'),
  floor(timestamp '2021-05-19 10:20:30' to hour);
--> 2021 | 20 | 4 | 2021-05-19 10:00:00
select substring('abcd' from 2 for 2), substr('abcd' from 3), trim(leading 'x' from 'xax'), trim('x' from 'xax');
--> bc | cd | ax | a
select hex('\ud83d\ude00'), 'a_' like 'a\_', 'ab' like 'a\_';
--> F09F9880 | true | false
select n, v from (select 1 n) t, lateral table(values (n + 1), (n + 2)) u (v);
--> 1 | 2
--> 1 | 3

select extract(century from current_date); -- expected-error {{a unit of time}} [90002]
select upper('a' from 1 for 2); -- expected-error {{only SUBSTRING takes FOR}} [90002]
select 1 ``; -- expected-error {{cannot be empty}} [90002]
select cast(1 as decimal(39,0)); -- expected-error {{from 1 to 38}} [40000]
select cast(1 as decimal(2,3)); -- expected-error {{above its precision}} [40000]
select cast(1 as char(256)); -- expected-error {{from 1 to 255}} [40000]
select _klingon 0x41; -- expected-error {{no character set}} [40000]
select 1 limit 3000000000; -- expected-error {{too large}} [10029]
select 1 from t tablesample (10q); -- expected-error {{a size such as}} [90002]
create table t (m map<array<int>,int>); -- expected-error {{a primitive type}} [90002]
alter table t add partition (p > 1); -- expected-error {{only DROP PARTITION}} [90002]
alter table t drop partition (p); -- expected-error {{a comparison and a value}} [90002]
explain extnded select 1; -- expected-error {{option of EXPLAIN}} [90002] expected-note {{EXTENDED}}
