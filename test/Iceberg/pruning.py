# Whatever the partitioning, a condition gives the rows that it gives on a plain table, and DELETE takes just those.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import random
from pathlib import Path

from homes import rows

LONG = "x" * 16
VALUES = {
    "i int": ["-2147483647", "-11", "-10", "-1", "0", "9", "10", "2147483647"],
    "l bigint": ["-9223372036854775807L", "-1L", "0L", "4L", "9007199254740993L", "9007199254740992L"],
    "m decimal(6,2)": ["-0.51BD", "-0.5BD", "0BD", "0.49BD", "0.5BD", "9999.99BD"],
    "f float": ["float('NaN')", "float('-0.0')", "float(0)", "float(0.1)", "float('Infinity')", "float(-3)"],
    "s string": ["''", "'a'", "'ab'", "'abc'", "'é'", "'éa'", f"'{LONG}a'", f"'{LONG}b'", "'10'"],
    "d date": [f"date '{day}'" for day in ("1969-12-31", "1970-01-01", "1970-01-31", "1970-02-01", "2024-02-29")],
    "t timestamp": [
        f"timestamp '{time}'"
        for time in ("1969-12-31 23:59:59.999999", "1970-01-01 00:00:00", "1970-01-01 01:00:00", "2024-01-01 00:00:01")
    ],
}
# Constants that the columns cannot hold, and ones of other types.
OTHERS = {"i": ["9.5", "'9'", "3000000000"], "l": ["3.5"], "m": ["0.495", "0.5D", "1"], "f": ["0.1D"]}
OTHERS |= {"s": ["10"], "d": ["'1970-01-01'", "timestamp '1970-01-01 00:00:01'"]}
OTHERS |= {"t": ["date '1970-01-01'", "timestamp '1969-12-31 23:59:59.9999995'"]}
SPECS = [
    "i, s",
    "f, m",
    "d, t",
    "bucket(3, i), bucket(2, s)",
    "bucket(3, m), bucket(2, t)",
    "bucket(3, d), bucket(2, l)",
]
SPECS += ["truncate(10, i), truncate(2, s)", "truncate(50, m), truncate(4, l)", "year(d), hour(t)", "month(d), day(t)"]
chance = random.Random(1)


def condition(depth):
    if depth and chance.random() < 0.5:
        sign, word = chance.choice(["", "not"]), chance.choice(["and", "or"])
        return f"{sign} ({condition(depth - 1)} {word} {condition(depth - 1)})"
    declared = chance.choice(list(VALUES))
    column = declared[0]
    one, two = chance.choices([*VALUES[declared] * 2, *OTHERS[column], "null"], k=2)
    forms = [f"{column} {operator} {one}" for operator in ("=", "!=", "<", "<=", ">", ">=", "<=>")]
    forms += [f"{one} < {column}", f"{column} is null", f"{column} is not null", "s like 'a%'", f"s like '{LONG}a%'"]
    forms += [f"{column} {word} between {one} and {two}" for word in ("", "not")]
    listed = ", ".join(chance.choices([*VALUES[declared], "null"], k=2))
    return chance.choice([*forms, f"{column} in ({listed})", f"{column} not in ({listed})"])


columns = f"(id int, {', '.join(VALUES)})"
selects = (f"select {id}, " + ", ".join(chance.choice([*each, "null"]) for each in VALUES.values()) for id in range(24))
rows(f"create table plain {columns} stored as parquet;" + "".join(f"insert into plain {select};" for select in selects))
IDS = "select sort_array(collect_list(id)) from"
for number, spec in enumerate(SPECS):
    stored = f"stored as {('parquet', 'orc', 'avro')[number % 3]}"
    rows(
        f"create table t {columns} partitioned by spec ({spec}) stored by iceberg {stored}; from plain "
        + " ".join(f"insert into t select * where id % 2 = {part}" for part in range(2))
    )
    conditions = [condition(2) for _ in range(40)]
    got, wanted = (rows("".join(f"{IDS} {table} where {each};" for each in conditions)) for table in ("t", "plain"))
    for each, left, right in zip(conditions, got, wanted, strict=True):
        assert left == right, (spec, each, left, right)
    for index, each in enumerate(conditions[:4]):
        left, right = rows(f"""alter table t create branch b{index}; delete from default.t.branch_b{index} where {each};
            {IDS} default.t.branch_b{index}; {IDS} plain where not nvl({each}, false)""")
        assert left == right, (spec, each, left, right)
    rows("drop table t")

# Files and manifests that cannot match are not opened.
rows("create table p (n int, t timestamp) partitioned by spec (day(t)) stored by iceberg")
rows("insert into p values (1, '2024-01-01 10:00:00')")
other_day = list(Path("home/warehouse/p").rglob("*-m0.avro"))
rows("insert into p values (2, '2024-01-02 10:00:00')")
other_values = list(Path("home/warehouse/p").rglob("*.parquet"))
rows("insert into p values (3, '2024-01-02 10:00:00')")
assert len(other_day + other_values) == 3
for path in other_day + other_values:
    path.unlink()
assert rows("select n from p where t >= '2024-01-02 00:00:00' and n > 2") == ["3"]
