-- RUN: %hivec -f %s | FileCheck %s --strict-whitespace --match-full-lines
explain create table Logs (line string) partitioned by (day string);
--      CHECK:      Create Table Operator:
-- CHECK-NEXT:        Create Table
-- CHECK-NEXT:          columns: line string
-- CHECK-NEXT:          if not exists: false
-- CHECK-NEXT:          input format: org.apache.hadoop.mapred.TextInputFormat
-- CHECK-NEXT:          # buckets: -1
-- CHECK-NEXT:          output format: org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat
-- CHECK-NEXT:          partition columns: day string
-- CHECK-NEXT:          name: Logs
-- CHECK-NEXT:          isExternal: false

set hivec.explain.style=hive2;
create table logs (line string) partitioned by (day string);
explain alter table logs add partition (day='1') location 'one' partition (day='2');
--      CHECK:      Add Partition Operator:
-- CHECK-NEXT:          Location: one, null
-- CHECK-NEXT:          Spec: {day=1}, {day=2}
explain show tables 'l*';
--      CHECK:      Show Table Operator:
-- CHECK-NEXT:        Show Tables
-- CHECK-NEXT:          database name: default
-- CHECK-NEXT:          pattern: l*
--      CHECK:    Fetch Operator

-- A name that is taken matters only when the statement runs.
explain create table logs as select 1 as n;
--      CHECK:          name: default.logs
explain alter table logs add columns (size int);
--      CHECK:          type: add columns
-- CHECK-NEXT:          new columns: size int
