INSERT OVERWRITE TABLE summary.by_country PARTITION (day = '{{ params.day }}')
SELECT country, count(*) AS orders, sum(amount) AS revenue
FROM cleaned.orders
WHERE day = '{{ params.day }}'
GROUP BY country;

INSERT OVERWRITE TABLE summary.by_tag PARTITION (day = '{{ params.day }}')
SELECT tag, sum(amount) AS revenue
FROM cleaned.tagged
WHERE day = '{{ params.day }}'
GROUP BY tag;
