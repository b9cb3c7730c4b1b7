# Writers that race lose nothing: in one home they take turns, and between homes the later one fails.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import subprocess
from pathlib import Path

from homes import command, rows

ROUNDS = 12


def race(*commands):
    started = [subprocess.Popen(each, stderr=subprocess.PIPE, text=True) for each in commands]
    return [(process.communicate()[1], process.returncode) for process in started]


rows("create table t (id int, n int) stored by iceberg; insert into t values (0, 0)")
updates = "update t set n = n + 1 where id = 0;" * ROUNDS
others = "".join(f"insert into t (id) values (1); alter table t add columns (c{i} int);" for i in range(ROUNDS))
results = race(*(command(script, "home") for script in (updates, updates, others)))
assert all(status == 0 for _, status in results), results
assert rows("select max(n), count(*) from t") == [f"{2 * ROUNDS}\t{ROUNDS + 1}"]
assert len(rows("describe t")) == ROUNDS + 2

# Two homes share no lock, only the directory.
shared = f"stored by iceberg location '{Path('shared').resolve()}'"
shared += " tblproperties ('iceberg.catalog'='location_based_table')"
for home in "ab":
    rows(f"create external table s (n int) {shared}", home=home)
stored = 0
for _ in range(ROUNDS):
    for messages, status in race(*(command("insert into s values (1)", home) for home in "ab")):
        assert status == 0 or "metadata.json' was created by another process" in messages, messages
        stored += status == 0
assert stored >= ROUNDS
assert rows("select count(*) from s", home="a") == rows("select count(*) from s", home="b") == [str(stored)]
assert len(list(Path("shared/data").iterdir())) == stored
