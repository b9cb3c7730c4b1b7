#!/usr/bin/env python3
"""Times statements in a large catalog against the same statements in a small one.

Each time is the median for a whole hivec process.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

COLUMNS = "(id bigint, name string, price decimal(9,2))"
PARTITIONS_PER_STATEMENT = 10_000

# {n} is the number of the repetition.
TABLE_STATEMENTS = {
    "select": "select * from t0",
    "describe": "describe t0",
    "insert": "insert overwrite table t0 values (1, 'a', 1)",
    "alter": "alter table t0 set tblproperties ('n'='{n}')",
    "create": f"create table new{{n}} {COLUMNS}",
    "drop": "drop table new{n}",
    "fill and drop": "create table filled as select 1; drop table filled purge",
}
PARTITION_STATEMENTS = {
    "add a partition": "alter table p add partition (k='new{n}')",
    "read a partition": "select * from p where k = '0'",
    "drop a partition": "alter table p drop partition (k='new{n}')",
}


def timed(command: list[str], script: str) -> float:
    with tempfile.NamedTemporaryFile("w", suffix=".hql") as file:
        file.write(script + ";\n")
        file.flush()
        start = time.perf_counter()
        subprocess.run([*command, "-S", "-f", file.name], check=True, capture_output=True)
        return time.perf_counter() - start


def create_tables(count: int) -> str:
    return ";\n".join(f"create table t{i} {COLUMNS}" for i in range(count))


def create_partitions(count: int) -> str:
    lines = [f"create table p {COLUMNS} partitioned by (k string)"]
    for first in range(0, count, PARTITIONS_PER_STATEMENT):
        keys = range(first, min(first + PARTITIONS_PER_STATEMENT, count))
        lines.append("alter table p add " + " ".join(f"partition (k='{k}')" for k in keys))
    lines.append("insert into p partition (k='0') values (1, 'a', 1)")
    return ";\n".join(lines)


def ddl_script() -> str:
    return ";\n".join(
        statement
        for i in range(200)
        for statement in (
            f"create table t{i} {COLUMNS} partitioned by (ds string)",
            f"alter table t{i} add columns (note string)",
            f"alter table t{i} add partition (ds='1')",
            f"create view v{i} as select id from t{i}",
            f"drop view v{i}",
        )
    )


def compare(hivec: str, folder: Path, setups: tuple[str, str], statements: dict[str, str], runs: int) -> None:
    commands = [[hivec, "--home", str(folder / name)] for name in ("small", "large")]
    for command, setup in zip(commands, setups, strict=True):
        timed(command, setup)
    for name, statement in statements.items():
        # The two homes take turns, so that a change in the machine's load hits both.
        times = [[timed(c, statement.format(n=n)) for c in commands] for n in range(runs)]
        small, large = (statistics.median(column) * 1000 for column in zip(*times, strict=True))
        print(f"  {name:18} {small:7.1f} ms {large:7.1f} ms {large / small:6.2f}x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hivec", help="the program to time")
    parser.add_argument("--tables", type=int, default=10_000)
    parser.add_argument("--partitions", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=21, help="of each statement")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"1 table against {args.tables:,}:", flush=True)
        setups = (create_tables(1), create_tables(args.tables))
        compare(args.hivec, folder / "tables", setups, TABLE_STATEMENTS, args.runs)

        print(f"1 partition against {args.partitions:,}:", flush=True)
        setups = (create_partitions(1), create_partitions(args.partitions))
        compare(args.hivec, folder / "partitions", setups, PARTITION_STATEMENTS, args.runs)


if __name__ == "__main__":
    main()
