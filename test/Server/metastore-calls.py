# What a metastore client writes, SQL reads; and the other way round. The field ids are the protocol's.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import socket
import subprocess

from metastore import Metastore, columns, table
from serving import hivec, server
from wire import Map


def sold(name, **types):
    return table(name, columns(**types), columns(day="string"), database="shop")


def partition(day, **parameters):
    return {1: [day], 2: "shop", 3: "orders", 7: Map(parameters)}


def days(partitions):
    return [found[1][0].decode() for found in partitions]


def check_databases():
    do("create_database", {1: "shop", 2: "sales", 6: "ann"})
    refused(1, "exists already", "create_database", {1: "shop"})
    refused(2, "valid", "create_database", {1: "a-b"})
    assert call("get_all_databases") == [b"default", b"shop"]
    assert call("get_databases", "s*p") == [b"shop"]
    do("alter_database", "shop", {1: "shop", 2: "sales", 4: Map(tier="low"), 6: "bob"})
    assert hivec("describe database extended shop").endswith("\tbob\tUSER\t{tier=low}\n")
    assert call("get_database", "shop")[2] == b"sales"
    refused(1, "nowhere", "get_database", "nowhere")


def check_tables():
    do("create_table_with_environment_context", sold("sales", n="int"))
    refused(1, "exists already", "create_table", sold("sales", n="int"))
    refused(4, "nowhere", "create_table", {**sold("t", n="int"), 2: "nowhere"})
    refused(2, "number", "create_table", sold("t", n="number"))
    hivec("insert into shop.sales partition (day='1') values (7); create view shop.v as select 1")
    assert call("get_all_tables", "shop") == [b"sales", b"v"]
    assert call("get_tables_by_type", "shop", "*", "VIRTUAL_VIEW") == [b"v"]
    assert call("get_table_req", {1: "shop", 2: "v"})[1][10] == b"select 1"
    assert [found[1] for found in call("get_table_objects_by_name_req", {1: "shop", 2: ["v", "none"]})[1]] == [b"v"]
    refused(2, "none", "get_table", "shop", "none")

    # The rows follow a new name, and CASCADE takes a new column to the partitions.
    wider = sold("orders", n="int", note="string")
    do("alter_table_with_environment_context", "shop", "sales", wider, {1: Map(CASCADE="true")})
    assert hivec("select * from shop.orders") == "7\tNULL\t1\n"
    assert [column[1] for column in call("get_fields", "shop", "orders")] == [b"n", b"note"]
    assert [column[1] for column in call("get_partition", "shop", "orders", ["1"])[6][1]] == [b"n", b"note"]
    refused(1, "partition keys", "alter_table_with_environment_context", "shop", "orders", {**wider, 8: []})
    refused(1, "sales", "alter_table_with_environment_context", "shop", "sales", wider)


def check_partitions():
    assert call("add_partition_with_environment_context", partition("2"))[6][2].endswith(b"/orders/day=2")
    refused(2, "exists already", "add_partitions", [partition("9"), partition("2")])
    refused(3, "value", "add_partitions", [partition("")])
    added = call("add_partitions_req", {1: "shop", 2: "orders", 3: [partition("2"), partition("3")], 4: True})
    assert days(added[1]) == ["3"]
    assert call("get_partition_names", "shop", "orders") == [b"day=1", b"day=2", b"day=3"]
    assert call("get_partition_names_ps", "shop", "orders", ["2"]) == [b"day=2"]
    assert days(call("get_partitions", "shop", "orders")) == ["1", "2", "3"]
    assert days(call("get_partitions_ps_with_auth", "shop", "orders", ["3"])) == ["3"]
    assert days(call("get_partitions_by_names", "shop", "orders", ["day=3", "day=8"])) == ["3"]
    some = call("get_partitions_by_filter", "shop", "orders", '(day = "1" or day >= "3") and day != "4"')
    assert days(some) == ["1", "3"]
    refused(1, "cannot read the partition filter", "get_partitions_by_filter", "shop", "orders", "day ~ 1")

    do("alter_partition_with_environment_context", "shop", "orders", partition("2", color="red"))
    assert (b"color", b"red") in call("get_partition_with_auth", "shop", "orders", ["2"])[7]
    refused(1, "day=8", "alter_partition_with_environment_context", "shop", "orders", partition("8"))
    do("rename_partition", "shop", "orders", ["1"], partition("4"))
    assert call("drop_partition_with_environment_context", "shop", "orders", ["2"], True)
    refused(2, "day=2", "get_partition", "shop", "orders", ["2"])
    assert hivec("show partitions shop.orders; select n, day from shop.orders") == "day=3\nday=4\n7\t4\n"


def check_indexes():
    hivec("""
    use shop;
    create table items (id int, constraint item_key primary key (id) disable novalidate);
    create table parts (item int, constraint part_of foreign key (item) references items (id) disable novalidate);
    create index by_id on table items (id) as 'compact' with deferred rebuild in table id_index;
    create function loud as 'com.example.Loud' using jar 'hdfs://nn/loud.jar';
    """)
    assert [(index[1], index[7]) for index in call("get_indexes", "shop", "items")] == [(b"by_id", b"id_index")]


def hivesql(*arguments):
    return subprocess.run(["hivesql", "--home", "h", *arguments], capture_output=True, text=True)


def check_hivesql(port):
    """Through the protocol, hivesql finds what it finds in the files."""
    source = f"thrift://127.0.0.1:{port}"
    tables = ["shop.orders", "shop.parts", "shop.v", "--all-partitions"]
    local, remote = hivesql("sql", *tables), hivesql("sql", *tables, "--from", source)
    assert "part_of" in local.stdout and remote.stdout == local.stdout, (local, remote)
    difference = hivesql("diff", source)
    assert (difference.returncode, difference.stdout) == (0, ""), difference

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "[Error 10280]" in hivesql("diff", f"thrift://127.0.0.1:{deaf.getsockname()[1]}").stderr


def check_drops():
    refused(2, "shop", "drop_database", "shop", True, False)
    refused(2, "default", "drop_database", "default", True, True)
    do("drop_table_with_environment_context", "shop", "orders", True)
    refused(1, "orders", "drop_table_with_environment_context", "shop", "orders", True)
    do("drop_database", "shop", True, True)
    assert hivec("show databases") == "default\n"


with server() as s:
    metastore = Metastore.at(s.metastore)
    call, do, refused = metastore.call, metastore.do, metastore.refused
    check_databases()
    check_tables()
    check_partitions()
    check_indexes()
    check_hivesql(s.metastore)
    check_drops()

# Hive 4's metastore makes a table that is not transactional an external one.
with server("--hive", "4.0") as s:
    metastore = Metastore.at(s.metastore)
    metastore.do("create_database", {1: "shop"})
    metastore.do("create_table", sold("sales", n="int"))
    assert metastore.call("get_table", "shop", "sales")[12] == b"EXTERNAL_TABLE"
