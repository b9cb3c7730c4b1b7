# The many forms in which the clients of Hive 2, 3 and 4 make the same call, and how they name the catalog.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %root

import re
import subprocess
import sys
from pathlib import Path

from metastore import TEXT, Metastore, columns, table, texts
from serving import hivec, server
from wire import Long, Map, Short, message

UNKNOWN_METHOD = 1
SHOP = "@hive#shop"
ALL = Short(-1)


def trash():
    return subprocess.check_output(["hivec", "trash", "--home", "h"], text=True)


def check_the_service():
    assert call("set_ugi", "ann", ["staff"]) == [b"staff"]
    assert call("getStatus") == 2
    do("flushCache")
    assert call("get_config_value", "hive.exec.default.partition.name", "x") == b"__HIVE_DEFAULT_PARTITION__"
    assert call("get_config_value", "hive.no.such.setting", "x") == b"x"
    assert call("get_config_value", "hive.metastore.warehouse.dir", "").endswith(b"/h/warehouse")
    for secret in ["fs.s3a.secret.key", "hive.server2.keystore.password"]:
        refused(1, "not told", "get_config_value", secret, "")
    assert call("getMetaConf", "hive.metastore.try.direct.sql") == b"true"
    refused(1, "no setting", "getMetaConf", "hive.no.such.setting")

    # The connection outlives a call that is not built, and a goodbye has no reply.
    assert metastore.fails("[Error 90001]", "get_partitions_by_expr", {1: "shop", 2: "t", 3: b"\1"}) == UNKNOWN_METHOD
    metastore.socket.sendall(message("shutdown", {}))
    assert call("getStatus") == 2


def check_catalogs():
    assert call("get_catalogs") == {1: [b"hive"]}
    assert call("get_catalog", {1: "hive"})[1][3].endswith(b"/h/warehouse")
    refused(1, "'spark'", "get_catalog", {1: "spark"})

    do("create_database_req", {1: "shop", 8: "hive"})
    for pattern in ["@hive#", "@hive#!", "@HIVE#*"]:
        assert call("get_databases", pattern) == [b"default", b"shop"]
    assert call("get_databases", "@hive#s*") == [b"shop"]
    assert call("get_database", SHOP)[8] == b"hive"
    refused(1, "no database", "get_database", "@hive#!")

    other = "no catalog named 'spark'"
    refused(1, other, "get_databases", "@spark#")
    refused(2, other, "get_database_req", {1: "shop", 2: "spark"})
    refused(3, other, "create_database", {1: "elsewhere", 8: "spark"})
    refused(3, other, "create_table", {**table("t", columns(n="int")), 17: "spark"})
    refused(1, other, "get_table_req", {1: "shop", 2: "t", 4: "spark"})
    refused(3, other, "add_partitions", [{1: ["1"], 2: "shop", 3: "t", 9: "spark"}])
    refused(2, other, "add_primary_key", {1: [{1: "shop", 2: "t", 3: "n", 9: "spark"}]})
    refused(3, other, "update_table_column_statistics", {1: {1: True, 2: "shop", 3: "t", 6: "spark"}})
    metastore.fails(other, "get_partition_names", "@spark#shop", "t")


def check_databases():
    do("alter_database_req", {1: SHOP, 2: {1: "shop", 2: "sales", 8: "hive"}})
    assert call("get_database_req", {1: "shop", 2: "hive"})[2] == b"sales"
    refused(1, "renaming a database is not implemented", "alter_database", SHOP, {1: "store"})
    refused(3, "remote database is not implemented", "create_database", {1: "linked", 11: 2})
    do("create_database", {1: "brief"})
    drop = {1: "brief", 2: "hive", 3: False, 4: True, 5: False}
    do("drop_database_req", drop)
    refused(1, "brief", "drop_database_req", drop)
    do("drop_database_req", {**drop, 3: True})


def sales(name="sales", stored=None, **properties):
    return table(name, stored or columns(n="int"), columns(day="string", hour="int"), "shop", **properties)


