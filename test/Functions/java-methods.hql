-- The Java methods behind reflect and reflect2, and the rarer conversions of printf.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

select reflect('java.lang.Math', 'sqrt', 16D), reflect('java.lang.Math', 'pow', 2D, 3D), reflect('java.lang.Math', 'abs', -1.5D),
  reflect('java.lang.Double', 'parseDouble', '1e3'), reflect('java.net.URLDecoder', 'decode', 'a%20b+c');
--> 4.0 | 8.0 | 1.5 | 1000.0 | a b c
select reflect2('aB', 'toUpperCase'), reflect2('aB', 'toLowerCase'),
  reflect2('\t a \n', 'trim'), reflect2('a.a', 'replaceAll', 'a', 'b'), reflect2('abc', 'indexOf', 99);
--> AB | ab | a | b.b | 2
select reflect2('abc', 'substring', 2, 9); -- expected-error {{no characters from 2 to 9}} [10014]

select printf('%h %h %a', 'ab', true, 0D), printf('%f %e', double('NaN'), double('-Infinity'));
--> c21 4cf 0x0.0p0 | NaN -Infinity
select printf('%q', 1); -- expected-error {{is no conversion}} [10014]
select printf('%-d', 1); -- expected-error {{lack a width}} [10014]
select printf('%.2d', 1); -- expected-error {{takes no precision}} [10014]
select printf('%#d', 1); -- expected-error {{cannot have the flag '#'}} [10014]

select get_json_object('{"a":[{"b":1},{"b":2}]}', '$.a.b'), get_json_object('{"a":[[1,2],[3]]}', '$.a[0][1]'),
  get_json_object('{"a":["x\\ty"]}', '$.a'), get_json_object('{"a":[1]}', '$.a[5]');
--> [1,2] | 2 | ["x\ty"] | NULL
