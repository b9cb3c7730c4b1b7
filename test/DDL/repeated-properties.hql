-- A key may be listed twice. The last value wins.
-- RUN: %hivec -f %s | FileCheck %s
create table t (x int) tblproperties ('a'='1', 'b'='1', 'b'='2');
alter table t set tblproperties ('c'='1', 'c'='3');
alter table t unset tblproperties ('a', 'a');
show tblproperties t ('a');
-- CHECK: Table default.t does not have property: a
show tblproperties t ('b');
-- CHECK-NEXT: {{^}}2
show tblproperties t ('c');
-- CHECK-NEXT: {{^}}3

create view v tblproperties ('a'='1') as select x from t;
alter view v unset tblproperties ('a', 'a');
show tblproperties v ('a');
-- CHECK-NEXT: Table default.v does not have property: a
