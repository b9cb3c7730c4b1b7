# A call of the metastore protocol keeps the same rules as the statement that does the same.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from pathlib import Path

from metastore import Metastore, columns, table
from serving import hivec, server


def refused(words, name, *arguments):
    [failure] = metastore.reply(name, *arguments).values()
    assert words in failure[1].decode(), failure


def check_a_new_table():
    do("create_table", table("made", columns(n="int")))
    hivec("create table written (n int)")
    made, written = properties("made"), properties("written")
    assert made.pop("transient_lastDdlTime") and written.pop("transient_lastDdlTime")
    assert made == written and made["numRows"] == "0", (made, written)
    grants = hivec("set user.name=clerk; show grant user clerk on table made")
    assert grants.split("\t")[4:7] == ["clerk", "USER", "SELECT"], grants

    # A client that has counted for itself is believed.
    do("create_table", table("counted", columns(n="int"), numFiles="2", totalSize="9", numRows="4"))
    assert properties("counted")["numRows"] == "4"

    refused("two columns named 'n'", "create_table", table("bad", columns(n="int") * 2))
    refused("both a column and a partition", "create_table", table("bad", columns(n="int"), columns(n="int")))
    refused("not primitive", "create_table", table("bad", columns(n="int"), columns(k="array<int>")))
    refused("must be stored as ORC", "create_table", table("bad", columns(n="int"), transactional="true"))
    refused("not a valid table name", "create_table", table("a b", columns(n="int")))


def check_a_changed_table():
    # As Spark does, the client writes a file and then sends back the properties that it read.
    Path("h/warehouse/made/part-0").write_text("1\n2\n")
    same = table("made", columns(n="int"), **properties("made"))
    do("alter_table_with_environment_context", "default", "made", same)
    after = properties("made")
    assert (after["numFiles"], after["totalSize"], "COLUMN_STATS_ACCURATE" in after) == ("1", "4", False), after

    narrower = table("made", columns(n="boolean"))
    refused(
        "would read data of type int as boolean", "alter_table_with_environment_context", "default", "made", narrower
    )

    # Marks of accuracy do not outlast the counts that they were given with.
    hivec("analyze table made compute statistics; analyze table made compute statistics for columns")
    for counts, marks in [
        ({}, '{"BASIC_STATS":"true","COLUMN_STATS":{"n":"true"}}'),
        ({"numRows": "3"}, '{"BASIC_STATS":"true"}'),
        ({"numRows": "-1"}, None),
    ]:
        do("alter_table", "default", "made", table("made", columns(n="int"), **{**properties("made"), **counts}))
        assert properties("made").get("COLUMN_STATS_ACCURATE") == marks


def check_partitions():
    do("create_table", table("days", columns(n="int"), columns(day="string"), tier="low"))
    added = metastore.call("add_partition_with_environment_context", {1: ["1"], 2: "default", 3: "days"})
    assert {(b"tier", b"low"), (b"numFiles", b"0")} <= set(added[7]), added
    refused("whitelist", "add_partitions", [{1: ["x"], 2: "default", 3: "days"}])
    refused("whitelist", "rename_partition", "default", "days", ["1"], {1: ["x"], 2: "default", 3: "days"})
    assert [metastore.call("partition_name_has_valid_characters", [value], False) for value in "1x"] == [True, False]
    refused("whitelist", "partition_name_has_valid_characters", ["x"], True)
    do("append_partition", "default", "days", ["2"])
    refused("hive.metastore.limit.partition.request allows 1", "get_partitions", "default", "days")


def check_what_depends_on_a_table():
    hivec("""
    create table items (id int, primary key (id) disable novalidate);
    create table parts (item int, constraint part_of foreign key (item) references items (id) disable novalidate);
    create index by_id on table items (id) as 'compact' with deferred rebuild in table id_index;
    """)
    refused("DROP INDEX", "drop_table_with_environment_context", "default", "id_index", True)
    do("alter_table_with_environment_context", "default", "items", table("goods", columns(id="int")))
    assert "`goods`" in hivec("show create table parts")
    do("drop_table_with_environment_context", "default", "goods", True)
    assert "part_of" not in hivec("show create table parts")
    assert hivec("show tables like 'id*'") == ""


def check_databases():
    hivec("create database tools; create function tools.loud as 'com.example.Loud'")
    refused("still holds 1 table(s) or function(s)", "drop_database", "tools", True, False)
    refused("the database default cannot be dropped", "drop_database", "default", True, True)


SETTINGS = [
    "hive.metastore.limit.partition.request=1",
    "hive.security.authorization.createtable.user.grants=clerk:select",
    "hive.metastore.partition.inherit.table.properties=tier",
    "hive.metastore.partition.name.whitelist.pattern=[0-9]+",
]
with server(*(word for setting in SETTINGS for word in ("--hiveconf", setting))) as s:
    metastore = Metastore.at(s.metastore)
    do, properties = metastore.do, metastore.properties
    check_a_new_table()
    check_a_changed_table()
    check_partitions()
    check_what_depends_on_a_table()
    check_databases()
