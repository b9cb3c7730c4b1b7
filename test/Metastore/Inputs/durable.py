"""Replays each statement's system calls, and checks that no change is left unsynced."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

work = Path(sys.argv[1]).resolve()
STATEMENTS = [
    "create table t (a int)",
    "insert into t values (1)",
    "insert overwrite table t values (2)",
    "alter table t set tblproperties ('a'='b')",
    "create database d; create table d.p (a int) partitioned by (x int, y int); alter table d.p rename to d.q",
    "alter table d.q add partition (x=1, y=1)",
    "insert into d.q partition (x=2, y=2) values (1)",
    "create view v as select * from t; drop view v",
    "create table c as select * from t",
    "truncate table c",
    "grant select on table t to user u",
    f"insert overwrite local directory '{work}/out/deep' select 1",
    f"insert overwrite local directory '{work}/out/deep' select 2",
    f"dfs -cp {work}/out {work}/copy; dfs -mkdir -p {work}/a/b; dfs -touchz {work}/a/c",
    f"load data inpath '{work}/copy/deep' into table t",
    "alter table d.q drop partition (x=2)",
    "drop table t",
    "drop table c purge",
]
THROWAWAY = [f"insert overwrite local directory '{work}/{name}' select 3" for name in ("out/deep", "fresh")]


def is_lasting(path):
    return path.startswith(f"{work}/") and not re.search(
        r"/\.run/|/\.hivec-|/tmp/hivec-|/\.gitignore", path[len(str(work)) :]
    )


def unsynced(trace):
    """The files, and the names in directories, that a loss of power could take."""
    files, names = set(), set()
    for line in trace.splitlines():
        call = re.match(r"\d+ +(\w+)\((.*)\) += \d", line)
        if not call:
            continue
        paths = re.findall(r'"(/[^"]*)"', call[2]) or re.findall(r"<(/[^>]*)>", call[2])
        if call[1] == "syncfs":
            files, names = set(), set()
        elif call[1] == "fsync":
            files.discard(paths[0])
            names = {name for name in names if os.path.dirname(name) != paths[0]}
        elif call[1].startswith("rename"):
            old, new = paths
            files, names = ({re.sub(f"^{re.escape(old)}(?=/|$)", new, p) for p in group} for group in (files, names))
            names |= {old, new}
        elif call[1].startswith(("mkdir", "link")):
            names.add(paths[-1])
        elif call[1].startswith("unlink") and paths[0].endswith("journal.yaml"):
            names.add(paths[0])
        elif call[1] == "openat" and "O_TRUNC" in call[2]:
            files.add(paths[0])
            names.add(paths[0])
    journal = {name for name in names if name == f"{work}/.hivec/metastore/.run/journal.yaml"}
    return sorted(journal | {path for path in files | names if is_lasting(path)})


def check(statement, *flags):
    subprocess.run(
        [
            "strace",
            "-f",
            "-y",
            "-z",
            "-o",
            "trace",
            "-e",
            "trace=%file,fsync,syncfs",
            "hivec",
            "-S",
            *flags,
            "-e",
            statement,
        ],
        cwd=work,
        env={**os.environ, "XDG_DATA_HOME": f"{work}/data", "TMPDIR": f"{work}/tmp", "ASAN_OPTIONS": "detect_leaks=0"},
        check=True,
    )
    trace = (work / "trace").read_text()
    assert "fsync(" in trace, statement
    assert not unsynced(trace), (statement, unsynced(trace))


shutil.rmtree(work, ignore_errors=True)
(work / "tmp").mkdir(parents=True)
for text in STATEMENTS:
    check(text)
for text in THROWAWAY:
    check(text, "--temp")
