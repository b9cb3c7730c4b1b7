"""Builds the JAR and the data on which report.py times a Java function."""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import run

ROWS = 10_000_000
QUERY = "SELECT domain(address) AS d, count(*) FROM addresses GROUP BY domain(address) ORDER BY d;"


def declare(folder: Path) -> str:
    """Builds the JAR, and gives the statements that declare its function. Programs then find the peers' Java."""
    os.environ.update(JAVA_HOME=sys.prefix, SPARK_HOME=f"{run.PEERS}/spark")
    jdk, classes, jar = Path(sys.prefix, "bin"), folder / "classes", folder / "domain.jar"
    classes.mkdir()
    source = run.HERE / "udf" / "Domain.java"
    subprocess.run([jdk / "javac", "-proc:none", "-cp", f"{run.PEERS}/spark/jars/*", "-d", classes, source], check=True)
    subprocess.run([jdk / "jar", "cf", jar, "-C", classes, "."], check=True)
    return f"ADD JAR {jar};\nCREATE TEMPORARY FUNCTION domain AS 'bench.Domain';\n"


def write_addresses(folder: Path) -> tuple[str, run.Answer]:
    """All differ, so that no engine can call the function once for many rows. Gives the DDL, and QUERY's answer."""
    folder.mkdir()
    with duckdb.connect() as db:
        db.execute("SET enable_progress_bar = false")
        db.execute(
            f"CREATE VIEW a AS SELECT format('user{{}}@Host{{}}.Example', i, i % 97) address FROM range({ROWS}) t(i)"
        )
        db.execute(f"COPY a TO {run.quoted(folder / 'all.parquet')} (FORMAT parquet)")
        rows = db.execute("SELECT lower(split_part(address, '@', 2)), count(*) FROM a GROUP BY 1 ORDER BY 1").fetchall()
    create = f"CREATE EXTERNAL TABLE addresses (address STRING) STORED AS PARQUET LOCATION '{folder}';\n"
    return create, run.Answer(0, [[str(cell) for cell in row] for row in rows])
