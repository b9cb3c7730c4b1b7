-- Java's format strings and number patterns.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select printf('%3d|%-3d|%04d|%+d|%,d|%(d', 1, 2, -3, 4, 1234567, -7);
-- CHECK:   1|2  |-003|+4|1,234,567|(7)
select printf('%x %X %#o %08x %c', -1, 255, 8, -1Y, 233);
-- CHECK-NEXT: ffffffff FF 010 000000ff é
select printf('%.0f %.2f %,.1f %08.2f %e %g %g %a', 2.5D, 1.005D, 1234567.25, -2.5, 12345.678, 12345.678, 1e-5, 256.75D);
-- CHECK-NEXT: 3 1.01 1,234,567.3 -0002.50 1.234568e+04 12345.7 1.00000e-05 0x1.00cp8
select printf('%.3s %S %b %b %d %2$s %<s %%', 'abcdef', 'é', null, 'x', null);
-- CHECK-NEXT: abc É false true null é é %
select printf('%tF %<tT.%<tL %<Tb %<tj', timestamp '2021-03-04 05:06:07.089');
-- CHECK-NEXT: 2021-03-04 05:06:07.089 MAR 063

-- Ties go to the even digit, by the double's exact value.
select format_number(1234567.891, 2), format_number(2.5, 0), format_number(0.15D, 1),
  format_number(0.25D, 1), format_number(-0.001, 2), format_number(1e20, 0);
-- CHECK-NEXT: 1,234,567.89 2 0.1 0.2 -0.00 100,000,000,000,000,000,000
select format_number(0.5, '#.00'), format_number(0.5, '#.##'), format_number(1234.5, '$#,##0.00'),
  format_number(-5, '0;0 DR'), format_number(0.256, '0.0%');
-- CHECK-NEXT: .50 0.5 $1,234.50 5 DR 25.6%
select format_number(12345.678, '0.###E0'), format_number(12345.678, '##0.##E00'),
  format_number(5, "'#'000");
-- CHECK-NEXT: 1.235E4 12.346E03 #005
