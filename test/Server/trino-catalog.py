# Trino with hivec-server as its metastore: each reads and changes what the other wrote.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %trino

import sys
from pathlib import Path

from metastore import described
from serving import hivec, server
from trino import Failed, trino

hivec("""
create database shop;
use shop;
create table notes (n int comment 'its number', s string, a array<int>) comment 'kept as text';
insert into notes select 1, 'é', array(1, 2);
create table sales (item string, amount decimal(6,2)) partitioned by (ds string, hr int) stored as parquet;
insert into sales partition (ds='a', hr=1) values ('pen', 1.5), ('ink', 4);
insert into sales partition (ds='b/c', hr=2) values ('pad', 2);
analyze table sales partition (ds, hr) compute statistics for columns;
create table people (id int, born date) clustered by (id) into 4 buckets stored as orc;
insert into people values (1, '1990-01-02'), (2, '1985-05-06'), (7, null);
create view dear as select item from sales where amount > 1.5;
create table events (id int, kind string) partitioned by spec (kind) stored by iceberg;
insert into events values (1, 'open'), (2, 'shut');
""")
TRANSACTIONS = "set hive.support.concurrency=true; set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;"
hivec(f"""{TRANSACTIONS}
create transactional table shop.ledger (n int) stored as orc;
insert into shop.ledger values (1), (2);
delete from shop.ledger where n = 1;
""")


def refusal(sql):
    try:
        rows(sql)
    except Failed as failure:
        return str(failure)
    raise AssertionError(sql)


def expect(sql, *expected):
    found = rows(sql)
    assert sorted(found, key=repr) == sorted(expected, key=repr), (sql, found)


def in_hivec(sql, *expected):
    found = [line.rstrip() for line in hivec(sql).splitlines()]
    assert sorted(found) == sorted(expected), (sql, found)


def check_listing():
    expect("show schemas", ("default",), ("shop",), ("information_schema",))
    expect("show tables from shop like '%e%s'", ("events",), ("notes",), ("sales",))
    expect(
        "show columns from shop.notes",
        ("n", "integer", "", "its number"),
        ("s", "varchar", "", ""),
        ("a", "array(integer)", "", ""),
    )
    expect("select table_schema, table_name from information_schema.tables where table_type = 'VIEW'", ("shop", "dear"))
    expect("select table_name from information_schema.columns where column_name = 'item'", ("sales",), ("dear",))


def check_reading():
    expect("select * from shop.notes", (1, "é", [1, 2]))
    expect("select * from shop.sales where hr > 1 or item = 'pen'", ("pen", "1.50", "a", 1), ("pad", "2.00", "b/c", 2))
    expect("select born from shop.people where id = 2", ("1985-05-06",))
    expect("select * from shop.dear", ("ink",), ("pad",))
    expect("select * from shop.ledger", (2,))
    figures = {row[0]: row[2:] for row in rows("show stats for shop.sales")}
    assert figures["amount"] == (2.0, 0.0, None, "1.5", "4.0") and figures[None][2] == 3.0, figures


def check_inserting():
    rows("insert into shop.notes values (2, 'two', array[3])")
    rows("insert into shop.sales values ('nib', 9.25, 'a', 1), ('cap', 3, 'd=e', 3)")
    rows("insert into shop.people values (3, date '2000-03-04'), (6, date '2001-01-01')")
    in_hivec("select * from shop.notes", "1\té\t[1,2]", "2\ttwo\t[3]")
    in_hivec("select * from shop.sales where amount > 2", "ink\t4.00\ta\t1", "nib\t9.25\ta\t1", "cap\t3.00\td=e\t3")
    in_hivec("select id from shop.people tablesample (bucket 4 out of 4 on id)", "3", "7")
    assert described("shop.sales", "amount", "partition (ds='a', hr=1)")["max"] == "9.25"
    assert "is not implemented" in refusal("insert into shop.ledger values (3)")
    in_hivec(TRANSACTIONS + "select * from shop.ledger", "2")
    in_hivec("show locks")

    # And Trino reads what hivec adds to that.
    hivec("insert into shop.people values (11, null)")
    expect("select id from shop.people where id in (3, 11)", (3,), (11,))


