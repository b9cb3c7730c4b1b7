"""Scripts whose cost must grow no faster than their size."""

import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import run

THREE_ROWS = "create table t (a int, b string); insert into t values (1, 'x'), (2, 'y'), (3, 'z');"


@dataclass
class Cost:
    seconds: float
    megabytes: float


def cost(command: list[str], folder: Path) -> Cost:
    """The processor time and the peak RSS of a command."""
    # A process counts the memory of the one that forked it, so a small one stands between.
    watch = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    seconds, kibibytes = subprocess.check_output([sys.executable, "-c", watch, *command], cwd=folder).split()
    return Cost(float(seconds), int(kibibytes) * 1024 / 1e6)


def script_cost(hivec: str, script: str, folder: Path) -> Cost:
    (folder / "job.hql").write_text(script)
    costs = [cost([hivec, "-S", "--temp", "job.hql"], folder) for _ in range(3)]
    return min(costs, key=lambda each: each.seconds)


def numbers(count: int) -> str:
    return f"create table t as select n from (select posexplode(split(space({count - 1}), ' ')) as (n, s)) x;"


def long_line(size: int, folder: Path) -> str:
    (folder / "lines").mkdir(exist_ok=True)
    (folder / "lines" / "file").write_text("ab " * size)
    return f"create external table t (s string) location {run.hive_literal(folder / 'lines')}; select length(s) from t;"


def inserts(size: int, _: Path) -> str:
    return "create table t (a int);" + "".join(f"insert into t values ({i});" for i in range(size))


def running_distinct(size: int, _: Path) -> str:
    return numbers(size) + "select sum(x) from (select count(distinct n) over (order by n) x from t) w;"


def range_join(size: int, _: Path) -> str:
    return numbers(size) + "select count(*) from t a join t b on a.n between b.n and b.n + 3;"


def either_join(size: int, _: Path) -> str:
    return numbers(size) + "select count(*) from t a join t b on a.n = b.n or a.n + 1 = 2 * b.n;"


def join_chain(size: int, _: Path) -> str:
    joins = " ".join(f"join t t{i + 1} on t{i + 1}.a = t{i}.a + 0" for i in range(size))
    return f"{THREE_ROWS} select count(*) from t t0 {joins};"


def cte_chain(size: int, _: Path) -> str:
    steps = "".join(f", c{i + 1} as (select a + 1 as a, b from c{i} where a > {i})" for i in range(size))
    return f"{THREE_ROWS} with c0 as (select a, b from t){steps} select count(*) from c{size};"


def wide_tables(columns: int) -> str:
    listed = ", ".join(f"a + {i} as c{i}" for i in range(columns))
    parquet = f"create table p stored as parquet as select {listed} from t;"
    return THREE_ROWS + parquet + "create table o stored as orc as select * from p;"


# Each with its smaller size.
SHAPES: dict[str, tuple[Callable[[int, Path], str], int]] = {
    "one long line": (long_line, 3_000_000),
    "inserts into one table": (inserts, 150),
    "a running count(distinct)": (running_distinct, 100_000),
    "a join on BETWEEN": (range_join, 100_000),
    "a join on OR": (either_join, 100_000),
    "a chain of joins": (join_chain, 15),
    "a chain of CTEs": (cte_chain, 20),
}
