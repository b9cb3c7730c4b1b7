-- Mathematics and rounding.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select abs(-3), abs(-2147483648), abs(-1.5), sign(-0.5), sign(-2D), factorial(20), factorial(21);
-- CHECK: 3 2147483648 1.5 -1 -1.0 2432902008176640000 NULL
select sqrt(16), sqrt(-1), cbrt(27), power(2, 10), power(0, -1), exp(0), ln(0), log(2, 8),
  log(1, 2), log10(1000), log2(8);
-- CHECK-NEXT: 4.0 NULL 3.0 1024.0 Infinity 1.0 NULL 3.0 NULL 3.0 3.0
select sin(0), cos(0), acos(2), degrees(pi()), radians(180), e();
-- CHECK-NEXT: 0.0 1.0 NaN 180.0 3.141592653589793 2.718281828459045
select bin(10), conv('zz', 36, 10), conv('-1', 10, 16), conv('-1', 10, -16), conv('12x', 10, 2),
  conv('1', 1, 2);
-- CHECK-NEXT: 1010 1295 FFFFFFFFFFFFFFFF -1 1100 NULL
select round(2.5), round(-2.5D), round(1.005D, 2), round(1250, -2), round(127Y, -1), round(9.99, 1),
  round(-0.4D);
-- CHECK-NEXT: 3 -3.0 1.01 1300 -126 10 0.0
select bround(2.5), bround(3.5D), bround(1250, -2), floor(-0.5), ceil(-0.5D), trunc(-1.999D, 2),
  trunc(1999, -2);
-- CHECK-NEXT: 2 4.0 1200 -1 0 -1.99 1900
select typeof(round(12.345, 1)), typeof(round(12.345, -1)), typeof(floor(12.345)),
  typeof(floor(1.5D)), typeof(abs(1Y)), typeof(sign(1.5));
-- CHECK-NEXT: decimal(4,1) decimal(3,0) decimal(3,0) bigint int int
