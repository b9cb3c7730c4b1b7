-- What SET takes for each type of setting.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t

set hive.exec.reducers.max=many; -- expected-error {{takes a whole number, not 'many'}} [90009]
set hive.exec.reducers.max=1KB; -- expected-error {{takes a whole number}} [90009]
set hivec.memory.limit=lots; -- expected-error {{takes a size such as 500MB}} [90009]
set hive.stats.join.factor=half; -- expected-error {{takes a number}} [90009]
set hive.query.timeout.seconds=5 weeks; -- expected-error {{takes a time such as 60s}} [90009]
set hive.fetch.task.conversion=most; -- expected-error {{is one of: none minimal more}} [90009]
set hive.txn.manager=com.example.DbTxnManager; -- expected-error {{is not implemented}} [90001] expected-note {{DummyTxnManager, DbTxnManager}}
set hive.exec.reducers.max;
--> hive.exec.reducers.max=1009

set hive.query.timeout.seconds=10 Minutes;
set hive.fetch.task.conversion=MINIMAL;
set hive.stats.join.factor=1.5f;
set hive.query.timeout.seconds;
--> hive.query.timeout.seconds=10 Minutes

-- A refused setting takes its default in any spelling.
set hive.test.mode=FALSE;
set hive.test.mode.samplefreq=+32;
set hive.test.mode=true; -- expected-error {{hive.test.mode=true is not implemented}} [90001] expected-note {{leave it at false}}

-- One that has no default is undefined, and an older name stands for the newer.
set textinputformat.record.delimiter;
--> textinputformat.record.delimiter is undefined
set hive.exec.orc.default.compress=SNAPPY;
set orc.compress;
--> orc.compress=SNAPPY
reset orc.compress;
set hive.exec.orc.default.compress;
--> hive.exec.orc.default.compress=ZLIB

set hive.map.aggr=yes; -- expected-warning {{'yes' counts as false}}
set hive.map.agr=true; -- expected-warning {{no setting named}}
set hive.conf.validation=false;
set hive.map.agr=true;
set hive.exec.reducers.max=many;
set hive.exec.reducers.max;
--> hive.exec.reducers.max=many
set hive.test.mode=true; -- expected-error {{is not implemented}} [90001]
set hive.file.max.footer=many;
create table t as select 1 n;
select * from t; -- expected-error {{hive.file.max.footer takes a whole number}} [90009]
