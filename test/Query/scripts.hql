-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

-- The command's escapes are left for the program.
select transform(id, name) using 'tr \t -' as line from staff where id = 1;
--> 1-ann

-- A SerDe that is named divides fields by tabs too, unless field.delim says otherwise.
select transform(id, name) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
  with serdeproperties ('serialization.format' = ',') using 'tr \t -' as line from staff where id = 1;
--> 1-ann
select transform(id, name) using 'cat' as (a, b)
  row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' from staff where id = 1;
--> 1 | ann

-- A SerDe that gives only strings still fills the declared types.
select n + 1, d * 2 from (
  select transform('"41","1.5"') using 'cat' as (n int, d decimal(3,1))
  row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde') answers;
--> 42 | 3.0

-- A script that answers may leave a few rows unread.
select transform(id) using 'echo done' as line from staff;
--> done

set hive.binary.record.max.length=4;
select length(chunk) from (
  select transform(id) using 'cat' as chunk recordreader 'org.apache.hadoop.hive.ql.exec.BinaryRecordReader'
  from staff) t;
--> 4
--> 4
--> 2

set hive.transform.escape.input=true;
select a = 'x\ty', b = 'p\nq\\' from (select transform('x\ty', 'p\nq\\') using 'cat' as a, b) t;
--> true | true
select transform('x\ty', 'p\nq') using 'tr \\\t /-' as line;
--> x/ty-p/nq
