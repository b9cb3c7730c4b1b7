# SQLAlchemy, through the dialects of PyHive and of impyla: reflection, DDL and queries.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %clients-python %s

import decimal
import gc
import unittest

import sqlalchemy as sa
from serving import certificate, hivec, passwords, server

expect = unittest.TestCase()
# SQLAlchemy leaves the cursor of a DDL statement to the collector, and impyla then closes it over the
# connection, even in the middle of another call. So the collector runs only between calls.
gc.disable()


def work(url, **options):
    engine = sa.create_engine(url, connect_args=options)
    inspector = sa.inspect(engine)
    expect.assertEqual(inspector.get_schema_names(), ["default", "shop"])
    expect.assertEqual(inspector.get_table_names(schema="shop"), ["items"])
    assert inspector.has_table("items", schema="shop")
    assert not inspector.has_table("nothing") and not inspector.has_table("nothing", schema="shop")

    items = sa.Table("items", sa.MetaData(), schema="shop", autoload_with=engine)
    types = {column.name: column.type.python_type for column in items.columns if column.name != "price"}
    expect.assertEqual(types, {"id": int, "name": str, "day": str})
    items = items.alias()  # Or impyla's dialect writes shop.items.day, which is no HiveQL.
    totals = sa.select(items.c.day, sa.func.sum(items.c.price)).where(items.c.name != "it's").group_by(items.c.day)

    own = sa.MetaData()
    notes = sa.Table("notes", own, sa.Column("id", sa.Integer), sa.Column("note", sa.String(20)))
    own.create_all(engine)
    with engine.connect() as connection:
        found = connection.execute(totals.order_by(items.c.day).limit(5)).all()
        expect.assertEqual(found, [("mon", decimal.Decimal("3.75")), ("tue", None)])
        connection.execute(notes.insert().values(id=1, note="é 100%"))
        expect.assertEqual(connection.execute(sa.select(notes)).mappings().all(), [{"id": 1, "note": "é 100%"}])
    own.drop_all(engine)
    assert not sa.inspect(engine).has_table("notes")
    gc.collect()
    engine.dispose()


hivec("""
create database shop;
create table shop.items (id int, name string, price decimal(5,2)) partitioned by (day string);
insert into shop.items partition (day='mon') values (1, 'pen', 2.5), (2, 'ink', 1.25), (3, "it's", 9);
insert into shop.items partition (day='tue') values (4, 'pad', null);
""")

with server("--http-port", "0") as s:
    work(f"hive://ana@127.0.0.1:{s.hiveserver2}/default")
    work(f"hive+http://ana@127.0.0.1:{s.hiveserver2_http}/default")
    work(f"impala://127.0.0.1:{s.hiveserver2}/default")

with server("--http-port", "0", *certificate(), *passwords(ana="secret")) as s:
    work(f"hive+https://ana:secret@localhost:{s.hiveserver2_http}/default")
    work(
        f"impala://ana:secret@localhost:{s.hiveserver2}/default",
        auth_mechanism="PLAIN",
        use_ssl=True,
        ca_cert="server.pem",
    )
