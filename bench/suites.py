"""The ETL and TPC-DS suites, and TPC-H's shapes as ORC: their data, and how each engine runs them."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow.orc
import pyarrow.parquet
import run

STORAGE = {"gzip": run.STORAGE["text"], "parquet": "STORED AS PARQUET", "orc": "STORED AS ORC"}
HIVE_TYPES = {"VARCHAR": "STRING", "INTEGER": "INT"}


def make_tpch(scale: float, root: Path) -> None:
    with duckdb.connect(root / "rows.duckdb") as db:
        db.execute("CREATE SCHEMA typed")
        for table in run.TABLES:
            files = run.quoted(run.generate(scale) / "parquet" / table / "*")
            db.execute(f"CREATE TABLE typed.{table} AS FROM read_parquet({files})")


def make_etl(scale: float, root: Path) -> None:
    with duckdb.connect(root / "rows.duckdb") as db:
        db.execute(f"SET enable_progress_bar = false; SET VARIABLE scale = {scale}")
        db.execute((run.HERE / "etl-generate.sql").read_text())


def make_tpcds(scale: float, root: Path) -> None:
    prefix = run.install("dsdgen", "python", "python=3.12", "python-duckdb=1.1.3")
    subprocess.run([prefix / "bin" / "python", run.HERE / "tpcds_generate.py", str(scale), root], check=True)


MAKERS: dict[str, Callable[[float, Path], None]] = {"tpch": make_tpch, "etl": make_etl, "tpcds": make_tpcds}


def read_forms(suite: str, root: Path) -> tuple[run.Queries, run.Queries]:
    """Each query's text for Hive, and for the others."""
    if suite == "tpcds":
        # Hive reserves AT, and adds days only as an interval.
        texts = {
            name: sql.replace(") AT,", ") morning,").replace("d_date + 5", "d_date + INTERVAL '5' DAY").strip("; \n")
            for name, sql in json.loads((root / "queries.json").read_text()).items()
        }
        # At scale 10 their ORDER BY leaves ties, which DuckDB's own runs break differently.
        texts["q18"] = texts["q18"].replace("\nLIMIT 100", ", 5, 6, 7 LIMIT 100")
        texts["q65"] = texts["q65"].replace("\nLIMIT 100", ", 3, 4, 5, 6 LIMIT 100")
        texts["q71"] += ", 2, 4"
        return {name: sql.replace('"', "`") + ";" for name, sql in texts.items()}, texts
    file = run.HERE / ("etl-queries.hql" if suite == "etl" else "queries.hql")
    parts = re.split(r"^-- (\w+)\n", file.read_text(), flags=re.M)
    forms = {name: text.strip().split("\n--= duckdb\n") for name, text in zip(parts[1::2], parts[2::2], strict=True)}
    return {name: each[0] for name, each in forms.items()}, {name: each[-1] for name, each in forms.items()}


def write_files(root: Path, layout: str, db: duckdb.DuckDBPyConnection, tables: Sequence[str]) -> None:
    if (root / layout / "ready").exists():
        return
    for table in tables:
        file = root / layout / table / ("000000_0.gz" if layout == "gzip" else "000000_0")
        file.parent.mkdir(parents=True, exist_ok=True)
        if layout == "gzip":
            options = "FORMAT csv, DELIMITER '|', HEADER false, QUOTE '', NULLSTR '\\N'"
            db.execute(f"COPY {table} TO {run.quoted(file)} ({options})")
        elif layout == "orc":
            rows = db.execute(f"FROM {table}").to_arrow_table()
            pyarrow.orc.write_table(rows, file, compression="zlib", dictionary_key_size_threshold=0.8)
        else:
            rows = db.execute(f"FROM {table}").to_arrow_table()
            pyarrow.parquet.write_table(rows, file, row_group_size=run.ROW_GROUP_ROWS, version="1.0")
    (root / layout / "ready").touch()


