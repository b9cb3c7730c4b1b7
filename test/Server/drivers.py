# The calls of the JDBC drivers of Hive 3.1 and 4.0, in their order, and the fields that they read.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import re
import time
import unittest

from serving import eventually, hivec, hiveconf, numbers, passwords, server
from wire import Long, Map, Refused, Session

expect = unittest.TestCase()
FETCH_SIZE = "hive.server2.thrift.resultset.default.fetch.size"
ENDLESS = "select max(a.n + b.n + c.n) from n a, n b, n c"
RUNNING, FINISHED, CANCELLED, TIMED_OUT = 1, 2, 3, 8
STATE, STARTED, COMPLETED, HAS_ROWS, PROGRESS, MODIFIED = 2, 7, 8, 9, 10, 11


class Driver(Session):
    def __init__(self, settings=None, **login):
        super().__init__(s.hiveserver2, {"use:database": "default", **(settings or {})}, **login)
        self.settings = {name.decode(): value.decode() for name, value in self.opened[4]}

    def start(self, sql, timeout=0, overlay=None):
        return self.call(
            "ExecuteStatement", {1: self.handle, 2: sql, 3: Map(overlay or {}), 4: True, 5: Long(timeout)}
        )[2]

    def status(self, operation):
        return self.call("GetOperationStatus", {1: operation, 2: True})

    def wait(self, operation):
        eventually(lambda: self.status(operation)[STATE] != RUNNING)
        return self.status(operation)

    def log(self, operation, **how):
        return [line for (line,) in self.fetch(operation, log=True, **how)]

    def query_id(self, operation):
        return self.peer.call("GetQueryId", {1: operation})[1].decode()

    def info(self, kind):
        return self.call("GetInfo", {1: self.handle, 2: kind})[2]


hivec(f"create table n as select n from {numbers(10_000)}; create table log (a int)")

