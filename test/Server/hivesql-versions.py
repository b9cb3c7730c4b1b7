# hivesql against metastores that lack some calls, as each version of Hive does, or that fail.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import contextlib
import socketserver
import subprocess
import threading

from serving import hivec, server
from wire import EXCEPTION, REPLY, Peer, message

SCHEMA = """create table t (a int constraint n not null, b string constraint d default 'x',
  c int constraint c check (c > 0), constraint p primary key (a) disable novalidate,
  constraint u unique (c, b) disable novalidate, constraint w check (a < c)) partitioned by (ds string);
alter table t add partition (ds='1');
create index i on table t (a) as 'compact' with deferred rebuild;
create function f as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'"""
NEWER_KINDS = [f"get_{kind}_constraints" for kind in ("unique", "not_null", "default", "check")]
LACKING = {
    "1.2": ["get_table_req", "get_primary_keys", "get_foreign_keys", *NEWER_KINDS],
    "2.3": NEWER_KINDS,
    "3.1": ["get_indexes"],
    "4.0.1": ["get_indexes", "get_table"],
}
UNKNOWN_METHOD, INTERNAL_ERROR = (EXCEPTION, {1: "Invalid method name", 2: 1}), (EXCEPTION, {1: "Internal error", 2: 6})
replies, requests = {}, {}


class Proxy(socketserver.BaseRequestHandler):
    """Answers from `replies`, and else as the server does."""

    def handle(self):
        client, upstream = Peer(self.request), Peer.at(s.metastore)
        with contextlib.suppress(EOFError), contextlib.closing(upstream):
            while True:
                name, number, requests[name] = client.receive()
                if name in replies:
                    kind, body = replies[name]
                    self.request.sendall(message(name, body, kind, number))
                else:
                    upstream.socket.sendall(client.received)
                    upstream.receive()
                    self.request.sendall(upstream.received)


def run(home, sql):
    subprocess.run(["hivec", "--home", home, "-S", "-e", sql], check=True)


def diff(home):
    source = f"thrift://127.0.0.1:{proxy.server_address[1]}"
    command = ["hivesql", "--home", home, "diff", source, "--all-partitions"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout


hivec(SCHEMA)
run("same", SCHEMA)
run("more", SCHEMA + "; alter table t change c c int constraint extra not null; create table gone (a int)")
run("bare", "create table t (a int, b string, c int) partitioned by (ds string)")

with server() as s, socketserver.TCPServer(("127.0.0.1", 0), Proxy) as proxy:
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    for version, lacking in LACKING.items():
        replies = dict.fromkeys(lacking, UNKNOWN_METHOD)
        assert diff("same") == (0, ""), (version, diff("same"))
        dropped = "ALTER TABLE `default`.`t` DROP CONSTRAINT `extra`;\n" if version >= "3" else ""
        assert diff("more") == (0, dropped + "DROP TABLE `default`.`gone`;\n"), (version, diff("more"))

    # Every kind of constraint is read.
    replies = {}
    run("bare", diff("bare")[1])
    assert diff("bare") == (0, "")
    assert subprocess.check_output(["hivesql", "--home", "bare", "diff", "h"]) == b""

    # The fields as Hive 3 numbers them.
    assert all(requests[name] == {1: {1: b"hive", 2: b"default", 3: b"t"}} for name in NEWER_KINDS), requests
    assert requests["get_table_req"][1][3] == {1: [2]}
    records = [
        ["b", 1, "u2", False, False, True],
        ["b", "n2", True, False, True],
        ["a", "7", "d2", True, False, True],
        ["a", "a > 1", "c2", True, False, True],
    ]
    for name, fields in zip(NEWER_KINDS, records, strict=True):
        replies[name] = REPLY, {0: {1: [dict(enumerate(["hive", "default", "t", *fields], 1))]}}
    script = diff("same")[1]
    for clause in [
        "`u2` UNIQUE (b) DISABLE",
        "`b` string CONSTRAINT `n2` NOT NULL ENABLE",
        "`a` int CONSTRAINT `d2` DEFAULT 7 ENABLE",
        "`a` int CONSTRAINT `c2` CHECK (a > 1) ENABLE",
    ]:
        assert f"{clause} NOVALIDATE RELY;" in script, script

    # No failure of any call passes for absence, and half a script is never printed.
    for name in set(requests) - {"get_table"}:
        for reply in [INTERNAL_ERROR, (REPLY, {1: {1: "refused"}}), (REPLY, {2: {1: "refused"}})]:
            replies = {name: reply}
            assert diff("more") == (1, ""), (name, reply)
    for names in ["get_table get_table_req", "get_all_databases", "get_all_tables", "get_partition_names"]:
        replies = dict.fromkeys(names.split(), UNKNOWN_METHOD)
        assert diff("more") == (1, ""), names
    replies = {"get_partitions_by_names": (REPLY, {0: []})}
    assert diff("more") == (1, "")
    replies = {"get_functions": UNKNOWN_METHOD}
    assert diff("same") == (0, "")
    proxy.shutdown()
