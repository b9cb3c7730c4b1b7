-- VALUES as a query, and as the rows of an INSERT.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

select col1, typeof(col1), col2 from (values (1, 'a'), (2.5D, null), (1 + 2, upper('b'))) t order by col1;
--> 1.0 | double | a
--> 2.5 | double | NULL
--> 3.0 | double | B
select * from (values (1), (array(1))) t; -- expected-error {{this value is array<int>, but those above are int}} [40000]
select * from (values (1, 2), (3)) t; -- expected-error {{this row has 1 value, but the first has 2}} [40000]
select * from (values (n)) t; -- expected-error {{no column named 'n'}} [10004]

-- An inserted number is read from its text.
create table t (s string, small tinyint, d decimal(4,2), day date, b boolean);
insert into t values (1.50, 300, -1.005, '2020-02-29', true), (-7, '12', 100, 'soon', null);
select * from t order by s;
--> -7 | 12 | NULL | NULL | NULL
--> 1.50 | NULL | -1.01 | 2020-02-29 | true
insert into t values (1, 2, 3, 4, 5, 6); -- expected-error {{needs 5 columns, but is given 6}} [10044]
insert into t (s) values (array(1)); -- expected-error {{cannot store array<int>}} [10044]

create table nested (a array<int>, m map<string,int>);
insert into nested values (array(1, 2), map('k', 1)), (null, null);
select * from nested order by size(a);
--> NULL | NULL
--> [1,2] | {"k":1}
insert into nested values (1, null); -- expected-error {{cannot store}} [10044]