def check_listings():
    do("create_table_req", {1: {**sales(comment="by the hour", **{"team.name": "red"}), 17: "hive"}})
    hivec("create view shop.v as select 1 one; create table plain (n int) tblproperties ('team.name'='blue')")
    assert call("get_all_tables", SHOP) == [b"sales", b"v"]
    assert call("get_tables", SHOP, "s*|x") == [b"sales"]
    assert call("get_tables", "nowhere", "*") == []

    def summaries(*arguments):
        return [(*texts(each[key] for key in (1, 2, 3)), each.get(4)) for each in call("get_table_meta", *arguments)]

    of_sales, of_view = ("shop", "sales", "MANAGED_TABLE", b"by the hour"), ("shop", "v", "VIRTUAL_VIEW", None)
    assert summaries("@hive#*", "*", []) == [("default", "plain", "MANAGED_TABLE", None), of_sales, of_view]
    assert summaries("sh*", "*", ["VIRTUAL_VIEW", "EXTERNAL_TABLE"]) == [of_view]
    assert summaries(SHOP, "SAL*") == [of_sales]

    team = "hive_filter_field_params__team.name"
    for wanted, found in [
        (f'{team} = "red"', [b"sales"]),
        (f'{team} <> "blue"', [b"sales"]),  # The view has no team.
        (f'{team} LIKE "b.*" or hive_filter_field_owner__ = "ann"', [b"sales"]),
        ("hive_filter_field_last_access__ = 0", [b"sales", b"v"]),
    ]:
        assert call("get_table_names_by_filter", SHOP, wanted, ALL) == found, wanted
    assert call("get_table_names_by_filter", SHOP, "", Short(1)) == [b"sales"]
    refused(1, "cannot read the table filter", "get_table_names_by_filter", SHOP, 'name = "x"')
    refused(3, "nowhere", "get_table_names_by_filter", "nowhere", "")

    assert call("get_table", SHOP, "sales")[17] == b"hive"
    assert [each[1] for each in call("get_table_objects_by_name", SHOP, ["v", "none"])] == [b"v"]
    assert [each[1] for each in call("get_table_objects_by_name_req", {1: "shop", 8: "s*"})[1]] == [b"sales"]
    refused(3, "nowhere", "get_table_objects_by_name_req", {1: "nowhere", 2: ["v"]})

    request = {1: "hive", 2: "shop", 3: "sales"}
    fields = call("get_fields_with_environment_context", SHOP, "sales", {})
    assert [each[1] for each in fields] == [b"n"] and call("get_fields_req", request)[1] == fields
    schema = call("get_schema", SHOP, "sales")
    assert [each[1] for each in schema] == [b"n", b"day", b"hour"]
    assert (
        call("get_schema_with_environment_context", SHOP, "sales", {}) == call("get_schema_req", request)[1] == schema
    )
    refused(2, "none", "get_schema", SHOP, "none")
    refused(3, "nowhere", "get_schema", "nowhere", "sales")


def check_changes_to_tables():
    foreseen = call("translate_table_dryrun", {1: sales("later")})
    assert foreseen[7][2].endswith(b"/shop.db/later") and b"later" not in call("get_all_tables", SHOP)

    hivec("insert into shop.sales partition (day='a', hour=1) values (1)")
    do("alter_table_with_cascade", SHOP, "sales", sales(stored=columns(n="bigint")), True)
    assert call("get_partition", SHOP, "sales", ["a", "1"])[6][1][0][2] == b"bigint"
    do("alter_table", SHOP, "sales", sales(stored=columns(n="bigint"), version="1"))
    assert call("get_table", SHOP, "sales")[4] > 0  # It keeps the time of its creation.
    refused(1, "new table shop.v already exists", "alter_table", SHOP, "sales", sales("v", columns(n="bigint")))
    renamed_key = {**sales(stored=columns(n="bigint")), 8: columns(date="string", hour="int")}
    refused(1, "partition keys", "alter_table", SHOP, "sales", renamed_key)

    # Iceberg commits without a lock by saying what it expects to replace.
    def second(expected):
        return {1: "hive", 2: "shop", 3: "sales", 4: sales(stored=columns(n="bigint"), version="2"), **expected}

    do("alter_table_req", second({10: "version", 11: "1"}))
    stale = "The table has been modified. The parameter value for key 'version' is"
    refused(2, stale, "alter_table_req", second({10: "version", 11: "1"}))
    refused(
        2,
        stale,
        "alter_table_req",
        second({5: {1: Map(expected_parameter_key="version", expected_parameter_value="1")}}),
    )

    hivec("insert into plain values (1); insert into shop.sales partition (day='b', hour=2) values (2)")
    do("truncate_table", SHOP, "sales", ["day=a/hour=1"])
    assert hivec("select n from shop.sales") == "2\n"
    do("truncate_table_req", {1: SHOP, 2: "sales"})
    do("truncate_table", "default", "plain")
    assert hivec("select * from shop.sales; select * from plain") == ""
    refused(1, "not a managed table", "truncate_table", SHOP, "v")
    refused(1, "no partition", "truncate_table", SHOP, "sales", ["hour=1/day=a"])

    hivec("create table kept as select 1; create table binned as select 2; create table purged as select 3")
    do("drop_table", "@hive#default", "kept", False)
    do("drop_table_req", {1: "hive", 2: "default", 3: "binned", 4: True})
    do("drop_table_req", {2: "default", 3: "purged", 4: True, 5: {1: Map(ifPurge="TRUE")}})
    assert [Path("h/warehouse", name).exists() for name in ("kept", "binned", "purged")] == [True, False, False]
    assert "binned" in trash() and "purged" not in trash()


