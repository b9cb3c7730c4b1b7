# The HiveServer2 protocol over HTTP: whose a session is, how long it lasts, and who is turned away.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import concurrent.futures
import contextlib
import copy
import ssl
import unittest
from pathlib import Path

from serving import certificate, eventually, hivec, hiveconf, http, login, numbers, passwords, refusal_to_start, server
from wire import HttpPeer, Long, Peer, Refused, Session, message

expect = unittest.TestCase()
ENDLESS = "select max(a.n + b.n + c.n) from n a, n b, n c"
RUNNING = 1


def connect(user="ana", password="secret", **how):
    return Session(HttpPeer(s.hiveserver2_http, login(user, password), **how))


def through(peer, session):
    """The same session, on another connection."""
    other = copy.copy(session)
    other.peer = peer
    return other


def is_running():
    return "default" in hivec("show locks")


def temporary_files():
    return list(Path("h/metastore/.run").glob(".hivec-*"))


hivec(f"create table n as select n from {numbers(10_000)}")

with server() as s:
    assert "hiveserver2-http" not in s.urls

with server("--http-port", "0") as s, concurrent.futures.ThreadPoolExecutor(4) as pool:
    port = s.hiveserver2_http
    assert s.urls["hiveserver2-http"] == f"jdbc:hive2://127.0.0.1:{port}/;transportMode=http;httpPath=cliservice"
    assert Session(HttpPeer(port, path="/cliservice/"), user="named").rows("select current_user()") == [("named",)]

    # A connection is kept for many calls, and a session outlives it.
    session = connect()
    first = session.peer.http.sock
    session.execute("create temporary table mine as select current_user() u")
    assert session.peer.http.sock is first is not None
    session.peer.close()
    assert session.rows("select * from mine") == [("ana",)]

    # Its handles are of no use to another user, on another port, or without their secret.
    operation = session.execute("select n from n")
    for stranger in [HttpPeer(port, login("bo", "")), HttpPeer(port), Peer.at(s.hiveserver2)]:
        expect.assertRaisesRegex(Refused, "Invalid SessionHandle", through(stranger, session).execute, "select 1")
        expect.assertRaisesRegex(Refused, "Invalid OperationHandle", through(stranger, session).fetch, operation)
    for part in (1, 2):
        wrong = {1: {**session.handle[1], part: bytes(16)}}
        expect.assertRaisesRegex(Refused, "Invalid SessionHandle", session.call, "CloseSession", {1: wrong})

    # Connections that fetch at once share the rows.
    def drain(_):
        own = through(HttpPeer(port, login("ana", "")), session)
        return [row for page in iter(lambda: own.fetch(operation, 97), []) for row in page]

    assert sorted(row for rows in pool.map(drain, range(4)) for row in rows) == [(n,) for n in range(10_000)]

    # A statement whose handle the client never got ends with its connection. Another goes on.
    session.peer.post(message("ExecuteStatement", {1: {1: session.handle, 2: ENDLESS}}))
    eventually(is_running)
    session.peer.close()
    eventually(lambda: not is_running())
    endless = session.execute(ENDLESS, background=True)
    session.peer.post(message("FetchResults", {1: {1: endless, 2: 0, 3: Long(1)}}))
    session.peer.close()
    assert [session.call("GetOperationStatus", {1: endless})[2] for _ in range(2)] == [RUNNING, RUNNING]

    # Closing the session ends a call that waits on another connection.
    waiting = pool.submit(through(HttpPeer(port, login("ana", "")), session).fetch, endless)
    session.call("GetOperationStatus", {1: endless})
    session.call("CloseSession", {1: session.handle})
    expect.assertRaisesRegex(Refused, "cancelled|Invalid OperationHandle", waiting.result)
    eventually(lambda: not temporary_files())

    # No page can drive the port: not another site's, nor one whose name was rebound, nor a form.
    for headers, path, refusal in [
        ({"Origin": "http://other.example"}, "/cliservice", "403 this port does not serve web pages"),
        ({"Origin": f"http://127.0.0.1:{port}"}, "/cliservice", "403"),
        ({"Host": f"other.example:{port}"}, "/cliservice", "403 .*--web-host"),
        ({"Content-Type": "text/plain"}, "/cliservice", "415"),
        ({}, "/", "404 .* served at /cliservice"),
        ({}, "/cliservice?doAs=bo", "403 .*doAs is not implemented"),
    ]:
        expect.assertRaisesRegex(Refused, refusal, Session, HttpPeer(port, headers, path))
    assert http(port, "/cliservice")[0] == 405
    peer = HttpPeer(port)
    for broken in [b"", b"\x80\x01", message("OpenSession", {1: {1: 9}})[:-3], message("OpenSession", {1: {}})]:
        expect.assertRaisesRegex(Refused, "400", peer.send, broken)
    assert Session(peer).rows("select 1") == [(1,)]

    # Connections that only wait give way on a full port, and their sessions stay.
    session = connect()
    idle = [through(HttpPeer(port, login("ana", "")), session) for _ in range(140)]

    def is_served(client):
        with contextlib.suppress(ConnectionError):
            return client.rows("select 1") == [(1,)]
        client.peer.close()

    for client in idle:
        eventually(lambda client=client: is_served(client))

    # The server ends although a statement runs that no connection waits for.
    idle[-1].execute(ENDLESS, background=True)

