#!/usr/bin/env python3
"""Times queries on each engine over the same files, and checks every answer against DuckDB's.

  run.py build/bin/hivec                         beside DuckDB, on text files at scale 1
  run.py build/bin/hivec --format parquet hive spark
  run.py build/bin/hivec --only q01,q09 --scale 0.1

Run it with the peers' Python. A query's time runs from the end of the one before to the end of its
own output, so start-up is left out. hivec and DuckDB get the best of --repeat runs, each in a fresh
process or connection; Hive and Spark run once.
"""

import argparse
import math
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import pyarrow.parquet

HERE = Path(__file__).resolve().parent
PEERS = Path(sys.prefix).parent
HIVE = str(HERE / "peers" / "hive")
TABLES = {
    name: dict(re.findall(r"(\w+) (\w+(?:\(12,2\))?)", columns))
    for name, columns in re.findall(r"TABLE (\w+) \((.*)\) \$", (HERE / "tables.hql").read_text())
}
STORAGE = {"text": "ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'", "parquet": "STORED AS PARQUET"}
ROW_GROUP_ROWS = 500_000
DUCKDB_VERSION = duckdb.__version__

Queries = dict[str, str]
Rows = list[list[str]]
Seconds = dict[str, float]


@dataclass
class Answer:
    seconds: float
    rows: Rows


Answers = dict[str, Answer]


def read_queries(path: Path) -> Queries:
    return dict(re.findall(r"^-- (\w+)\n(.*?;)$", path.read_text(), re.S | re.M))


def quoted(text: object) -> str:
    """A string literal of DuckDB's."""
    return "'" + str(text).replace("'", "''") + "'"


def install(folder: str, program: str, *packages: str) -> Path:
    """Installs conda packages beside the peers, unless their program is there, and gives their folder."""
    prefix = PEERS / folder
    if not (prefix / "bin" / program).exists():
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", *packages], check=True)
    return prefix


