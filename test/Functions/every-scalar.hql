-- A plain call of each scalar function and operator. The other files here hold their corner cases.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -d tmp=%t

-- Operators.
select 7 + 2, 7 - 2, 7 * 2, 7 / 2, -7 % 2, -7 div 2, pmod(-7, 3), negative(7), positive(-7);
--> 9 | 5 | 14 | 3.5 | -1 | -3 | 2 | -7 | -7
select 12 & 10, 12 | 10, 12 ^ 10, ~12, shiftleft(3, 2), shiftright(-8, 1), shiftrightunsigned(-8, 28);
--> 8 | 14 | 6 | -13 | 12 | -4 | 15
select 1 = 1, 1 == 2, 1 <> 1, 1 != 2, 1 < 1, 1 <= 1, 2 > 1, 1 >= 2, null <=> null, 1 <=> null;
--> true | false | false | true | false | true | true | false | true | false
select 3 between 1 and 3, 4 between 1 and 3, 2 in (1, 2), 3 in (1, null), isnull(1), isnotnull(1);
--> true | false | true | NULL | false | true
select true and false, true or false, not true, ! false, boolean(null) and false, boolean(null) or false;
--> false | true | false | true | false | NULL
select case when false then 1 when true then 2 end, case 3 when 1 then 'a' else 'b' end, if(1 > 2, 'a', 'b');
--> 2 | b | b
select coalesce(null, 2, 3), nvl(null, 4), nullif(1, 1), nullif(1, 2), greatest(1, 3, 2), least(2, 1, 3);
--> 2 | 4 | NULL | 1 | 3 | 1
select mod(7, 4), null is true, true is not true, false is false, null is not false;
--> 3 | false | false | true | true

-- Mathematics.
select abs(-2), sign(-2D), sqrt(9), cbrt(27), power(2, 10), pow(4, 0.5), factorial(5), pi(), e();
--> 2 | -1.0 | 3.0 | 3.0 | 1024.0 | 2.0 | 120 | 3.141592653589793 | 2.718281828459045
select round(exp(2), 6), round(ln(10), 6), round(log(3, 81), 6), round(log2(32), 6), log10(1000);
--> 7.389056 | 2.302585 | 4.0 | 5.0 | 3.0
select round(sin(1), 6), round(cos(1), 6), round(tan(1), 6), round(asin(0.5), 6), round(acos(0.5), 6), round(atan(1), 6);
--> 0.841471 | 0.540302 | 1.557408 | 0.523599 | 1.047198 | 0.785398
select round(sinh(1), 6), round(cosh(1), 6), round(tanh(1), 6);
--> 1.175201 | 1.543081 | 0.761594
select degrees(pi()), round(radians(90), 6), bin(10), conv('ff', 16, 2), rand(42);
--> 180.0 | 1.570796 | 1010 | 11111111 | 0.7275636800328681
select round(2.5D), bround(2.5D), floor(-1.5D), ceil(-1.5D), ceiling(1.2D), trunc(1.29D, 1);
--> 3.0 | 2.0 | -2 | -1 | 2 | 1.2
select width_bucket(7, 0, 10, 5);
--> 4

-- Dates and times. 17 May 2021 was the Monday of week 20.
select year('2021-05-19'), quarter('2021-05-19'), month('2021-05-19'), day('2021-05-19'), dayofmonth('2021-05-19'),
  dayofweek('2021-05-19'), weekofyear('2021-05-19');
--> 2021 | 2 | 5 | 19 | 19 | 4 | 20
select to_date('2021-05-19 10:20:30'), date_add('2021-05-19', 13), date_sub('2021-05-19', 19),
  datediff('2021-05-19', '2020-05-19'), add_months('2021-01-31', 1), months_between('2021-05-19', '2021-02-19');
--> 2021-05-19 | 2021-06-01 | 2021-04-30 | 365 | 2021-02-28 | 3.0
select last_day('2020-02-10'), next_day('2021-05-19', 'MO'), trunc('2021-05-19', 'MM'),
  hour('2021-05-19 10:20:30'), minute('2021-05-19 10:20:30'), second('2021-05-19 10:20:30');
