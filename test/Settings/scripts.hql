-- The settings of TRANSFORM.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

set own.a=1;
set own.b=2;
set hive.script.operator.env.blacklist=own.b;
set hive.script.operator.id.env.var=WHICH;
select transform(1) using 'sh -c "cat >/dev/null; echo [$own_a][$own_b][$WHICH]"' as (line);
--> [1][][SCR_{{\d+}}]

set hivevar:ten=0123456789;
set hivevar:h=${ten}${ten}${ten}${ten}${ten}${ten}${ten}${ten}${ten}${ten};
set hivevar:k=${h}${h}${h}${h}${h}${h}${h}${h}${h}${h};
set hivevar:k7=${k}${k}${k}${k}${k}${k}${k};
set own.long=${k7}${k7}${k7};
select transform(1) using 'sh -c "cat >/dev/null; printf %s $own_long | wc -c"' as (n int);
--> 21000
set hive.script.operator.truncate.env=true;
select transform(1) using 'sh -c "cat >/dev/null; printf %s $own_long | wc -c"' as (n int);
--> 20480

set hive.exec.script.wrapper=env WRAPPED=yes;
select transform(1) using 'sh -c "cat >/dev/null; echo $WRAPPED"' as (line);
--> yes
reset hive.exec.script.wrapper;

set hive.script.recordreader=org.apache.hadoop.hive.ql.exec.BinaryRecordReader;
set hive.binary.record.max.length=2;
select transform('abc') using 'tr "\n" d' as (piece);
--> ab
--> cd
reset hive.script.recordreader;
set hive.script.recordwriter=com.example.Writer;
select transform(1) using 'cat' as (n); -- expected-error {{record class 'com.example.Writer'}} [90008]
reset hive.script.recordwriter;
set hive.script.serde=org.apache.hadoop.hive.serde2.OpenCSVSerde;
select transform('a', 'b') using 'od -An -tx1' as (line);
--> 22 61 22 2c 22 62 22 0a
