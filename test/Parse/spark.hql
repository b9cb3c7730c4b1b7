-- RUN: %python %S/../Inputs/verify.py %s %hivec
create table users (id bigint, name string, tags array<string>);

select id::string from users; -- expected-error {{':'}} [90002] expected-note {{CAST(value AS type)}}
select filter(tags, t -> t = 'a') from users; -- expected-error {{'>'}} [90002] expected-note {{no lambdas}}
create or replace temporary view v as select 1; -- expected-error {{'temporary'}} [90002] expected-note {{use a CTE}}
cache table users; -- expected-error {{'cache'}} [90002] expected-note {{Spark SQL}}
select count(*) filter (where id > 1) from users; -- expected-error {{'('}} [90002] expected-note {{CASE}}
select cast(id as long) from users; -- expected-error {{'long'}} [90002] expected-note {{BIGINT}}
select name, count(*) from users group by all; -- expected-error {{'all'}} [90002] expected-note {{list the keys}}
select 1 from users where name ilike 'a%'; -- expected-error {{'ilike'}} [90002] expected-note {{lower(text)}}

-- These parse, but as something else.
select 1 from users natural join users b on true; -- expected-warning {{alias of users}} expected-warning {{each row meets}}
select 1 from users semi join users b on semi.id = b.id; -- expected-warning {{alias of users}} expected-note {{LEFT SEMI JOIN}}