--> 2020-02-29 | 2021-05-24 | 2021-05-01 | 10 | 20 | 30
select floor_year(t), floor_quarter(t), floor_month(t), floor_week(t) from (select timestamp '2021-05-19 10:20:30.4' t) s;
--> 2021-01-01 00:00:00 | 2021-04-01 00:00:00 | 2021-05-01 00:00:00 | 2021-05-17 00:00:00
select floor_day(t), floor_hour(t), floor_minute(t), floor_second(t) from (select timestamp '2021-05-19 10:20:30.4' t) s;
--> 2021-05-19 00:00:00 | 2021-05-19 10:00:00 | 2021-05-19 10:20:00 | 2021-05-19 10:20:30
select date_format('2021-05-19', 'EEE d MMM yy'), from_unixtime(86461), to_unix_timestamp('1970-01-02 00:01:01'),
  unix_timestamp('02/01/1970', 'dd/MM/yyyy');
--> Wed 19 May 21 | 1970-01-02 00:01:01 | 86461 | 86400
select from_utc_timestamp('2021-05-19 10:00:00', 'Asia/Tokyo'), to_utc_timestamp('2021-05-19 10:00:00', 'Asia/Tokyo');
--> 2021-05-19 19:00:00 | 2021-05-19 01:00:00
select cast_format(date '2021-05-19', 'DD/MM/YYYY', 'string'), internal_interval('month', 14),
  to_epoch_milli(timestamp '1970-01-01 00:00:02'), datetime_legacy_hybrid_calendar(date '1582-10-15'),
  tumbling_window(timestamp '2021-05-19 10:20:30', interval '1' hour);
--> 19/05/2021 | 1-2 | 2000 | 1582-10-15 | 2021-05-19 10:00:00
set hivec.current.timestamp=2021-05-19 10:20:30;
select current_date, current_timestamp;
--> 2021-05-19 | 2021-05-19 10:20:30

-- Text.
select length('né'), char_length('né'), character_length('né'), octet_length('né'), ascii('A'), chr(66);
--> 2 | 2 | 2 | 3 | 65 | B
select lower('aB'), lcase('aB'), upper('aB'), ucase('aB'), initcap('aB cD'), reverse('abc'), repeat('ab', 2);
--> ab | ab | AB | AB | Ab Cd | cba | abab
select concat('<', space(2), '>'), concat_ws('-', 'a', 'b'), lpad('a', 3, '.'), rpad('a', 3, '.'),
  concat('<', trim(' a '), ltrim(' b '), rtrim(' c '), '>');
--> <  > | a-b | ..a | a.. | <ab  c>
select substr('abcd', 2, 2), substring('abcd', -1), substring_index('a.b.c', '.', 2), instr('abab', 'b'),
  locate('b', 'abab', 3), elt(2, 'a', 'b'), field('c', 'a', 'b', 'c'), find_in_set('b', 'a,b');
--> bc | d | a.b | 2 | 4 | b | 3 | 2
select mid('abcd', 3), position('c', 'abcd'), quote('a'), 'ab' like all ('a%', '%b'), 'ab' like any ('b%', '%a');
--> cd | 3 | 'a' | true | false
select replace('aXa', 'a', 'b'), translate('abc', 'ab', 'x'), soundex('Robert'), levenshtein('kitten', 'sitting'),
  sentences('One two. Three!'), printf('%03d %s', 7, 'up'), format_number(1234.567D, 2);
--> bXb | xc | R163 | 3 | [["One","two"],["Three"]] | 007 up | 1,234.57
select 'abc' like 'a_', 'abc' rlike 'b.', 'abc' regexp '^b', regexp_extract('k=12', '=(\\d+)', 1),
  regexp_replace('a1b22', '\\d+', '#'), split('a,b', ','), str_to_map('a:1');
--> false | true | false | 12 | a#b# | ["a","b"] | {"a":"1"}
select mask('Ab-12'), mask_first_n('Ab-12', 2), mask_last_n('Ab-12', 2), mask_show_first_n('Ab-12', 1),
  mask_show_last_n('Ab-12', 1), mask_hash('abc');
--> Xx-nn | Xx-12 | Ab-nn | Ax-nn | Xx-n2 | 900150983cd24fb0d6963f7d28e17f72
insert overwrite local directory '${tmp}/words' select 'one';
select in_file('one', '${tmp}/words/000000_0'), in_file('two', '${tmp}/words/000000_0');
--> true | false

