-- RUN: %hivec -f %s | FileCheck %s --match-full-lines --strict-whitespace
create table logs (line string comment 'as "read"') partitioned by (day string)
  tblproperties ('note'='two\nlines\tand a tab');
alter table logs add partition (day='mon');
set hive.ddl.output.format=json;
show tables;
--      CHECK:{"tables":["logs"]}
show partitions logs;
-- CHECK-NEXT:{"partitions":[{"name":"day='mon'","values":[{"columnName":"day","columnValue":"mon"}]}]}
describe formatted logs;
-- CHECK-NEXT:{"columns":[{"name":"line","type":"string","comment":"as \"read\""}]}
show columns in logs;
-- CHECK-NEXT:{"rows":[{"field":"line"},{"field":"day"}]}
show tblproperties logs ('note');
-- CHECK-NEXT:{"rows":[{"prpt_name":"note","prpt_value":"two\nlines\tand a tab"}]}
show create table logs;
-- CHECK-NEXT:{"rows":[{"createtab_stmt":"CREATE TABLE `logs`(\n{{.*}})"}]}
show compactions;
-- CHECK-NEXT:{"rows":[]}
show current roles;
-- CHECK-NEXT:{"rows":[{"role":"public"}]}
