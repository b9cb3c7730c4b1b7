-- The type and the value of each kind of literal, and how a constant meets a column.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

-- A number has the first of INT, BIGINT, DECIMAL and DOUBLE that holds it.
select typeof(2147483647), typeof(2147483648), typeof(9223372036854775807), typeof(9223372036854775808);
--> int | bigint | bigint | decimal(19,0)
select typeof(1.50), typeof(0.001), typeof(1e2), typeof(1000000000000000000000000000000000000000);
--> decimal(2,1) | decimal(3,3) | double | double
select 1.50, 1e2, 1000000000000000000000000000000000000000;
--> 1.5 | 100.0 | 1.0E39
select typeof(1Y), typeof(1S), typeof(1L), typeof(1BD), typeof(1D), typeof(null), typeof(true), typeof('a');
--> tinyint | smallint | bigint | decimal(1,0) | double | void | boolean | string
select 127Y, 32767S, 9223372036854775807L, 1000000000000000000000000000000000000000BD;
--> 127 | 32767 | 9223372036854775807 | NULL
select 32768S; -- expected-error {{does not fit in smallint}} [10029]
select 9223372036854775808L; -- expected-error {{does not fit in bigint}} [10029]
select 1y; -- expected-error {{upper case: 1Y}} [10029]

select 'a' "b" 'c', 'it\'s', '\101', '\u00e9', length('\n'), _UTF-8 0xC3A9;
--> abc | it's | A | é | 1 | é

select date '2020-02-29', timestamp '2020-02-29 01:02:03.500', typeof(date '2020-02-29');
--> 2020-02-29 | 2020-02-29 01:02:03.5 | date
select timestamp '2020-02-29'; -- expected-error {{yyyy-mm-dd hh:mm:ss}} [40000]
select timestamplocaltz '2020-01-01 09:00:00 Asia/Tokyo' = timestamplocaltz '2020-01-01 00:00:00 UTC';
--> true
select timestamplocaltz 'noon'; -- expected-error {{[zone]}} [40000]

select interval '1-2' year to month, interval '1 2:3:4.5' day to second, interval '14' month, interval '25' hour;
--> 1-2 | 1 02:03:04.500000000 | 1-2 | 1 01:00:00.000000000
select interval 2 year, interval (1 + 2) day, interval '90' minute, interval '1.5' second;
--> 2-0 | 3 00:00:00.000000000 | 0 01:30:00.000000000 | 0 00:00:01.500000000

-- A constant takes the type of the column that it is compared with, when it can.
create table near (big bigint, small tinyint, f float, c char(3));
insert into near values (9007199254740993, 1, 0.1, 'ab');
select big = '9007199254740993', '9007199254740992' = big, f = 0.1, f = '0.1', c = 'ab ', c = 'abcd' from near;
--> true | false | true | true | true | false
select small = 257, small < 257, small = 1.0, small = null from near;
--> false | true | true | NULL

-- Text that is no number equals no number.
select small = 'x', small <=> 'x', small < 'x' from near;
--> false | false | NULL

select big = 1.5D from near; -- expected-error {{comparing bigint with double}} [10014] expected-note {{hive.strict.checks.type.safety=false}}
set hive.strict.checks.type.safety=false;
select big = concat('900719925474099', small + 1) from near;
--> true
