-- Further shapes over the same tables, in SQL that hivec and DuckDB both accept. One a paragraph.

-- long_string_groups
SELECT count(*), max(n), min(l_comment) FROM (SELECT l_comment, count(*) AS n FROM lineitem GROUP BY l_comment) t;

-- many_string_keys
SELECT o_clerk, o_orderpriority, o_orderstatus, count(*), sum(o_totalprice), min(o_comment) FROM orders
GROUP BY o_clerk, o_orderpriority, o_orderstatus ORDER BY o_clerk, o_orderpriority, o_orderstatus LIMIT 50;

-- distinct_strings
SELECT count(DISTINCT o_comment), count(DISTINCT o_clerk), count(DISTINCT o_custkey) FROM orders;

-- distinct_rows
SELECT count(*) FROM (SELECT DISTINCT l_suppkey, l_shipmode, l_returnflag, l_linenumber FROM lineitem) t;

-- unique_groups
SELECT count(*), max(total) FROM (SELECT l_orderkey, l_partkey, sum(l_quantity) AS total FROM lineitem GROUP BY l_orderkey, l_partkey) t;

-- rollup
SELECT l_returnflag, l_shipmode, l_shipinstruct, count(*) AS n, sum(l_extendedprice) FROM lineitem
GROUP BY ROLLUP (l_returnflag, l_shipmode, l_shipinstruct) ORDER BY n DESC, l_returnflag, l_shipmode, l_shipinstruct;

-- statistics
SELECT l_linenumber, stddev_samp(l_extendedprice), var_pop(l_quantity), corr(l_quantity, l_extendedprice), min(l_shipdate), max(l_tax)
FROM lineitem GROUP BY l_linenumber ORDER BY l_linenumber;

-- pivot
SELECT l_shipmode, sum(CASE WHEN l_quantity < 10 THEN l_extendedprice ELSE 0 END), sum(CASE WHEN l_quantity BETWEEN 10 AND 30 THEN l_extendedprice ELSE 0 END),
  sum(CASE l_returnflag WHEN 'R' THEN 1 WHEN 'A' THEN 2 ELSE 3 END), count(CASE WHEN l_discount > 0.05 AND l_tax < 0.03 THEN 1 END),
  avg(CASE WHEN l_shipinstruct = 'NONE' OR l_linestatus = 'O' THEN l_quantity END)
FROM lineitem GROUP BY l_shipmode ORDER BY l_shipmode;

-- arithmetic
SELECT sum(round(l_extendedprice * l_discount, 2)), avg(l_extendedprice / l_quantity), sum(l_orderkey % 7), sum(sqrt(CAST(l_extendedprice AS DOUBLE))), sum(abs(l_partkey - l_suppkey))
FROM lineitem;

-- dates
SELECT year(l_shipdate) AS y, month(l_shipdate) AS m, count(*), sum(day(l_commitdate)), max(last_day(l_receiptdate)), sum(quarter(l_receiptdate))
FROM lineitem GROUP BY year(l_shipdate), month(l_shipdate) ORDER BY y, m;

-- casts
SELECT substr(CAST(o_orderdate AS STRING), 1, 7) AS m, max(CAST(o_orderkey AS STRING)), sum(CAST(substr(o_clerk, 7) AS INT))
FROM orders GROUP BY substr(CAST(o_orderdate AS STRING), 1, 7) ORDER BY m;

-- likes
SELECT count(*) FROM lineitem WHERE l_comment LIKE '%furiously%' OR l_comment LIKE 'bold%ideas' OR l_shipinstruct LIKE '%C_D';

-- text_functions
SELECT sum(length(replace(o_comment, 'ly', ''))), max(reverse(o_comment)), sum(instr(o_comment, 'final')), min(concat(trim(o_clerk), lpad(o_orderstatus, 4, '*'))), max(upper(o_comment))
FROM orders;

-- dictionary_functions
SELECT lower(l_shipinstruct) AS how, concat(substr(l_shipmode, 1, 2), '!') AS by_, count(*) FROM lineitem
WHERE upper(l_shipmode) <> 'RAIL' GROUP BY lower(l_shipinstruct), concat(substr(l_shipmode, 1, 2), '!') ORDER BY how, by_;

-- top_rows
SELECT l_orderkey, l_linenumber, l_extendedprice, l_comment FROM lineitem ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber LIMIT 100;

-- top_strings
SELECT o_comment, o_orderkey FROM orders ORDER BY o_comment, o_orderkey LIMIT 100;

-- sort_numbers
SELECT sum(n * l_linenumber) FROM (
  SELECT l_linenumber, row_number() OVER (ORDER BY l_extendedprice, l_orderkey, l_linenumber) AS n FROM lineitem) t;

-- sort_strings
SELECT sum(n * (o_orderkey % 10)) FROM (SELECT o_orderkey, row_number() OVER (ORDER BY o_comment, o_orderkey) AS n FROM orders) t;

