# The server's sandbox, logins and limits, as a client meets them.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import socket
import struct
import subprocess
from pathlib import Path

from serving import hivec, http, login, passwords, server, web


def refusal(port, sql, **headers):
    errors = [d["message"] for d in web(port, sql, **headers)["diagnostics"] if d["severity"] == "error"]
    assert errors, sql
    return errors[0]


def is_dropped(port, data):
    with socket.create_connection(("127.0.0.1", port), timeout=60) as peer:
        peer.sendall(data)
        try:
            while peer.recv(4096):
                pass
        except ConnectionResetError:
            pass
    return True


outside = Path("outside").resolve()
outside.mkdir()
(outside / "rows").write_text("secret\n")
hivec("create table t (s string); insert into t values ('a')")

with server("--idle-seconds", "1") as s:
    assert web(s.web, "select s, null from t")["results"][0]["rows"] == [["a", None]]

    # Nothing outside the home can be run, read or written.
    for statement in [
        "!touch ran",
        "!sh touch ran",
        f"!run {outside}/rows",
        f"!record {outside}/rows",
        "select transform(s) using 'touch ran' from t",
        "set hive.exec.pre.hooks=exec:touch ran; select 1",
        f"source {outside}/rows",
        f"load data local inpath '{outside}/rows' into table t",
        f"insert overwrite local directory '{outside}' select * from t",
        f"select in_file('secret', '{outside}/rows')",
        f"set hive.metastore.warehouse.dir={outside}",
        f"set metastore.warehouse.dir={outside}",
        f"set hive.metastore.warehouse.external.dir={outside}",
        f"set hivec.history.file={outside}/history",
        f"dfs -put {outside}/rows /copied",
        f"insert overwrite directory '{Path('h/metastore/default/t').resolve()}' select 1",
        "set user.name=another",
        "select '${env:PATH}'; set env:PATH",
    ]:
        refusal(s.web, statement)
    reply = web(s.web, f"create external table e (s string) location '{outside}'; select * from e")
    assert "secret" not in str(reply), reply
    web(s.web, f"insert overwrite directory '{outside}' select * from t; dfs -rm -r {outside}")
    assert not Path("ran").exists() and [p.name for p in outside.iterdir()] == ["rows"]

    # The page answers only under its own name, and only to itself.
    assert http(s.web, "/")[0] == 200
    assert http(s.web, "/", Host="other.example")[0] == 403
    assert http(s.web, "/run", b'{"sql":"select 1"}', Origin="http://other.example")[0] == 403
    assert http(s.web, "/run", b'{"sql":"select 1"}', **{"Content-Type": "text/plain"})[0] == 415
    assert http(s.web, "/run", b"{")[0] == 400

    # A malformed frame, or silence, ends only its own connection.
    call = struct.pack(">II", 0x80010001, 2**31 - 1)
    for data in [b"GET / HTTP/1.0\r\n\r\n", call, b"\x01\xff\xff\xff\xff", b"\x01\0\0\0\x06GSSAPI", b"\x80", b""]:
        assert is_dropped(s.hiveserver2, data) and is_dropped(s.metastore, data)
    listed = ["hivesql", "sql", "t", "--from", f"thrift://127.0.0.1:{s.metastore}"]
    assert "CREATE TABLE" in subprocess.check_output(listed, text=True)

users = passwords(owner="p w\n", guest="p w")
assert "p w" not in Path("passwords").read_text()

policy = ["--hiveconf", "hive.security.authorization.enabled=true"]
policy += ["--hiveconf", "hive.security.authorization.manager=SQLStdHiveAuthorizerFactory"]
with server(*users, *policy) as s:
    assert http(s.web, "/")[0] == http(s.web, "/", **login("owner", "wrong"))[0] == 401
    owner, guest = login("owner", "p w"), login("guest", "p w")
    reply = web(s.web, "create table mine (a int); select current_user()", **owner)
    assert reply["results"][1]["rows"] == [["owner"]], reply
    # A password that was right once is remembered for its own user alone.
    assert http(s.web, "/", **login("owner", "p w "))[0] == http(s.web, "/", **login("nobody", "p w"))[0] == 401
    assert "guest" in refusal(s.web, "select * from mine", **guest)
    for escape in ["set hive.security.authorization.enabled=false", "reset", "set user.name=owner"]:
        refusal(s.web, f"{escape}; select * from mine", **guest)
    web(s.web, "grant select on mine to user guest", **owner)
    assert not web(s.web, "select * from mine", **guest)["diagnostics"]
