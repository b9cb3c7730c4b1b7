-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

-- Words that are not reserved are names, also beside their own use as keywords.
create table data (limit int, sort int, cluster int, day int, location string, key int, first int);
insert into data values (1, 2, 3, 4, 'here', 5, 6);
select limit, sort, cluster, day, location from data sort by sort limit 1;
--> 1 | 2 | 3 | 4 | here
select limit.key + first as last from data limit order by last nulls last limit 1;
--> 11
select day as year, date '2020-01-01' + interval (day) day from data;
--> 4 | 2020-01-05 00:00:00
select qualify from (select key qualify from data) view qualify rank() over (order by qualify) = 1;
--> 5

-- Reserved words, and any other text, are names in back quotes.
create table `order` (`select` int, `a b` int, `x``y` int, 1st int);
insert into `order` values (1, 2, 3, 4);
SeLeCt `SELECT`, `order`.`a b`, `x``y`, 1st FROM `Order`;
--> 1 | 2 | 3 | 4

-- Some reserved words name functions too.
select if(true, 1, 2), array(1)[0], map('a', 1)['a'], int('3'), date('2020-01-02'), floor(1.5);
--> 1 | 1 | 1 | 3 | 2020-01-02 | 1
