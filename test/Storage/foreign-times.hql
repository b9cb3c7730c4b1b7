-- A date or a timestamp reads as its writer showed it, whatever its calendar and its zone.
-- RUN: rm -rf %t && %python %S/Inputs/foreign_files.py %t
-- RUN: env TZ=America/Los_Angeles %python %S/../Inputs/expect_rows.py %s %hivec --hivevar d=%t
-- RUN: not %hivec -e "create external table t (v timestamp) stored as parquet \
-- RUN:   location '%t/pq_time_nowhere'; select v from t" 2>&1 | FileCheck %s
-- CHECK: written in the time zone 'Mars/Olympus', which hivec does not know

-- These all hold the same day numbers.
create external table pq_date_hive2 (v date) stored as parquet location '${d}/pq_date_hive2';
select collect_list(v) from pq_date_hive2;
--> ["0001-01-03","1582-09-30","2020-02-29"]
create external table pq_date_hive4 (v date) stored as parquet location '${d}/pq_date_hive4';
select collect_list(v) from pq_date_hive4;
--> ["0001-01-03","1582-09-30","2020-02-29"]
create external table pq_date_spark2 (v date) stored as parquet location '${d}/pq_date_spark2';
select collect_list(v) from pq_date_spark2;
--> ["0001-01-03","1582-09-30","2020-02-29"]
create external table pq_date_spark3_legacy (v date) stored as parquet location '${d}/pq_date_spark3_legacy';
select collect_list(v) from pq_date_spark3_legacy;
--> ["0001-01-03","1582-09-30","2020-02-29"]
create external table pq_date_hive31 (v date) stored as parquet location '${d}/pq_date_hive31';
select collect_list(v) from pq_date_hive31;
--> ["0001-01-01","1582-10-15","2020-02-29"]
create external table pq_date_hive4_proleptic (v date) stored as parquet location '${d}/pq_date_hive4_proleptic';
select collect_list(v) from pq_date_hive4_proleptic;
--> ["0001-01-01","1582-10-15","2020-02-29"]
create external table pq_date_spark3 (v date) stored as parquet location '${d}/pq_date_spark3';
select collect_list(v) from pq_date_spark3;
--> ["0001-01-01","1582-10-15","2020-02-29"]
create external table pq_date_arrow (v date) stored as parquet location '${d}/pq_date_arrow';
select collect_list(v) from pq_date_arrow;
--> ["0001-01-01","1582-10-15","2020-02-29"]
create external table orc_date_silent (v date) stored as orc location '${d}/orc_date_silent';
select min(v) from orc_date_silent;
--> 0001-01-03
create external table orc_date_julian (v date) stored as orc location '${d}/orc_date_julian';
select min(v) from orc_date_julian;
--> 0001-01-03
create external table orc_date_proleptic (v date) stored as orc location '${d}/orc_date_proleptic';
select min(v) from orc_date_proleptic;
--> 0001-01-01
create external table avro_date_hive2 (v date) stored as avro location '${d}/avro_date_hive2';
select v from avro_date_hive2;
--> 0001-01-03
create external table avro_date_hive4 (v date) stored as avro location '${d}/avro_date_hive4';
select v from avro_date_hive4;
--> 0001-01-03
create external table avro_date_hive31 (v date) stored as avro location '${d}/avro_date_hive31';
select v from avro_date_hive31;
--> 0001-01-01
create external table avro_date_spark3 (v date) stored as avro location '${d}/avro_date_spark3';
select v from avro_date_spark3;
--> 0001-01-01

-- Statistics are in the file's calendar.
select v from pq_date_spark3 where v = date '0001-01-01';
--> 0001-01-01
select v from orc_date_proleptic where v = date '0001-01-01';
--> 0001-01-01
select v from orc_date_proleptic where v >= date '1000-01-01';
--> 1000-01-01

