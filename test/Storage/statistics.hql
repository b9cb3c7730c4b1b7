-- RUN: %hivec -f %s | FileCheck %s
-- ORC and Parquet skip the blocks whose statistics rule out a comparison. The figure after the
-- slash is the number of rows that the scan gave.

create table numbers as
select pos n, date_add(date '2000-01-01', pos) d from (select posexplode(split(space(9999), ' '))) e;
create table o stored as orc tblproperties ('orc.row.index.stride'='1000')
as select * from numbers order by n;

explain analyze select count(d) from o where n between 1500 and 2500;
-- CHECK:      alias: o
-- CHECK-NEXT: Num rows: {{[0-9]+}}/2000 Data
explain analyze select count(n) from o where d < date '2000-02-01';
-- CHECK:      alias: o
-- CHECK-NEXT: Num rows: {{[0-9]+}}/1000 Data

create table p (n int, s string) stored as parquet;
insert into p values (1, 'a'), (2, 'b');
insert into p values (3, 'c'), (4, null), (5, 'e');
explain analyze select count(s) from p where n > 3;
-- CHECK:      alias: p
-- CHECK-NEXT: Num rows: {{[0-9]+}}/3 Data
explain analyze select count(n) from p where s = 'b';
-- CHECK:      alias: p
-- CHECK-NEXT: Num rows: {{[0-9]+}}/2 Data

-- Statistics of the old type say nothing of the new one's order.
alter table o change n n string;
select 'as text', count(*) from o where n > '9990';
-- CHECK: as text 9
