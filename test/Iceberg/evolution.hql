-- Columns are found by id and files keep their partition spec, so old files outlive any change.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d format=parquet
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d format=orc
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d format=avro
set hivec.hive.version=4.0;

create table t (id int, a string, b string, f float, m decimal(4,1)) stored by iceberg stored as ${format};
insert into t values (1, 'a1', 'b1', 0.5, 1.5);
alter table t change column a x string;
alter table t change column b a string first;
alter table t change column id id bigint;
alter table t change column f f double;
alter table t change column m m decimal(20,1);
select * from t where id = 1 and f = 0.5 and m = 1.5;
--> b1 | 1 | a1 | 0.5 | 1.5

-- A column that takes a dropped one's name does not get its values.
alter table t replace columns (a string, id bigint);
alter table t add columns (x string, born date);
insert into t values ('b2', 2, 'x2', '2020-02-29');
select * from t order by id;
--> b1 | 1 | NULL | NULL
--> b2 | 2 | x2 | 2020-02-29
select id from t where x is null;
--> 1

alter table t set partition spec (year(born));
insert into t values ('b3', 3, 'x3', '1969-12-31');
alter table t set partition spec (month(born), truncate(1, a));
insert into t values ('b4', 4, 'x4', '2020-02-01');
select spec_id, `partition` from default.t.files where spec_id > 0 order by 1;
--> 1 | {"born_year":-1,"born_month":null,"a_trunc_1":null}
--> 2 | {"born_year":null,"born_month":601,"a_trunc_1":"b"}
select id from t where born >= '2020-02-01' order by id;
--> 2
--> 4
delete from t where id in (1, 3);
select id from t order by id;
--> 2
--> 4
insert overwrite table t select * from t; -- expected-error {{earlier partition spec}} [40000]
alter table t compact 'major';
select spec_id, record_count from default.t.files;
--> 2 | 2

alter table t change column id id int; -- expected-error {{'id'}} [40000]
alter table t change column a a int; -- expected-error {{'a'}} [40000]
alter table t replace columns (id bigint, a string); -- expected-error {{can only drop columns}} [40000]
alter table t replace columns (a string, id bigint, x string); -- expected-error {{'born'}} [40000]
alter table t set tblproperties ('uuid'='0'); -- expected-error {{cannot be set}} [40000]
alter table t set tblproperties ('format-version'='1'); -- expected-error {{cannot go back}} [40000]
alter table t set fileformat orc; -- expected-error {{cannot be altered in this way}} [10134]

-- The files stay where they are, and the old name is free.
alter table t rename to u;
create table t (id int) stored by iceberg;
insert into t values (9);
drop table t;
select id from u order by id;
--> 2
--> 4
