-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

create temporary function follows as 'org.apache.hadoop.hive.ql.udf.ptf.MatchPath$MatchPathResolver';
select name from follows(on staff partition by team order by id
  arg1('RICH.RICH'), arg2('RICH'), arg3(pay >= 200), arg4('name'));
--> ann

-- A RANGE frame tells timestamps apart only to the second; a rank, exactly.
select count(*) over (order by t), rank() over (order by t),
       count(*) over (order by t range between 1 preceding and current row)
from (select explode(array(timestamp '2020-01-01 00:00:00.0001', timestamp '2020-01-01 00:00:00.9',
                           timestamp '2020-01-01 00:00:01.95', timestamp '2020-01-01 00:00:02')) t) times;
--> 2 | 1 | 2
--> 2 | 2 | 2
--> 3 | 3 | 3
--> 4 | 4 | 2

select * from staff full join teams using (team) where id is null or id = 4 order by team;
--> 30 | 4 | di | 100 | NULL | NULL
--> 40 | NULL | NULL | NULL | law | NULL
select team, title from (select * from staff s join teams t on s.team = t.team) j where id = 3;
--> 20 | dev
select title from teams t left anti join staff s on s.team = t.team;
--> law
select s.name, t.title from uniquejoin staff s (s.team), preserve teams t (t.team) order by 2, 1;
--> cy | dev
--> NULL | law
--> ann | ops
--> bob | ops

select pay from staff intersect all select 200 from teams;
--> 200
--> 200
select pay from staff except all select budget from teams order by 1 desc limit 2;
--> 300
--> 200
select team from staff except select team from teams order by 1;
--> NULL
--> 30
select 1 n union select 1.5 union select 1 order by n;
--> 1.0
--> 1.5

with b (m) as (select n + 1 from a), a as (select 1 n) select * from a, b;
--> 1 | 2
select * from (values (1, 'a'), (2.5, null)) v (n, s);
--> 1.0 | a
--> 2.5 | NULL
select id, p, part from staff lateral view outer posexplode(if(id = 1, array('x', 'y'), null)) e as p, part where id < 3;
--> 1 | 0 | x
--> 1 | 1 | y
--> 2 | NULL | NULL
select name from staff tablesample (bucket 1 out of 2 on id);
--> bob
--> di
select transform(name, array(id)) using 'tr a-z A-Z' as (n, ids) from staff where id = 1;
--> ANN | [1]
select * from matchpath(on staff order by id arg1('HIGH.HIGH+'), arg2('HIGH'), arg3(pay > 100), arg4('name, size(tpath)'));
--> ann | 3
--> bob | 2
select count(distinct input__file__name), min(block__offset__inside__file) from teams;
--> 1 | 0

-- A view keeps the columns and the database that it was defined with.
create view paid as select *, pay * 12 yearly from staff s where id = 1;
alter table staff add columns (note string);
create database other;
use other;
create temporary macro half(n int) n div 2;
set hive.cli.print.header=true;
select p.*, half(yearly), p.name, id from default.paid p;
--> p.id | p.name | p.team | p.pay | p.yearly | _c1 | p.name | id
--> 1 | ann | 10 | 300 | 3600 | 1800 | ann | 1
set hive.support.quoted.identifiers=none;
select `t.*` from default.teams where team = 10;
--> teams.team | teams.title
--> 10 | ops
