-- RUN: %hivec -f %s | FileCheck %s
create table t (id int comment 'first\nsecond', home struct<city:string>, tags array<string>)
  comment 'people' partitioned by (day string) clustered by (id) sorted by (id desc) into 4 buckets
  row format delimited fields terminated by '\t';
alter table t add constraint t_key primary key (id) disable novalidate;

describe t home;
-- CHECK: city string from deserializer
describe t tags.$elem$;
-- CHECK-NEXT: $elem$ string from deserializer

describe formatted t;
-- CHECK-NEXT: # col_name data_type comment
-- CHECK:      id int first
-- CHECK-NEXT: second
-- CHECK:      # Partition Information
-- CHECK:      day string
-- CHECK:      Table Type: MANAGED_TABLE
-- CHECK:      SORTBUCKETCOLSPREFIX TRUE
-- CHECK-NEXT: comment people
-- CHECK:      Num Buckets: 4
-- CHECK-NEXT: Bucket Columns: [id]
-- CHECK-NEXT: Sort Columns: [Order(col:id, order:0)]
-- CHECK:      field.delim \t
-- CHECK:      # Primary Key
-- CHECK:      Constraint Name: t_key

describe extended t;
-- CHECK:      Detailed Table Information Table(tableName:t, dbName:default,
-- CHECK:      Constraints Primary Key for default.t:[id], Constraint Name: t_key

create table scores (n int, s string, b boolean);
insert into scores values (1, 'a', true), (5, 'ccc', true), (5, null, false);
analyze table scores compute statistics for columns;
describe formatted scores n;
-- CHECK: n int 1 5 0 2 from deserializer
describe formatted scores b;
-- CHECK: b boolean 0 2 1 from deserializer
show tblproperties scores;
-- CHECK-NEXT: COLUMN_STATS_ACCURATE {"BASIC_STATS":"true","COLUMN_STATS":{"b":"true","n":"true","s":"true"}}
-- CHECK-NEXT: numFiles 1
-- CHECK-NEXT: numRows 3

create table events (id int, day string) using parquet partitioned by (day);
set hivec.ddl.dialect=spark;
show create table events;
-- CHECK:      CREATE TABLE `default`.`events` (
-- CHECK-NEXT:   `id` int,
-- CHECK-NEXT:   `day` string)
-- CHECK-NEXT: USING parquet
-- CHECK-NEXT: PARTITIONED BY (day)

set hive.ddl.output.format=json;
describe events;
-- CHECK: {"columns":[{"name":"id","type":"int"},{"name":"day","type":"string"}]}