def check_an_iceberg_commit():
    """The record follows the metadata that a client points it at."""
    hivec("create table ice (a int, b string) stored by iceberg; insert into ice values (1, 'x')")
    earlier = metastore.properties("ice")["metadata_location"]
    hivec("alter table ice add columns (c int); insert into ice values (2, 'y', 3)")

    def commit(file):
        properties = {**metastore.properties("ice"), "metadata_location": file}
        do("alter_table", "default", "ice", {**table("ice", columns(b="boolean"), **properties), 12: "EXTERNAL_TABLE"})
        return metastore.properties("ice")

    after = commit(earlier)
    assert after["numRows"] == "1" and '"c"' not in after["current-schema"], after
    assert hivec("select * from ice") == "1\tx\n"
    assert "current-schema" not in commit(earlier + ".unreadable")


def partition(day, hour, **properties):
    return {1: [day, hour], 2: "shop", 3: "sales", 7: Map(properties), 9: "hive"}


def names(partitions):
    return ["/".join(texts(each[1])) for each in partitions]


def check_new_partitions():
    assert call("add_partition", partition("b", "3"))[9] == b"hive"
    assert call("append_partition", SHOP, "sales", ["c", "1"])[6][2].endswith(b"/day=c/hour=1")
    do("append_partition_with_environment_context", SHOP, "sales", ["c", "2"], {})
    do("append_partition_by_name", SHOP, "sales", "day=c/hour=3")
    do("append_partition_by_name_with_environment_context", SHOP, "sales", "day=c/hour=4", {})
    do("append_partition_req", {2: "shop", 3: "sales", 4: "day=d%2Fe/hour=1"})
    refused(2, "exists already", "append_partition_req", {2: "shop", 3: "sales", 5: ["d/e", "1"]})
    refused(1, "none", "add_partition", {**partition("a", "1"), 3: "none"})

    # Hive 4 may send the columns once.
    bare = {**partition("e", "1"), 6: TEXT}
    added = call("add_partitions_req", {1: "shop", 2: "sales", 3: [bare], 4: False, 8: True, 9: columns(n="bigint")})
    assert added[1][0][6][1] == added[3] == [{1: b"n", 2: b"bigint"}]


def check_reading_partitions():
    request = {1: "hive", 2: "shop", 3: "sales"}
    everything = ["a/1", "b/2", "b/3", "c/1", "c/2", "c/3", "c/4", "d/e/1", "e/1"]
    assert names(call("get_partitions_req", request)[1]) == everything
    assert names(call("get_partitions_with_auth", SHOP, "sales", Short(2), "ann")) == everything[:2]
    assert call("fetch_partition_names_req", {**request, 4: Short(1)}) == [b"day=a/hour=1"]
    assert call("get_partition_names_ps_req", {**request, 4: ["", "3"]})[1] == [b"day=b/hour=3", b"day=c/hour=3"]
    assert names(call("get_partitions_ps", SHOP, "sales", ["b"], ALL)) == ["b/2", "b/3"]
    assert names(call("get_partitions_ps_with_auth_req", {**request, 4: ["b"]})[1]) == ["b/2", "b/3"]
    assert names(call("get_partitions_ps_with_auth_req", {**request, 13: ["day=c/hour=4"]})[1]) == ["c/4"]
    refused(1, "only 2 partition keys", "get_partitions_ps", SHOP, "sales", ["a", "1", "x"])
    assert names(call("get_partitions_by_filter_req", {**request, 4: "hour > 2", 5: Short(2)})) == ["b/3", "c/3"]
    assert call("get_num_partitions_by_filter", SHOP, "sales", "hour > 2") == 3
    assert names(call("get_partitions_by_names_req", {1: SHOP, 2: "sales", 3: ["day=e/hour=1", "x"]})[1]) == ["e/1"]
    assert names([call("get_partition_by_name", SHOP, "sales", "day=d%2Fe/hour=1")]) == ["d/e/1"]
    assert names([call("get_partition_req", {**request, 4: ["a", "1"]})[1]]) == ["a/1"]
    assert call("get_partition_names", SHOP, "none") == []

    def values(options):
        reply = call("get_partition_values", {1: "shop", 2: "sales", 3: columns(hour="int"), 5: 'day < "d"', **options})
        return "".join(row[1][0].decode() for row in reply[1])

    assert values({}) == "1234" and values({4: False}) == "1231234"
    assert values({6: columns(hour="int"), 7: False, 8: Long(3)}) == "432"
    refused(1, "no partition key 'n'", "get_partition_values", {1: "shop", 2: "sales", 3: columns(n="int")})

    assert call("partition_name_to_vals", "day=d%2Fe/hour=1") == [b"d/e", b"1"]
    assert call("partition_name_to_spec", "day=d%2Fe/hour=1") == [(b"day", b"d/e"), (b"hour", b"1")]
    refused(1, "not the name", "partition_name_to_vals", "day")


