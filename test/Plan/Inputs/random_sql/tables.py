"""The types, a few telling values of each, and tables of them in a database for each format."""

import base64
from dataclasses import dataclass

STRUCT = "struct<x:int,y:string,z:boolean>"
# Each type's short name, which is also that of its column in every table.
TYPES = {
    "bool": "boolean",
    "i8": "tinyint",
    "i16": "smallint",
    "i32": "int",
    "i64": "bigint",
    "f32": "float",
    "f64": "double",
    "d64": "decimal(9,2)",
    "d128": "decimal(30,10)",
    "str": "string",
    "vch": "varchar(6)",
    "ch": "char(4)",
    "bin": "binary",
    "dt": "date",
    "ts": "timestamp",
    "ints": "array<int>",
    "strs": "array<string>",
    "dict": "map<string,int>",
    "rec": STRUCT,
    "recs": f"array<{STRUCT}>",
    "lists": "map<string,array<string>>",
}
# Not every format holds these, so they come only from expressions.
COMPUTED = {"zoned": "timestamp with local time zone", "span": "interval", "either": "uniontype<int,string>"}
ALL = [*TYPES, *COMPUTED]
INTEGERS = ["i8", "i16", "i32", "i64"]
NUMBERS = [*INTEGERS, "f32", "f64", "d64", "d128"]
TEXTS = ["str", "vch", "ch"]
PRIMITIVES = ["bool", *NUMBERS, *TEXTS, "bin", "dt", "ts", "zoned"]
ORDERED = [*PRIMITIVES, "span", "ints", "strs", "rec", "recs"]

# Maps list their keys as a Java hash table does, since ORC and Avro give them so. No VARCHAR is empty,
# since a binary RCFile cannot tell that from NULL.
VALUES = {
    "bool": ["true", "false"],
    "i8": ["0", "1", "2", "3", "-1", "127", "-128"],
    "i16": ["0", "1", "2", "3", "-2", "300", "32767"],
    "i32": ["0", "1", "2", "3", "4", "-1", "70000", "2147483647", "-2147483648"],
    "i64": ["0", "1", "2", "3", "-5", "4294967297", "9007199254740993", "9223372036854775807"],
    "f32": ["0", "1", "2", "0.5", "-1.25", "1024.75", "NaN"],
    "f64": ["0", "1", "2", "3", "0.5", "-2.5", "70000.125", "-0.0", "NaN", "Infinity"],
    "d64": ["0", "1", "2", "0.5", "-1.25", "0.1", "9999999.99"],
    "d128": ["0", "1", "3", "0.5", "-0.0000000001", "12345678901234567890.0123456789"],
    "str": ["", "a", "ab", "ab ", "B", "1", "2", "1.0", "é€", "a,b", "2020-02-29", "longer than sixteen bytes"],
    "vch": ["a", "ab", "ab ", "1", "é€", "abcdef"],
    "ch": ["a", "ab", " a", "1", "é€", "abcd"],
    "bin": ["a", "ab", "1", "é", "longer than sixteen bytes"],
    "dt": ["1970-01-01", "1969-12-31", "2020-02-29", "2020-03-01", "1900-01-01", "2100-12-31"],
    "ts": ["1970-01-01 00:00:00", "1970-01-01 00:00:01", "1960-05-05 10:00:00", "2020-02-29 00:00:00",
           "2020-02-29 23:59:59.125", "2020-03-01 12:30:00"],
    "ints": [[], ["1"], ["1", "2"], ["2", None, "2"], ["3", "0", "1", "4"]],
    "strs": [[], ["a"], ["a", "B"], [None, "1"], ["longer than sixteen bytes", "", "a"]],
    "dict": [{}, {"a": "1"}, {"a": "2", "b": None}, {"b": "0", "c": "3"}],
    "rec": [("1", "a", "true"), ("1", "B", "false"), (None, "a", None), ("2", None, "true"), (None, None, None)],
    "recs": [[], [("1", "a", "true")], [("2", None, "false"), ("1", "B", None)]],
    "lists": [{}, {"1": ["a"]}, {"1": ["a", "B"], "2": None}, {"0": ["1", None]}],
}  # fmt: skip

FORMATS = {
    "text": "textfile",
    "sequence": "sequencefile",
    "rc": "rcfile",
    "orc": "orc tblproperties ('orc.row.index.stride'='100')",
    "parquet": "parquet tblproperties ('parquet.block.size'='65536')",
    "avro": "avro",
}


@dataclass(frozen=True)
class Table:
    """It has a column of each type, and `id`, which counts its rows."""

    name: str
    rows: int
    partition_keys: tuple = ()
    layout: str = ""


TABLES = [
    Table("large", 400),
    Table("parted", 60, partition_keys=("bool", "dt")),
    Table("bucketed", 30, layout="clustered by (i32) sorted by (i32) into 2 buckets"),
    Table("small", 6),
    Table("nothing", 0),
]


def delimited(value, level=2):
    if value is None:
        return "\\N"
    if isinstance(value, dict):
        return chr(level).join(key + chr(level + 1) + delimited(item, level + 2) for key, item in value.items())
    return value if isinstance(value, str) else chr(level).join(delimited(item, level + 1) for item in value)


def random_rows(random, table):
    # Few partitions keep the queries quick. One column has no NULL, which is a case of its own to most kernels.
    partitions = [("true", "2020-02-29"), ("false", "2020-02-29"), ("true", None), (None, "1970-01-01")]
    full = random.choice([name for name in PRIMITIVES if name in TYPES])
    for number in range(table.rows):
        row = {name: random.choice(VALUES[name] + [None] * (name != full)) for name in TYPES}
        row.update(zip(table.partition_keys, random.choice(partitions), strict=False))
        cells = [delimited(value) if name != "bin" or value is None else encoded(value) for name, value in row.items()]
        yield "\x01".join([str(number), *cells]) + "\n"


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def declare(names):
    return ", ".join(f"{name} {TYPES.get(name, 'int')}" for name in names)


def create_tables(random, directory):
    """Writes the rows under the directory, and gives the statements that store them in each format."""
    columns = ["id", *TYPES]
    yield from (f"create database {name}_db;" for name in FORMATS)
    for table in TABLES:
        path = directory / f"{table.name}.txt"
        path.write_text("".join(random_rows(random, table)), encoding="utf-8")
        yield f"create table {table.name}_rows ({declare(columns)});"
        yield f"load data local inpath '{path.name}' into table {table.name}_rows;"
        keys = table.partition_keys
        stored = [name for name in columns if name not in keys]
        for name, storage in FORMATS.items():
            target = f"{name}_db.{table.name}" + "_wide" * (name == "avro")
            partitioning = f"partitioned by ({declare(keys)})" if keys else ""
            yield f"create table {target} ({declare(stored)}) {partitioning} {table.layout} stored as {storage};"
            partition = f"partition ({', '.join(keys)})" if keys else ""
            yield f"insert into {target} {partition} select {', '.join([*stored, *keys])} from {table.name}_rows;"
        # Avro has no integer narrower than int.
        narrowed = (f"cast({name} as {TYPES[name]}) {name}" if name in ("i8", "i16") else name for name in columns)
        yield f"create view avro_db.{table.name} as select {', '.join(narrowed)} from avro_db.{table.name}_wide;"


def has_dictionary(parquet_file):
    """Whether the first page is a dictionary: after the magic, Thrift's field 1 holds the page type 2."""
    return parquet_file.read_bytes().startswith(b"PAR1\x15\x04")
