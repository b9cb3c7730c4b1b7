-- A home that the released 5b65aa6 wrote opens whole, and can be changed. Inputs/home-0.1.0.hql made
-- it. Never regenerate it.
-- RUN: rm -rf %t && cp -r %S/Inputs/home-0.1.0 %t
-- RUN: hivec --home %t --database depot -S -f %s | FileCheck %s

describe database extended depot;
-- CHECK: depot One table of each kind {{.*}} keeper USER {tier=low}

-- Each file format holds the same row.
select count(*), id, name, price, made, tags[1], sizes['s'], box.w, box.ok
from (select * from as_text union all select * from as_orc union all select * from as_parquet
      union all select * from as_avro union all select * from as_rcfile
      union all select * from as_sequence union all select * from as_gzip) copies
group by id, name, price, made, tags[1], sizes['s'], box.w, box.ok;
-- CHECK-NEXT: 7 1 bolt 2.50 2024-03-01 10:20:30.125 b 1 0.5 true

select * from moves order by day;
-- CHECK-NEXT: 1 4 NULL 2024-03-01 a/b
-- CHECK-NEXT: 1 5 NULL 2024-03-02 __HIVE_DEFAULT_PARTITION__
describe formatted moves n;
-- CHECK: n int 4 5 0
show create table moves;
-- CHECK: FOREIGN KEY (item) REFERENCES {{.*}}as_text
insert into moves partition (day='2024-03-03', place='c') (item) values (1);
select 'default', n from moves where place = 'c';
-- CHECK: {{^}}default 1

select v from skewed where k = 1;
-- CHECK-NEXT: often
alter index by_k on skewed rebuild;
select sum(k) from k_index;
-- CHECK-NEXT: 3
select * from totals;
-- CHECK-NEXT: 9
show partitions by_day;
-- CHECK-NEXT: day=2024-03-01

set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
update stock set n = n + 1 where id = 3;
select * from stock order by id;
-- CHECK-NEXT: 1 11
-- CHECK-NEXT: 3 31
show compactions;
-- CHECK: depot stock --- MAJOR succeeded