def check_creating():
    rows("create schema made")
    rows("""
    create table made.kinds (b boolean, i bigint, d double, m decimal(20,3), s varchar(5), y varbinary, day date,
      t timestamp, r row(x int), p varchar) with (format = 'ORC', partitioned_by = array['p'])""")
    rows("""
    insert into made.kinds values (true, -5, 0.25, -1.5, 'abc', x'6162', date '2024-02-29',
      timestamp '2024-02-29 01:02:03.456', row(1), 'x')""")
    in_hivec(
        "select * from made.kinds",
        'true\t-5\t0.25\t-1.500\tabc\tab\t2024-02-29\t2024-02-29 01:02:03.456\t{"x":1}\tx',
    )
    bounds = [described("made.kinds", column)["min"] for column in ("i", "d", "m", "day")]
    assert bounds == ["-5", "0.25", "-1.500", "2024-02-29"], bounds
    rows("create table made.copy with (format = 'PARQUET') as select item, amount from shop.sales where hr = 2")
    in_hivec("select * from made.copy; show tblproperties made.copy ('numRows')", "pad\t2.00", "1")
    rows("""
    create table made.lines with (format = 'TEXTFILE', bucketed_by = array['n'], bucket_count = 2)
    as select n from (values 1, 2, 3) t (n)""")
    in_hivec("select n from made.lines tablesample (bucket 2 out of 2 on n)", "1", "3")
    rows("create view made.seen as select item from made.copy")
    expect("select * from made.seen", ("pad",))

    rows("analyze shop.ledger")
    rows("analyze shop.people")
    assert (described("shop.people", "id")["max"], described("shop.people", "born")["num_nulls"]) == ("11", "2")


def check_altering():
    rows("alter table made.copy add column note varchar")
    rows("alter table made.copy rename column note to remark")
    rows("comment on table made.copy is 'a copy'")
    rows("comment on column made.copy.item is 'what was sold'")
    rows("alter table made.copy rename to made.goods")
    in_hivec("select item, remark from made.goods; show tblproperties made.goods ('comment')", "pad\tNULL", "a copy")
    assert "what was sold" in hivec("describe made.goods")
    rows("alter table made.goods drop column remark")
    in_hivec("show columns in made.goods", "item", "amount")
    rows("delete from shop.sales where ds = 'a'")
    in_hivec("show partitions shop.sales", "ds=b%2Fc/hr=2", "ds=d%3De/hr=3")


def check_iceberg():
    expect("select * from iceberg.shop.events", (1, "open"), (2, "shut"))
    rows("alter table iceberg.shop.events add column note varchar")
    rows("insert into iceberg.shop.events values (3, 'open', 'new')")
    hivec("delete from shop.events where id = 1")
    in_hivec("select * from shop.events", "2\tshut\tNULL", "3\topen\tnew")
    expect("select id from iceberg.shop.events", (2,), (3,))

    rows("create table iceberg.made.ice as select * from (values (1, 'a'), (2, 'b')) t (n, s)")
    rows("update iceberg.made.ice set s = 'c' where n = 2")
    hivec("insert into made.ice values (3, 'd')")
    in_hivec("select * from made.ice", "1\ta", "2\tc", "3\td")
    expect("select sum(n) from iceberg.made.ice", (6,))
    rows("drop table iceberg.made.ice")


def check_dropping():
    for statement in ["view made.seen", "table made.goods", "table made.kinds", "table made.lines", "schema made"]:
        rows("drop " + statement)
    in_hivec("show databases", "default", "shop")
    assert not Path("h/warehouse/made.db").exists()


with server() as s, trino(sys.argv[1], s.metastore, "shop.notes") as client:
    rows = client.rows
    check_listing()
    check_reading()
    check_inserting()
    check_creating()
    check_altering()
    check_iceberg()
    check_dropping()
