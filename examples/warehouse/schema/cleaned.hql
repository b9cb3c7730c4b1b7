CREATE DATABASE IF NOT EXISTS cleaned;

CREATE TABLE IF NOT EXISTS cleaned.orders (
  id BIGINT, country STRING, amount DECIMAL(10,2), tags ARRAY<STRING>)
PARTITIONED BY (day STRING)
STORED AS PARQUET;

CREATE VIEW IF NOT EXISTS cleaned.tagged AS
SELECT tag, amount, day FROM cleaned.orders LATERAL VIEW explode(tags) t AS tag;
