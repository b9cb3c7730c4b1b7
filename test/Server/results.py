# Results that wait to be fetched leave memory, and have a limit in all.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import re
import unittest
from pathlib import Path

from serving import hivec, numbers, server
from wire import Refused, Session

ROWS, RESULT_MB = 40_000, 40
WIDE = "select n, if(n % 7 = 0, null, lpad(n, 1000, 'x')), array(n, null) from n"


def row(n):
    return n, str(n).rjust(1000, "x") if n % 7 else None, f"[{n},null]"


def megabytes():
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{s.pid}/status").read_text())[1]) / 1024


hivec(f"create table n as select n from {numbers(ROWS)}")

with server("--hiveconf", "hivec.memory.limit=20000000") as s:
    session = Session(s.hiveserver2)
    # An allocator may keep what is freed, as AddressSanitizer's does up to 256 MB.
    for _ in range(4):
        session.close(session.execute(WIDE))
    before = megabytes()
    waiting = [session.execute(WIDE) for _ in range(8)]
    assert megabytes() - before < 2 * RESULT_MB, (before, megabytes())
    fetched = []
    while page := session.fetch(waiting[3], 3001):
        fetched += page
    assert fetched == [row(n) for n in range(ROWS)]
    assert session.fetch(waiting[3], 2, again=True) == [row(0), row(1)]

with server("--max-results-mb", str(RESULT_MB * 3 // 2)) as s:
    first, second = Session(s.hiveserver2), Session(s.hiveserver2)
    held = first.execute(WIDE)
    with unittest.TestCase().assertRaisesRegex(Refused, "limit of 60 MB of results"):
        second.execute(WIDE)
    assert second.rows("select 1") == [(1,)]
    first.close(held)
    assert second.fetch(second.execute(WIDE), 2) == [row(0), row(1)]
