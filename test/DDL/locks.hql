-- RUN: not %hivec --hiveconf hive.cli.errors.ignore=true -f %s 2>&1 | FileCheck %s
set hive.lock.numretries=0;
create table logs (line string) partitioned by (day string);
alter table logs add partition (day='mon');
lock table logs partition (day='mon') exclusive;
show locks;
-- CHECK-NOT: SHARED
-- CHECK:     default@logs@day=mon EXCLUSIVE
select * from logs;
-- CHECK: error: {{.*}} [Error 10104]
show locks logs partition (day='tue');
-- CHECK: error: {{.*}} [Error 10006]
unlock table logs partition (day='mon');

explain locks insert overwrite table logs partition (day='tue') select line from logs where day = 'mon';
-- CHECK:      LOCK INFORMATION:
-- CHECK:      default.logs.day=mon -> SHARED_READ
-- CHECK-NEXT: default.logs.day=tue -> EXCLUSIVE

set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
show locks;
-- CHECK: Lock ID Database Table Partition State
abort transactions 0;
-- CHECK: error: no transaction 0 is open [Error 10262]
