# What --engine spark sends to Spark, and does with the answer.
# A stand-in takes Spark's place here; cluster.py has the real one.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %S/Inputs/stand_in_spark.py

import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path.cwd()
submit = HERE / "spark/bin/spark-submit"
submit.parent.mkdir(parents=True)
submit.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{sys.argv[1]}" "$@"\n')
submit.chmod(0o755)


def hivec(text, *flags, **environment):
    environment = {**os.environ, "SPARK_HOME": str(HERE / "spark"), **environment}
    return subprocess.run(
        ["hivec", "--home", "h", "-S", *flags, "-e", text], capture_output=True, text=True, env=environment
    )


def on_spark(text, answer="select 42", **environment):
    """Gives the run, and the statements that Spark got. Its rows are those of the query `answer`."""
    Path("received").unlink(missing_ok=True)
    run = hivec(text, "--engine", "spark", "--spark-master", "local[3]", "--time-report", ANSWER=answer, **environment)
    return run, json.loads(Path("received").read_text()) if Path("received").exists() else []


def routes(text):
    """How many files Spark reads in place, and how many hivec stages for it."""
    run, _ = on_spark(text)
    assert run.returncode == 0, run.stderr
    [words] = [line.split() for line in run.stderr.splitlines() if "files read by Spark" in line]
    return int(words[1]), int(words[6])


made = hivec("""
create table text (n int, s varchar(3)) partitioned by (day date);
insert into text partition (day='2024-01-01') values (1, 'a');
insert into text partition (day='2024-01-02') values (2, 'b');
create table columnar stored as parquet as select 1 n, timestamp '2024-01-01 00:00:00' moment, date '1500-01-01' old;
create table wider (n bigint) stored as parquet;
load data local inpath 'h/warehouse/columnar' into table wider;
create table headed (n int) tblproperties ('skip.header.line.count'='1');
insert into headed values (1), (2);
create table fine stored as orc as select array(timestamp '2024-01-01 00:00:00.123456789') moments;
create table target (n int);
""")
assert made.returncode == 0, made.stderr

# DDL, and a query that reads no table, never start Spark.
run, received = on_spark("create table other (n int); select 1 + 1")
assert (run.stdout, received) == ("2\n", []), (run, received)

# Spark is given only the partitions that are left after pruning, and its rows are the answer.
run, received = on_spark("select n from text where day = '2024-01-02'")
assert run.stdout == "42\n", run
assert received[0] == "--master local[3]" and "SET spark.sql.ansi.enabled=false" in received, received
[view] = [statement for statement in received if statement.startswith("CREATE OR REPLACE TEMPORARY VIEW t0 AS")]
assert "2024-01-02" in view and "2024-01-01" not in view, view

# Rows that must be in order come back with their positions.
run, _ = on_spark("select n from text order by n", answer="select stack(2, 7, 1L, 8, 0L)")
assert run.stdout == "8\n7\n", run

assert routes("select n from text") == (2, 0)
assert routes("select n from columnar") == (1, 0)
assert routes("select n from columnar where moment is null") == (0, 1)
assert routes("select n from columnar where old is null") == (0, 1)
assert routes("select int(n) from wider") == (0, 1)
assert routes("select n from headed") == (0, 1)

run, _ = on_spark("select size(moments) from fine")
assert "Spark cannot hold" in run.stderr and "[Error 90001]" in run.stderr, run.stderr

# hivec commits what Spark computed, and nothing when Spark fails or dies.
assert on_spark("insert into target select n from text")[0].returncode == 0
for failure, words in [("refuse", "Spark failed: the job was lost"), ("die", "its log ends: out of memory")]:
    run, _ = on_spark("insert overwrite table target select n + 1 from text", FAILURE=failure)
    assert "[Error 90019]" in run.stderr and words in run.stderr, run.stderr
assert hivec("select * from target").stdout == "42\n"
