# hivec reads what PyIceberg writes: each type and transform, after evolution, and after deletes.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %pyiceberg-python %s

import pyarrow as pa
import pyarrow.parquet as pq
from homes import rows
from peer import add_deletes, append, catalog, declare
from pyiceberg import transforms
from pyiceberg import types as t
from pyiceberg.schema import Schema
from samples import COLUMNS, RECORDS, SCHEMA, TEXTS, TRANSFORMS, sources_of

POSITIONS = Schema(
    t.NestedField(2147483546, "file_path", t.StringType(), required=True),
    t.NestedField(2147483545, "pos", t.LongType(), required=True),
)


def everything(table):
    return rows(f"select * from {declare(table)} order by id")


def ids(table):
    return [int(row.split("\t")[0]) for row in everything(table)]


for version in 1, 2:
    table = catalog.create_table(f"db.types{version}", SCHEMA, properties={"format-version": version})
    append(table, RECORDS)
    assert everything(table) == TEXTS, everything(table)

# Each value is found, so no file is ruled out by its partition or its bounds.
for number, transform in enumerate(TRANSFORMS.values()):
    table = catalog.create_table(f"db.transform{number}", SCHEMA)
    # It cannot group rows by a UUID, nor by a time's bucket.
    sources = [name for name in sources_of(transform) if name != "u" and (name != "tm" or number == 0)]
    with table.update_spec() as update:
        for name in sources:
            update.add_field(name, transform)
    append(table, RECORDS)
    assert everything(table) == TEXTS, (transform, everything(table))
    types = dict(
        line.replace(" ", "").split("\t")[:2] for line in rows(f"describe transform{number}")[: len(COLUMNS) + 1]
    )
    types["tz"] = "timestamp with local time zone"
    for name in sources:
        tests = [*(f"= cast('{text}' as {types[name]})" for text in COLUMNS[name][2]), "is null"]
        tests[1] = "= false" if name == "b" else tests[1]
        found = rows("".join(f"select id from transform{number} where {name} {test};" for test in tests))
        assert found == ["0", "1", "2"], (transform, name, found)

for version in 1, 2:
    place = t.StructType(t.NestedField(5, "x", t.IntegerType()), t.NestedField(6, "y", t.StringType()))
    first = Schema(
        *(
            t.NestedField(n, *field)
            for n, field in enumerate(
                [("id", t.IntegerType()), ("a", t.StringType()), ("f", t.FloatType()), ("at", place)], 1
            )
        )
    )
    table = catalog.create_table(f"db.evolved{version}", first, properties={"format-version": version})
    append(table, [{"id": 1, "a": "old", "f": 0.5, "at": {"x": 1, "y": "y"}}])
    oldest = table.current_snapshot().snapshot_id
    table.update_spec().add_field("id", transforms.TruncateTransform(2), "pair").commit()
    append(table, [{"id": 2, "a": "old"}, {"id": 3, "a": "old"}])
    table.delete("id = 2")
    with table.update_schema() as update:
        update.update_column("id", t.LongType()).update_column("f", t.DoubleType()).delete_column("a")
        update.rename_column("at.y", "Why").delete_column("at.x")
    table.update_schema().add_column("a", t.StringType()).add_column(("at", "x"), t.IntegerType()).move_first(
        "id"
    ).commit()
    table.update_spec().remove_field("pair").add_identity("a").commit()
    append(table, [{"id": 2**40, "a": "new", "at": {"Why": "z", "x": 7}}])
    wanted = ['1\t0.5\t{"why":"y","x":null}\tNULL', "3\tNULL\tNULL\tNULL", f'{2**40}\tNULL\t{{"why":"z","x":7}}\tnew']
    assert everything(table) == wanted, everything(table)
    assert rows(f"select id from evolved{version} where id = 3 and a is null") == ["3"]
    assert rows(f"select * from evolved{version} for system_version as of {oldest}") == ['1\told\t0.5\t{"x":1,"y":"y"}']

# Files without ids are read by the names that the columns had.
simple = Schema(t.NestedField(1, "id", t.LongType()), t.NestedField(2, "k", t.StringType()))
table = catalog.create_table("db.mapped", simple)
pq.write_table(pa.table({"k": ["a"], "id": [1]}), "plain.parquet")
table.add_files([f"{table.location()}/../../../plain.parquet"])
table.update_schema().rename_column("k", "key").commit()
assert everything(table) == ["1\ta"]

# A delete applies to the older rows of its own partition, or of all if it has none.
table = catalog.create_table("db.deleted", simple)
unpartitioned = table.spec()
table.update_spec().add_identity("k").commit()
append(table, [{"id": id, "k": "ab"[id % 2]} for id in range(10)])
[even] = [task.file.file_path for task in table.scan("k = 'a'").plan_files()]
add_deletes(table, 1, POSITIONS, [{"file_path": even, "pos": position} for position in (0, 4)], ["a"])
assert ids(table) == [1, 2, 3, 4, 5, 6, 7, 9]
add_deletes(table, 2, simple.select("id"), [{"id": 1}, {"id": 2}], ["b"])
assert ids(table) == [2, 3, 4, 5, 6, 7, 9]
append(table, [{"id": 1, "k": "b"}, {"id": 10, "k": None}, {"id": 11, "k": None}])
add_deletes(table, 2, simple, [{"id": 10, "k": None}, {"id": 4, "k": "a"}, {"id": 5, "k": "a"}], spec=unpartitioned)
assert ids(table) == [1, 2, 3, 5, 6, 7, 9, 11]
assert rows("select count(*) from deleted; select count(k) from deleted") == ["8", "7"]
assert rows("delete from deleted where id = 3; optimize table deleted rewrite data; select sum(id) from deleted") == [
    "41"
]

# By its directory alone.
location = catalog.load_table("db.types2").location()
assert (
    rows(f"create external table found stored by iceberg location '{location}'; select * from found order by id")
    == TEXTS
)
