# What a session keeps, of a Thrift client or of a tab, and how it ends.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import base64
import json
import re
import unittest
from pathlib import Path

from serving import eventually, hivec, http, numbers, post, server, web
from tab import Tab
from wire import Refused, Session

expect = unittest.TestCase()
TEMPORARY = """create temporary table x (a int); insert into x values (1), (2);
insert overwrite table x select a * 10 from x; create temporary table y stored as orc as select * from x;
truncate table x; alter table y rename to z; insert into x select a + 1 from z; drop table z"""


def temporary_files():
    return list(Path("h/metastore/.run").glob(".hivec-*"))


def status(tab, sql, **headers):
    return http(s.web, "/run", json.dumps({"session": tab.id, "sql": sql}).encode(), **headers)[0]


hivec("create table x as select 5 a; create database scratch; create table scratch.x (a int)")

with server("--max-sessions", "3") as s:
    first, second = Session(s.hiveserver2), Session(s.hiveserver2)
    for statement in TEMPORARY.split(";"):
        first.rows(statement)
    assert first.rows("select * from x order by a") == [(11,), (21,)] and second.rows("select * from x") == [(5,)]
    [place] = re.findall(r"file:[^']*", str(first.rows("show create table x")))
    with expect.assertRaisesRegex(Refused, "metastore"):
        second.rows(f"insert overwrite directory '{place}' select 1")
    first.call("CloseSession", {1: first.handle})
    assert not temporary_files()
    second.rows("create temporary table y as select 1")
    assert temporary_files()
    second.peer.close()
    eventually(lambda: not temporary_files())

    # A script without a session has one of its own.
    assert web(s.web, f"{TEMPORARY}; select sum(a) from x")["results"][-1]["rows"] == [["32"]]
    assert not temporary_files()

    one, other = Tab(s.web), Tab(s.web, database="scratch")
    assert one.run("use scratch; set hivevar:v=3")["state"]["database"] == "scratch"
    one.rows("drop table x")
    assert hivec("show tables; show tables in scratch") == "x\n"
    one.rows(TEMPORARY)
    assert one.call("catalog")["tables"] == [{"database": "scratch", "name": "x", "kind": "temporary table"}]
    assert one.rows("select sum(a) + ${v} from x") == [["35"]] and other.rows("show tables") == []
    [result] = one.run(f"select n from {numbers(5000)}")["results"]
    assert (result["count"], len(result["rows"])) == (5000, 1000)

    # A plan sees the session, and leaves it as it was.
    plan = one.rows("create temporary macro m() 1; set hivevar:v=4; select a + ${v} from x", mode="plan")
    assert "(a + 4)" in str(plan), plan
    one.rows("drop table x; use default", mode="plan")
    assert one.rows("select sum(a) + ${v} from x") == [["35"]] and one.run("select m()")["diagnostics"]

    # A session is its user's alone. With too many, the user's least recently used one ends.
    stranger = {"Authorization": "Basic " + base64.b64encode(b"stranger:").decode()}
    assert status(one, "select 1", **stranger) == 410
    third, fourth = Tab(s.web), Tab(s.web)
    assert [status(tab, "select 1") for tab in (other, one, third, fourth)] == [410, 200, 200, 200]
    assert http(s.web, "/open", b"{}", **stranger)[0] == 503
    post(s.web, "/leave", session=fourth.id)
    Tab(s.web)
    assert (status(one, "select 1"), status(fourth, "select 1")) == (200, 410)
assert not temporary_files()

with server("--idle-seconds", "3") as s:
    tab = Tab(s.web, database="scratch")
    tab.rows("create temporary table x as select 1")
    eventually(lambda: not temporary_files())
    assert status(tab, "drop table x") == 410
    assert http(s.web, "/run", b'{"session": null, "sql": "drop table x"}')[0] == 400
    assert hivec("select * from x") == "5\n"
