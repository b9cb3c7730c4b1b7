-- Expressions and groups that are looked up by the codes of a dictionary give what rows would.
-- RUN: %hivec %serial -i %S/Inputs/numbers.hql -f %s | %check
-- RUN: %hivec %parallel --hiveconf hivec.batch.rows=100 -i %S/Inputs/numbers.hql -f %s | %check

create table coded stored as parquet as
select n, if(n % 5 = 0, null, array('red', 'green', 'blue')[n % 3]) colour, n % 7 digit from numbers;

-- The NULLs have no entry in the dictionary.
select upper(nvl(colour, 'none')), count(*) from coded where digit < 3 group by upper(nvl(colour, 'none'));
-- CHECK: BLUE 6858
-- CHECK-NEXT: GREEN 6859
-- CHECK-NEXT: NONE 5143
-- CHECK-NEXT: RED 6856
select colour, digit % 2, count(*) from coded group by colour, digit % 2;
-- CHECK-NEXT: NULL 0 6857
-- CHECK-NEXT: NULL 1 5143
-- CHECK-NEXT: blue 0 9143
-- CHECK-NEXT: blue 1 6857
-- CHECK-NEXT: green 0 9143
-- CHECK-NEXT: green 1 6857
-- CHECK-NEXT: red 0 9143
-- CHECK-NEXT: red 1 6857

-- A branch sees the codes of its own rows.
select sum(case when n % 2 = 0 then length(colour) when digit = 1 then digit * 10 end) from coded;
-- CHECK-NEXT: 138860

-- An entry that no row of the result has may fail.
select count(*) from (select digit from coded where digit < 6) t where assert_true(digit < 6) is null;
-- CHECK-NEXT: 51429

-- A volatile call is made for each row.
select count(distinct digit + rand(1)) from coded;
-- CHECK-NEXT: 60000

-- A join's build side is a dictionary too.
create table names (k int, name string);
insert into names values (0, 'zero'), (1, 'one'), (2, 'two'), (3, null);
select name, name is null or name like 't%', count(*) from numbers left join names on n % 6 = k
group by name, name is null or name like 't%';
-- CHECK-NEXT: NULL true 30000
-- CHECK-NEXT: one false 10000
-- CHECK-NEXT: two true 10000
-- CHECK-NEXT: zero false 10000
