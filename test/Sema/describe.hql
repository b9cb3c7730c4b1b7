-- The parts of a column that DESCRIBE can name, and what SHOW refuses.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec

create table t (a array<struct<x:int,Y:string>>, m map<string,array<date>>);
describe t a.$elem$;
--> x | int | from deserializer
--> y | string | from deserializer
describe t a.$elem$.y;
--> y | string | from deserializer
describe t m.$key$;
--> $key$ | string | from deserializer
describe t m.$value$.$elem$;
--> $elem$ | date | from deserializer
describe t a.$key$; -- expected-error {{no part named '$key$'}} [10002]
describe t z; -- expected-error {{no column named 'z'}} [10002]
describe default.t.a; -- expected-error {{write a space}} [10004]
describe t partition (p=1); -- expected-error {{not partitioned}} [40000]
describe missing; -- expected-error {{no table named 'missing'}} [10001]
show conf 'hive.no.such.thing'; -- expected-error {{no setting named}} [40000]
