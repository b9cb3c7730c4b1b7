-- RUN: %hivec -f %s | FileCheck %s
create table readings (level int, place string) partitioned by (taken timestamp);
insert into readings partition (taken='2024-01-01 00:00:00') values (9, 'x'), (null, 'yy');
show partitions readings;
-- CHECK: taken=2024-01-01 00%3A00%3A00.0{{$}}

-- A partition without statistics has no cells for them.
describe formatted readings partition (taken='2024-01-01 00:00:00') level;
-- CHECK: # col_name data_type comment
analyze table readings compute statistics for columns;
describe formatted readings partition (taken='2024-01-01 00:00:00') level;
-- CHECK: level int 9 9 1 1

set hive.stats.column.autogather=true;
insert into readings partition (taken='2024-01-02 00:00:00') values (10, 'z'), (20, 'z'), (null, 'z');
describe formatted readings partition (taken='2024-01-02 00:00:00');
-- CHECK: COLUMN_STATS_ACCURATE {{.*}}BASIC_STATS{{.*}}level{{.*}}place
-- CHECK: numRows 3

describe formatted readings;
-- CHECK: numPartitions 2
-- CHECK: numRows 5

-- The table's are made of its partitions', and compared as numbers.
describe formatted readings level;
-- CHECK: level int 9 20 2 2

-- A partition column's statistics come from the partitions' names. A day with none is no error.
create table days (n int) partitioned by (day int comment 'it''s' );
alter table days add partition (day=9) partition (day=10);
analyze table days partition (day=11) compute statistics;
describe formatted days day;
-- CHECK: day int 9 10 0 2 its

set hive.decode.partition.name=true;
show partitions readings;
-- CHECK: taken=2024-01-01 00:00:00.0{{$}}
