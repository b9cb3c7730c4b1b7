-- Operators on numbers, and their result types.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

-- Integers wrap around, and dividing by zero gives NULL.
select 127Y + 1Y, 2147483647 + 1, 9223372036854775807L * 2, -127Y - 2Y;
-- CHECK: -128 -2147483648 -2 127
select 7 / 2, 7 div 2, -7 div 2, 7 / 0, 7 % 0, 7.5 / 0;
-- CHECK-NEXT: 3.5 3 -3 NULL NULL NULL
select -7 % 3, 7 % -3, pmod(-7, 3), pmod(7, -3), -5.5 % 2, pmod(-5.5D, 2);
-- CHECK-NEXT: -1 1 2 -2 -1.5 0.5

-- Text counts as a double.
select '4' + 1, 'four' + 1, - '4', + 'four';
-- CHECK-NEXT: 5.0 NULL -4.0 four
select typeof(1Y + 1S), typeof(1 + 1L), typeof(1L + cast(1 as float)), typeof(1.5 + 1D),
  typeof(1 / 1), typeof('1' * 1);
-- CHECK-NEXT: smallint bigint float double double double

-- Decimals keep their digits up to 38, and then give up the fraction, down to six.
select typeof(1.25 + 100.5), typeof(1.25 * 100.5), typeof(1.25 / 100.5), typeof(100.5 % 1.25),
  typeof(pmod(100.5, 1.25));
-- CHECK-NEXT: decimal(6,2) decimal(8,3) decimal(9,7) decimal(3,2) decimal(5,2)
select 1.0 / 3, 0.1 + 0.2, 0.1D + 0.2D, 99999999999999999999999999999999999999 + 1;
-- CHECK-NEXT: 0.333333 0.3 0.30000000000000004 NULL
select 12345678901234567890.123456789 * 12345678901.123456789;
-- CHECK-NEXT: NULL

-- Bits.
select 12 & 10, 12 | 10, 12 ^ 10, ~ 12;
-- CHECK-NEXT: 8 14 6 -13
select shiftleft(1, 31), shiftleft(1, 32), shiftleft(1L, 32), shiftright(-16, 2),
  shiftrightunsigned(-16, 28);
-- CHECK-NEXT: -2147483648 1 4294967296 -4 15
select typeof(pmod(cast(null as decimal(38,28)), cast(null as decimal(38,10))));
-- CHECK-NEXT: decimal(38,28)