def generate(scale: float) -> Path:
    """Writes the tables in both formats, once, and gives their folder."""
    root = PEERS / f"tpch-{scale:g}"
    if (root / "ready").exists():
        return root
    print(f"generating {root}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=PEERS) as scratch:
        db = duckdb.connect(f"{scratch}/db", config={"memory_limit": "6GB"})
        db.execute(f"SET enable_progress_bar = false; SET VARIABLE scale = {scale}")
        db.execute((HERE / "generate.sql").read_text())
        for table, columns in TABLES.items():
            typed = ", ".join(f"#{i + 1}::{kind} AS {name}" for i, (name, kind) in enumerate(columns.items()))
            select = f"SELECT {typed} FROM {table}"
            text, parquet = (root / layout / table / "000000_0" for layout in STORAGE)
            for file in text, parquet:
                file.parent.mkdir(parents=True, exist_ok=True)
            db.execute(f"COPY ({select}) TO {quoted(text)} (FORMAT csv, DELIMITER '|', HEADER false, QUOTE '')")
            batches = db.execute(select).to_arrow_reader(ROW_GROUP_ROWS)
            with pyarrow.parquet.ParquetWriter(parquet, batches.schema, version="1.0") as writer:
                for batch in batches:
                    writer.write_batch(batch)
        db.close()
    (root / "ready").touch()
    return root


def open_duckdb(data: Path | str, setup: str) -> Any:
    """A connection with a view for each table. Data is a folder or a URL, whose name is their format."""
    options = {"allow_unsigned_extensions": True, "autoinstall_known_extensions": False}
    db = duckdb.connect(config={"enable_external_file_cache": False, **options})
    db.execute("SET enable_progress_bar = false;" + setup)
    for table, columns in TABLES.items():
        files = quoted(f"{data}/{table}/*")
        source = f"read_csv({files}, delim='|', header=false, quote='', auto_detect=false, columns={columns})"
        db.execute(
            f"CREATE VIEW {table} AS FROM {f'read_parquet({files})' if Path(data).name == 'parquet' else source}"
        )
    return db


def ask(db: Any, sql: str) -> Answer:
    began = time.perf_counter()
    rows = db.execute(sql).fetchall()
    seconds = time.perf_counter() - began
    return Answer(seconds, [["NULL" if v is None else str(v) for v in row] for row in rows])


def run_duckdb(data: Path | str, queries: Queries, setup: str = "") -> Answers:
    with open_duckdb(data, setup) as db:
        return {name: ask(db, sql) for name, sql in queries.items()}


def hive_literal(text: object) -> str:
    return "'" + str(text).replace("\\", "\\\\").replace("'", "\\'") + "'"


def create_tables(data: Path | str) -> str:
    folder = hive_literal(data)[1:-1]
    return (HERE / "tables.hql").read_text().replace("${storage}", STORAGE[Path(data).name]).replace("${data}", folder)


def run_cli(command: Sequence[str], data: Path | str, queries: Queries) -> Answers:
    setup = "SET hive.strict.checks.cartesian.product=false;\n"
    setup += f"SET hive.auto.convert.join={str(command[0] != HIVE).lower()};\n"
    return run_script(command, setup + create_tables(data), queries)


def run_script(command: Sequence[str], setup: str, queries: Queries) -> Answers:
    """Runs one script, in which `SET mark.NAME` prints a line that divides the queries' rows and times."""
    script = setup + "".join(f"SET mark.{name};\n{sql}\n" for name, sql in queries.items()) + "SET mark.end;\n"
    environment = {k: v for k, v in os.environ.items() if k != "HIVEC_HOME"}
    environment |= {"TZ": "UTC"}
    environment |= {"JAVA_HOME": sys.prefix, "SPARK_HOME": f"{PEERS}/spark", "SPARK_LOCAL_IP": "127.0.0.1"}
    answers: Answers = {}
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as errors:
        Path(scratch, "bench.hql").write_text(script)
        process = subprocess.Popen(
            [*command, "-S", "-f", "bench.hql"],
            cwd=scratch,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        )
        name, began = "", 0.0
        rows: Rows = []
        for line in process.stdout or ():
            if mark := re.match(r"mark\.(\w+)", line):
                if name:
                    answers[name] = Answer(time.perf_counter() - began, rows)
                name, began, rows = mark.group(1), time.perf_counter(), []
            else:
                rows.append(line.rstrip("\n").split("\t"))
        if process.wait():
            errors.seek(0)
            print(f"{command[0]} stopped at {name}:\n{errors.read()[-1500:]}", file=sys.stderr)
    return answers


def same_cell(want: str, got: str) -> bool:
    try:
        return want == got or math.isclose(float(want), float(got), rel_tol=1e-7, abs_tol=1e-5)
    except ValueError:
        return False


def same_rows(want: Rows, got: Rows) -> bool:
    return len(want) == len(got) and all(
        len(w) == len(g) and all(map(same_cell, w, g)) for w, g in zip(want, got, strict=True)
    )


def best_times(runs: Sequence[Answers], expected: Answers) -> Seconds:
    """Leaves out each query that some run answered wrongly, or not at all."""
    return {
        name: min(run[name].seconds for run in runs)
        for name, want in expected.items()
        if all(name in run and same_rows(want.rows, run[name].rows) for run in runs)
    }


def ratios(times: Seconds, base: Seconds) -> Seconds:
    return {name: seconds / base[name] for name, seconds in times.items() if name in base}


def mean_ratio(times: Seconds, base: Seconds) -> float:
    return statistics.geometric_mean(ratios(times, base).values() or [math.inf])


def command_of(engine: str) -> list[str]:
    if engine == "hive":
        return [HIVE]
    if engine == "spark":
        options = ["--master", "local[*]", "--driver-memory", "4g", "--conf", "spark.ui.enabled=false"]
        partitions = 2 * (os.cpu_count() or 1)
        return [f"{PEERS}/spark/bin/spark-sql", *options, "--conf", f"spark.sql.shuffle.partitions={partitions}"]
    program, *flags = shlex.split(engine)
    return [os.path.abspath(program), *flags]


def compare(engines: Sequence[str], data: Path, queries: Queries, repeat: int) -> dict[str, Seconds]:
    """The times of DuckDB and of each engine. They take turns, so that a change in load hits all."""
    runs: dict[str, list[Answers]] = {engine: [] for engine in ["duckdb", *engines]}
    for attempt in range(repeat):
        runs["duckdb"].append(run_duckdb(data, queries))
        for engine in engines:
            if attempt == 0 or engine not in ("hive", "spark"):
                runs[engine].append(run_cli(command_of(engine), data, queries))
    return {engine: best_times(tries, runs["duckdb"][0]) for engine, tries in runs.items()}


def print_times(columns: dict[str, Seconds], names: Sequence[str]) -> None:
    print(f"{'seconds':22}" + "".join(f"{Path(title).name[-11:]:>12}" for title in columns))
    for name in names:
        cells = (f"{times[name]:12.3f}" if name in times else f"{'WRONG':>12}" for times in columns.values())
        print(f"{name:22}" + "".join(cells))
    print(f"{'total':22}" + "".join(f"{sum(times.values()):12.2f}" for times in columns.values()), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engines", nargs="+", help="hive, spark, or a program with Hive's command line")
    parser.add_argument("--format", choices=STORAGE, default="text")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--queries", type=Path, default=HERE / "queries.hql")
    parser.add_argument("--only", help="query names, with commas")
    parser.add_argument("--repeat", type=int, default=2)
    args = parser.parse_intermixed_args()
    queries = read_queries(args.queries)
    if args.only:
        if unknown := set(args.only.split(",")) - set(queries):
            parser.error(f"{args.queries} has no query named {', '.join(sorted(unknown))}")
        queries = {name: queries[name] for name in args.only.split(",")}

    times = compare(args.engines, generate(args.scale) / args.format, queries, args.repeat)
    print_times(times, list(queries))
    for engine in args.engines:
        worst = max(ratios(times[engine], times["duckdb"]).values(), default=math.inf)
        print(
            f"{engine}: {len(times[engine])} of {len(queries)} right, "
            f"{mean_ratio(times[engine], times['duckdb']):.2f}x DuckDB's time (geometric mean), at worst {worst:.2f}x"
        )
    return len(times[args.engines[0]]) < len(queries)


if __name__ == "__main__":
    sys.exit(main())
