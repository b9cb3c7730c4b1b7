#!/usr/bin/env python3
"""Takes the measurements of docs/performance.md, and holds each against its target.

With no NAME it takes them all. The exit status is 1 when a target is missed or an answer is wrong.
"""

import argparse
import functools
import logging
import math
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import catalog as large_catalog
import growth as shapes
import iceberg_tables
import java_function
import language_server
import object_store
import run
import sqlglot
import suites
import workloads

QUERIES = run.read_queries(run.HERE / "queries.hql")
MORE_QUERIES = run.read_queries(run.HERE / "more-queries.hql")


@dataclass
class Report:
    hivec: str
    repeat: int
    scripts: Path | None
    folder: Path
    lines: list[str] = field(default_factory=list)
    missed: bool = False

    def add(self, what: str, value: float, unit: str, at_most: float = math.inf, at_least: float = 0) -> None:
        """Notes a figure, and its target if it has one."""
        target = f"at most {at_most:g}{unit}" if at_most < math.inf else ""
        target = f"at least {at_least:g}{unit}" if at_least else target
        holds = at_least <= value <= at_most
        self.missed |= not holds
        figure = f"{value:.{0 if value >= 100 or value == int(value) else 2}f}{unit}"
        self.lines.append(f"{what:72}{figure:>10}  {target}{'' if holds else '  MISSED'}")
        print(self.lines[-1], flush=True)

    def add_right(self, what: str, times: run.Seconds, queries: run.Queries) -> None:
        self.add(f"{what}: right answers", len(times), "", at_least=len(queries))

    def times(self, data: Path, expected: run.Answers, *settings: str) -> run.Seconds:
        command = [self.hivec, *(f"--hiveconf={setting}" for setting in settings)]
        return run.best_times([run.run_cli(command, data, QUERIES) for _ in range(self.repeat)], expected)


@functools.cache
def answers(scale: float) -> run.Answers:
    """Both formats hold the same rows, and DuckDB reads Parquet sooner."""
    return run.run_duckdb(run.generate(scale) / "parquet", QUERIES)


