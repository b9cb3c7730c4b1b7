# PyIceberg reads what hivec writes: each type and transform, after evolution, and after deletes.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %pyiceberg-python %s

from homes import metadata_file, rows
from peer import append, catalog, declare, opened, read
from pyiceberg.conversions import from_bytes
from pyiceberg.expressions import EqualTo, IsNull
from pyiceberg.partitioning import _to_partition_representation as as_stored
from samples import COLUMNS, RECORDS, SCHEMA, TRANSFORMS, sources_of

source = catalog.create_table("db.source", SCHEMA)
append(source, RECORDS)
declare(source)


def stored(name, value):
    kind = COLUMNS[name][0]
    return value.bytes if name == "u" and value is not None else as_stored(kind, value)


# LIKE keeps the types that Hive has no name for.
for version in 1, 2:
    name = f"types{version}"
    rows(f"""create table {name} like source stored by iceberg tblproperties ('format-version'='{version}');
        insert into {name} select * from source""")
    table = opened(name)
    assert table.metadata.format_version == version and table.schema() == source.schema()
    assert read(table) == RECORDS, read(table)
    [task] = table.scan().plan_files()
    for column in sources_of(TRANSFORMS["{}"]):
        field = table.schema().find_field(column)
        bounds = [
            from_bytes(field.field_type, each[field.field_id])
            for each in (task.file.lower_bounds, task.file.upper_bounds)
        ]
        assert bounds == sorted(stored(column, value) for value in COLUMNS[column][1]), (column, bounds)
        assert (task.file.value_counts[field.field_id], task.file.null_value_counts[field.field_id]) == (3, 1)
        assert task.file.column_sizes[field.field_id] > 0

# Each row lies in the partition that PyIceberg computes, and its filters find it.
for number, (spelling, transform) in enumerate(TRANSFORMS.items()):
    name, sources = f"transform{number}", sources_of(transform)
    spec = ", ".join(map(spelling.format, sources))
    rows(f"""create table {name} like source stored by iceberg; alter table {name} set partition spec ({spec});
        insert into {name} select * from source""")
    table = opened(name)
    for record in RECORDS:
        [task] = table.scan(EqualTo("id", record["id"])).plan_files()
        for index, column in enumerate(sources):
            wanted = transform.transform(COLUMNS[column][0])(stored(column, record[column]))
            found = task.file.partition[index]
            assert getattr(found, "bytes", found) == wanted, (spelling, column, found, wanted)
            test = IsNull(column) if record[column] is None else EqualTo(column, record[column])
            if column != "u":  # It cannot compare UUIDs.
                assert read(table, test, selected_fields=("id",)) == [{"id": record["id"]}], (spelling, column)
    assert read(table) == RECORDS, (spelling, read(table))

for number, properties in enumerate(
    [
        "'format-version'='1'",
        "'format-version'='2'",
        "'write.format.default'='orc', 'write.delete.format.default'='parquet'",
    ]
):
    name = f"changed{number}"
    rows(f"""create table {name} (id int, a string, gone int) stored by iceberg tblproperties ({properties});
        insert into {name} values (1, 'a', 0), (2, 'b', 0), (3, 'c', 0);
        alter table {name} create tag early;
        alter table {name} change column id id bigint;
        alter table {name} change column a v string;
        alter table {name} replace columns (id bigint, v string);
        alter table {name} add columns (gone string);
        alter table {name} set partition spec (bucket(2, id));
        insert into {name} values (4, 'd', 'x'), (5, 'e', 'x'), (6, 'f', 'x');
        delete from {name} where v in ('a', 'e');
        update {name} set v = 'B' where id = 2;
        merge into {name} t using (select explode(array(3, 7)) id) s on t.id = s.id
            when matched then delete when not matched then insert values (s.id, 'g', null);
        alter table {name} execute expire_snapshots('2999-01-01 00:00:00')""")
    table = opened(name)
    wanted = [(2, "B", None), (4, "d", "x"), (6, "f", "x"), (7, "g", None)]
    assert [tuple(row.values()) for row in read(table)] == wanted, read(table)
    assert any(task.delete_files for task in table.scan().plan_files()) == (number > 0)
    assert read(table, snapshot_id=table.snapshot_by_name("early").snapshot_id)[0] == {"id": 1, "a": "a", "gone": 0}

# It goes on from hivec's commits, and hivec from its.
table = catalog.register_table("db.back", str(metadata_file("changed1")))
append(table, [{"id": 8, "v": "h"}])
assert rows(f"insert into {declare(table)} (id) values (9); select sum(id) from back") == ["36"]
assert [row["id"] for row in read(opened("back"))] == [2, 4, 6, 7, 8, 9]

rows("""create external table old (id int) partitioned by (k string) stored as parquet;
    insert into old values (1, 'a'), (2, null); alter table old convert to iceberg""")
assert read(opened("old")) == [{"id": 1, "k": "a"}, {"id": 2, "k": None}]
