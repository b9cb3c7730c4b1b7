-- Makes a partitioned table, fills it, and asks two questions. It can be run again and again.
DROP TABLE IF EXISTS harvest;
CREATE TABLE harvest (orchard STRING, fruit STRING, kilos DECIMAL(8,1))
PARTITIONED BY (season INT);

INSERT INTO harvest PARTITION (season = 2023)
VALUES ('north', 'apple', 410.5), ('north', 'pear', 120), ('river', 'apple', 385);
INSERT INTO harvest PARTITION (season = 2024)
VALUES ('north', 'apple', 455), ('river', 'apple', 362.5), ('river', 'plum', 98);

SET hive.cli.print.header=true;

SELECT fruit, count(DISTINCT orchard) AS orchards, sum(kilos) AS kilos
FROM harvest
GROUP BY fruit
ORDER BY kilos DESC;

SELECT orchard, season, kilos,
       kilos - lag(kilos) OVER (PARTITION BY orchard ORDER BY season) AS change
FROM harvest
WHERE fruit = 'apple'
ORDER BY orchard, season;