-- top_of_each
SELECT count(*), sum(l_extendedprice) FROM (
  SELECT l_extendedprice, rank() OVER (PARTITION BY l_partkey ORDER BY l_extendedprice DESC) AS n FROM lineitem) t WHERE n <= 3;

-- neighbours
SELECT max(gap), sum(share) FROM (
  SELECT o_totalprice - lag(o_totalprice) OVER (PARTITION BY o_custkey ORDER BY o_orderdate, o_orderkey) AS gap,
    o_totalprice / sum(o_totalprice) OVER (PARTITION BY o_clerk) AS share FROM orders) t;

-- cumulative
SELECT max(total), sum(total) FROM (
  SELECT sum(o_totalprice) OVER (PARTITION BY o_orderpriority ORDER BY o_orderdate, o_orderkey) AS total FROM orders) t;

-- big_join
SELECT o_orderpriority, count(*), sum(l_extendedprice), max(o_totalprice) FROM lineitem JOIN orders ON l_orderkey = o_orderkey
GROUP BY o_orderpriority ORDER BY o_orderpriority;

-- two_key_join
SELECT count(*), sum(ps_supplycost * l_quantity) FROM lineitem JOIN partsupp ON l_partkey = ps_partkey AND l_suppkey = ps_suppkey;

-- string_join
SELECT count(*), sum(o_totalprice) FROM (SELECT concat('Customer#', lpad(CAST(o_custkey AS STRING), 9, '0')) AS name, o_totalprice FROM orders) o
JOIN customer ON name = c_name;

-- full_join
SELECT count(*), count(a.k), count(b.k) FROM
  (SELECT o_custkey AS k, sum(o_totalprice) AS v FROM orders WHERE o_orderdate < DATE '1994-01-01' GROUP BY o_custkey) a FULL OUTER JOIN
  (SELECT o_custkey AS k, sum(o_totalprice) AS v FROM orders WHERE o_orderdate >= DATE '1997-01-01' GROUP BY o_custkey) b ON a.k = b.k;

-- left_joins
SELECT n_name, count(*), count(l_orderkey), sum(coalesce(l_quantity, 0)) FROM customer LEFT JOIN orders ON c_custkey = o_custkey AND o_orderstatus = 'P'
  LEFT JOIN lineitem ON o_orderkey = l_orderkey LEFT JOIN nation ON c_nationkey = n_nationkey GROUP BY n_name ORDER BY n_name;

-- self_join
SELECT count(*) FROM lineitem a JOIN lineitem b ON a.l_orderkey = b.l_orderkey AND a.l_suppkey < b.l_suppkey WHERE a.l_shipmode = 'AIR';

-- unions
SELECT kind, count(*), sum(amount), count(DISTINCT k % 1000) FROM (
  SELECT 'line' AS kind, l_partkey AS k, l_extendedprice AS amount FROM lineitem WHERE l_shipmode = 'SHIP'
  UNION ALL SELECT 'order', o_custkey, o_totalprice FROM orders UNION ALL SELECT 'stock', ps_partkey, ps_supplycost FROM partsupp) t
GROUP BY kind ORDER BY kind;

-- set_operations
SELECT count(*) FROM (
  SELECT o_custkey FROM orders WHERE o_orderstatus = 'F' INTERSECT SELECT o_custkey FROM orders WHERE o_orderstatus = 'O'
  EXCEPT SELECT c_custkey FROM customer WHERE c_acctbal < 0) t;

-- correlated_average
SELECT sum(l_extendedprice) FROM lineitem l JOIN part p ON p_partkey = l_partkey
WHERE p_brand = 'Brand#12' AND p_container = 'SM CAN' AND l_quantity < (SELECT 0.2 * avg(l_quantity) FROM lineitem i WHERE i.l_partkey = p.p_partkey);

-- correlated_exists
SELECT s_name, count(*) AS waits FROM supplier, lineitem l1, orders, nation
WHERE s_suppkey = l1.l_suppkey AND o_orderkey = l1.l_orderkey AND o_orderstatus = 'F' AND l1.l_receiptdate > l1.l_commitdate
  AND EXISTS (SELECT * FROM lineitem l2 WHERE l2.l_orderkey = l1.l_orderkey AND l2.l_suppkey <> l1.l_suppkey)
  AND NOT EXISTS (SELECT * FROM lineitem l3 WHERE l3.l_orderkey = l1.l_orderkey AND l3.l_suppkey <> l1.l_suppkey AND l3.l_receiptdate > l3.l_commitdate)
  AND s_nationkey = n_nationkey AND n_name = 'PERU' GROUP BY s_name ORDER BY waits DESC, s_name LIMIT 100;

-- not_in
SELECT count(*) FROM orders WHERE o_orderkey NOT IN (SELECT l_orderkey FROM lineitem WHERE l_shipmode = 'MAIL');

-- row_count
SELECT count(*) FROM lineitem;

-- one_row
SELECT l_linenumber, l_partkey, l_comment FROM lineitem WHERE l_orderkey = 3000001 ORDER BY l_linenumber;
