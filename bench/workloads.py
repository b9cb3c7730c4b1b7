"""Writes the scripts, repositories and tests that report.py times."""

import re
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent

SMALL_SCRIPT = """
SET hive.auto.convert.join=false;
CREATE TABLE users (id INT, country STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE visits (user_id INT, seconds INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH 'users.csv' INTO TABLE users;
LOAD DATA LOCAL INPATH 'visits.csv' INTO TABLE visits;
SELECT country, count(*), sum(seconds) FROM users JOIN visits ON id = user_id GROUP BY country;
"""

TABLE = """
CREATE TABLE IF NOT EXISTS sales{n} (
  id BIGINT COMMENT 'the order', customer STRING, country STRING, amount DECIMAL(12,2), quantity INT,
  placed TIMESTAMP, tags ARRAY<STRING>, position INT)
PARTITIONED BY (day STRING) STORED AS {format};
"""

JOB = """
SET hive.execution.engine=tez;
WITH totals AS (
  SELECT customer, sum(amount) AS spent, count(*) AS orders FROM sales{b} WHERE day = '${{day}}' GROUP BY customer)
INSERT OVERWRITE TABLE sales{n} PARTITION (day = '${{day}}')
SELECT s.id, s.customer, CASE upper(trim(s.country)) WHEN 'UK' THEN 'GB' ELSE upper(s.country) END AS country,
  coalesce(t.spent, 0) + s.amount AS amount, s.quantity, s.placed, s.tags,
  row_number() OVER (PARTITION BY s.customer ORDER BY s.id) AS position
FROM sales{a} s LEFT JOIN totals t ON s.customer = t.customer
WHERE s.day = '${{day}}' AND s.quantity > 0;
"""

TEST = """
scripts: [job.hql]
inputs:
  sales1:
    - {{id: {n}, customer: ann, country: uk, amount: 2.5, quantity: 1, day: 2024-03-01}}
    - {{id: 0, customer: bob, country: fr, amount: 1, quantity: 0, day: 2024-03-01}}
  sales2:
    - {{id: 1, customer: ann, amount: {n}, day: 2024-03-01}}
expect:
  sales0:
    - {{id: {n}, country: GB, amount: {total}, position: 1}}
"""

PROJECT = "variables: {day: 2024-03-01}\nschema: [schema]\n"

# Text up to a semicolon that is in no string, quoted name or comment.
STATEMENT = re.compile(r"""(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|--[^\n]*|[^;'"`])+""", re.S)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def write_small_script(folder: Path) -> Path:
    write(folder / "users.csv", "".join(f"{n},country{n % 7}\n" for n in range(100)))
    write(folder / "visits.csv", "".join(f"{n % 100},{n}\n" for n in range(1000)))
    write(folder / "small.hql", SMALL_SCRIPT)
    return folder / "small.hql"


def write_repository(folder: Path, count: int) -> Path:
    """A script that creates each of the tables, and one that fills it from two others."""
    write(folder / "hivec.yaml", PROJECT)
    for n in range(count):
        write(folder / "schema" / f"{n}.hql", TABLE.format(n=n, format="ORC"))
        write(folder / "jobs" / f"{n}.hql", JOB.format(n=n, a=(n + 1) % count, b=(n + 7) % count))
    return folder


def write_tests(folder: Path, count: int) -> Path:
    write(folder / "hivec.yaml", PROJECT)
    write(folder / "schema" / "tables.hql", "".join(TABLE.format(n=n, format="TEXTFILE") for n in range(3)))
    write(folder / "job.hql", JOB.format(n=0, a=1, b=2))
    for n in range(count):
        write(folder / f"{n}.test.yaml", TEST.format(n=n, total=n + 2.5))
    return folder


def split(script: str) -> list[str]:
    """Leaves out the lines that are comments, and statements that have a variable or set one."""
    statements = (s.strip() for s in STATEMENT.findall(re.sub(r"(?m)^\s*--.*\n", "", script)))
    return [s + "\n" * ("--" in s) for s in statements if s and "${" not in s and not re.match(r"(?i)set\b", s)]


def read_statements(folder: Path) -> list[str]:
    return [s for file in sorted(folder.rglob("*.hql")) for s in split(file.read_text(errors="replace"))]


def sample_statements() -> list[str]:
    return (read_statements(HERE) + read_statements(HERE.parent / "examples")) * 100


def accepted_by_hivec(hivec: str, statements: list[str], folder: Path) -> list[str]:
    """Each statement goes in a file of its own, so that a diagnostic names it."""
    names = [f"{n}.hql" for n in range(len(statements))]
    for name, statement in zip(names, statements, strict=True):
        write(folder / name, statement)
    command = [hivec, "--syntax-only", *names]
    errors = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace").stderr
    refused = set(re.findall(r"(?m)^(\d+\.hql):\d+:\d+: error", errors))
    return [statement for name, statement in zip(names, statements, strict=True) if name not in refused]
