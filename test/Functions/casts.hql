-- CAST, and how each type prints.
-- RUN: env TZ=America/Los_Angeles %hivec -f %s | FileCheck %s --match-full-lines

select cast(300 as tinyint), cast(300.5 as tinyint), cast(1e10 as int), cast(1e10 as smallint),
  cast(-1.9D as int);
-- CHECK: 44 NULL 2147483647 -1 -1
select cast('1.9' as int), cast('+1' as int), cast(' 1' as int), cast('1e2' as int),
  cast('.' as int), cast('300' as tinyint);
-- CHECK-NEXT: 1 1 NULL NULL NULL NULL
select cast(' 1.5d ' as double), cast('1e' as double), cast('1e2' as decimal),
  cast(1.25 as decimal(2,1)), cast(100 as decimal(2,0));
-- CHECK-NEXT: 1.5 NULL 100 1.3 NULL
select cast('false' as boolean), cast('' as boolean), cast(0.0 as boolean), cast(true as string),
  concat(true, '!');
-- CHECK-NEXT: true false false TRUE true!
select cast('héllo' as varchar(2)), length(cast('a  ' as char(5))),
  hex(cast(cast('a' as char(3)) as binary));
-- CHECK-NEXT: hé 1 612020

-- Java 8 does not always print the fewest digits.
select 1e7, 9999999D, 1e-3, 1e-4, 123456789012345678D, 4.9e-324, 1.7976931348623157e308;
-- CHECK-NEXT: 1.0E7 9999999.0 0.001 1.0E-4 1.2345678901234568E17 4.9E-324 1.7976931348623157E308
select 2e23, 1e23, power(2, -44), power(2, 63), cast(2147483648 as float), cast(1e20 as float),
  cast(cast(1.1 as float) as double);
-- CHECK-NEXT: 1.9999999999999998E23 9.999999999999999E22 5.6843418860808015E-14 9.223372036854776E18 2.14748365E9 1.0E20 1.100000023841858

-- Dates and timestamps.
select cast('2021-1-5' as date), cast('2021-02-31' as date), cast('2021-13-01' as date),
  cast('2021-01-05 01:02:03' as date);
-- CHECK-NEXT: 2021-01-05 2021-03-03 NULL 2021-01-05
select cast('2021-01-05' as timestamp), cast('2021-01-05 25:61:61' as timestamp),
  cast('2021-01-05T01:02:03' as timestamp);
-- CHECK-NEXT: 2021-01-05 00:00:00 2021-01-06 02:02:01 NULL
select cast(1500 as timestamp), cast(1.2345678999 as timestamp), cast(-1.2345678999D as timestamp);
-- CHECK-NEXT: 1969-12-31 16:00:01.5 1969-12-31 16:00:01.234567899 1969-12-31 15:59:58.765432101
select cast(cast(-1.5 as timestamp) as int), cast(cast(-1.5 as timestamp) as double),
  cast(date '2021-01-05' as int);
-- CHECK-NEXT: -2 -1.5 NULL
select cast(9223372036854775807 as timestamp), cast(1e15 as timestamp), cast(-1e300 as timestamp);
-- CHECK-NEXT: NULL NULL 1969-12-31 16:00:00

-- Bytes that are no UTF-8.
select unhex('61FF62');
-- CHECK-NEXT: a�b