def check_changes_to_partitions():
    request = {1: "hive", 2: "shop", 3: "sales"}
    for color, change in {
        "red": lambda new: do("alter_partition", SHOP, "sales", new),
        "green": lambda new: do("alter_partitions", SHOP, "sales", [new]),
        "blue": lambda new: do("alter_partitions_with_environment_context", SHOP, "sales", [new], {}),
        "grey": lambda new: do("alter_partitions_req", {**request, 4: [{**new, 6: TEXT}], 9: columns(n="bigint")}),
    }.items():
        change(partition("a", "1", color=color))
        found = call("get_partition", SHOP, "sales", ["a", "1"])
        assert (b"color", color.encode()) in found[7] and found[4] > 0, found
        assert found[6][1] and found[6][2].endswith(b"/hour=1"), found
    do("rename_partition_req", {**request, 4: ["a", "1"], 5: partition("a", "9")})
    refused(1, "already has", "rename_partition_req", {**request, 4: ["a", "9"], 5: partition("b", "2")})

    hivec("create table shop.old like shop.sales; insert into shop.sales partition (day='b', hour=2) values (5)")
    assert names(call("exchange_partitions", Map(day="b"), SHOP, "sales", SHOP, "old")) == ["b/2", "b/3"]
    assert call("exchange_partition", Map(day="a", hour="9"), SHOP, "sales", SHOP, "old")[3] == b"old"
    assert hivec("select * from shop.old") == "5\tb\t2\n"
    refused(2, "no partition", "exchange_partitions", Map(day="b"), SHOP, "sales", SHOP, "old")
    refused(1, "first partition keys", "exchange_partitions", Map(hour="1"), SHOP, "sales", SHOP, "old")
    refused(3, "same columns", "exchange_partitions", Map(day="c"), SHOP, "sales", "default", "plain")

    assert call("drop_partition", SHOP, "sales", ["c", "1"], True)
    assert call("drop_partition_by_name", SHOP, "sales", "day=c/hour=2", True)
    assert call("drop_partition_by_name_with_environment_context", SHOP, "sales", "day=c/hour=3", False, {})
    assert call("drop_partition_req", {**request, 5: ["c", "4"], 6: True})
    assert [each.name for each in Path("h/warehouse/shop.db/sales/day=c").iterdir()] == ["hour=3"]
    some = {1: "shop", 2: "sales", 3: {1: ["day=e/hour=1", "day=z/hour=1"]}, 4: True}
    refused(1, "day=z", "drop_partitions_req", {**some, 5: False})
    assert names(call("drop_partitions_req", some)[1]) == ["e/1"]
    refused(2, "not implemented", "drop_partitions_req", {**some, 3: {2: [{1: b"\1"}]}})
    assert hivec("show partitions shop.sales") == "day=d%2Fe/hour=1\n"


def check_that_every_call_has_a_test(root):
    sources = "".join(file.read_text() for file in Path(root, "lib/Server/Catalog").glob("*.cpp"))
    built = {name for names in re.findall(r"HIVEC_CALL\((.*?)\)", sources, re.S) for name in re.findall(r"\w+", names)}
    tests = "".join(file.read_text() for file in Path(root, "test/Server").glob("*.py"))
    untested = {name for name in built if f'"{name}"' not in tests}
    assert len(built) > 100 and not untested, untested


with server() as s:
    metastore = Metastore.at(s.metastore)
    call, do, refused = metastore.call, metastore.do, metastore.refused
    check_the_service()
    check_catalogs()
    check_databases()
    check_listings()
    check_changes_to_tables()
    check_an_iceberg_commit()
    check_new_partitions()
    check_reading_partitions()
    check_changes_to_partitions()
check_that_every_call_has_a_test(sys.argv[1])
