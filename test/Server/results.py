# Results that wait to be fetched leave memory, are fetched in pages of a bounded size, and have a limit in all.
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

    # One result may be of any size. A fetch gets about 8 MB of it, or one row.
    huge = session.execute("select n, repeat('x', 100000) from n where n < 3000")
    pages = [len(page) for page in iter(lambda: session.fetch(huge), [])]
    assert sum(pages) == 3000 and 40 < max(pages) < 90, pages
    assert session.fetch(huge, 1, again=True) == [(0, "x" * 100_000)]
    giants = session.execute("select repeat('y', 9000000) from n where n < 2")
    assert [len(session.fetch(giants)) for _ in range(3)] == [1, 1, 0]

with server("--max-results-mb", str(RESULT_MB * 3 // 2)) as s:
    first, second = Session(s.hiveserver2), Session(s.hiveserver2)
    held = first.execute(WIDE)
    with unittest.TestCase().assertRaisesRegex(Refused, "limit of 60 MB of results"):
        second.execute(WIDE)
    assert second.rows("select 1") == [(1,)]
    first.close(held)
    with unittest.TestCase().assertRaisesRegex(Refused, "limit of 60 MB of results; add a LIMIT"):
        second.execute("select repeat('x', 2000) from n")
    assert second.fetch(second.execute(WIDE), 2) == [row(0), row(1)]