create external table pq_time_spark3 (v timestamp) stored as parquet location '${d}/pq_time_spark3';
select collect_list(v) from pq_time_spark3;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table pq_time_spark3_int96 (v timestamp) stored as parquet location '${d}/pq_time_spark3_int96';
select collect_list(v) from pq_time_spark3_int96;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table pq_time_spark30_int96 (v timestamp) stored as parquet location '${d}/pq_time_spark30_int96';
select collect_list(v) from pq_time_spark30_int96;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table pq_time_legacy_int96 (v timestamp) stored as parquet location '${d}/pq_time_legacy_int96';
select collect_list(v) from pq_time_legacy_int96;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table pq_time_wall (v timestamp) stored as parquet location '${d}/pq_time_wall';
select collect_list(v) from pq_time_wall;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table pq_time_arrow_int96 (v timestamp) stored as parquet location '${d}/pq_time_arrow_int96';
select v from pq_time_arrow_int96;
--> 2020-06-01 07:00:00
set hive.parquet.timestamp.skip.conversion=false;
select v from pq_time_arrow_int96;
--> 2020-06-01 00:00:00
reset hive.parquet.timestamp.skip.conversion;
create external table pq_time_hive3 (v timestamp) stored as parquet location '${d}/pq_time_hive3';
select collect_list(v) from pq_time_hive3;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table pq_time_offset (v timestamp) stored as parquet location '${d}/pq_time_offset';
select collect_list(v) from pq_time_offset;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table avro_time_hive (v timestamp) stored as avro location '${d}/avro_time_hive';
select collect_list(v) from avro_time_hive;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table avro_time_spark3 (v timestamp) stored as avro location '${d}/avro_time_spark3';
select collect_list(v) from avro_time_spark3;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table avro_time_wall (v timestamp) stored as avro location '${d}/avro_time_wall';
select collect_list(v) from avro_time_wall;
--> ["1000-01-01 00:00:00","2020-06-01 00:00:00"]
create external table orc_time_proleptic (v timestamp) stored as orc location '${d}/orc_time_proleptic';
select v from orc_time_proleptic;
--> 1000-01-01 00:00:00

-- Each stripe has another zone.
create external table orc_zones (v timestamp) stored as orc location '${d}/orc_zones';
select v from orc_zones;
--> 2020-06-01 12:00:00
--> 1970-01-01 04:00:00.5
--> 2020-06-01 12:00:00
--> 1969-12-31 20:00:00.5
--> 1988-06-01 12:00:00
--> 2020-06-01 12:00:00
--> 2020-06-01 12:00:00
create external table orc_zones_zlib (v timestamp) stored as orc location '${d}/orc_zones_zlib';
select v from orc_zones_zlib;
--> 2020-06-01 12:00:00
--> 1970-01-01 04:00:00.5
--> 2020-06-01 12:00:00
--> 1969-12-31 20:00:00.5
--> 1988-06-01 12:00:00
--> 2020-06-01 12:00:00
--> 2020-06-01 12:00:00
-- Hive 0.x named no zone, and the reader's stands in.
create external table orc_no_zone (v timestamp) stored as orc location '${d}/orc_no_zone';
select v from orc_no_zone;
--> 2020-06-01 12:00:00

-- A setting speaks for the files that do not say.
set hive.parquet.date.proleptic.gregorian.default=true;
set hive.avro.proleptic.gregorian.default=true;
set orc.proleptic.gregorian.default=true;
select min(a.v), min(b.v) from pq_date_hive2 a, pq_date_hive4 b;
--> 0001-01-01 | 0001-01-03
select min(a.v), min(b.v) from avro_date_hive2 a, avro_date_hive4 b;
--> 0001-01-01 | 0001-01-03
select min(a.v), min(b.v) from orc_date_silent a, orc_date_julian b;
--> 0001-01-01 | 0001-01-03

-- hivec's own files do say.
create table own_orc stored as orc as select date '0001-01-01' v;
create table own_avro stored as avro as select v from own_orc;
create table own_parquet stored as parquet as select v from own_avro;
select v from own_parquet;
--> 0001-01-01