# An idle session ends, with its statements and temporary tables.
with server("--http-port", "0", "--idle-seconds", "4") as s:
    forgotten, used = connect(), connect()
    forgotten.execute("create temporary table mine as select 1")
    forgotten.execute(ENDLESS, background=True)
    eventually(lambda: used.rows("select 1") and not temporary_files())
    forgotten.peer.close()
    expect.assertRaisesRegex(Refused, "Invalid SessionHandle", forgotten.execute, "select 1")
    assert not is_running()

# On a full server, a user's own forgotten session makes room, but not one that runs a statement.
with server("--http-port", "0", "--max-sessions", "3", "--idle-seconds", "60") as s:
    others, busy, forgotten = connect("bo"), connect(), connect()
    endless = busy.execute(ENDLESS, background=True)
    forgotten.rows("select 1")

    def gets_in():
        with contextlib.suppress(Refused):
            return connect()

    eventually(gets_in)
    expect.assertRaisesRegex(Refused, "Invalid SessionHandle", forgotten.execute, "select 1")
    expect.assertRaisesRegex(Refused, "limit of 3 sessions", connect, "cy")
    assert others.rows("select 1") == [(1,)] and busy.call("GetOperationStatus", {1: endless})[2] == RUNNING

# With passwords and TLS, as a hive-site.xml asks for it.
for setting in ["hive.server2.use.SSL=true", "hive.server2.webui.use.ssl=true"]:
    expect.assertIn(f"{setting} needs --tls-certificate", refusal_to_start("--hiveconf", setting))
flags = hiveconf("hive.server2.use.SSL=true", "hive.server2.thrift.http.path=/gateway/hive")
with server("--http-port", "0", *certificate(), *passwords(ana="secret"), *flags) as s:
    assert s.urls["hiveserver2-http"].endswith("httpPath=gateway/hive;ssl=true")
    secure = {"path": "/gateway/hive", "tls": ssl.create_default_context(cafile="server.pem")}
    assert connect(**secure).rows("select current_user()") == [("ana",)]
    expect.assertRaisesRegex(Refused, "401", connect, password="guess", **secure)
    expect.assertRaisesRegex(Refused, "401", Session, HttpPeer(s.hiveserver2_http, **secure), None, "ana", "secret")
    balanced = HttpPeer(s.hiveserver2_http, {"Host": "balancer.example", **login("ana", "secret")}, **secure)
    assert Session(balanced).rows("select 1") == [(1,)]

# The mode turns off the binary port, unless that is asked for.
ports = ["--http-port", "0", "--web-port", "off", "--metastore-port", "off"]
with server(*hiveconf("hive.server2.transport.mode=http"), ports=ports) as s:
    assert list(s.urls) == ["hiveserver2-http"]
