-- Fields, indexes, casts and conditions.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

create table nested as select array(10, 20) a, map('k', 1) m, named_struct('x', 1, 'y', named_struct('z', 'deep')) s,
  array(named_struct('n', 1), named_struct('n', 2)) many;
select a[1], a[2], a[-1], m['k'], m['none'], s.x, S.Y.z, nested.s.x, many.n, many[1].n from nested;
--> 20 | NULL | NULL | 1 | NULL | 1 | deep | 1 | [1,2] | 2
select a[1Y], map(1L, 'one')[1] from nested;
--> 20 | one
select named_struct('x', 1).x, array(named_struct('n', 1), null).n, if(false, named_struct('x', 1), null).x;
--> 1 | [1,null] | NULL
select a['0'] from nested; -- expected-error {{index}} [10030]
select a[1.5] from nested; -- expected-error {{index}} [10030]
select m[array(1)] from nested; -- expected-error {{key}} [10032]
select s[0] from nested; -- expected-error {{struct}} [10033]
select m.k from nested; -- expected-error {{has no fields}} [10042]
select a.n from nested; -- expected-error {{has no fields}} [10042]
select s.z from nested; -- expected-error {{no field named 'z'}} [40000]
select s = named_struct('x', 1, 'y', named_struct('z', 'deep')) from nested;
--> true
select m = m from nested; -- expected-error {{only as the keys of a join}} [10016]

-- A type's name is a cast too.
select int('12'), string(1.5D), boolean(0), double('1e2'), date('2020-01-02'), tinyint(257);
--> 12 | 1.5 | false | 100.0 | 2020-01-02 | 1
select cast(1 as binary); -- expected-error {{cannot cast int to binary}} [10014]
select cast('a' as datetime); -- expected-error {{DATETIME}} [10099]
select cast(1500 as timestamp), cast(1.5 as timestamp);
--> 1970-01-01 00:00:01.5 | 1970-01-01 00:00:01.5
set hive.int.timestamp.conversion.in.seconds=true;
select cast(1500 as timestamp), cast(true as timestamp);
--> 1970-01-01 00:25:00 | 1970-01-01 00:00:01

select case id when 1 then 'one' when 2 then 'two' end, case when team = 10 then pay else 0.5D end
from staff where id in (1, 5) order by 2;
--> NULL | 0.5
--> one | 300.0
select id not between 2 and 4, id not in (1, 2), name not like 'a%', name not rlike '^a' from staff where id = 1;
--> true | false | false | false

-- A star gives a function all of the columns.
select concat(*), struct(t.*) from teams t where team = 10;
--> 10ops400 | {"col1":10,"col2":"ops","col3":400}
select *; -- expected-error {{no columns}} [10002]
select id from staff where date '2020-01-01'; -- expected-error {{has type date, not boolean}} [40000]
select id from staff where null;
select default + 1 from staff; -- expected-error {{default}} [10004]

select upper(name) ignore nulls from staff; -- expected-error {{neither WITHIN GROUP nor a NULLS clause}} [40000]
select max(pay) within group (order by id) from staff; -- expected-error {{WITHIN GROUP}} [90001]
select ds_kll_n(name) from staff; -- expected-error {{ds_kll_n}} [90001]
