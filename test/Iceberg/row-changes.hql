-- INSERT OVERWRITE, TRUNCATE, UPDATE, DELETE and MERGE, with delete files and by copying.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d mode=merge-on-read -d format=parquet
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d mode=copy-on-write -d format=orc
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d mode=merge-on-read -d format=avro
set hivec.hive.version=4.0;

create table t (id int, v string, k int) partitioned by spec (k) stored by iceberg stored as ${format}
  tblproperties ('write.delete.mode'='${mode}', 'write.update.mode'='${mode}', 'write.merge.mode'='${mode}');
create view rows_of_t as select concat_ws(' ', sort_array(collect_list(concat(id, nvl(v, '-'), k)))) from t;
insert into t values (1, 'a', 0), (2, 'b', 0), (3, 'c', 1), (4, null, 1), (5, 'e', 2);

delete from t where v = 'a';
select (count(*) > 0) = ('${mode}' = 'merge-on-read') from default.t.delete_files;
--> true
select count(*) from t;
--> 4
-- A row may move to another partition.
update t set v = 'B', k = 2 where id = 2;
update t set v = upper(v) where id in (select max(id) from t);
select * from rows_of_t;
--> 2B2 3c1 4-1 5E2

merge into t using (select stack(3, 3, 'x', 4, 'y', 6, 'z') as (id, v)) s on t.id = s.id
  when matched and t.v is null then delete
  when matched then update set v = s.v
  when not matched then insert values (s.id, s.v, 3);
select * from rows_of_t;
--> 2B2 3x1 5E2 6z3
merge into t using (select explode(array(2, 2)) id) s on t.id = s.id when matched then delete; -- expected-error {{more than one}} [90017]

-- A condition that whole files meet writes nothing.
delete from t where k = 3;
select operation, summary['deleted-data-files'], summary['added-files-size'] from default.t.snapshots
  order by committed_at desc, summary['total-records'] limit 1;
--> delete | 1 | NULL
set hive.optimize.delete.metadata.only=false;
insert into t values (6, 'z', 3);
delete from t where k = 3;
select (count(*) > 0) = ('${mode}' = 'merge-on-read') from default.t.delete_files where `partition`.k = 3;
--> true

-- An overwrite replaces the partitions that it has rows for.
insert overwrite table t values (7, 'g', 2), (8, 'h', 4);
select * from rows_of_t;
--> 3x1 7g2 8h4
truncate table t partition (k=4);
alter table t drop partition (k < 2);
select * from rows_of_t;
--> 7g2
insert into t values (9, 'i', 2), (10, 'j', 2);
delete from t where id = 9;
optimize table t rewrite data;
select content, record_count from default.t.files;
--> 0 | 2
truncate table t;
select count(*) from t;
--> 0

-- The overwrites of one statement replace what was there, and not each other's rows.
insert into t values (1, 'a', 1), (2, 'b', 2), (3, 'c', 3);
from (select 4 id) one insert overwrite table t partition (k=1) select id, 'x'
  insert overwrite table t partition (k=2) select id, 'y' insert overwrite table t select 5, 'z', 1;
select * from rows_of_t;
--> 3c3 4x1 4y2 5z1

set hive.split.update=false;
update t set v = 'x'; -- expected-error {{hive.split.update}} [10435]

create table buckets (id int) partitioned by spec (bucket(2, id)) stored by iceberg;
insert into buckets values (1);
insert overwrite table buckets values (2); -- expected-error {{partitioned by buckets}} [40000]
truncate table buckets partition (id=1); -- expected-error {{a transform of 'id'}} [40000]
create table whole (id int) stored by iceberg;
insert into whole values (1);
insert overwrite table whole select id from whole where id > 1;
select count(*) from whole;
--> 0
