# The server finds and reads hivec.yaml as hivec does.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import os
from pathlib import Path

from serving import refusal_to_start, server
from wire import Session

Path("data").mkdir()
Path("data/rows").write_text("mounted\n")
Path("init.hql").write_text("create temporary macro twice(n int) n * 2;")
Path("other.yaml").write_text("variables: {day: other}")
Path("hivec.yaml").write_text("""
hive: 3.1
variables: {day: monday}
settings: {team: ours}
mounts: {"hdfs://cluster/data": data}
init: init.hql
""")
Path("below").mkdir()
os.chdir("below")


def answer(sql, *flags):
    with server(*flags) as s:
        return Session(s.hiveserver2).rows(sql)


with server() as s:
    session = Session(s.hiveserver2)
    session.execute("create external table t (s string) location 'hdfs://cluster/data'")
    row = session.rows("select s, '${day}', '${hiveconf:team}', twice(2), substr(version(), 1, 3) from t")
    assert row == [("mounted", "monday", "ours", 4, "3.1")], row

# The command line wins, wherever --config stands in it.
assert answer("set team", "--hiveconf", "team=theirs", "--config", "../hivec.yaml") == [("team=theirs",)]
assert answer("select '${day}'", "--config", "../other.yaml") == [("other",)]
assert answer("select substr(version(), 1, 3)", "--no-config") == [("2.3",)]

Path("hivec.yaml").write_text("hvie: 3.1")
assert "hivec.yaml:1" in refusal_to_start()
Path("hivec.yaml").unlink()

# Only root can give a file away.
if os.geteuid() == 0:
    os.chown("../hivec.yaml", 12345, 12345)
    assert "--config" in refusal_to_start()
    assert answer("select '${day}'", "--config", "../hivec.yaml") == [("monday",)]
