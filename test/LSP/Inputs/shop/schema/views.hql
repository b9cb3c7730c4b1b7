CREATE VIEW shop.big_orders AS SELECT id, amount * 100 AS cents FROM shop.orders WHERE amount > 50 AND day > '2024';
