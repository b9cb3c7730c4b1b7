-- The functions that Hive 3 and 4 added.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select array_distinct(array(2, 1, 2)), array_union(array(1, 2), array(2, 3)),
  array_intersect(array(1, 2), array(2, 3)), array_except(array(1, 2), array(2, 3));
-- CHECK:      [2,1] [1,2,3] [2] [1]
select array_min(array(2, null, 1)), array_max(array(2, 1)), array_position(array(5, 6), 6),
  array_slice(array(1, 2, 3), 1, 2), array_join(array('a', null), '-', '?');
-- CHECK-NEXT: 1 2 2 [2,3] a-?
select array_append(array(1), 2), array_remove(array(1, 2, 1), 1), array_compact(array(1, null));
-- CHECK-NEXT: [1,2] [2] [1]
select quote("it's"), trim('xxaxx', 'x'), mid('abc', 2, 1), 'ab' like any ('x%', 'a%'),
  'ab' like all ('x%', 'a%');
-- CHECK-NEXT: 'it\'s' a b true false
select width_bucket(5, 0, 10, 4), width_bucket(11, 0, 10, 4), tanh(0), cosh(0), null is not true;
-- CHECK-NEXT: 3 5 0.0 1.0 true
select json_read('{"a":[1]}', 'struct<a:array<int>,b:string>'),
  to_epoch_milli(timestamp '1970-01-01 00:00:01.5');
-- CHECK-NEXT: {"a":[1],"b":null} 1500
select add_months('2021-01-31 10:00:00', 1, 'yyyy-MM-dd HH'),
  tumbling_window(timestamp '2021-03-04 05:16:00', interval '15' minute);
-- CHECK-NEXT: 2021-02-28 10 2021-03-04 05:15:00
select cast('04-MAR-2021' as date format 'DD-MON-YYYY'),
  cast(timestamp '2021-03-04 15:06:00' as string format 'YYYY/MM HH12:MI AM');
-- CHECK-NEXT: 2021-03-04 2021/03 03:06 PM
select datetime_legacy_hybrid_calendar(date '0601-03-07'), datetime_legacy_hybrid_calendar(date '2021-03-04');
-- CHECK-NEXT: 0601-03-04 2021-03-04
select posexplode(map('k', 1));
-- CHECK-NEXT: 0 k 1
