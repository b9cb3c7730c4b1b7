# Clients that die, or that never finish a request, hold nothing up.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import concurrent.futures
import json
import socket
import time

from serving import eventually, hivec, http, numbers, post, server, web
from wire import Long, Peer, Session, message

ENDLESS = "select max(a.n + b.n + c.n) from n a, n b, n c"


def is_running():
    return "default" in hivec("show locks")


def send(port, data):
    peer = socket.create_connection(("127.0.0.1", port))
    peer.sendall(data)
    return peer


def web_request(sql, **request):
    body = json.dumps({"sql": sql, **request})
    head = f"POST /run HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n{body}".encode()


def abandon(peer):
    eventually(is_running)
    peer.close()
    eventually(lambda: not is_running())


hivec(f"create table n as select n from {numbers(10000)}; create table log (a int)")

with server() as s, concurrent.futures.ThreadPoolExecutor() as pool:
    session = Session(s.hiveserver2)
    session.send(ENDLESS)
    abandon(session.peer)

    # The client waits in a fetch, and has queued more.
    session = Session(s.hiveserver2)
    running = session.execute(ENDLESS, background=True)
    eventually(is_running)
    queued = [session.execute("insert into log values (1)", background=True) for _ in range(4)]
    session.close(queued[0])
    session.peer.socket.sendall(message("FetchResults", {1: {1: running, 2: 0, 3: Long(1)}}))
    abandon(session.peer)

    script = f"{ENDLESS}; insert into log values (2)"
    abandon(send(s.web, web_request(script)))
    tab = post(s.web, "/open")["session"]
    abandon(send(s.web, web_request(script, session=tab)))
    stopped = pool.submit(post, s.web, "/run", session=tab, sql=script)
    eventually(is_running)
    post(s.web, "/stop", session=tab)
    assert "cancelled" in stopped.result()["diagnostics"][0]["message"]
    assert post(s.web, "/run", session=tab, sql="select count(*) from log")["results"][0]["rows"] == [["0"]]

    # More half-sent requests than a port takes connections. The library's own time-out is 5 s.
    session = Session(s.hiveserver2)
    call = message("get_all_databases", {})
    halves = {s.web: [web_request("select 1")[:n] for n in (20, -5)], s.hiveserver2: [b"\x01\0", call[:-3]]}
    halves[s.metastore] = [b"\x80", call + call[:-3]]
    stuck = [send(port, half) for port, kinds in halves.items() for half in kinds for _ in range(100)]
    start = time.monotonic()
    assert http(s.web, "/")[0] == 200 and web(s.web, "select 1")["results"]
    assert time.monotonic() - start < 4
    assert session.rows("select 1") == Session(s.hiveserver2).rows("select 1") == [(1,)]
    assert b"default" in Peer.at(s.metastore).call("get_all_databases")

    # SIGTERM finds those, two endless queries, and a metastore call that waits for their lock.
    session.send(ENDLESS)
    stuck.append(send(s.web, web_request(script)))
    eventually(is_running)
    stuck.append(send(s.metastore, message("drop_table_with_environment_context", {1: "default", 2: "n", 3: True})))
    time.sleep(0.3)
    start = time.monotonic()

assert time.monotonic() - start < 4
assert "cancelled" in str(session.peer.receive())
assert hivec("select count(*) from n; select count(*) from log; show locks") == "10000\n0\n"
