"""Makes a statement die or fail at each of its steps, and checks that the home stays whole.

faults.py WORK STATEMENT            tries kill, ENOSPC and EIO at every step of the statement
faults.py WORK STATEMENT recovery   kills it late in its commit, and tries them on the recovery
faults.py WORK STATEMENT iceberg    as the first, in a home that has Iceberg tables

After each fault another process reads the tables and commits something. What it prints and every
file must then be as if the statement had not run, or had run to its end.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

SETUP = """
create table t (a int);
insert into t values (1), (2);
insert into t values (3);
create table p (a int) partitioned by (ds string);
insert into p partition (ds='1') values (4);
"""
AFTERWARDS = "show tables; create database afterwards"
if sys.argv[3:] == ["iceberg"]:
    SETUP = """
create table i (a int) stored by iceberg;
insert into i values (1), (2);
insert overwrite table i values (3), (4);
create table d (a int) stored by iceberg tblproperties ('iceberg.catalog'='location_based_table');
"""
    AFTERWARDS += "; select * from i order by a; select * from d; select count(*) from default.i.all_entries"
# ENOSPC lasts, as on a full disk, so that undoing fails too.
FAULTS = ["kill:{}", "enospc:{}+", "eio:{}"]
VARYING = re.compile(rb".*(id|time|Time|last_modified_\w+)\"?: .*\n")
RANDOM = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{12,}")

work = Path(sys.argv[1]).resolve()
statement = sys.argv[2]
live = work / "live"
ENVIRONMENT = {**os.environ, "XDG_DATA_HOME": str(live / "data")}


def hivec(text, fault=""):
    return subprocess.run(
        ["hivec", "--home", "home", "-S", "-e", text],
        cwd=live,
        env={**ENVIRONMENT, "HIVEC_FAULT": fault},
        capture_output=True,
        text=True,
        check=False,
    )


def must_run(text):
    result = hivec(text)
    assert result.returncode == 0, result.stderr
    return result.stdout


def restore(name):
    shutil.rmtree(live)
    shutil.copytree(work / name, live)


def observe():
    state = {"output": must_run(AFTERWARDS)}
    listing = subprocess.check_output(["hivec", "trash", "--home", "home"], cwd=live, env=ENVIRONMENT, text=True)
    state["trash"] = tuple(line for line in listing.splitlines() if line.startswith(" "))
    state["trashed rows"] = tuple(sorted(path.read_bytes() for path in live.glob("**/*-*-*/**/000000_0")))
    for path in live.rglob("*"):
        parts = path.relative_to(live).parts
        if {".run", ".trash"} & set(parts) or parts[0] == "data" or path.name in ("catalog.yaml", "version-hint.text"):
            continue
        if path.suffix in (".json", ".avro", ".parquet"):  # Iceberg's differ in each run, so they are counted.
            name = RANDOM.sub("", "/".join(parts))
            state[name] = state.get(name, 0) + 1
        else:
            content = VARYING.sub(b"", path.read_bytes()).decode() if path.is_file() else None
            state["/".join(parts)] = content and RANDOM.sub("", content)
    # The empty parents of what was deleted are removed after the commit, or not at all.
    return {k: v for k, v in state.items() if v is not None or not k.startswith("home/metastore")}


def sweep(start, text, check):
    """Tries each fault at each step that text takes. Gives the number of steps."""
    step = 0
    while True:
        step += 1
        for pattern in FAULTS:
            restore(start)
            fault = pattern.format(step)
            result = hivec(text, fault)
            killed = result.returncode == -signal.SIGKILL
            if fault.startswith("kill") and not killed:
                assert result.returncode == 0, result.stderr
                return step - 1
            assert killed or result.returncode in (0, 1), (fault, result.returncode, result.stderr)
            # A run whose last sync fails has made its change, and says so.
            succeeded = result.returncode == 0 or "the changes were made" in result.stderr
            check(fault, None if killed else succeeded, observe())


def difference(state, other):
    return sorted(set(state.items()) ^ set(other.items()), key=str)


shutil.rmtree(work, ignore_errors=True)
live.mkdir(parents=True)
(live / "000000_0").write_text("5\n")
must_run(SETUP)
shutil.copytree(live, work / "old")
old = observe()
restore("old")
must_run(statement)
new = observe()
assert old != new, "the statement changes nothing"
seen = set()


def check_statement(fault, succeeded, state):
    allowed = {None: [old, new], True: [new], False: [old]}[succeeded]
    assert state in allowed, (fault, succeeded, difference(state, old), difference(state, new))
    seen.add(state == new)


def check_recovery(fault, _succeeded, state):
    assert state == old, (fault, difference(state, old))


if sys.argv[3:] == ["recovery"]:
    kill = 1
    while True:
        restore("old")
        if hivec(statement, f"kill:{kill}").returncode == 0:
            break
        if (live / "home/metastore/.run/journal.yaml").exists():
            shutil.rmtree(work / "interrupted", ignore_errors=True)
            shutil.copytree(live, work / "interrupted")
        kill += 1
    assert sweep("interrupted", "show tables", check_recovery) > 3
else:
    sweep("old", statement, check_statement)
    assert seen == {False, True}, "the faults never came both before and after the commit"
