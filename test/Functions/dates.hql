-- Dates, times, zones and intervals.
-- RUN: env TZ=America/Los_Angeles %hivec -f %s | FileCheck %s --match-full-lines

select year('2021-03-04x'), quarter('2021-12-01'), month('2021-14-01'), day(date '2021-03-04'),
  dayofweek('2021-03-07'), weekofyear('2021-01-03'), year('2021');
-- CHECK: 2021 4 2 4 1 53 NULL
select hour('2021-03-04 05:06:07'), minute('5:6:7'), second(timestamp '2021-03-04 05:06:07.9'),
  hour('2021-03-04');
-- CHECK-NEXT: 5 6 7 NULL
select to_date('2021-03-04 05:06:07'), date_add('2020-02-28', 2), date_sub('2021-01-01', 1),
  datediff('2021-03-15', '2021-03-13 23:00:00');
-- CHECK-NEXT: 2021-03-04 2020-03-01 2020-12-31 2
select add_months('2021-02-28', 1), add_months('2021-01-30', 1), last_day('2020-02-10'),
  next_day('2021-03-04', 'thu'), next_day('2021-03-04', 'x');
-- CHECK-NEXT: 2021-03-31 2021-02-28 2020-02-29 2021-03-11 NULL
select months_between('2021-03-31', '2021-02-28'),
  months_between('2021-03-01 12:00:00', '2021-02-15'), trunc('2021-05-10', 'Q'),
  trunc('2021-05-10', 'mm');
-- CHECK-NEXT: 1.0 0.56451613 2021-04-01 NULL
select floor_week(timestamp '2021-03-14 12:00:00'), floor_hour(timestamp '2021-03-14 12:34:56');
-- CHECK-NEXT: 2021-03-08 00:00:00 2021-03-14 12:00:00

-- The calendar is Julian up to October 1582.
select date_add('1582-10-04', 1), cast('1500-02-29' as date), datediff('1970-01-01', '0001-01-01'),
  dayofweek('1500-01-01'), last_day('1582-10-01');
-- CHECK-NEXT: 1582-10-15 1500-02-29 719164 4 1582-10-31

-- Java's patterns.
select date_format('2021-01-03 15:04:05.678', 'G yy MMMM EEE D w W F u a h k S z Z XXX'),
  date_format('2021-01-03', 'q');
-- CHECK-NEXT: AD 21 January Sun 3 2 2 1 7 PM 3 15 678 PST -0800 -08:00 NULL
select from_unixtime(0), from_unixtime(86400, "yyyyMMdd'T'HH");
-- CHECK-NEXT: 1969-12-31 16:00:00 19700101T16
select unix_timestamp('2021-03-04 05:06:07'), unix_timestamp('2021-03-04'),
  unix_timestamp('4/Mar/2021:01:02:03 +0100', 'd/MMM/yyyy:HH:mm:ss Z');
-- CHECK-NEXT: 1614863167 NULL 1614816123
select unix_timestamp(timestamp '1969-12-31 15:59:59.5'), to_unix_timestamp(date '1970-01-02');
-- CHECK-NEXT: 0 115200

-- Zones, and a night on which the clocks change.
select from_utc_timestamp('2021-07-01 00:00:00.5', 'Europe/London'),
  to_utc_timestamp('2021-07-01', 'GMT+5:30'), from_utc_timestamp('2021-07-01', 'Nowhere');
-- CHECK-NEXT: 2021-07-01 01:00:00.5 2021-06-30 18:30:00 2021-07-01 00:00:00
select cast('2021-03-14 02:30:00' as timestamp), timestamp '2021-03-14 00:00:00' + interval '1' day;
-- CHECK-NEXT: 2021-03-14 03:30:00 2021-03-15 01:00:00
select date '2021-01-31' + interval '1-1' year to month,
  timestamp '2021-03-15 00:00:00' - date '2021-03-14';
-- CHECK-NEXT: 2022-02-28 0 23:00:00.000000000
select interval 25 hours + interval '1.5' second, - interval '14' month, month(interval '14' month);
-- CHECK-NEXT: 1 01:00:01.500000000 -1-2 2
