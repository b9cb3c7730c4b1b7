-- EXPORT, and the tables that IMPORT makes or fills.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

create table t (n int) partitioned by (p string) tblproperties ('color'='red');
insert into t partition (p='a') values (1);
insert into t partition (p='b') values (2);
export table t to '${tmp}/t';
create table flat as select 3 n;
export table flat to '${tmp}/flat';

-- Without a name, the table keeps its own.
create database other;
use other;
import from '${tmp}/t';
select * from t order by n;
--> 1 | a
--> 2 | b
show tblproperties t ('color');
--> red
import table part partition (p='b') from '${tmp}/t';
select * from part;
--> 2 | b
import table part partition (p='a') from '${tmp}/t';
select count(*) from part;
--> 2
import table part from '${tmp}/t'; -- expected-error {{already has the partition}} [10118]
import table third partition (p='c') from '${tmp}/t'; -- expected-error {{no such partition}} [10006]

-- An external table reads the export where it lies, unless it is given a place.
import external table in_place from '${tmp}/flat';
import table moved from '${tmp}/flat' location '${tmp}/moved';
select input__file__name like '%/flat/data/%' from in_place;
--> true
select input__file__name like '%/moved/%' from moved;
--> true

create table empty (n int);
import table empty from '${tmp}/flat';
select * from empty;
--> 3
import table empty from '${tmp}/flat'; -- expected-error {{empty}} [10119]
create table wide (n bigint);
import table wide from '${tmp}/flat'; -- expected-error {{their columns}} [10120]
import table empty from '${tmp}/t'; -- expected-error {{their partition columns}} [10120]
import external table empty from '${tmp}/flat'; -- expected-error {{their kind}} [10120]
import table empty from '${tmp}/flat' location '${tmp}/elsewhere'; -- expected-error {{their location}} [10120]
create table columnar (n int) stored as orc;
import table columnar from '${tmp}/flat'; -- expected-error {{their file format}} [10120]
create table commas (n int) row format delimited fields terminated by ',';
import table commas from '${tmp}/flat'; -- expected-error {{their SerDe}} [10120]
create table spread (n int) clustered by (n) into 2 buckets;
import table spread from '${tmp}/flat'; -- expected-error {{their buckets}} [10120]

import table x from '${tmp}/none'; -- expected-error {{holds no export}} [10027]
insert overwrite directory '${tmp}/text' select 'no JSON';
dfs -mv ${tmp}/text/000000_0 ${tmp}/text/_metadata;
import table x from '${tmp}/text'; -- expected-error {{metadata}} [10116]
create view v as select 1;
export table v to '${tmp}/v'; -- expected-error {{is a view}} [10090]
export table t to '${tmp}/r' for replication ('1'); -- expected-error {{replication}} [90001]
