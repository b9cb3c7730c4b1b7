-- RUN: %python %S/../Inputs/verify.py %s %hivec
create table users (id bigint, name string, age int, tags array<string>, home struct<city:string>);
create table visits (id bigint, page string) partitioned by (day string, hour int);

select 1 from users a, users b; -- expected-warning {{each row meets every row}}
select 1 from users a join users b on a.age < b.age; -- expected-warning {{each row meets every row}}
select 1 from users a, users b, users c where a.id = c.id and b.id = c.id;
select 1 from users a cross join users b;
select 1 from users where age > (select avg(age) from users);
select 1 from users, (select avg(age) mean from users) m where age > mean;

select 1 from users where id = name; -- expected-warning {{comparing bigint with string}}
select 1 from users where id = '12';
select 1 from users where id in (select name from users); -- expected-warning {{may lose precision}}
select 1 from users where name between 1L and 2L; -- expected-warning {{may lose precision}}
select 1 from users join (select name id from users) b using (id); -- expected-warning {{may lose precision}}

select 1 from visits where page = 'a'; -- expected-warning {{every partition of 'visits'}}
select 1 from (select * from visits) v where day = 'a';
select '${nope}'; -- expected-warning {{is not defined}}
set hive.exec.paralel=true; -- expected-warning {{no setting named}} expected-note {{'hive.exec.parallel'}}

insert into users (name, age) select age, name from users; -- expected-warning {{'age' goes into column 'name'}}
insert into users (name, age) select name, age + 1 from users;

select /*+ BROADCAST(b) */ 1 from users a join users b on a.id = b.id; -- expected-warning {{is Spark's}}
