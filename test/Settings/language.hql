-- Settings that change how a statement is read.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

select "n" from (select 1 n) t;
--> n
set hive.support.quoted.identifiers=standard;
select "n", 'say "n"', `n` /* "open */ from (select 1 "n") "t";
--> 1 | say "n" | 1
create view "v" as select 7 "a ""b"" `c`";
select "nothing" from v; -- expected-error {{nothing}} [10004]
set own.text="as it is";
set own.text;
--> own.text="as it is"
reset hive.support.quoted.identifiers;
select `a "b" ``c``` from v;
--> 7

set hivevar:x=1;
set hive.variable.substitute=false;
select '${x}';
--> ${x}
set hivevar:y=${x};
set hivevar:z=${y};
set hive.variable.substitute=true;
select ${z};
--> 1
set hive.variable.substitute.depth=2;
select ${z}; -- expected-error {{still not resolved after 2 substitutions}} [90003]
reset hive.variable.substitute.depth;

create table t as select explode(array(7, 7)) n;
select n from t group by 1; -- expected-error {{n}} [10025]
set hive.groupby.orderby.position.alias=true;
select n from t group by 1;
--> 7

set hive.test.currenttimestamp=2001-02-03 04:05:06;
select current_timestamp;
--> 2001-02-03 04:05:06

create table `a/b` (n int);
set hive.support.special.characters.tablename=false;
create table `a/c` (n int); -- expected-error {{a/c}} [40000]
