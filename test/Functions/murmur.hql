-- murmur_hash, and so bucketing_version 2, gives the codes of Hive 3's ObjectInspectorUtils.hashCodeMurmur.
-- Its timestamps have no zone, so their codes are the same everywhere.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec
-- RUN: env TZ=Asia/Tokyo %python %S/../Inputs/expect_rows.py %s %hivec

select murmur_hash(float('1.5'));
--> -1009260869
select murmur_hash(float('-0.1'));
--> -1313558530
select murmur_hash(float('0'));
--> 1362653161
select murmur_hash(float('NaN'));
--> -480354314
select murmur_hash(double('1.5'));
--> 76905473
select murmur_hash(double('-0.1'));
--> 1144969661
select murmur_hash(double('1e300'));
--> -494196982
select murmur_hash(double('NaN'));
--> 1138026565
select murmur_hash(cast('0.00' as decimal(38,10)));
--> 500407381
select murmur_hash(cast('1.50' as decimal(38,10)));
--> 864210675
select murmur_hash(cast('1.28' as decimal(38,10)));
--> -1144278644
select murmur_hash(cast('-1.28' as decimal(38,10)));
--> 1104592682
select murmur_hash(cast('-1.29' as decimal(38,10)));
--> 1591109748
select murmur_hash(cast('1000' as decimal(38,10)));
--> -820329743
select murmur_hash(cast('-1234567890123456789012345678.0123456789' as decimal(38,10)));
--> -14487877
select murmur_hash(timestamp('2020-06-01 12:00:00'));
--> -2117819828
select murmur_hash(timestamp('2020-06-01 12:00:00.1'));
--> 904353684
select murmur_hash(timestamp('2020-06-01 12:00:00.123456789'));
--> 1252419176
select murmur_hash(timestamp('1969-12-31 23:59:58.25'));
--> -259000619
select murmur_hash(timestamp('2100-01-01 00:00:00'));
--> -836623274
select murmur_hash(timestamp('1000-01-01 00:00:00'));
--> 947334608
select murmur_hash(date('2020-06-01'));
--> 1002843100
select murmur_hash(date('1000-01-01'));
--> -427603763
select murmur_hash(map(1, 2));
--> 1321152927
