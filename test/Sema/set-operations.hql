-- UNION, INTERSECT and EXCEPT: how many copies of a row they keep, and in which type.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

create table l (n int);
create table r (n int);
insert into l values (1), (1), (1), (2), (null), (null);
insert into r values (1), (1), (3), (null);

select count(*) from (select n from l union all select n from r) u;
--> 10
select n from l union select n from r order by n;
--> NULL
--> 1
--> 2
--> 3
select n from l intersect select n from r order by n;
--> NULL
--> 1
select n from l intersect all select n from r order by n;
--> NULL
--> 1
--> 1
select n from l except select n from r;
--> 2
select n from l except all select n from r order by n;
--> NULL
--> 1
--> 2
select n from r minus select n from l;
--> 3

-- They apply from the left. ORDER BY and LIMIT belong to the whole, unless they are in parentheses.
select 1 n union select 1 n union all select 1 n;
--> 1
--> 1
select n from l except select 1 except select null;
--> 2
(select n from l order by n desc limit 1) union all (select n from r order by n desc limit 1) order by n limit 5;
--> 2
--> 3

select typeof(n), n from (select 1Y n union all select 2L n) u order by n limit 1;
--> bigint | 1
select typeof(n), n from (select 1 n union all select 2.5D n union all select null n) u order by n desc limit 2;
--> double | 2.5
--> double | 1.0
select typeof(s) from (select cast('a' as varchar(2)) s union all select 'b' s) u limit 1;
--> string
select 1 union all select 'a'; -- expected-error {{is string on this side of UNION, but int before it}} [40000]
select 1 intersect select 1, 2; -- expected-error {{this side of INTERSECT has 2 columns}} [40000]

-- The first side names the columns.
select 1 a union all select 2 b order by b; -- expected-error {{no column named 'b'}} [10004]
