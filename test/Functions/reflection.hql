-- The Java methods that reflect, java_method and reflect2 know.
-- RUN: env TZ=America/Los_Angeles %hivec -f %s | FileCheck %s --match-full-lines

select reflect('java.lang.Math', 'max', 2, 3), reflect('java.lang.Math', 'round', -2.5D),
  reflect('java.lang.Math', 'floorMod', -7, 3), java_method('java.lang.Math', 'sqrt', 4D);
-- CHECK: 3 -2 2 2.0
select reflect('java.lang.Integer', 'parseInt', 'ff', 16),
  reflect('java.lang.Integer', 'toHexString', -1), reflect('java.lang.String', 'valueOf', true),
  reflect('java.lang.String', 'isEmpty');
-- CHECK-NEXT: 255 ffffffff true true
select reflect('java.net.URLEncoder', 'encode', 'a b&é', 'UTF-8'),
  reflect('java.net.URLDecoder', 'decode', 'a+b%26%C3%A9'),
  length(reflect('java.util.UUID', 'randomUUID'));
-- CHECK-NEXT: a+b%26%C3%A9 a b&é 36
select reflect2('banana', 'lastIndexOf', 'an'), reflect2('banana', 'substring', 1, 3),
  reflect2('banana', 'replaceFirst', 'a', 'o'), reflect2('banana', 'matches', 'an'),
  reflect2(300, 'byteValue');
-- CHECK-NEXT: 3 an bonana false 44
select reflect2(timestamp '2021-03-04 05:06:07', 'getYear'), reflect2(date '2021-03-04', 'getTime');
-- CHECK-NEXT: 121 1614844800000
select typeof(reflect2(1, 'doubleValue')), typeof(reflect2('a', 'getBytes')),
  typeof(reflect('java.lang.Math', 'abs', 1));
-- CHECK-NEXT: double binary string
