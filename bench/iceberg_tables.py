"""The queries on Iceberg tables beside plain Parquet, and planning beside PyIceberg."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

import run

FILES = 10_000
ROUNDS = 11
# Prints the median time that PyIceberg takes to open the table and find the one file. It keeps the manifest
# lists that it has read, so each round clears them.
PLANNING = f"""
import statistics, sys, time
from pyiceberg import manifest
from pyiceberg.table import StaticTable
times = []
for _ in range({ROUNDS}):
    manifest._manifest_cache.clear()
    began = time.perf_counter()
    [task] = StaticTable.from_metadata(sys.argv[1]).scan(sys.argv[2]).plan_files()
    times.append(time.perf_counter() - began)
print(statistics.median(times))
"""


def statements(command: Sequence[str], sql: str) -> str:
    return subprocess.run([*command, "-S", "-e", sql], check=True, stdout=subprocess.PIPE, text=True).stdout


def copy_tables(hivec: str, home: Path, storage: str) -> list[str]:
    """Copies the tables to a new home, and gives the command that uses it."""
    command = [hivec, "--home", str(home), "--hiveconf=hive.strict.checks.cartesian.product=false"]
    copies = "".join(f"CREATE TABLE {table} {storage} AS SELECT * FROM source.{table};" for table in run.TABLES)
    source = run.create_tables(run.generate(1) / "parquet")
    statements(command, f"CREATE DATABASE source; USE source;\n{source}\nUSE default; {copies}")
    return command


def write_many_files(hivec: str, home: Path, commits: int) -> tuple[list[str], str]:
    """A table with ten rows in each file. Gives the command that uses it, and its metadata file."""
    command, each = [hivec, "--home", str(home)], FILES // commits
    sql = """CREATE TABLE many (part int, id bigint, name string, price double)
        PARTITIONED BY SPEC (part) STORED BY ICEBERG;"""
    for first in range(0, FILES, each):
        sql += f"""INSERT INTO many SELECT {first} + pos div 10, {first * 10} + pos, concat('name ', pos), pos / 7
            FROM (SELECT posexplode(split(space({each * 10 - 1}), ' '))) numbers;"""
    files, location = statements(
        command, sql + "SELECT count(*) FROM default.many.files; SHOW TBLPROPERTIES many ('metadata_location')"
    ).split()
    assert int(files) == FILES, files
    return command, location.removeprefix("file:")


def planning_seconds(metadata_file: str, condition: str) -> float:
    python = Path(os.environ["HIVEC_PYICEBERG"], "bin", "python")
    return float(subprocess.check_output([python, "-c", PLANNING, metadata_file, condition]))
