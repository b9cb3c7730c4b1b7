# The calls behind JDBC's DatabaseMetaData. The numbers of types are those of java.sql.Types.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from serving import hivec, numbers, server
from wire import Session


def listing(call, arguments, *columns):
    """The named columns of a call's result."""
    operation = session.call(call, {1: session.handle, **arguments})[2]
    names = [column[1].decode() for column in session.call("GetResultSetMetadata", {1: operation})[2][1]]
    rows = session.fetch(operation)
    session.close(operation)
    return [tuple(row[names.index(name)] for name in columns) for row in rows]


def info(kind):
    return session.call("GetInfo", {1: session.handle, 2: kind})[2][1].decode()


hivec("""
create database shop;
create table shop.items (id int, kind varchar(8) comment 'what it is', price decimal(7,2), tags array<string>,
  constraint item_key primary key (id, kind) disable novalidate) comment 'for sale' partitioned by (since date);
create table shop.sales (item int, item_kind varchar(8),
  constraint sold foreign key (item, item_kind) references shop.items (id, kind) disable novalidate);
create view shop.ids as select id from shop.items;
create function shop.exposure as 'com.example.Exposure';
""")

with server() as s:
    session = Session(s.hiveserver2)
    assert (info(17), info(18)) == ("Apache Hive", "2.3.9")

    assert listing("GetCatalogs", {}, "TABLE_CAT") == []
    assert listing("GetSchemas", {}, "TABLE_SCHEM") == [("default",), ("shop",)]
    assert listing("GetSchemas", {3: "s_o%"}, "TABLE_SCHEM") == [("shop",)]
    assert set(listing("GetTableTypes", {}, "TABLE_TYPE")) >= {("TABLE",), ("VIEW",)}

    tables = listing("GetTables", {3: "shop", 4: "i%"}, "TABLE_NAME", "TABLE_TYPE")
    assert tables == [("ids", "VIEW"), ("items", "TABLE")], tables
    assert listing("GetTables", {4: "i%", 5: ["TABLE"]}, "TABLE_NAME", "REMARKS") == [("items", "for sale")]

    columns = listing("GetColumns", {4: "items"}, "ORDINAL_POSITION", "COLUMN_NAME", "DATA_TYPE", "TYPE_NAME")
    assert columns == [
        (1, "id", 4, "INT"),
        (2, "kind", 12, "VARCHAR"),
        (3, "price", 3, "DECIMAL"),
        (4, "tags", 2003, "array<string>"),
        (5, "since", 91, "DATE"),
    ], columns
    assert listing("GetColumns", {5: "price"}, "COLUMN_SIZE", "DECIMAL_DIGITS") == [(7, 2)]
    assert listing("GetColumns", {5: "kind"}, "COLUMN_SIZE", "REMARKS") == [(8, "what it is")]

    keys = listing("GetPrimaryKeys", {3: "shop", 4: "items"}, "COLUMN_NAME", "KEY_SEQ", "PK_NAME")
    assert keys == [("id", 1, "item_key"), ("kind", 2, "item_key")], keys
    links = listing("GetCrossReference", {4: "items", 7: "sales"}, "PKCOLUMN_NAME", "FKCOLUMN_NAME", "FK_NAME")
    assert links == [("id", "item", "sold"), ("kind", "item_kind", "sold")], links
    assert listing("GetCrossReference", {4: "sales", 7: "items"}, "FK_NAME") == []

    types = dict(listing("GetTypeInfo", {}, "TYPE_NAME", "DATA_TYPE"))
    assert [types[name] for name in ("BOOLEAN", "BIGINT", "DOUBLE", "TIMESTAMP", "MAP")] == [16, -5, 8, 93, 2000]
    functions = listing("GetFunctions", {4: "exp%"}, "FUNCTION_NAME", "FUNCTION_TYPE")
    assert functions == [("exp", 1), ("explode", 2), ("shop.exposure", 0)], functions

    # impyla writes its patterns as regular expressions.
    assert listing("GetTables", {3: ".*", 4: "sa.*"}, "TABLE_NAME") == [("sales",)]

    # Each type of a result travels in a list of its own.
    row = session.rows("select true, 1Y, 2S, 3, 4L, 0.5D, float(1.5), 1.25, binary('b'), array(1), null")
    assert row == [(True, 1, 2, 3, 4, 0.5, 1.5, "1.25", "b", "[1]", None)], row

with server("--hive", "3.1") as s:
    session = Session(s.hiveserver2)
    session.execute("""create table rules (a int not null, b int not null disable, c string default 'x', d int,
      primary key (d) disable novalidate)""")
    rules = listing("GetColumns", {4: "rules"}, "NULLABLE", "IS_NULLABLE", "COLUMN_DEF")
    assert rules == [(0, "NO", None), (1, "YES", None), (1, "YES", "'x'"), (0, "NO", None)], rules

    # Temporary tables are listed for their own session, also while a statement runs there.
    session.execute("create temporary table rules (own int)")
    session.execute(f"create temporary table n as select n from {numbers(10_000)}")
    session.execute("select max(a.n + b.n + c.n) from n a, n b, n c", background=True)
    assert listing("GetColumns", {3: "default"}, "TABLE_NAME", "COLUMN_NAME") == [("n", "n"), ("rules", "own")]
    busy, session = session, Session(s.hiveserver2)
    assert listing("GetTables", {3: "default"}, "TABLE_NAME") == [("rules",)]

# A user sees the columns that DESCRIBE would show.
policy = ["--hiveconf", "hive.security.authorization.enabled=true", "--hiveconf", "hive.users.in.admin.role=boss"]
with server(*policy, "--hiveconf", "hive.security.authorization.manager=SQLStdHiveAuthorizerFactory") as s:
    owner = session = Session(s.hiveserver2, user="owner")
    owner.execute("create table mine (a int, primary key (a) disable novalidate)")
    assert listing("GetPrimaryKeys", {4: "mine"}, "COLUMN_NAME") == [("a",)]
    assert listing("GetColumns", {4: "mine"}, "COLUMN_NAME") == [("a",)]
    session = Session(s.hiveserver2, user="boss")
    assert listing("GetColumns", {4: "mine"}, "COLUMN_NAME") == listing("GetPrimaryKeys", {4: "mine"}) == []
    session.execute("set role admin")
    assert listing("GetColumns", {4: "mine"}, "COLUMN_NAME") == [("a",)]
