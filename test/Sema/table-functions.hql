-- Table functions in a select list, in a LATERAL VIEW and in FROM.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

create table posts as select 1 id, array('a', 'b') tags union all select 2 id, array('c') tags;

select explode(tags) as tag from posts order by tag desc limit 1;
--> c
select posexplode(tags) as (place, tag) from posts where id = 2;
--> 0 | c
select * from posts lateral view explode(tags) t where col = 'b';
--> 1 | ["a","b"] | b
select id, t.tag, n from posts lateral view explode(tags) t as tag lateral view explode(array(length(tag), 7)) u as n
where id = 2 order by n;
--> 2 | c | 1
--> 2 | c | 7

-- OUTER keeps a row for which the function gives none.
select id, n from posts lateral view explode(if(id = 1, array(5), null)) t as n;
--> 1 | 5
select id, n from posts lateral view outer explode(if(id = 1, array(5), null)) t as n order by id;
--> 1 | 5
--> 2 | NULL
select t.b from table(stack(2, 1, 'x', 2, 'y')) t (a, b) where a = 2;
--> y

select explode(tags) as t from posts sort by t; -- expected-error {{SORT BY}} [10078]
select explode(tags) as t from posts cluster by t; -- expected-error {{CLUSTER BY}} [10079]
select explode(tags) as t from posts distribute by t; -- expected-error {{DISTRIBUTE BY}} [10080]
select explode(tags) from posts lateral view explode(tags) t as tag; -- expected-error {{a LATERAL VIEW}} [10082]
select upper(explode(tags)) from posts; -- expected-error {{whole select list}} [10081]
select distinct explode(tags) from posts; -- expected-error {{DISTINCT}} [10081]
select explode(distinct tags) from posts; -- expected-error {{takes no DISTINCT}} [10285]
select posexplode(tags) as tag from posts; -- expected-error {{gives 2 columns here, but 1 name is listed}} [10083]
select 1 from posts lateral view explode(array(max(id))) t as n; -- expected-error {{a LATERAL VIEW}} [10128]
select id from posts lateral view explode(tags) t as id; -- expected-error {{more than one column}} [10007]
