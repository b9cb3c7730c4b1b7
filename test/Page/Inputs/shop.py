"""A small warehouse with its repository, in the current folder and the home `h`."""

from pathlib import Path

from serving import hivec, numbers

SCHEMA = """create database shop;
create table shop.customers (id int comment 'The key', name string comment 'As written on the invoice',
  country string, homepage string, tags array<string>, address struct<city:string,zip:string>)
  comment 'Everyone who has ordered' stored as orc;
create table shop.products (id int, title string, price decimal(8,2) comment 'Before tax');
create table shop.orders (id int, customer_id int, product_id int, quantity int, status string)
  partitioned by (day string) stored as parquet;
create table shop.revenue (country string, title string, total decimal(18,2));
create view shop.open_orders (id comment 'Of the order', quantity) as
  select id, quantity from shop.orders where status = 'open';
"""

ROWS = f"""
insert into shop.customers
select n, split('北京市朝阳区建国路贸易有限公司,Harbour Tools,NULL,Café Zürich', ',')[n % 5],
  split('CN,GB,US,CH', ',')[n % 4],
  concat('https://example.com/customers/', n, '/profile?tab=orders&sort=newest&view=', repeat('long', 20)),
  array('new', concat('tier-', n % 3)), named_struct('city', concat('City ', n % 7), 'zip', lpad(n, 5, '0'))
from {numbers(500)};
insert into shop.products select n, concat('Product ', n), 5 + n * 1.25 from {numbers(40)};
set hive.exec.dynamic.partition.mode=nonstrict;
insert into shop.orders partition (day)
select n, n % 500, n % 43, 1 + n % 5, if(n % 9 = 0, 'open', 'paid'), concat('2024-03-0', 1 + n % 3)
from {numbers(30000)};
"""

QUERY = """SELECT c.country, p.title, sum(o.quantity * p.price) AS total
FROM shop.orders o
JOIN shop.customers c ON o.customer_id = c.id
LEFT JOIN shop.products p ON o.product_id = p.id
WHERE o.status = 'paid'
GROUP BY c.country, p.title"""


def make_shop():
    hivec(SCHEMA + ROWS)


def make_repository():
    Path("jobs").mkdir()
    Path("hivec.yaml").write_text("schema: [schema.hql]\n")
    Path("schema.hql").write_text(SCHEMA)
    Path("jobs/revenue.hql").write_text(f"INSERT OVERWRITE TABLE shop.revenue\n{QUERY};\n")
    Path("jobs/report.hql").write_text(
        "CREATE TABLE shop.by_country AS SELECT country, sum(total) AS total FROM shop.revenue GROUP BY country;\n"
        "INSERT OVERWRITE DIRECTORY '/exports/countries' SELECT * FROM shop.by_country;\n"
        "SELECT nothing FROM shop.products;\n"
    )
