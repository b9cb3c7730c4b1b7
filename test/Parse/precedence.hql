-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

select 1 + 2 * 3, 2 * 3 ^ 1, 1 | 2 & 3, - - 1, 10 - 4 - 3, 7 div 2 % 2;
--> 7 | 4 | 3 | 1 | 3 | 1
select 'a' || 1 + 2, 1 < 2 = true, not 1 = 2, true or false and false, 2 between 1 and 3 and false;
--> a3 | true | true | true | false
select 'a' 'b' "c", 'it\'s', '\u0041\102', _utf8 0x43;
--> abc | it's | AB | C

-- Set operators have one precedence, and what follows the last operand applies to the whole.
select 1 n union select 2 intersect select 2;
--> 2
select 1 n union all select 3 union all select 2 order by n desc limit 2;
--> 3
--> 2
(select explode(array(1, 3, 2)) n order by n desc) limit 1;
--> 3
(select explode(array(1, 3, 2)) n limit 2) order by n desc;
--> 3
--> 1
