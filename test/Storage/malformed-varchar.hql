-- A STRING keeps bytes that are no UTF-8. In a VARCHAR or CHAR, each malformed sequence is U+FFFD.
-- RUN: printf '\351,\243\243x,\342\202\n' > %t.txt
-- RUN: %hivec --hivevar file=%t.txt -f %s | FileCheck %s --match-full-lines

create table t (s string, v varchar(2), c char(3)) row format delimited fields terminated by ',';
load data local inpath '${hivevar:file}' into table t;
select hex(s), hex(v), hex(c) from t;
-- CHECK: E9 EFBFBDEFBFBD EFBFBD

-- IN compares Java's strings, and = the bytes.
select s in ('�', 'x'), s = '�' from t;
-- CHECK-NEXT: true false
