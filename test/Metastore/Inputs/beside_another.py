"""Kills a writer at each step, lets another home write to the same directory, and checks the recovery."""

import itertools
import os
import shutil
import subprocess
from pathlib import Path

SHARED = Path("live/shared").resolve()
CREATE = f"create external table s (n int) partitioned by (k string) location '{SHARED}';"


def run(home, sql, fault=""):
    command = "hivec", "--home", f"live/{home}", "-S", "-e", sql
    return subprocess.run(command, env={**os.environ, "HIVEC_FAULT": fault}, check=not fault).returncode


def insert(mode, key, number):
    return f"insert {mode} table s partition (k='{key}') values ({number});"


def sweep(interrupted, other):
    """Gives the rows that the table's files can end with."""
    endings = set()
    for step in itertools.count(1):
        shutil.rmtree("live")
        shutil.copytree("start", "live")
        if run("a", interrupted, f"kill:{step}") == 0:
            return endings
        run("b", other)
        run("a", "create database recovered")
        endings.add(tuple(sorted(int(path.read_text()) for path in SHARED.glob("k=*/[!.]*"))))


run("a", CREATE + insert("into", "old", 1))
run("b", CREATE)
shutil.copytree("live", "start")
for first, second, expected in [
    (insert("into", "new", 2), insert("into", "new", 3), {(1, 3), (1, 2, 3)}),
    (insert("into", "new", 2), insert("overwrite", "new", 3), {(1, 3)}),
    (insert("into", "old", 2), insert("into", "old", 3), {(1, 3), (1, 2, 3)}),
    (insert("overwrite", "old", 2), insert("into", "old", 3), {(1, 3), (2, 3)}),
    # Nothing tells an overwrite of a directory whose files are set aside from an addition, so those come back.
    (insert("overwrite", "old", 2), insert("overwrite", "old", 3), {(3,), (1, 3)}),
]:
    endings = sweep(first, second)
    assert endings == expected, (first, second, endings)
