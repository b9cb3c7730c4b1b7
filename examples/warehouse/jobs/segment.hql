-- This class really runs: build its JAR with udfs/build.sh. That of clean.hql has a stand-in in hivec.yaml.
ADD JAR ${root}/lib/prices.jar;
CREATE TEMPORARY FUNCTION price_band AS 'com.example.udf.PriceBand';

INSERT OVERWRITE TABLE summary.by_band PARTITION (day = '${day}')
SELECT price_band(amount) AS band, count(*) AS orders
FROM cleaned.orders
WHERE day = '${day}'
GROUP BY price_band(amount);
