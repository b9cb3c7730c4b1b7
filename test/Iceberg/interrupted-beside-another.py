# A writer dies at each step, another home commits to the same directory, and the first recovers: no commit is lost.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import itertools
import os
import shutil
import subprocess
from pathlib import Path

from homes import command, rows

CREATE = f"""create external table s (n int, k string) partitioned by spec (k) stored by iceberg
    location '{Path("live/shared").resolve()}' tblproperties ('iceberg.catalog'='location_based_table');"""
INSERT = "insert into s values ({}, 'new');"


def sweep(setup, interrupted, other):
    """Gives the sums that the table ends with."""
    for folder in "live", "start":
        shutil.rmtree(folder, ignore_errors=True)
    for home in "live/a", "live/b":
        rows(setup, home=home)
    shutil.copytree("live", "start")
    sums = set()
    for step in itertools.count(1):
        shutil.rmtree("live")
        shutil.copytree("start", "live")
        environment = {**os.environ, "HIVEC_FAULT": f"kill:{step}"}
        if subprocess.run(command(interrupted, "live/a"), env=environment, check=False).returncode == 0:
            return sums
        [before] = rows(other + "select sum(n) from s", home="live/b")
        rows("create database recovered", home="live/a")
        assert rows("select sum(n) from s", home="live/b") == [before], step
        sums.add(before)


assert sweep(CREATE, INSERT.format(1), INSERT.format(10)) == {"10", "11"}
assert sweep("create database first", CREATE, CREATE + INSERT.format(10)) == {"10"}
