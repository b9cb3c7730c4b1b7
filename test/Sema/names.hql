-- RUN: %python %S/../Inputs/verify.py %s %hivec
create table users (id bigint, name string, age int, tags array<string>, home struct<city:string>);
create table visits (id bigint, page string) partitioned by (day string, hour int);

select nmae from users; -- expected-error {{no column named 'nmae' in users}} [10004] expected-note {{'name'}}
select u.nmae from users u; -- expected-error {{no column named 'nmae' in u}} [10002]
select usr.name from users; -- expected-error {{no table or column named 'usr'}} [10004]
select x.* from users; -- expected-error {{no table named 'x'}} [10009]
select users from users; -- expected-error {{is a table, not a column}} [10002]
select home.town from users; -- expected-error {{no field named 'town'}} [40000]
select age.years from users; -- expected-error {{int has no fields}} [10042]
select uper(name) from users; -- expected-error {{no function named 'uper'}} [10011] expected-note {{'upper'}}
select count_if(age > 1) from users; -- expected-error {{count_if}} [10011] expected-note {{Spark}}
select id from users a join users b on a.id = b.id; -- expected-error {{more than one column}} [10007]
select 1 from users join users; -- expected-error {{are called 'users'}} [10008]
select 1 from users a join users b on c.id = a.id; -- expected-error {{named 'c'}} [10009]
select b.age from users a left semi join users b on a.id = b.id; -- expected-error {{'b'}} [10004]
select * from (select id, age as id from users) t;
select 1 from (select id, age as id from users) t; -- expected-error {{more than one column}} [10007]
select id from (select id, id from users) t;
select name as n from users sort by name; -- expected-error {{no column named 'name'}} [10004]
select name as n from users order by age;

-- A missing table is one error, whatever is asked of it.
select a, t.b, * from usres t where c > 1; -- expected-error {{no table named 'usres'}} [10001] expected-note {{'users'}}
with recent as (select 1) select * from recnt; -- expected-error {{'recnt'}} [10001] expected-note {{'recent'}}
with a as (select * from b), b as (select * from a) select * from a; -- expected-error {{itself}} [40000]

select one, -- expected-error {{'one'}} [10004]
       upper(two) + 1, -- expected-error {{'two'}} [10004]
       128Y, -- expected-error {{does not fit in tinyint}} [10029]
       1l, -- expected-error {{upper case}} [10029]
       date '1/2/2020', -- expected-error {{yyyy-mm-dd}} [40000]
       interval 'x' day, -- expected-error {{'x' is not valid in a day interval}} [10014]
       cast(tags as int) -- expected-error {{cannot cast array<string> to int}} [10014]
from users where tags; -- expected-error {{has type array<string>, not boolean}} [40000]
select city from (select home, home away from users) u group by home.city, away.city; -- expected-error {{may be home.city or away.city}} [10007]
select percentile_approx(age, '0.5') from users; -- expected-error {{a fraction or an array of them}} [10016]

create table base (a int);
create view over_base as select a from base;
alter table base change a b int;
select * from over_base; -- expected-error {{no column named 'a'}} [10002] expected-note {{view default.over_base}}

create temporary macro twice(n int) n * 2;
select twice(1, 2); -- expected-error {{takes 1 argument}} [10015]

-- A Java function may be any kind of function, and its result fits anywhere.
create temporary function mystery as 'com.example.Mystery';
select upper(mystery(name)), mystery(age).x + 1 from users where mystery(id);
select age, mystery(name) from users group by age;
select a, b from users lateral view mystery(tags) m as a, b;

select 1 from users a join users b on a.id = age; -- expected-error {{more than one column}} [10008]
select age from users group by age order by name; -- expected-error {{'name' is neither}} [10004]
select twice(tags) from users; -- expected-error {{'n' of twice is int}} [10016]
select 1 from users where tags = tags; -- expected-error {{only as the keys of a join}} [10016]

-- A cast keeps the name of a table's column, unless another item has it.
select age from (select cast(age as string) from users) t;
select `_c0`, age from (select cast(age as string), age from users) t;
select `_c0` from (select cast(age as string) from users group by age) t;
select home.city from users home; -- expected-error {{no column named 'city' in home}} [10002]

-- Notes explain why a name that is there cannot be used.
select age + 1 next from users where next > 1; -- expected-error {{'next'}} [10004] expected-note {{cannot be used in WHERE}}
select age + 1 next, next + 1 from users; -- expected-error {{'next'}} [10004] expected-note {{alias of the select list}}
select id from users distribute by age; -- expected-error {{'age'}} [10004] expected-note {{only the columns that}}
select u.page from users u join visits v on u.id = v.id; -- expected-error {{'page' in u}} [10002] expected-note {{'v.page'}}
