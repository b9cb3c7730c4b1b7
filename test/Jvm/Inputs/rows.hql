-- Hive and hivec must give the same lines. Each query's rows start with a label.
SET hive.auto.convert.join=false;
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE things (
  id INT, k STRING, s STRING, d DOUBLE, b BOOLEAN, ti TINYINT, si SMALLINT, bi BIGINT, f FLOAT, wide DECIMAL(30,10),
  narrow DECIMAL(4,2), c CHAR(4), v VARCHAR(3), bin BINARY, day DATE, ts TIMESTAMP, a ARRAY<STRING>, m MAP<STRING,INT>,
  st STRUCT<n:INT,rest:ARRAY<STRING>>, u UNIONTYPE<INT,STRING>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY ':';
LOAD DATA LOCAL INPATH '${inputs}/things.txt' INTO TABLE things;

-- UDF
SELECT 'overloads', shout(s), shout(s, 2), shout(id), shout(a), shout(v), shout(id > 2, id, 0.5D, 1) FROM things;
SELECT 'constants', shout('x'), shout(7), shout(array('a', NULL)), shout(CAST(NULL AS STRING)), length(shout('abc', 3));
SELECT 'java types', day_after(day), day_after(ts), third(narrow), third(id), clock(id * 86400), letters(s), halves(s) FROM things;
SELECT 'in a filter', id FROM things WHERE shout(k) = 'A!' AND letters(s)['111'] = 1;
SELECT 'as keys', shout(x.k), count(*) FROM things x JOIN things y ON shout(x.k) = shout(y.k) GROUP BY shout(x.k);
SELECT 'stateful', id, next_number(), next_number() FROM things;
SELECT 'stateful in a branch', id, if(id > 2, next_number(), 0), coalesce(d, next_number()) FROM things;
SELECT 'old rank', k, id, old_rank(k) FROM (SELECT k, id FROM things DISTRIBUTE BY k SORT BY k, id DESC) sorted;

-- GenericUDF
SELECT 'same', same(id), same(s), same(d), same(b), same(ti), same(si), same(bi), same(f), same(wide), same(narrow),
  concat(same(c), '<'), same(v), hex(same(bin)), same(day), same(ts), same(a), same(m), same(st), same(u), same(NULL) FROM things;
SELECT 'same nested', same(array(named_struct('t', ts, 'm', map(id, array(narrow)), 'c', c))) FROM things;
SELECT 'same intervals', same(ts - TIMESTAMP '2024-06-01 00:00:00.25'), same(INTERVAL '-1-2' YEAR TO MONTH) FROM things
WHERE id IN (1, 4, 5);
SELECT 'seen', seen(id, s, ti, si, bi, f, wide, narrow, c, v, day, ts, a, m, st, u) FROM things;
SELECT 'seen constants', seen(id, 1, 'x', 2.50, 1 + 2L, NULL, CAST(NULL AS INT), array(1, 2), map('a', 1.5D), DATE '2020-01-01',
  CAST('ab' AS CHAR(3))) FROM things WHERE id < 2;
CREATE TABLE typed AS SELECT as_type(id, 'decimal(5,1)') AS x, as_type(s, 'varchar(2)') AS y, as_type(wide, 'decimal(3,1)') AS z,
  third(narrow) AS t, letters(k) AS l, halves(k) AS h FROM things;
SELECT 'own types', * FROM typed;
SELECT 'selected constants', seen(one, id) FROM (SELECT 'x' AS one, id FROM things) inner_rows;
SET example.colour=green;
SELECT 'settings', setting(), id FROM things SORT BY id LIMIT 1;

-- GenericUDTF
SELECT words(s) FROM things;
SELECT words(k, true) AS (n, w) FROM things;
SELECT 'lateral', id, place, word FROM things LATERAL VIEW words(s) w;
SELECT 'outer', id, p, shout(w) FROM things LATERAL VIEW OUTER words(s) x AS p, w;
SELECT 'closing', id, p, w FROM things LATERAL VIEW words(k, true) x AS p, w;
SELECT words(k, true) FROM things WHERE id > 100;

-- Both kinds of aggregate
SELECT 'groups', k, joined(id), joined(s, '/'), kept(s, '/'), mean(d), mean(id) FROM things GROUP BY k;
SELECT 'all', joined(ts), mean(narrow), count(*) FROM things;
SELECT 'no rows', joined(id), mean(d) FROM things WHERE id > 100;
SELECT 'distinct', k, joined(DISTINCT ti), mean(DISTINCT ti) FROM things GROUP BY k HAVING mean(DISTINCT ti) < 1;
SELECT 'rollup', k, mean(id) FROM things GROUP BY k WITH ROLLUP;
SELECT 'windows', id, joined(id) OVER (PARTITION BY k ORDER BY id),
  joined(id, '-') OVER (PARTITION BY k ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING),
  mean(d) OVER (PARTITION BY k ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW),
  countdown(id) OVER (PARTITION BY k ORDER BY id) FROM things;
SET hive.map.aggr=false;
SELECT 'complete', k, joined(k), mean(d) FROM things GROUP BY k;
SET hive.map.aggr=true;

-- A permanent function, through a view
CREATE DATABASE lib;
USE lib;
SET hivevar:shade=dark;
ADD FILE ${inputs}/pairs.txt;
SELECT 'session', own_where(), own_plus(id, narrow), own_now() = current_timestamp, own_user() = current_user() FROM default.things;
DELETE FILES;
USE default;
CREATE FUNCTION lib.wrap AS 'com.example.Unruly$Needy' USING JAR '${jars}/functions.jar', JAR '${jars}/helper.jar';
CREATE FUNCTION default.wrap AS 'com.example.Shout' USING JAR '${jars}/functions.jar';
CREATE VIEW wrapped AS SELECT lib.wrap(k) AS one, wrap(k) AS other FROM things;
SELECT 'permanent', * FROM wrapped;
DESCRIBE FUNCTION shout;

-- reflect
SELECT 'reflect', reflect('com.example.Plain', 'greet', k, id), java_method('java.lang.Character', 'isLetter', id * 20),
  reflect('org.apache.commons.lang.StringUtils', 'capitalize', k), reflect('java.lang.Long', 'numberOfLeadingZeros', CAST(id AS BIGINT)),
  reflect2(k, 'codePointCount', 0, 1) FROM things;

-- A SerDe, over text and over SequenceFiles of three classes
CREATE TABLE pairs (id INT, name STRING, tags ARRAY<STRING>, born DATE, score DECIMAL(5,2)) ROW FORMAT SERDE 'com.example.PairsSerDe';
LOAD DATA LOCAL INPATH '${inputs}/pairs.txt' INTO TABLE pairs;
SELECT 'pairs', * FROM pairs;
SELECT 'some pairs', score, id FROM pairs WHERE id > 0;
CREATE TABLE dictated ROW FORMAT SERDE 'com.example.PairsSerDe' WITH SERDEPROPERTIES ('pairs.types' = 'struct<name:string,id:bigint>');
LOAD DATA LOCAL INPATH '${inputs}/pairs.txt' INTO TABLE dictated;
SELECT 'dictated', * FROM dictated;
CREATE TABLE as_lines (id INT, tags ARRAY<STRING>, ts TIMESTAMP) PARTITIONED BY (k STRING)
ROW FORMAT SERDE 'com.example.PairsSerDe' WITH SERDEPROPERTIES ('pairs.separator' = '&') LOCATION '${out}/lines';
CREATE TABLE as_text (id INT, s STRING) ROW FORMAT SERDE 'com.example.PairsSerDe' STORED AS SEQUENCEFILE LOCATION '${out}/text';
CREATE TABLE as_bytes (id INT, s STRING) ROW FORMAT SERDE 'com.example.PairsSerDe' WITH SERDEPROPERTIES ('pairs.writable' = 'bytes')
STORED AS SEQUENCEFILE LOCATION '${out}/bytes';
CREATE TABLE as_map (id INT, s STRING) ROW FORMAT SERDE 'com.example.PairsSerDe' WITH SERDEPROPERTIES ('pairs.writable' = 'map')
STORED AS SEQUENCEFILE LOCATION '${out}/map';
FROM things
INSERT INTO TABLE as_lines PARTITION (k) SELECT id, a, ts, k
INSERT INTO TABLE as_text SELECT id, s
INSERT INTO TABLE as_bytes SELECT id, s
INSERT INTO TABLE as_map SELECT id, s;
SELECT 'written lines', * FROM as_lines;
SELECT 'written text', * FROM as_text;
SELECT 'written bytes', * FROM as_bytes;
SELECT 'written map', * FROM as_map;
CREATE EXTERNAL TABLE raw_lines (line STRING) LOCATION '${out}/lines/k=a';
SELECT 'raw lines', line FROM raw_lines;