@dataclass
class Workload:
    """A suite's queries, over its tables in one format."""

    root: Path
    layout: str
    tables: dict[str, dict[str, str]]
    queries: run.Queries
    peer_queries: run.Queries

    @staticmethod
    def prepare(suite: str, layout: str, scale: float = 1) -> "Workload":
        root = run.PEERS / f"{suite}-data-{scale:g}"
        if not (root / "ready").exists():
            print(f"generating {root}", file=sys.stderr)
            shutil.rmtree(root, ignore_errors=True)
            root.mkdir()
            MAKERS[suite](scale, root)
            (root / "ready").touch()
        schema = "typed" if suite == "tpch" else "main"
        tables: dict[str, dict[str, str]] = {}
        with duckdb.connect(root / "rows.duckdb", read_only=True) as db:
            db.execute(f"SET enable_progress_bar = false; USE {schema}")
            listing = "SELECT table_name, column_name, data_type FROM duckdb_columns WHERE schema_name = ?"
            for table, name, kind in db.execute(f"{listing} ORDER BY 1, column_index", [schema]).fetchall():
                tables.setdefault(table, {})[name] = HIVE_TYPES.get(kind, kind)
            for needed in (layout, "parquet") if layout == "orc" else (layout,):
                write_files(root, needed, db, list(tables))
        return Workload(root, layout, tables, *read_forms(suite, root))

    def run_hivec(self, command: Sequence[str]) -> run.Answers:
        setup = "SET hive.strict.checks.cartesian.product=false;\n"
        for table, columns in self.tables.items():
            declared = ", ".join(map(" ".join, columns.items()))
            location = run.hive_literal(self.root / self.layout / table)
            setup += f"CREATE EXTERNAL TABLE {table} ({declared}) {STORAGE[self.layout]} LOCATION {location};\n"
        return run.run_script(command, setup, self.queries)

    def duckdb_source(self, table: str) -> str:
        """DuckDB cannot read ORC, so it gets the same rows as Parquet."""
        if self.layout != "gzip":
            return f"read_parquet({run.quoted(self.root / 'parquet' / table / '*')})"
        options = f"delim='|', header=false, quote='', nullstr='\\N', auto_detect=false, columns={self.tables[table]}"
        return f"read_csv({run.quoted(self.root / 'gzip' / table / '*')}, {options})"

    def run_duckdb(self) -> run.Answers:
        config = {"enable_external_file_cache": False, "autoinstall_known_extensions": False}
        with duckdb.connect(config={**config}) as db, tempfile.TemporaryDirectory() as scratch:
            db.execute("SET enable_progress_bar = false; SET default_null_order = 'nulls_first_on_asc_last_on_desc'")
            for table in self.tables:
                db.execute(f"CREATE VIEW {table} AS FROM {self.duckdb_source(table)}")
            inside = run.quoted(scratch)[1:-1]
            return {name: run.ask(db, sql.replace("${scratch}", inside)) for name, sql in self.peer_queries.items()}

    def run_clickhouse(self) -> run.Answers:
        """Leaves out the queries that it refuses, or does not finish in its time."""
        prefix = run.PEERS / "clickhouse"
        if not (prefix / "node_modules" / "chdb").exists():
            subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", prefix, "chdb@3.4.0"], check=True)
        kind = "ORC" if self.layout == "orc" else "Parquet"
        files = {table: run.hive_literal(self.root / self.layout / table / "000000_0") for table in self.tables}
        setup = [f"CREATE VIEW {table} AS SELECT * FROM file({file}, {kind})" for table, file in files.items()]
        with tempfile.TemporaryDirectory() as scratch:
            printed = subprocess.run(
                ["node", run.HERE / "clickhouse.js"],
                input=json.dumps([setup, self.peer_queries]),
                text=True,
                cwd=scratch,
                stdout=subprocess.PIPE,
                env={**os.environ, "NODE_PATH": str(prefix / "node_modules")},
                check=True,
            ).stdout
        answers = {}
        for name, seconds, text in map(json.loads, printed.splitlines()):
            lines = text.replace("\\N", "NULL").replace("\\'", "'").splitlines()
            answers[name] = run.Answer(seconds, [line.split("\t") for line in lines])
        return answers

    def compare(self, hivec: str, repeat: int, with_clickhouse: bool = False) -> dict[str, run.Seconds]:
        """The engines take turns, so that a change in load hits all."""
        engines: dict[str, Callable[[], run.Answers]] = {
            "duckdb": self.run_duckdb,
            "hivec": lambda: self.run_hivec([hivec]),
        }
        if with_clickhouse:
            engines["clickhouse"] = self.run_clickhouse
        rounds = [{engine: answer() for engine, answer in engines.items()} for _ in range(repeat)]
        expected = rounds[0]["duckdb"]
        times = {engine: run.best_times([each[engine] for each in rounds], expected) for engine in engines}
        # Where rows tie, DuckDB's own runs may differ.
        return times | {"duckdb": {name: min(each["duckdb"][name].seconds for each in rounds) for name in expected}}
