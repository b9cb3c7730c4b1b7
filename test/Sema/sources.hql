-- RUN: %python %S/../Inputs/verify.py %s %hivec
create table users (id bigint, name string, age int, tags array<string>, home struct<city:string>);
create table visits (id bigint, page string) partitioned by (day string, hour int);

select 1 from users where age in (select id, age from users); -- expected-error {{must give 1 column}} [10250]
select 1 from users group by (select 1); -- expected-error {{cannot be used in GROUP BY}} [10249]
select 1 from users a where exists (select 1 from users b where exists
  (select 1 from users c where c.id = a.id)); -- expected-error {{directly around}} [10249]
select 1 from users a where age in (select a.age from users b); -- expected-error {{named 'a'}} [10004]
select 1 from users a where exists (select max(age) from users b where a.id = b.id); -- expected-error {{correlated EXISTS}} [10250]
select id from users union all select id, age from users; -- expected-error {{has 2 columns}} [40000]
select id from users except select tags from users; -- expected-error {{is array<string>}} [40000]
select tags from users union all select array(1); -- expected-error {{is array<int>}} [40000]
select array(1) union all select array(1L); -- expected-error {{is array<bigint>}} [40000]
select 1 from users a where exists -- expected-error {{RIGHT or FULL JOIN}} [10249]
  (select 1 from users b full join users c on b.id = c.id and b.id = a.id);
select 3 <=> all (select 2); -- expected-error {{by <=>}} [90001]

select explode(tags), id from users; -- expected-error {{other items}} [10075]
select id, explode(tags) from users; -- expected-error {{whole select list}} [10081]
select explode(tags) as (a, b) from users; -- expected-error {{gives 1 column}} [10083]
select explode(tags) from users group by tags; -- expected-error {{GROUP BY}} [10077]
select id as (a, b) from users; -- expected-error {{only a table function}} [10088]
select 1 from users lateral view upper(name) t; -- expected-error {{not a table function}} [10011]
select transform(id) using 'cat' as a, a from users; -- expected-error {{listed twice}} [10074]
select 1 from users lateral view explode(tags) t join visits; -- expected-error {{cannot be joined}} [10085]
select transform(id) using 'cat' recordreader 'a.B' from users; -- expected-error {{'a.B'}} [90008]
select /*+ mapjion(users) */ 1 from users; -- expected-error {{no hint}} [40000] expected-note {{'mapjoin'}}
select 1 from users tablesample (bucket 1 out of 2); -- expected-error {{has no buckets}} [10060]
select 1 from users tablesample (bucket 3 out of 2 on id); -- expected-error {{no bucket 3}} [10061]
select 1 from users tablesample (101 percent); -- expected-error {{from 0 to 100}} [40000]

set hive.mapred.mode=strict;
select id from users order by id; -- expected-error {{needs a LIMIT}} [10051]
select 1 from users a cross join users b; -- expected-error {{an equality must link}} [10052]
select 1 from users where id = name; -- expected-error {{may lose precision}} [10014]