with server("--hive", "4.0") as s:
    # Opening a connection.
    driver = Driver({"set:hivevar:wmapp": "reports", "set:hiveconf:hive.create.as.external.legacy": "true"})
    assert driver.opened[2] == 9 and driver.settings == {FETCH_SIZE: "1000", "hive.default.nulls.last": "true"}
    assert [Driver({f"set:hiveconf:{FETCH_SIZE}": n}).settings[FETCH_SIZE] for n in ("50", "0")] == ["50", "1000"]
    assert Driver({"hive.server2.proxy.user": "ana"}).rows("select current_user()") == [("ana",)]
    expect.assertRaisesRegex(Refused, "HPL/SQL is not implemented", Driver, {"set:hivevar:mode": "HPLSQL"})
    expect.assertRaisesRegex(Refused, "use:catalog is not implemented", Driver, {"use:catalog": "other"})
    expect.assertRaisesRegex(Refused, "before version 6", Driver, protocol=4)
    assert [driver.info(kind) for kind in (14, 29, 47, 30)] == [{1: b"\\"}, {1: b"`"}, {1: b"tester"}, {6: 128}]
    keywords = driver.info(10006)[1].split(b",")
    assert b"LATERAL" in keywords and b"TIME" in keywords and b"ADMIN" not in keywords
    expect.assertRaisesRegex(Refused, "kind 46 is not implemented", driver.info, 46)
    driver.call("SetClientInfo", {1: driver.handle, 2: Map({"ApplicationName": "Reports 2"})})

    # A query, with its id, times and log.
    before = time.time() * 1000 - 1
    query = driver.start("select count(*) from n")
    ended = driver.wait(query)
    assert (query[3], ended[STATE], ended[HAS_ROWS], ended[MODIFIED]) == (True, FINISHED, True, -1), ended
    assert before <= ended[STARTED] <= ended[COMPLETED] <= time.time() * 1000
    name = driver.query_id(query)
    assert driver.rows("set hive.query.id") == [(f"hive.query.id={name}",)]
    lines = driver.log(query, count=1) + driver.log(query)
    assert lines[:2] == [
        f"INFO  : Compiling command(queryId={name}) for Reports 2",
        f"INFO  : Executing command(queryId={name})",
    ], lines
    assert re.fullmatch(rf"INFO  : Completed executing command\(queryId={name}\); Time taken: \S+ seconds", lines[2])
    assert driver.log(query) == [] and driver.log(query, again=True) == lines
    driver.close(query)
    assert driver.query_id(query) == ""
    assert driver.peer.call("CloseOperation", {1: query})[1][2][0].startswith(b"Invalid OperationHandle")
    expect.assertRaisesRegex(Refused, "Invalid OperationHandle", driver.status, query)
    expect.assertRaisesRegex(
        Refused, "SemanticException.*Table not found default.B: ", driver.start, "describe `default`.B"
    )
    with expect.assertRaisesRegex(Refused, "cannot change user.name"):
        driver.start("select 1", overlay={"user.name": "another"})

    # While a statement runs, it has a log and progress, and it is known whether it will give rows.
    insert = driver.start(f"insert into log {ENDLESS}")
    assert not insert[3] and driver.status(insert)[HAS_ROWS] is False
    eventually(lambda: "Executing" in str(driver.log(insert, again=True)))
    eventually(lambda: driver.status(insert)[PROGRESS][3] > 0)
    running = driver.status(insert)
    bar = running[PROGRESS]
    assert running[STATE] == RUNNING and COMPLETED not in running and driver.query_id(insert).startswith("tester_")
    assert (
        [len(row) for row in (bar[1], *bar[2])] == [9, 9] and bar[3] <= 1 and (bar[4], bar[6]) == (0, running[STARTED])
    )
    assert PROGRESS not in driver.call("GetOperationStatus", {1: insert})

    # One that waits its turn may time out there.
    queued = driver.start("insert into log values (1)", timeout=1)
    assert not queued[3] and driver.query_id(queued) == ""
    assert driver.wait(queued)[STATE] == TIMED_OUT
    driver.call("CancelOperation", {1: insert})
    ended = driver.wait(insert)
    assert (ended[STATE], ended[PROGRESS][4], ended[PROGRESS][2][0][2]) == (CANCELLED, 1, b"FAILED"), ended
    assert "cancelled" in str(driver.log(insert))

    # A time-out needs no poll, and leaves the session fit for use.
    slow = driver.start(ENDLESS, timeout=1)
    assert slow[3] and driver.rows("select count(*) from log") == [(0,)] and driver.status(slow)[STATE] == TIMED_OUT

    # Whether one that waits for a lock will give rows is known too.
    holder = Driver({"hive.txn.manager": "org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager"})
    holder.execute("lock table log exclusive")
    for sql, gives_rows in [("drop table log", False), ("select * from log", True)]:
        waiting = driver.start(sql)
        assert (waiting[3], driver.status(waiting)[STATE]) == (gives_rows, RUNNING), sql
        driver.close(waiting)

    for setting, value in [
        ("hive.server2.logging.operation.enabled", "false"),
        ("hive.server2.logging.operation.level", "NONE"),
    ]:
        quiet = driver.start("select 1", overlay={setting: value})
        assert driver.wait(quiet)[STATE] == FINISHED and driver.log(quiet) == []
    driver.execute("set hive.server2.in.place.progress=false")
    unseen = driver.start(ENDLESS)
    assert PROGRESS not in driver.status(unseen)
    driver.close(unseen)

    # A timestamp with a zone has its own type from version 11 on.
    for asked, agreed, type_id in [(9, 9, 7), (10, 10, 22), (11, 10, 22)]:
        other = Driver(protocol=asked)
        zoned = other.execute("select cast('2024-03-01 12:00:00 UTC' as timestamp with local time zone)")
        [column] = other.call("GetResultSetMetadata", {1: zoned})[2][1]
        assert (other.opened[2], column[2][1][0][1][1]) == (agreed, type_id)
        assert other.fetch(zoned) == [("2024-03-01 12:00:00.0 UTC",)]

    for call in ["GetDelegationToken", "CancelDelegationToken", "RenewDelegationToken", "UploadData", "DownloadData"]:
        status = driver.peer.call(call, {1: driver.handle, 2: "owner", 3: "renewer"})[1]
        assert (status[1], status[4]) == (3, 90001), status

flags = hiveconf(
    "hive.server2.thrift.resultset.default.fetch.size=20",
    "hive.server2.thrift.resultset.max.fetch.size=300",
    "hive.security.authorization.enabled=true",
    "hive.security.authorization.sqlstd.confwhitelist=nothing",
)
with server(*passwords(ana="secret"), *flags) as s:
    ana = {"user": "ana", "password": "secret"}
    driver = Driver({"hive.server2.proxy.user": "ana"}, **ana)
    assert driver.settings == {FETCH_SIZE: "20", "hive.default.nulls.last": "false"}
    assert len(driver.fetch(driver.execute(f"select n from {numbers(1000)}"))) == 300
    assert Driver({f"set:hiveconf:{FETCH_SIZE}": "1000"}, **ana).settings[FETCH_SIZE] == "1000"
    expect.assertRaisesRegex(Refused, "ana may not act as bo", Driver, {"hive.server2.proxy.user": "bo"}, **ana)
