USE shop;
WITH totals AS (
  SELECT customer, sum(amount) AS total FROM orders WHERE day = '${day}' GROUP BY customer)
INSERT OVERWRITE TABLE spending PARTITION (day = '${day}')
SELECT c.name, totals.total FROM customers c JOIN totals ON c.id = totals.customer;
