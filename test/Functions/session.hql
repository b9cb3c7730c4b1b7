-- What depends on settings, files and the registry.
-- RUN: printf 'one\r\ntwo' > %t.txt
-- RUN: %hivec -d lines=%t.txt -f %s | FileCheck %s --match-full-lines

select in_file('one', '${lines}'), in_file('two', '${lines}'), in_file('on', '${lines}');
-- CHECK:      true true false

create table r (n int);
insert into r values (2), (null);
-- trunc takes a NULL count of digits for none, and a decimal literal that overflows is NULL.
select trunc(1.255D, n), 1E99BD from r;
-- CHECK-NEXT: 1.25 NULL
-- CHECK-NEXT: 1.0 NULL

set hive.compat=latest;
set hive.int.timestamp.conversion.in.seconds=true;
select n / 3, cast(n as timestamp) from r where n = 2;
-- CHECK-NEXT: 0.666667 1970-01-01 00:00:02

show functions like 'sha*';
-- CHECK-NEXT: sha
-- CHECK-NEXT: sha1
-- CHECK-NEXT: sha2
describe function md5;
-- CHECK-NEXT: md5(text | binary) - The MD5 digest, in hexadecimal.
