CREATE DATABASE IF NOT EXISTS shop COMMENT 'The web shop';
USE shop;
CREATE TABLE customers (
  id BIGINT COMMENT 'Given at sign-up',
  name STRING,
  address STRUCT<city:STRING, zip:STRING>,
  `user` STRING);
CREATE TABLE orders (
  id BIGINT,
  customer BIGINT,
  amount DECIMAL(10,2) COMMENT 'In *euros*, <b>with</b> tax',
  items ARRAY<STRUCT<sku:STRING, quantity:INT>>)
COMMENT 'One row for each basket'
PARTITIONED BY (day STRING);
CREATE TABLE spending (name STRING, spent DECIMAL(20,2)) PARTITIONED BY (day STRING);
