-- Macros and functions that a session or a database defines.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

create temporary macro answer() 42;
create temporary macro half(n int) n / 2;
create temporary macro quarter_of(n double) half(n) / 2;

-- An argument is converted to its parameter's type.
select answer(), half(5), half('7'), quarter_of(9.9D), HALF(max(pay)) from staff;
--> 42 | 2.5 | 3.5 | 2.25 | 150.0
select answer(1); -- expected-error {{takes 0 arguments, but was given 1}} [10015]
select half(id) over () from staff; -- expected-error {{takes no OVER}} [10011]
create temporary macro answer() 43;
select answer();
--> 43

create temporary macro m(a int, b int) a; -- expected-error {{does not use its parameter 'b'}} [40000]
create temporary macro m(a int) a + b; -- expected-error {{no column named 'b'}} [10004]
create temporary macro m(a int, A int) a; -- expected-error {{two columns named 'a'}} [10036]
create temporary macro `d.m`() 1; -- expected-error {{belongs to no database}} [40000]
drop temporary macro answer;
select answer(); -- expected-error {{no function named 'answer'}} [10011]

-- A function whose class is one of Hive's is that built-in.
create temporary function total as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum';
create temporary function each as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode';
select total(n) from staff lateral view each(array(id, 1)) t as n;
--> 20
create database lib;
create function lib.loud as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
select loud('a'); -- expected-error {{no function named 'loud'}} [10011]
use lib;
select loud('a'), lib.loud('b');
--> A | B
create function loud as 'com.example.Loud'; -- expected-error {{lib.loud already exists}} [40000]
create function nowhere.f as 'com.example.F'; -- expected-error {{no database named 'nowhere'}} [10072]
create function f as 'java.lang.String'; -- expected-error {{not the class of a function}} [40000]
create function f as ''; -- expected-error {{needs the name of a class}} [40000]
create temporary function lib.f as 'com.example.F'; -- expected-error {{belongs to no database}} [40000]

-- Any other class is accepted, and fails when a row reaches it.
create temporary function theirs as 'com.example.TheirUDAF';
create temporary function rows_of as 'com.example.RowsUDTF';
select theirs(id) from default.staff; -- expected-error {{nothing is bound to it}} [90018] expected-note {{hivec.yaml}}
select rows_of(id) as (a, b) from default.staff; -- expected-error {{nothing is bound to it}} [90018]

drop function missing;
drop temporary macro missing;
set hive.exec.drop.ignorenonexistent=false;
drop function if exists missing;
drop function missing; -- expected-error {{no function named 'missing'}} [10011]
drop temporary macro missing; -- expected-error {{no macro named 'missing'}} [10011]
drop function upper; -- expected-error {{built-in}} [10301]
