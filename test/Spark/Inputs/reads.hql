set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select * from (
  select 'parquet' as t, * from nested union all select 'orc' as t, * from nested_orc
  union all select 'text' as t, * from nested_text) u
order by t, n;
select * from deltas order by n;
select * from wide a join wide_orc b on a.n = b.n order by a.n;
select a, b, n from by_place left join headed on a = n order by a;
select * from parts order by n;
select count(*) from (select 1 as n from empty union all select n from fine union all select 1 as n from leap) u;
select t, day, at, string(day), string(at), at = timestamp '1850-06-01 12:00:00.000001' from (
  select 'parquet' as t, * from old union all select 'orc' as t, day, null as at from old_orc
  union all select 'text' as t, * from old_text) u
order by t, day;
select cast(n + 0.000001 as timestamp), cast(concat('2024-01-01 00:00:00.', n, '00000000') as timestamp)
from narrow order by 1;
set autocommit false;
start transaction;
insert into changing values (1);
select n, tbl_name from changing, sys.tbls where tbl_name = 'changing';
rollback;
set autocommit true;
