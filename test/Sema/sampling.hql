-- TABLESAMPLE, and the virtual columns of a scan.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

-- An int hashes to itself, and bucket x holds the hashes that leave x - 1.
select id from staff tablesample (bucket 2 out of 3 on id) order by id;
--> 1
--> 4
create table spread (n int) clustered by (n) into 4 buckets;
insert into spread select id from staff;
select n from spread tablesample (bucket 1 out of 2) s order by n;
--> 2
--> 4
select n from spread tablesample (bucket 6 out of 8);
--> 5
select count(*) from staff tablesample (2 rows);
--> 2
select count(*) from staff tablesample (100 percent);
--> 5
select count(*) from staff tablesample (1k);
--> 5

select 1 from staff tablesample (bucket 1 out of 2 on id, team, pay); -- expected-error {{at most two}} [10039]
select 1 from staff tablesample (bucket 1 out of 2 on wage); -- expected-error {{'wage'}} [10004]
select 1 from staff tablesample (bucket 1 out of 3000000000 on id); -- expected-error {{fits an int}} [10029]
create view everyone as select * from staff;
select 1 from everyone tablesample (bucket 1 out of 2 on id); -- expected-error {{not to a view or a CTE}} [40000]
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
select 1 from staff tablesample (1 percent); -- expected-error {{CombineHiveInputFormat}} [40000]

-- The first line, "1 ann 10 300", has 13 bytes.
select block__offset__inside__file, input__file__name like 'file:%/staff/000000_0' from staff where id = 2;
--> 13 | true
select input__file__name from everyone; -- expected-error {{input__file__name}} [10004]
select row__offset__inside__block from staff; -- expected-error {{row__offset__inside__block}} [10004]
set hive.exec.rowoffset=true;
select row__offset__inside__block from staff where id = 2;
--> 0
