# Under each later version, Spark gives the rows that hivec gives by itself, or the query is refused.
# REQUIRES: integration
# RUN: %use-java
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %S/Inputs/versions.hql

import os
import re
import subprocess
import sys
from pathlib import Path

Path("conf").mkdir()
Path("conf/spark-defaults.conf").write_text("spark.ui.enabled false\nspark.sql.shuffle.partitions 1\n")
os.environ |= {
    "TZ": "America/Los_Angeles",
    "SPARK_CONF_DIR": str(Path("conf").resolve()),
    "SPARK_LOCAL_IP": "127.0.0.1",
    "PYSPARK_PYTHON": f"{os.environ['HIVEC_PEERS']}/env/bin/python",
}
VERSIONS = ["3.1", "4.0"]
statements = re.findall(r"^(\w.*;)(?: -- (.*))?$", Path(sys.argv[1]).read_text(), re.M)

# One session goes through both versions, each in a database of its own.
steps = [
    (version, text, version in refused_by)
    for version in VERSIONS
    for text, refused_by in [
        (f"set hivec.hive.version={version};", ""),
        (f"create database v{version[0]}; use v{version[0]};", ""),
        *statements,
    ]
]
Path("script.hql").write_text("".join(f"{text} set next;\n" for _, text, _ in steps))


def run(*flags):
    """The rows of each step, and the errors by line."""
    command = ["hivec", "--temp", "-S", "--hiveconf", "hive.strict.timestamp.conversion=false"]
    command += ["--hiveconf", "hive.cli.errors.ignore=true", *flags, "script.hql"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    errors = {int(line): text for line, text in re.findall(r"^script.hql:(\d+):\d+: error: (.*)", done.stderr, re.M)}
    return done.stdout.split("next is undefined\n")[:-1], errors


expected, own_errors = run()
assert not own_errors, own_errors
found, errors = run("--engine", "spark", "--spark-master", "local[1]")
problems = []
for line, ((version, text, is_refused), wanted, rows) in enumerate(zip(steps, expected, found, strict=True), 1):
    error = errors.get(line, "")
    if ("[Error 90001]" not in error) if is_refused else (error or rows != wanted):
        problems.append(
            f"under {version}, {text}\ngave\n{error or rows}\ninstead of\n{'90001' if is_refused else wanted}"
        )
sys.exit("\n".join(problems) or None)
