create table t (id int, n int) clustered by (id) into 1 buckets stored as orc
  tblproperties ('transactional'='true');
insert into t values (1, 0);
