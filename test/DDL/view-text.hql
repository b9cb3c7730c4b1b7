-- RUN: %hivec -f %s | FileCheck %s
create table t (name string, place struct<x:int>);
create view v as with c as (select name from t) select cast(a.name as string), place.x from t, c a;
describe formatted v;
-- CHECK: View Expanded Text: with c as (select `t`.`name` from `default`.`t`) select `a`.`name`, `t`.`place`.`x` from `default`.`t`, c a
