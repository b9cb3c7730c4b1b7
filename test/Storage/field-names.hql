-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec
-- Hive prints a struct's fields in lower case, unless they come straight from ORC or Parquet.

create table t (s struct<userId:int, Tags:array<struct<Key:int>>>);
create table o (s struct<userId:int, Tags:array<struct<Key:int>>>) stored as orc;
create table p (s struct<userId:int, Tags:array<struct<Key:int>>>) stored as parquet;
from (select named_struct('userId', 1, 'Tags', array(named_struct('Key', 2))) s) one
insert into t select * insert into o select * insert into p select *;

select * from t;
--> {"userid":1,"tags":[{"key":2}]}
select * from o;
--> {"userId":1,"Tags":[{"Key":2}]}
select s.tags, array(s.tags) from p;
--> [{"Key":2}] | [[{"key":2}]]
select s.tags, s.userid n from p order by n;
--> [{"key":2}] | 1
