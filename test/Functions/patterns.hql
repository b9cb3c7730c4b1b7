-- LIKE, and Java's regular expressions.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select 'héllo' like 'h_l%', 'a%b' like 'a\\%b', 'axb' like 'a\\%b', 'a\nb' like 'a%',
  'abc' rlike '^b', 'abc' rlike 'b', 'abc' rlike '';
-- CHECK: true true false true false true false
select regexp_extract('k=12', '(\\w)=(\\d+)', 2), length(regexp_extract('k', '(\\d)')),
  regexp_extract('b', '(a)?b', 1);
-- CHECK-NEXT: 12 0 NULL
select regexp_replace('abc', '(?<n>b)', '[$1\\$]'), regexp_replace('abc', 'b*', '-'),
  regexp_replace('abc', '[a-c&&[^b]]', '-');
-- CHECK-NEXT: a[b$]c -a--c- -b-
select regexp_replace('aé b', '\\b', '|'), regexp_replace('aé', '\\w', '-'),
  regexp_replace('a中', '\\p{IsHan}', '-'), regexp_replace('a1', '\\p{Alpha}', '-');
-- CHECK-NEXT: |aé| |b| -é a- -1
select split('a,b,,', ','), split('abc', ''), split('a.b', '.'), str_to_map('a:1,b,c:2:3'),
  str_to_map('a=1&b=2', '&', '=');
-- CHECK-NEXT: ["a","b","",""] ["a","b","c",""] ["","","",""] {"a":"1","b":null,"c":"2:3"} {"a":"1","b":"2"}