-- Bytes. The digests of "abc" are those of their standards, and the cipher text is OpenSSL's.
select hex(255), string(unhex('4142')), base64(binary('abc')), string(unbase64('YWJj')), hex(encode('é', 'ISO-8859-1')),
  decode(unhex('00E9'), 'UTF-16BE');
--> FF | AB | YWJj | abc | E9 | é
select crc32('abc'), md5('abc'), sha1('abc'), sha('abc') = sha1('abc');
--> 891568578 | 900150983cd24fb0d6963f7d28e17f72 | a9993e364706816aba3e25717850c26c9cd0d89d | true
select sha2('abc', 224);
--> 23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7
select hex(aes_encrypt('abc', '0123456789abcdef')),
  string(aes_decrypt(unhex('1D25821C3E311EEA2D4DD8633A25C1B5'), '0123456789abcdef'));
--> 1D25821C3E311EEA2D4DD8633A25C1B5 | abc
select hash(1, 'a'), uuid() rlike '^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$';
--> 128 | true

-- Documents.
select get_json_object('{"a":[{"b":1}]}', '$.a[0].b'), parse_url('http://example.com/p?k=v', 'QUERY', 'k');
--> 1 | v
select json_read('[1,2]', 'array<int>');
--> [1,2]
select xpath(x, 'a/b/text()'), xpath_string(x, 'a/b[2]'), xpath_boolean(x, 'a/c'), xpath_short(x, 'a/b'),
  xpath_int(x, 'sum(a/b)'), xpath_long(x, 'count(a/b)'), xpath_float(x, 'a/b[2]'), xpath_double(x, 'sum(a/b)'),
  xpath_number(x, 'a/b * 3')
from (select '<a><b>1</b><b>2.5</b></a>' x) s;
--> ["1","2.5"] | 2.5 | false | 1 | 3 | 2 | 2.5 | 3.5 | 3.0

-- Collections.
select array(1, 2)[1], map('a', 1), map_keys(map('a', 1)), map_values(map('a', 1)), size(array(1, 2)), struct(1, 'a'),
  named_struct('n', 1), create_union(1, 2, 'b');
--> 2 | {"a":1} | ["a"] | [1] | 2 | {"col1":1,"col2":"a"} | {"n":1} | {1:"b"}
select array_contains(array(1, 2), 2), sort_array(array(2, 3, 1)),
  sort_array_by(array(named_struct('n', 1), named_struct('n', 2)), 'n', 'DESC'), extract_union(create_union(1, 2, 'b'), 1);
--> true | [1,2,3] | [{"n":2},{"n":1}] | b
select array_append(a, 4), array_compact(array(null, 1)), array_distinct(a), array_remove(a, 3), array_slice(a, 1, 2),
  array_join(a, '+'), array_min(a), array_max(a), array_position(a, 1)
from (select array(3, 1, 3) a) s;
--> [3,1,3,4] | [1] | [3,1] | [1] | [1,3] | 3+1+3 | 1 | 3 | 2
select array_union(array(1), array(2, 1)), array_intersect(array(1, 2), array(2)), array_except(array(1, 2), array(2));
--> [1,2] | [2] | [1]

-- Java's methods, checks, and the session.
select reflect('java.lang.Math', 'max', 2, 3), java_method('java.lang.Integer', 'toHexString', 255),
  reflect2('abc', 'indexOf', 'c');
--> 3 | ff | 2
select assert_true(1 < 2), sq_count_check(1L);
--> NULL | 1
select enforce_constraint(1 < 2), typeof(1 + 1L);
--> true | bigint
create table one as select 1 n;
select assert_true(n > 1) from one; -- expected-error {{assert_true is not true}} [90017]
select enforce_constraint(n > 1) from one; -- expected-error {{breaks a CHECK or NOT NULL}} [90017]
select sq_count_check(n + 1L) from one; -- expected-error {{more than one row}} [90017]
select cardinality_violation(n) from one; -- expected-error {{several source rows}} [90017]
create database shop;
use shop;
set user.name=root;
select current_database(), current_schema(), current_catalog(), current_user(), logged_in_user(), current_groups()[0];
--> shop | shop | hive | root | root | root
select version();
--> 2.3.{{\d+}} hivec
