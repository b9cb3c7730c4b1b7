-- Comparisons, logic and conditionals.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select 1 = '1.0', 1 in ('1.0'), '10' < '9', '10' < 9, 0.0D = -0.0D, cast('NaN' as double) > 1e308;
-- CHECK: true false true false true true
select cast('a ' as char(4)) = cast('a' as char(2)), cast('a ' as varchar(4)) = 'a',
  date '2021-05-06' = '2021-5-6';
-- CHECK-NEXT: true false true
select null = null, null <=> null, 1 <=> null, 2 in (1, null), 1 in (1, null), 2 between 1 and null,
  0 between 1 and null;
-- CHECK-NEXT: NULL true false NULL true NULL false
select struct(1, 'a') in (struct(2, 'b'), struct(1L, 'a')), array(1) in (array(1), array(2));
-- CHECK-NEXT: true true
select cast(null as boolean) and false, cast(null as boolean) and true,
  cast(null as boolean) or true, cast(null as boolean) or false, not cast(null as boolean);
-- CHECK-NEXT: false NULL true NULL NULL
select if(null, 1, 2), coalesce(null, null, 3), nvl(null, 'x'), nullif(1, 1.0), nullif(1, 2);
-- CHECK-NEXT: 2 3 x NULL 1
select case 2 when 1 then 'one' when 2 then 'two' end, case when 1 > 2 then 'yes' end;
-- CHECK-NEXT: two NULL
select greatest(1, 2.5, 2), least('b', 'a'), greatest(1, null), greatest(1, '2');
-- CHECK-NEXT: 2.5 a NULL 2.0
select typeof(if(true, 1, 'a')), typeof(coalesce(1, 1.5)), typeof(coalesce(1Y, 1L)),
  typeof(greatest(1, '2'));
-- CHECK-NEXT: string decimal(11,1) bigint double
