-- A shuffle carries only the columns that are read after it.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s

explain select name from item join sale on id = item_id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: value expressions: name (type: string){{$}}
-- CHECK: outputColumnNames: _col1{{$}}

set hivec.optimize=false;
explain select name from item join sale on id = item_id;
-- CHECK-LABEL: STAGE PLANS
-- CHECK: value expressions: name (type: string), price (type: int), BLOCK__OFFSET__INSIDE__FILE
