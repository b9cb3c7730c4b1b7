# 16 clients read and insert for a minute. No row is lost, and the server's memory levels off.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %peers-python %s

import concurrent.futures
import os
import re
import time
from pathlib import Path

from pyhive import hive
from serving import hivec, server

CLIENTS, ROUNDS, SECONDS = 16, 4, 15
written = [0] * CLIENTS


def work(port, me, turn):
    """Each round has its own partitions, or the files that a query reads would grow, and its memory with them."""
    partition, before = 4 * turn + me % 4, written[me]
    end = time.monotonic() + SECONDS
    with hive.connect("127.0.0.1", port, auth="NOSASL") as connection:
        c = connection.cursor()
        while time.monotonic() < end:
            c.execute(f"insert into log partition (p={partition}) values ({me}, {written[me]})")
            written[me] += 1
            c.execute(f"select count(*), count(distinct n) from log where p = {partition} and client = {me}")
            assert c.fetchall() == [(written[me] - before, written[me] - before)]
            for _ in range(5):
                c.execute("select a.k, count(*) from fixed a join fixed b on a.k = b.k group by a.k")
                assert sorted(c.fetchall()) == [(1, 4), (2, 1)]


def at_rest(pid):
    """The server's own memory in MB and its open files, once the connections' threads have ended."""
    while len(os.listdir(f"/proc/{pid}/task")) > threads + os.cpu_count():
        time.sleep(0.1)
    time.sleep(0.5)
    megabytes = int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return megabytes, len(os.listdir(f"/proc/{pid}/fd"))


hivec("create table log (client int, n int) partitioned by (p int); create table fixed as select stack(3, 1, 1, 2) k")
with server() as s, concurrent.futures.ThreadPoolExecutor(CLIENTS) as pool:
    threads = len(os.listdir(f"/proc/{s.pid}/task"))
    used = []
    for turn in range(ROUNDS):
        list(pool.map(work, [s.hiveserver2] * CLIENTS, range(CLIENTS), [turn] * CLIENTS))
        used.append(at_rest(s.pid))

print(f"{sum(written)} inserts; MB and files after each round: {used}")
assert hivec("select count(*) from log group by client order by client").split() == [str(n) for n in written]
assert used[-1][0] < used[0][0] * 1.25 + 16 and used[-1][1] <= used[0][1], used
