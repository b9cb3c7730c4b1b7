-- Parquet has numbers that Hive has no type for. One that does not fit its column is NULL.
-- RUN: rm -rf %t && %python %S/Inputs/foreign_files.py %t
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec --hivevar d=%t

create external table pq_uint32_bigint (v bigint) stored as parquet location '${d}/pq_uint32';
select collect_list(nvl(string(v), '-')) from pq_uint32_bigint;
--> ["7","200","40000","2147483648","4294967295"]
create external table pq_uint32_int (v int) stored as parquet location '${d}/pq_uint32';
select collect_list(nvl(string(v), '-')) from pq_uint32_int;
--> ["7","200","40000","-","-"]
create external table pq_uint32_smallint (v smallint) stored as parquet location '${d}/pq_uint32';
select collect_list(nvl(string(v), '-')) from pq_uint32_smallint;
--> ["7","200","-","-","-"]
create external table pq_uint32_tinyint (v tinyint) stored as parquet location '${d}/pq_uint32';
select collect_list(nvl(string(v), '-')) from pq_uint32_tinyint;
--> ["7","-","-","-","-"]
create external table pq_uint64_decimal (v decimal(20,0)) stored as parquet location '${d}/pq_uint64';
select collect_list(nvl(string(v), '-')) from pq_uint64_decimal;
--> ["7","4294967297","9223372036854775808"]
create external table pq_uint64_bigint (v bigint) stored as parquet location '${d}/pq_uint64';
select collect_list(nvl(string(v), '-')) from pq_uint64_bigint;
--> ["7","4294967297","-"]
create external table pq_uint64_int (v int) stored as parquet location '${d}/pq_uint64';
select collect_list(nvl(string(v), '-')) from pq_uint64_int;
--> ["7","-","-"]
create external table pq_half_float (v float) stored as parquet location '${d}/pq_half';
select collect_list(nvl(string(v), '-')) from pq_half_float;
--> ["1.5","-0.25","65504.0","5.9604645E-8","-Infinity","NaN"]
create external table pq_half_double (v double) stored as parquet location '${d}/pq_half';
select collect_list(nvl(string(v), '-')) from pq_half_double;
--> ["1.5","-0.25","65504.0","5.9604644775390625E-8","-Infinity","NaN"]
