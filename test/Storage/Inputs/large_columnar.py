"""usage: large_columnar.py HIVE HIVEC..."""

import datetime
import decimal
import random
import subprocess
import sys
from pathlib import Path

import pyarrow
import pyarrow.orc
import pyarrow.parquet

HIVE, *HIVEC = sys.argv[1:]
ROWS = 60_000
HERE = Path.cwd()
chance = random.Random(7)


def stretches():
    """Numbers that rise, fall, repeat, or scatter with a few outliers."""
    while True:
        kind, bits = chance.randrange(5), chance.randrange(1, 45)
        value = base = chance.randrange(-(2**bits), 2**bits)
        for _ in range(chance.choice([2, 9, 700])):
            noise = chance.getrandbits(bits)
            rare = noise if chance.random() < 0.01 else noise % 8
            yield (value := [base, value + noise, value - noise, base + noise, base + rare][kind])


def column(make, kind):
    return pyarrow.array([None if chance.random() < 0.03 else make() for _ in range(ROWS)], kind)


COLUMNS = "id int, n bigint, b boolean, d decimal(12,2), few string, many string, day date, a array<int>"
TABLE = pyarrow.table(
    {
        "id": pyarrow.array(range(ROWS), pyarrow.int32()),
        "n": column(stretches().__next__, pyarrow.int64()),
        "b": column(lambda: chance.random() < 0.3, pyarrow.bool_()),
        "d": column(lambda: decimal.Decimal(chance.randrange(-(10**7), 10**7)) / 100, pyarrow.decimal128(12, 2)),
        "few": column(lambda: f"kind {chance.randrange(30)}", pyarrow.string()),
        "many": column(lambda: f"{chance.getrandbits(60):x}", pyarrow.string()),
        "day": column(lambda: datetime.date(2020, 1, 1) + datetime.timedelta(chance.randrange(900)), pyarrow.date32()),
        "a": column(lambda: list(range(chance.randrange(4))), pyarrow.list_(pyarrow.int32())),
    }
)
SMALL = "'orc.row.index.stride'='1000', 'orc.compress.size'='4096', 'orc.stripe.size'='500000'"
OURS = {
    "zlib": f"orc tblproperties ({SMALL}, 'orc.bloom.filter.columns'='*')",
    "old": f"orc tblproperties ({SMALL}, 'orc.write.format'='0.11', 'orc.compress'='NONE')",
    "usual": "orc",
    "pages": "parquet tblproperties ('parquet.block.size'='2000000', 'parquet.compression'='SNAPPY')",
}
PROBE = next(row for row in TABLE.slice(41_500, 50).to_pylist() if None not in row.values())
CONDITIONS = ["true", "id between 33333 and 35000", f"many = '{PROBE['many']}'", f"n = {PROBE['n']}"]
CONDITIONS += [f"d = {PROBE['d']}BD", f"day = date '{PROBE['day']}'"]
SUMMARY = "count(*), sum(hash(id, n, b, few, many, a)), sum(d), max(day)"


def declare(name, storage):
    kind, _, rest = storage.partition(" ")
    return f"create external table {name} ({COLUMNS}) stored as {kind} location '{HERE / name}' {rest};\n"


def run(engine, script):
    return subprocess.check_output([*engine, "-e", script], text=True).splitlines()


def summaries(engine, name, storage, conditions):
    queries = "".join(f"select {SUMMARY} from {name} where {each};\n" for each in conditions)
    return declare(name, storage) + ("set hive.optimize.index.filter=true;" if engine is HIVE else "") + queries


(HERE / "source").mkdir()
pyarrow.orc.write_table(TABLE, HERE / "source" / "file", compression="zlib", row_index_stride=1000)
copies = "".join(
    declare(name, storage) + f"insert into {name} select * from source;\n" for name, storage in OURS.items()
)
expected = run(HIVEC, summaries(HIVEC, "source", "orc", CONDITIONS) + copies)
assert len(expected) == len(CONDITIONS) and not any(line.startswith("0\t") for line in expected), expected

for name, storage in OURS.items():
    (file,) = (HERE / name).iterdir()
    read = pyarrow.orc.read_table(file) if storage.startswith("orc") else pyarrow.parquet.read_table(file)
    assert [each.to_pylist() for each in read.columns] == [each.to_pylist() for each in TABLE.columns], name
    assert run(HIVEC, summaries(HIVEC, name, storage, CONDITIONS)) == expected, name
assert pyarrow.orc.ORCFile(HERE / "zlib" / "000000_0").nstripes > 1
assert pyarrow.parquet.ParquetFile(HERE / "pages" / "000000_0").num_row_groups > 1

script = summaries(HIVE, "zlib", OURS["zlib"], CONDITIONS) + summaries(HIVE, "old", OURS["old"], CONDITIONS[:2])
script += declare("hives", f"orc tblproperties ({SMALL})") + "insert into hives select * from zlib;"
assert run([HIVE, "-S"], script) == expected + expected[:2]
assert run(HIVEC, summaries(HIVEC, "hives", "orc", CONDITIONS)) == expected
