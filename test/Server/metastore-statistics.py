# The statistics of columns through the metastore protocol are those of ANALYZE and DESCRIBE FORMATTED.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import random
from decimal import Context, Decimal

from metastore import Metastore, columns, described, table
from serving import hivec, server
from wire import Long, Short

BOOLEAN, LONG, DOUBLE, STRING, BINARY, DECIMAL, DATE, TIMESTAMP = range(1, 9)
TYPES = {
    "b": "boolean",
    "i": "smallint",
    "f": "float",
    "d": "double",
    "s": "varchar(9)",
    "y": "binary",
    "m": "decimal(38,2)",
    "day": "date",
    "t": "timestamp",
}


def counts(*values):
    return {field: Long(value) if isinstance(value, int) else value for field, value in enumerate(values, 1)}


def decimal(unscaled, scale=2):
    length = (unscaled + (unscaled < 0)).bit_length() // 8 + 1
    return {1: unscaled.to_bytes(length, "big", signed=True), 3: Short(scale)}


FIGURES = {
    "b": {BOOLEAN: counts(1, 1, 1)},
    "i": {LONG: counts(-3, 7, 1, 2)},
    "f": {DOUBLE: counts(0.5, 1.25, 1, 2)},
    "d": {DOUBLE: counts(-1e300, 0.1, 1, 2)},
    "s": {STRING: counts(4, 2.0, 1, 2)},
    "y": {BINARY: counts(2, 1.0, 1)},
    "m": {DECIMAL: counts(decimal(-129), decimal(12800), 1, 2)},
    "day": {DATE: counts(counts(-1), counts(19782), 1, 2)},
    "t": {LONG: counts(-1, 86400, 1, 2)},
}


def statistics(name, figures, partition=None):
    subject = {1: partition is None, 2: "default", 3: name, **({4: partition} if partition else {})}
    return {1: subject, 2: [{1: column, 2: TYPES.get(column, "int"), 3: each} for column, each in figures.items()]}


def by_column(found):
    return {each[1].decode(): each[3] for each in found}


def of_table(name, wanted=tuple(TYPES), engine=None):
    request = {1: "default", 2: name, 3: list(wanted), **({6: engine} if engine else {})}
    return by_column(call("get_table_statistics_req", request)[1])


def check_every_type():
    hivec(f"""
    create table measured ({", ".join(f"`{name}` {kind}" for name, kind in TYPES.items())}, a array<int>);
    create table told like measured;
    insert into measured
      select true, -3, 0.5, -1e300, 'four', binary('ab'), -1.29, '1969-12-31', '1969-12-31 23:59:59', array(1);
    insert into measured
      select false, 7, 1.25, 0.1, 'é2', binary('a'), 128, '2024-02-29', '1970-01-02 00:00:00', array(1);
    insert into measured
      select null, null, null, null, null, null, null, null, null, array(1);
    """)
    assert of_table("measured") == {}
    refused(1, "no statistics", "get_table_column_statistics", "default", "measured", "i")
    hivec(f"analyze table measured compute statistics for columns {', '.join(f'`{name}`' for name in TYPES)}")
    assert of_table("measured", [*TYPES, "a", "none"]) == FIGURES
    one = call("get_table_column_statistics", "@hive#default", "measured", "I")
    assert by_column(one[2]) == {"i": FIGURES["i"]} and one[1][1] and one[1][5] > 0

    # Hive 4 has a form for timestamps.
    of_hive_4 = {"t": {TIMESTAMP: counts(counts(-1), counts(86400), 1, 2)}}
    assert of_table("measured", ["t"], engine="hive") == of_hive_4
    assert by_column(call("get_table_req", {1: "default", 2: "measured", 7: True})[1][21][2]) == FIGURES | of_hive_4

    assert call("update_table_column_statistics", statistics("told", FIGURES))
    for column in TYPES:
        assert described("told", column) == described("measured", column) != {}, column
    assert call("update_table_column_statistics_req", {1: [statistics("told", of_hive_4)], 5: "hive"}) == {1: True}
    assert of_table("told") == FIGURES


