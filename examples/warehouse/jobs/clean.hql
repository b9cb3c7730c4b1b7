SET hive.execution.engine=tez;
SET tez.queue.name=nightly;
ADD JAR ${root}/lib/udfs.jar;
CREATE TEMPORARY FUNCTION normalize_country AS 'com.example.udf.NormalizeCountry';

ALTER TABLE raw.orders ADD IF NOT EXISTS PARTITION (day = '${day}');

INSERT OVERWRITE TABLE cleaned.orders PARTITION (day = '${day}')
SELECT o.id, normalize_country(c.country) AS country, o.amount, split(o.tags, '\\|') AS tags
FROM raw.orders o
JOIN raw.customers c ON c.id = o.customer_id
WHERE o.day = '${day}' AND o.status <> 'cancelled';
