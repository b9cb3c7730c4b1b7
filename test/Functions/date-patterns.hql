-- The letters of Java's SimpleDateFormat, when they are read. 19 May 2021 was a Wednesday, the 139th day.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

create temporary macro parsed(s string, f string) from_unixtime(unix_timestamp(s, f));
select parsed('2021 139', 'yyyy D'), parsed('2021 21 3', 'YYYY w u'), parsed('2021-05 4 Wed', 'yyyy-MM W EEE');
--> 2021-05-19 00:00:00 | 2021-05-19 00:00:00 | 2021-05-19 00:00:00
select parsed('2021-05 3 Wednesday', 'yyyy-MM F EEEE'), parsed('AD 2021', 'G yyyy'), parsed('19.05.21', 'dd.MM.yy');
--> 2021-05-19 00:00:00 | 2021-01-01 00:00:00 | 2021-05-19 00:00:00
select parsed('12:30 AM', 'hh:mm a'), parsed('12:30 PM', 'hh:mm a'), parsed('11 pm', 'K a'), parsed('7 o\047clock', "H 'o''clock'");
--> 1970-01-01 00:30:00 | 1970-01-01 12:30:00 | 1970-01-01 23:00:00 | 1970-01-01 07:00:00
select parsed('10:00+05:30', 'HH:mmXXX'), parsed('10:00-02', 'HH:mmX'), parsed('10:00Z', 'HH:mmX'), parsed('10:00+5', 'HH:mmXXX');
--> 1970-01-01 04:30:00 | 1970-01-01 12:00:00 | 1970-01-01 10:00:00 | NULL
select date_format('2021-05-19 00:20:00', 'k K X'), date_format('2021-05-19 13:20:00', 'k K');
--> 24 0 Z | 13 1