def check_odd_figures():
    def update(**figures):
        return "update_table_column_statistics", statistics("told", figures)

    do(*update(i={LONG: {3: Long(-1), 4: Long(5)}}, m={DECIMAL: counts(decimal(1, -2), decimal(100005, 3), 0, 1)}))
    assert described("told", "i") == {"distinct_count": "5"}
    assert of_table("told", ["i"]) == {"i": {LONG: {3: -1, 4: 5}}}
    assert (described("told", "m")["min"], described("told", "m")["max"]) == ("100.00", "100.01")

    refused(4, "no column named 'none'", *update(none=FIGURES["i"]))
    refused(4, "not those of a column of type smallint", *update(i=FIGURES["s"]))
    refused(4, "no value of type date", *update(day={DATE: counts(counts(-(2**63)))}))
    for bound in [decimal(10**38), decimal(10**37, 0), decimal(10**37, -9), decimal(1, 99), {1: b"", 3: Short(0)}]:
        refused(4, "no value of type decimal(38,2)", *update(m={DECIMAL: counts(bound)}))
    refused(1, "none", "update_table_column_statistics", statistics("none", FIGURES))

    # UPDATE STATISTICS takes a date as days, and any text.
    hivec("alter table told update statistics for column `day` set ('lowValue'='5', 'highValue'='soon')")
    assert of_table("told", ["day"]) == {"day": {DATE: {1: counts(5), 3: 1, 4: 2}}}

    generator = random.Random(1)
    for bits in range(1, 126, 4):
        low, high = -generator.getrandbits(bits), generator.getrandbits(bits)
        figures = {"m": {DECIMAL: counts(decimal(low), decimal(high), 0, 2)}}
        do(*update(**figures))
        assert of_table("told", ["m"]) == figures
    assert Decimal(described("told", "m")["min"]) == Decimal(low).scaleb(-2, Context(prec=40))


def check_deleting():
    assert call("delete_table_column_statistics", "@hive#default", "told", "i")
    assert described("told", "i") == {} and '"i"' not in metastore.properties("told")["COLUMN_STATS_ACCURATE"]
    refused(1, "no statistics", "delete_table_column_statistics", "default", "told", "i")
    do("delete_table_column_statistics", "default", "told")
    assert of_table("told") == {}


def check_partitions():
    def numbers(*values):
        return {"n": {LONG: counts(*values)}}

    do("create_table", table("days", columns(n="int"), columns(day="string")))
    hivec("insert into days partition (day='a') values (1), (5); insert into days partition (day='b') values (9)")
    hivec("analyze table days partition (day='a') compute statistics for columns")
    request = {1: "default", 2: "days", 3: ["n"], 4: ["day=a", "day=b", "day=c"]}

    def by_partition():
        return {name.decode(): by_column(each) for name, each in call("get_partitions_statistics_req", request)[1]}

    assert by_partition() == {"day=a": numbers(1, 5, 0, 2)}
    assert call("update_partition_column_statistics", statistics("days", numbers(9, 9, 3, 1), "day=b"))
    assert described("days", "n", "partition (day='b')") == {
        "min": "9",
        "max": "9",
        "num_nulls": "3",
        "distinct_count": "1",
    }
    total = call("get_aggr_stats_for", request)
    assert (by_column(total[1]), total[2]) == (numbers(1, 9, 3, 2), 2)
    assert described("days", "n") == {"min": "1", "max": "9", "num_nulls": "3", "distinct_count": "2"}

    assert call("set_aggr_stats_for", {1: [statistics("days", numbers(0, 2, 1, 1), "day=a")], 2: True})
    assert by_column(call("get_partition_column_statistics", "default", "days", "day=a", "n")[2]) == numbers(0, 5, 1, 2)
    do("update_partition_column_statistics_req", {1: [statistics("days", numbers(4, 4, 0, 1), "day=a")]})
    [found] = call("get_partitions_by_names_req", {1: "default", 2: "days", 3: ["day=a"], 4: True})[1]
    assert (found[12][1][4], by_column(found[12][2])) == (b"day=a", numbers(4, 4, 0, 1))

    do("add_partition", {1: ["c"], 2: "default", 3: "days", 12: statistics("days", numbers(2, 2, 0, 1), "day=c")})
    assert call("delete_partition_column_statistics", "default", "days", "day=a", "n")
    assert list(by_partition()) == ["day=b", "day=c"]
    refused(1, "day=z", "update_partition_column_statistics", statistics("days", numbers(1, 1, 0, 1), "day=z"))


def check_deferred():
    """Under Hive 3 a second INSERT leaves the figures to whoever asks for them."""
    hivec("""
    set hivec.hive.version=3.1;
    create table fresh (n int);
    insert into fresh values (1);
    insert into fresh values (8);
    """)
    expected = {"n": {LONG: counts(1, 8, 0, 2)}}
    assert of_table("fresh", ["n"]) == expected
    do("set_aggr_stats_for", {1: [statistics("fresh", {"n": {LONG: counts(8, 8, 5, 1)}})], 2: True})
    assert of_table("fresh", ["n"]) == expected
    hivec("alter table fresh set tblproperties ('totalSize'='100000000')")
    assert of_table("fresh", ["n"]) == {}


with server() as s:
    metastore = Metastore.at(s.metastore)
    call, do, refused = metastore.call, metastore.do, metastore.refused
    check_every_type()
    check_odd_figures()
    check_deleting()
    check_partitions()
    check_deferred()
