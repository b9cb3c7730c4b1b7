-- Text that RegexSerDe and timestamp.formats describe.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -d tmp=%t

insert overwrite directory '${tmp}/log' select explode(array('7 TRUE ann', 'x false bob', 'no match at all'));
create external table log (n int, ok boolean, who string) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe'
  with serdeproperties ('input.regex'='(\\S+) (\\S+) (\\S+)') location '${tmp}/log';
select * from log;
--> 7 | true | ann
--> NULL | false | bob
--> NULL | NULL | NULL

insert overwrite directory '${tmp}/times' select explode(array(
  '19/05/21 10:20:30.25', '2021-139 07 PM', 'Wed, 19 May 2021 10:20 +0200', '86400000', '2021-05-19 01:02:03', 'noon'));
create external table times (moment timestamp) location '${tmp}/times';
alter table times set serdeproperties ('timestamp.formats'=
  'dd/MM/yy HH:mm:ss.SSS,yyyy-DDD hh a,EEE\\, dd MMM yyyy HH:mm Z,millis');
select * from times;
--> 2021-05-19 10:20:30.25
--> 2021-05-19 19:00:00
--> 2021-05-19 08:20:00
--> 1970-01-02 00:00:00
--> 2021-05-19 01:02:03
--> NULL