def median_seconds(command: Sequence[str], runs: int, folder: Path) -> float:
    """Of the whole process."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        subprocess.run(command, check=True, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def against_duckdb(
    report: Report, what: str, layout: str, queries: run.Queries, mean: float = math.inf, worst: float = math.inf
) -> None:
    times = run.compare([shlex.quote(report.hivec)], run.generate(1) / layout, queries, report.repeat)
    add_ratios(report, what, times, queries, mean, worst)


def against_duckdb_on(report: Report, what: str, work: suites.Workload, mean: float, worst: float) -> None:
    add_ratios(report, what, work.compare(report.hivec, report.repeat), work.queries, mean, worst)


def add_ratios(
    report: Report, what: str, times: dict[str, run.Seconds], queries: run.Queries, mean: float, worst: float
) -> None:
    run.print_times(times, list(queries))
    theirs, ours = times.values()
    ratios = run.ratios(ours, theirs)
    report.add_right(what, ours, queries)
    report.add(f"{what}: time against DuckDB's", run.mean_ratio(ours, theirs), "x", at_most=mean)
    if ratios:
        slowest = max(ratios, key=ratios.__getitem__)
        report.add(f"{what}: the worst query, {slowest}", ratios[slowest], "x", at_most=worst)


def text(report: Report) -> None:
    against_duckdb(report, "text", "text", QUERIES, mean=0.17, worst=1.5)


def parquet(report: Report) -> None:
    against_duckdb(report, "Parquet", "parquet", QUERIES, mean=0.47, worst=1.5)


def more(report: Report) -> None:
    against_duckdb(report, "further queries, Parquet", "parquet", MORE_QUERIES)


def orc(report: Report) -> None:
    against_duckdb_on(report, "ORC", suites.Workload.prepare("tpch", "orc"), mean=0.8, worst=1.5)


def etl(report: Report) -> None:
    against_duckdb_on(report, "ETL on Parquet", suites.Workload.prepare("etl", "parquet"), mean=0.4, worst=0.9)


def gzip(report: Report) -> None:
    against_duckdb_on(report, "ETL on gzip", suites.Workload.prepare("etl", "gzip"), mean=0.5, worst=0.9)


def tpcds(report: Report) -> None:
    against_duckdb_on(report, "TPC-DS", suites.Workload.prepare("tpcds", "parquet"), mean=0.45, worst=1.1)


def tpcds10(report: Report) -> None:
    small, large = (suites.Workload.prepare("tpcds", "parquet", size) for size in (1, 10))

    def times_of(work: suites.Workload, expected: run.Answers, *options: str) -> run.Seconds:
        return run.best_times([work.run_hivec([report.hivec, *options])], expected)

    expected = large.run_duckdb()
    times = {
        "scale 1": times_of(small, small.run_duckdb()),
        "scale 10": times_of(large, expected),
        "in 1 GB": times_of(large, expected, "--hiveconf=hivec.memory.limit=1GB"),
    }
    run.print_times(times, list(large.queries))
    for what, each in times.items():
        report.add_right(f"TPC-DS, {what}", each, large.queries)
    one, ten, tight = (sum(each.values()) for each in times.values())
    report.add("TPC-DS, scale 10 against scale 1: all queries", ten / one, "x", at_most=11)
    report.add("the same: geometric mean", run.mean_ratio(times["scale 10"], times["scale 1"]), "x", at_most=11)
    report.add("TPC-DS, scale 10 in 1 GB against all memory: all queries", tight / ten, "x")


def clickhouse(report: Report) -> None:
    for suite, layout in ("tpch", "parquet"), ("tpch", "orc"), ("tpcds", "parquet"):
        work = suites.Workload.prepare(suite, layout)
        times = work.compare(report.hivec, report.repeat, with_clickhouse=True)
        run.print_times(times, list(work.queries))
        duckdb, ours, theirs = times.values()
        what, ratios = f"{suite} on {layout}", run.ratios(ours, theirs)
        report.add(f"{what}: queries that ClickHouse answers as DuckDB does", len(theirs), "")
        report.add(f"{what}: ClickHouse's time against DuckDB's", run.mean_ratio(theirs, duckdb), "x")
        report.add(f"{what}: hivec's time against ClickHouse's", run.mean_ratio(ours, theirs), "x")
        report.add(f"{what}: queries that hivec loses", sum(ratio > 1 for ratio in ratios.values()), "")
        report.add(f"{what}: the worst of them", max(ratios.values(), default=math.inf), "x")


def growth(report: Report) -> None:
    for what, (make, size) in shapes.SHAPES.items():
        low, high = (shapes.script_cost(report.hivec, make(n, report.folder), report.folder) for n in (size, 10 * size))
        # Below half a second, start-up hides the growth.
        most = 15 if high.seconds > 0.5 else math.inf
        report.add(f"{what}, 10x the size: {high.seconds:.2f} s, time", high.seconds / low.seconds, "x", at_most=most)
        report.add(f"the same: {high.megabytes:.0f} MB, memory", high.megabytes / low.megabytes, "x", at_most=11)
    wide = shapes.script_cost(report.hivec, shapes.wide_tables(5000), report.folder)
    report.add("three rows of 5,000 columns as Parquet and ORC: peak RSS", wide.megabytes, " MB", at_most=400)


def s3(report: Report) -> None:
    times = object_store.compare(report.hivec, QUERIES, report.repeat, report.folder)
    run.print_times(times, list(QUERIES))
    theirs, tuned, ours = times.values()
    report.add_right("Parquet on S3", ours, QUERIES)
    report.add("Parquet on S3: time against DuckDB's", run.mean_ratio(ours, theirs), "x", at_most=1)
    report.add("Parquet on S3: the worst query", max(run.ratios(ours, theirs).values(), default=math.inf), "x")
    report.add("Parquet on S3: time against DuckDB's with 8 threads", run.mean_ratio(ours, tuned), "x")


def iceberg(report: Report) -> None:
    pairs = {
        "both uncompressed": ("STORED BY ICEBERG", "STORED AS PARQUET"),
        "both with zstd": (
            "STORED BY ICEBERG TBLPROPERTIES ('write.parquet.compression-codec'='zstd')",
            "STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='zstd')",
        ),
    }
    for what, storages in pairs.items():
        homes = [
            iceberg_tables.copy_tables(report.hivec, Path(tempfile.mkdtemp(dir=report.folder)), each)
            for each in storages
        ]
        os.sync()
        rounds = [[run.run_script(home, "", QUERIES) for home in homes] for _ in range(3 * report.repeat)]
        ours, plain = (run.best_times(runs, answers(1)) for runs in zip(*rounds, strict=True))
        run.print_times({"Parquet": plain, "Iceberg": ours}, list(QUERIES))
        report.add_right(f"Iceberg, {what}", run.ratios(ours, plain), QUERIES)
        report.add(f"Iceberg, {what}: time against plain Parquet's", run.mean_ratio(ours, plain), "x", at_most=1.15)


def planning(report: Report) -> None:
    """Both start from the metadata file, in a process that has loaded its libraries. hivec also runs the query."""
    for commits in 1, 50:
        command, metadata_file = iceberg_tables.write_many_files(report.hivec, report.folder / str(commits), commits)
        os.sync()
        for by, condition, count in ("partition", "part = 7777", "10"), ("bounds", "id = 77777", "1"):
            query = f"SELECT count(name) FROM many WHERE {condition};"
            # Ten at a time, since the marks between them take a good part of a millisecond.
            runs = run.run_script(command, "", {f"run{n}": query * 10 for n in range(iceberg_tables.ROUNDS)}).values()
            assert [each.rows for each in runs] == [[[count]] * 10] * iceberg_tables.ROUNDS
            ours = statistics.median(each.seconds for each in runs) / 10
            theirs = iceberg_tables.planning_seconds(metadata_file, condition)
            what = f"by {by}, {commits} manifests: {ours * 1e3:.1f} ms against PyIceberg's {theirs * 1e3:.0f} ms, speed"
            report.add(what, theirs / ours, "x", at_least=10)


def writing(report: Report) -> None:
    data = run.generate(1) / "parquet"
    for layout, options in (("text", "FORMAT csv, DELIMITER '|', QUOTE ''"), ("parquet", "FORMAT parquet")):
        create = {"copy": f"CREATE TABLE copied {run.STORAGE[layout]} AS SELECT * FROM lineitem;"}
        copy = {"copy": f"COPY lineitem TO {run.quoted(report.folder / 'copied')} ({options});"}
        theirs = min(run.run_duckdb(data, copy)["copy"].seconds for _ in range(report.repeat))
        ours = min(run.run_cli([report.hivec], data, create)["copy"].seconds for _ in range(report.repeat))
        report.add(f"writing lineitem as {layout}: {ours:.2f} s against DuckDB's {theirs:.2f} s", ours / theirs, "x")


def threads(report: Report) -> None:
    data = run.generate(1) / "text"
    one, two = (report.times(data, answers(1), f"hivec.threads={count}") for count in (1, 2))
    run.print_times({"1 thread": one, "2 threads": two}, list(QUERIES))
    report.add_right("one thread and two", run.ratios(one, two), QUERIES)
    report.add("two threads against one, text: speed", run.mean_ratio(one, two), "x", at_least=1.7)


def scale(report: Report) -> None:
    small, large = (report.times(run.generate(size) / "text", answers(size)) for size in (1, 10))
    run.print_times({"scale 1": small, "scale 10": large}, list(QUERIES))
    report.add_right("scale 10", large, QUERIES)
    report.add("scale 10 against scale 1, text: time", run.mean_ratio(large, small), "x", at_most=12)


def memory(report: Report) -> None:
    peak = report.folder / "peak"
    # A process counts the memory of the one that forked it, so a small one stands between.
    watch = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[2:]);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=open(sys.argv[1], 'w'))"
    )
    command = [sys.executable, "-c", watch, str(peak), report.hivec, "--hiveconf=hivec.memory.limit=500MB"]
    for layout in run.STORAGE:
        times = run.best_times([run.run_cli(command, run.generate(5) / layout, QUERIES)], answers(5))
        what = f"scale 5 in 500 MB, {layout}"
        report.add_right(what, times, QUERIES)
        report.add(f"{what}: all queries", sum(times.values()), " s")
        report.add(f"{what}: peak RSS", int(peak.read_text()) * 1024 / 1e6, " MB", at_most=1000)


def startup(report: Report) -> None:
    prefix = run.install("duckdb", "duckdb", f"duckdb-cli={run.DUCKDB_VERSION}")
    # In turns, since a shared machine's speed drifts by more than the margin.
    commands = [[str(prefix / "bin" / "duckdb"), "-c", "select 1"], [report.hivec, "-e", "select 1"]]
    rounds = [[median_seconds(command, 11, report.folder) for command in commands] for _ in range(21)]
    theirs, ours = map(statistics.median, zip(*rounds, strict=True))
    report.add(f"select 1: {ours * 1e3:.1f} ms against DuckDB's {theirs * 1e3:.1f} ms", ours / theirs, "x", at_most=0.2)


def script(report: Report) -> None:
    file = str(workloads.write_small_script(report.folder))
    theirs = median_seconds([run.HIVE, "-S", "-f", file], 1, report.folder)
    ours = median_seconds([report.hivec, "--temp", "-S", "-f", file], 21, report.folder)
    what = f"a small script: {ours * 1e3:.1f} ms against Hive's {theirs:.1f} s, speed"
    report.add(what, theirs / ours, "x", at_least=300)


def java(report: Report) -> None:
    declare = java_function.declare(report.folder)
    one_row = ["-S", "-e", declare + "SELECT domain('Ann@Example.ORG');"]
    theirs = median_seconds([run.HIVE, *one_row], 3, report.folder)
    ours = median_seconds([report.hivec, "--temp", *one_row], 11, report.folder)
    what = f"a Java function, one row: {ours:.2f} s against Hive's {theirs:.1f} s, speed"
    report.add(what, theirs / ours, "x", at_least=10)

    # The first run of the query starts hivec's JVM and warms both up. Spark's start is in neither.
    create, answer = java_function.write_addresses(report.folder / "addresses")
    queries = dict.fromkeys(("first", "second", "third", "fourth"), java_function.QUERY)
    spark, hivec = (
        run.best_times([run.run_script(command, declare + create, queries)], dict.fromkeys(queries, answer))
        for command in (run.command_of("spark"), [report.hivec])
    )
    run.print_times({"spark": spark, "hivec": hivec}, list(queries))
    report.add_right("a Java function, 10 million rows", run.ratios(hivec, spark), queries)
    pairs = {"first": (hivec["first"], spark["first"]), "best": (min(hivec.values()), min(spark.values()))}
    for which, (ours, theirs) in pairs.items():
        report.add(
            f"the same, {which} run: {ours:.2f} s against Spark's {theirs:.2f} s", ours / theirs, "x", at_most=0.5
        )


def syntax(report: Report) -> None:
    statements = workloads.read_statements(report.scripts) if report.scripts else workloads.sample_statements()
    # Both parsers get the same work: the statements that both parse in full.
    logging.getLogger("sqlglot").setLevel(logging.CRITICAL)
    accepted = workloads.accepted_by_hivec(report.hivec, statements, report.folder)
    common, theirs = [], 0.0
    for statement in accepted:
        began = time.perf_counter()
        try:
            tree = sqlglot.parse_one(statement, read="hive")
        except (sqlglot.errors.SqlglotError, RecursionError):
            continue
        if not isinstance(tree, sqlglot.exp.Command):
            theirs += time.perf_counter() - began
            common.append(statement)
    file = report.folder / "statements.hql"
    file.write_text("".join(f"{statement};\n" for statement in common))
    ours = median_seconds([report.hivec, "--syntax-only", str(file)], 11, report.folder)
    what = f"parsing {len(common):,} statements: {ours * 1e3:.0f} ms against sqlglot's {theirs:.1f} s, speed"
    report.add(what, theirs / ours, "x", at_least=100)


def check(report: Report) -> None:
    repository = workloads.write_repository(report.folder, 1000)
    seconds = median_seconds([report.hivec, "--check", "."], 5, repository)
    report.add("--check of 1,000 scripts against 1,000 tables", seconds, " s", at_most=1)


def lsp(report: Report) -> None:
    typist = language_server.Typist(report.hivec, workloads.write_repository(report.folder, 1000), 1000)
    report.add("from the start to the first diagnostics", typist.first_seconds * 1e3, " ms")
    report.add("until every job is checked and indexed", typist.whole_seconds * 1e3, " ms")

    def add_times(what: str, seconds: list[float]) -> None:
        report.add(f"{what}, 95th percentile", language_server.percentile_95(seconds), " ms", at_most=20)

    kinds = {"a script": typist.in_script, "a DDL file": typist.in_definition, "a shell script": typist.in_launcher}
    for what, typing in kinds.items():
        for pace, times in ("", typist.measure(typing, 1000)), (", a key in 0.1 s", typist.measure(typing, 100, 0.1)):
            add_times(f"typing in {what}{pace}: diagnostics", times.diagnostics)
            add_times(f"typing in {what}{pace}: completion", times.completion)
    add_times("from a DDL edit to another file's diagnostics", typist.dependents(50))
    sizes = [typist.megabytes()]
    for _ in range(10):
        typist.measure(typist.in_script, 800)
        typist.measure(typist.in_definition, 200)
        sizes.append(typist.megabytes())
    report.add(f"memory over 10,000 edits, from {sizes[0]:.0f} MB: the most", max(sizes) / sizes[0], "x", at_most=1.1)
    assert typist.client.stop() == 0

    definitions = sorted((report.folder / "schema").iterdir())
    whole = "".join(each.read_text() for each in definitions)
    for each in definitions:
        each.unlink()
    (report.folder / "schema" / "0.hql").write_text(whole)
    typist = language_server.Typist(report.hivec, report.folder, 1000)
    times = typist.measure(lambda _, times: typist.in_definition(0, times), 100)
    for what, seconds in vars(times).items():
        report.add(f"typing in one file of all the DDL: {what}", language_server.percentile_95(seconds), " ms")
    assert typist.client.stop() == 0


def test(report: Report) -> None:
    seconds = median_seconds([report.hivec, "test", "."], 5, workloads.write_tests(report.folder, 100))
    report.add("hivec test of 100 small tests", seconds, " s", at_most=2)


def ddl(report: Report) -> None:
    statements = large_catalog.ddl_script()
    homes = [report.folder / str(number) for number in range(5)]
    ours = statistics.median(large_catalog.timed([report.hivec, "--home", str(home)], statements) for home in homes)
    theirs = large_catalog.timed([run.HIVE], statements)
    what = f"1,000 DDL statements: {ours:.2f} s against Hive's {theirs:.1f} s, speed"
    report.add(what, theirs / ours, "x", at_least=40)


def catalog(report: Report) -> None:
    subprocess.run([sys.executable, run.HERE / "catalog.py", report.hivec], check=True)


MEASURES: list[Callable[[Report], None]] = [
    *(text, parquet, more, orc, etl, gzip, tpcds, tpcds10, clickhouse, growth),
    *(s3, iceberg, planning, writing, threads, scale, memory),
    *(startup, script, java, syntax, check, lsp, test, ddl, catalog),
]


def main() -> int:
    measures = {measure.__name__: measure for measure in MEASURES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hivec", type=Path, help="the program to measure")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(measures))
    parser.add_argument("--repeat", type=int, default=2, help="the runs of which a query's best time is taken")
    parser.add_argument("--scripts", type=Path, help="for `syntax`, a folder of .hql files to parse")
    args = parser.parse_intermixed_args()
    if unknown := set(args.names) - set(measures):
        parser.error(f"there is no measure named {', '.join(sorted(unknown))}")

    with tempfile.TemporaryDirectory() as scratch:
        report = Report(str(args.hivec.resolve()), args.repeat, args.scripts, Path(scratch))
        for name in dict.fromkeys(args.names or measures):
            print(f"\n== {name}", flush=True)
            report.folder = Path(scratch, name)
            report.folder.mkdir()
            measures[name](report)
    print("\n== summary", *report.lines, sep="\n")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
