-- ORDER BY, SORT BY, DISTRIBUTE BY, CLUSTER BY and LIMIT: what their keys see, and which go together.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

-- NULL is the least value, unless the key says otherwise.
select team from staff where id > 3 order by team;
--> NULL
--> 30
select team from staff where id > 3 order by team desc;
--> 30
--> NULL
select team from staff where id > 3 order by team nulls last;
--> 30
--> NULL
select team from staff where id > 3 order by team desc nulls first;
--> NULL
--> 30

-- An alias hides the column of its name. ORDER BY alone sees columns that are not selected.
select -id as pay from staff order by pay limit 1;
--> -5
select name from staff order by pay + id limit 1;
--> ed
select s.name from staff s order by s.name desc limit 1 offset 1;
--> di
select team from staff group by team order by sum(pay) desc limit 1;
--> 10
select distinct team from staff order by pay; -- expected-error {{no column named 'pay'}} [10004] expected-note {{only the columns that}}
select name from staff order by count(*); -- expected-error {{ORDER BY}} [10128]
select name from staff order by (select 1); -- expected-error {{subquery cannot be used}} [10249]
select id a, pay a from staff order by a; -- expected-error {{more than one column}} [10007]
select name from staff cluster by id; -- expected-error {{no column named 'id'}} [10004]

select id from staff where id < 3 sort by id desc;
--> 2
--> 1
select pay from staff where id > 3 cluster by pay;
--> 50
--> 100
select team t, count(*) from staff where id < 4 group by team distribute by team sort by team desc;
--> 20 | 1
--> 10 | 2
select id from staff order by id limit 4, 10;
--> 5
select id from staff limit 0;

select id from staff cluster by id distribute by id; -- expected-error {{CLUSTER BY and DISTRIBUTE BY}} [10046]
select id from staff order by id distribute by id; -- expected-error {{ORDER BY and DISTRIBUTE BY}} [10047]
select id from staff cluster by id sort by id; -- expected-error {{CLUSTER BY and SORT BY}} [10048]
select id from staff order by id cluster by id; -- expected-error {{ORDER BY and CLUSTER BY}} [10050]

select name, pay from staff order by 2, 1 limit 1;
--> ed | 50
select name from staff order by 0; -- expected-error {{ORDER BY 0 is outside}} [10221]

-- With positions off, a number is a constant, and the next key decides.
set hive.orderby.position.alias=false;
select name, pay from staff order by 2, name limit 1;
--> ann | 300

set hive.strict.checks.large.query=true;
select id from staff order by id; -- expected-error {{needs a LIMIT}} [10051]
select id from staff order by id limit 1;
--> 1
