# Spark with hivec-server as its Hive metastore.
# REQUIRES: integration
# RUN: %use-java
# RUN: rm -rf %t && mkdir %t && cd %t && %peers-python %s

import os
from pathlib import Path

from pyspark.sql import SparkSession
from serving import hivec, server

hivec("""
create database shop;
create table shop.sales (item string, amount decimal(6,2)) partitioned by (ds string, hr int) stored as parquet;
insert into shop.sales partition (ds='a', hr=1) values ('pen', 1.5);
insert into shop.sales partition (ds='a', hr=10) values ('ink', 4);
insert into shop.sales partition (ds='b/c', hr=2) values ('pad', 2);
create table marks (n int) partitioned by (p string);
insert into marks partition (p='x(1)') values (1);
insert into marks partition (p='x1') values (2);
create table shop.notes as select 'text' s, array(1, 2) a;
create view shop.dear as select item from shop.sales where amount > 1.5
""")
os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"

with server() as s:
    builder = SparkSession.builder.master("local[1]").enableHiveSupport().config("spark.ui.enabled", "false")
    builder.config("spark.sql.warehouse.dir", Path("h/warehouse").resolve()).config("spark.sql.shuffle.partitions", 1)
    spark = builder.config("hive.metastore.uris", f"thrift://127.0.0.1:{s.metastore}").getOrCreate()

    def rows(sql):
        return sorted(tuple(row) for row in spark.sql(sql).collect())

    assert rows("show databases") == [("default",), ("shop",)]
    assert [row[1] for row in rows("show tables in shop")] == ["dear", "notes", "sales"]
    assert rows("select * from shop.notes") == [("text", [1, 2])]
    assert rows("select * from shop.dear") == [("ink",), ("pad",)]

    assert rows("select n from marks where p like '%(1)'") == rows("select n from marks where p like 'x(%'") == [(1,)]

    # The filter goes to the server: a partition that is not wanted is never opened.
    for file in Path("h/warehouse/shop.db/sales/ds=a/hr=1").iterdir():
        file.write_text("damaged")
    assert rows("select item, ds from shop.sales where hr > 1 and ds in ('a', 'b/c')") == [
        ("ink", "a"),
        ("pad", "b/c"),
    ]

    spark.sql("create database made")
    spark.sql("create table made.plain (n int) partitioned by (p string) stored as textfile")
    spark.sql("insert into made.plain partition (p='x') values (1)")
    spark.sql("alter table made.plain add partition (p='y')")
    spark.sql("alter table made.plain drop partition (p='y')")
    spark.sql("create table made.first using parquet as select 7 n, 'é' s")
    spark.sql("alter table made.first rename to made.native")
    spark.sql("drop table shop.notes")
    assert hivec("select * from made.plain; show partitions made.plain") == "1\tx\np=x\n"
    assert hivec("select * from made.native") == "7\té\n"
    assert hivec("show tables in shop") == "dear\nsales\n"

    spark.sql("create function made.loud as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'")
    assert rows("select made.loud('a')") == [("A",)] and hivec("select made.loud('b')") == "B\n"
    spark.sql("create or replace function made.loud as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFLower'")
    assert hivec("select made.loud('B')") == "b\n"
    spark.sql("drop function made.loud")
    assert "made.loud" not in hivec("show functions")

    # Spark keeps the statistics of columns among a table's properties.
    spark.sql("analyze table made.plain compute statistics for columns n")
    assert ("max", "1") in rows("describe extended made.plain n")
    assert hivec("show tblproperties made.plain ('spark.sql.statistics.colStats.n.max')").split() == ["1"]
    spark.stop()
