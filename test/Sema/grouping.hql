-- RUN: %python %S/../Inputs/verify.py %s %hivec
create table users (id bigint, name string, age int, tags array<string>, home struct<city:string>);
create table visits (id bigint, page string) partitioned by (day string, hour int);

select name, count(*) from users; -- expected-error {{'name' is neither}} [10025]
select age + 1, name from users group by age + 1; -- expected-error {{'name' is neither}} [10025]
select u.name from users u group by u.age; -- expected-error {{'name' is neither}} [10002]
select age from users where sum(age) > 1; -- expected-error {{cannot be used in WHERE}} [10128]
select sum(max(age)) from users; -- expected-error {{another aggregate}} [10128]
select distinct age, sum(id) from users; -- expected-error {{SELECT DISTINCT}} [10128]
select distinct age from users group by age; -- expected-error {{both}} [10034]
select upper(distinct name) from users; -- expected-error {{takes no DISTINCT}} [10285]
select age from users having age > 1; -- expected-error {{HAVING needs}} [40000]
select 1 from users group by age grouping sets (()); -- expected-error {{is empty}} [10211]
select 1 from users group by age grouping sets (name); -- expected-error {{not in the GROUP BY}} [10213]
select sum(age) from users group by age with cube; -- expected-error {{cannot also be}} [10210]
select grouping(name) from users group by age with rollup; -- expected-error {{must be a GROUP BY key}} [10409]
select age from users order by 2; -- expected-error {{has 1 column}} [10221]
select age from users order by age sort by age; -- expected-error {{ORDER BY and SORT BY}} [10049]

select rank() over (order by id rows 1 preceding) from users; -- expected-error {{no bounded frame}} [40000]
select rank() from users; -- expected-error {{needs an OVER}} [10247]
select 1 from users where rank() over (order by id) = 1; -- expected-error {{in WHERE}} [10002]
select sum(lag(age) over (order by id)) from users; -- expected-error {{OVER clause too}} [10247]
select upper(name) over () from users; -- expected-error {{takes no OVER}} [10011]
select sum(age) over w from users; -- expected-error {{no window named 'w'}} [40000]
select sum(age) over a from users window a as (b), b as (a); -- expected-error {{itself}} [40000]
select sum(age) over (rows between 1 following and 1 preceding) from users; -- expected-error {{ends before}} [40000]
select sum(age) over (order by id, age range 1 preceding) from users; -- expected-error {{exactly one}} [40000]

set hive.groupby.position.alias=true;
select count(*) from users group by 2; -- expected-error {{has 1 item}} [10220]
set hive.groupby.skewindata=true;
select count(distinct age), count(distinct name) from users; -- expected-error {{only one DISTINCT}} [10022]
set hive.map.aggr=false;
select age from users group by age with cube; -- expected-error {{hive.map.aggr}} [10209]
set hive.cbo.enable=false;
select * from users order by 1; -- expected-error {{hive.cbo.enable}} [10219]
select count(distinct *) from users; -- expected-error {{name the columns}} [40000]
select max(u.*) from (select age from users) u; -- expected-error {{name the columns}} [40000]
select max(u.*) over () from (select age from users) u; -- expected-error {{name the columns}} [40000]
