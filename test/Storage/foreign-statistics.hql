-- Statistics that their writer is known to get wrong are ignored.
-- RUN: rm -rf %t && %python %S/Inputs/foreign_files.py %t
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec --hivevar d=%t

create external table pq_mr18 (v decimal(4,2)) stored as parquet location '${d}/pq_mr18';
select v from pq_mr18 where v < 2;
--> 1.00
create external table pq_unnamed (v decimal(4,2)) stored as parquet location '${d}/pq_unnamed';
select v from pq_unnamed where v < 2;
--> 1.00
create external table pq_other (v decimal(4,2)) stored as parquet location '${d}/pq_other';
select v from pq_other where v < 2;
--> 1.00
create external table pq_cpp (v decimal(4,2)) stored as parquet location '${d}/pq_cpp';
select v from pq_cpp where v < 2;
--> 1.00
create external table orc_version6 (v decimal(4,2)) stored as orc location '${d}/orc_version6';
select v from orc_version6 where v > 2;
--> 2.50
create external table orc_mangled (v string) stored as orc location '${d}/orc_mangled';
select v from orc_mangled where v = '中';
--> 中

-- The same false bounds from a writer in good standing are believed, so it is they that are at work.
create external table pq_believed (v decimal(4,2)) stored as parquet location '${d}/pq_believed';
select count(*) from pq_believed where v < 2;
--> 0
create external table orc_version7 (v decimal(4,2)) stored as orc location '${d}/orc_version7';
select count(*) from orc_version7 where v > 2;
--> 0
