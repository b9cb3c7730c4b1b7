# TLS on the query port and the page, and the addresses that need it.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import contextlib
import http.client
import socket
import ssl
import unittest
import warnings
from pathlib import Path

from serving import certificate, eventually, hivec, login, numbers, openssl, passwords, refusal_to_start, server
from wire import Peer, Refused, Session, message

expect = unittest.TestCase()


def fetch_page(port, tls, **headers):
    with contextlib.closing(http.client.HTTPSConnection("localhost", port, context=tls)) as page:
        page.request("GET", "/", headers=headers)
        reply = page.getresponse()
        return reply.status, reply.read()


def all_that_comes(port, data):
    received = b""
    with socket.create_connection(("127.0.0.1", port), timeout=60) as peer, contextlib.suppress(ConnectionResetError):
        peer.sendall(data)
        while more := peer.recv(4096):
            received += more
    return received


def joined(name, *parts):
    Path(name).write_text("".join(Path(part).read_text() for part in parts))
    return name


# Clients trust only the root, so the server must send the certificate between.
certificate("root")
certificate("middle", "-CA root.pem -CAkey root.key")
certificate("leaf", "-CA middle.pem -CAkey middle.key")
identity = "--tls-certificate", joined("chain.pem", "leaf.pem", "middle.pem"), "--tls-key", "leaf.key"
trusting = ssl.create_default_context(cafile="root.pem")
users = passwords(ana="secret")
hivec(f"create table n as select n from {numbers(10000)}")

with server(*identity, *users) as s:
    assert s.urls["hiveserver2"] == f"jdbc:hive2://127.0.0.1:{s.hiveserver2}/;ssl=true"
    assert s.urls["web"] == f"https://127.0.0.1:{s.web}"

    def connect(password="secret"):
        return Session(Peer.at(s.hiveserver2, trusting), user="ana", password=password)

    session = connect()
    wide = session.rows(f"select lpad(n, 300, 'x') from n where '{'y' * 100_000}' != ''")
    assert wide == [(str(n).rjust(300, "x"),) for n in range(10000)]
    expect.assertRaisesRegex(Refused, "wrong user name or password", connect, "guess")
    status, page = fetch_page(s.web, trusting, **login("ana", "secret"))
    assert status == 200 and b"</html>" in page
    assert fetch_page(s.web, trusting)[0] == 401
    assert b"default" in Peer.at(s.metastore).call("get_all_databases")

    # A client without TLS gets at most an alert, which is a record of type 21.
    for port, request in [
        (s.hiveserver2, message("OpenSession", {1: {1: 9, 2: "ana", 3: "secret"}})),
        (s.hiveserver2, b"\x01\0\0\0\x05PLAIN\x05\0\0\0\x0b\0ana\0secret"),
        (s.web, b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
    ]:
        assert all_that_comes(port, request)[:1] in (b"", b"\x15")

    versions = ssl.create_default_context(cafile="root.pem")
    versions.maximum_version = ssl.TLSVersion.TLSv1_2
    assert Peer.at(s.hiveserver2, versions).socket.version() == "TLSv1.2"
    versions.set_ciphers("ALL:@SECLEVEL=0")
    with warnings.catch_warnings(action="ignore"):
        versions.minimum_version = versions.maximum_version = ssl.TLSVersion.TLSv1_1
    expect.assertRaisesRegex(ssl.SSLError, "ALERT_PROTOCOL_VERSION", Peer.at, s.hiveserver2, versions)

    # More stalled handshakes than a port takes connections.
    stalled = [socket.create_connection(("127.0.0.1", port)) for port in (s.hiveserver2, s.web) for _ in range(150)]
    for peer in stalled[::2]:
        with contextlib.suppress(ConnectionError):
            peer.sendall(b"\x16\x03\x01\x02\x00\x01")
    assert session.rows("select 1") == connect().rows("select 1") == [(1,)]
    assert fetch_page(s.web, trusting, **login("ana", "secret"))[0] == 200

    # A statement ends with its client.
    session.send("select max(a.n + b.n + c.n) from n a, n b, n c")
    eventually(lambda: "default" in hivec("show locks"))
    session.peer.close()
    eventually(lambda: "default" not in hivec("show locks"))

# One file may hold all, as Windows writes it.
whole = Path(joined("whole.pem", "leaf.key", "chain.pem"))
whole.write_text(whole.read_text(), encoding="utf-16", newline="\r\n")
with server("--tls-certificate", "whole.pem") as s:
    assert Session(Peer.at(s.hiveserver2, trusting)).rows("select 1") == [(1,)]

openssl("pkey -in leaf.key -aes256 -passout pass:word -out locked.key")
openssl("ec -in leaf.key -aes256 -passout pass:word -out locked-old.key")
openssl("x509 -in leaf.pem -outform der -out leaf.der")
openssl("req -x509 -newkey rsa:512 -noenc -subj /CN=weak -keyout weak.key -out weak.pem")
Path("cut.pem").write_text(Path("chain.pem").read_text()[:-100])
Path("cut.key").write_text(Path("leaf.key").read_text()[:-60])
for certificates, key, complaint in [
    ("missing.pem", "leaf.key", "missing.pem"),
    ("leaf.key", "leaf.pem", "leaf.key: there is no certificate in PEM form"),
    ("leaf.der", "leaf.key", "leaf.der: there is no certificate in PEM form"),
    ("cut.pem", "leaf.key", "cut.pem: a certificate is damaged"),
    ("weak.pem", "weak.key", "weak.pem: the certificate cannot be used: ee key too small"),
    (joined("weak-chain.pem", "leaf.pem", "weak.pem"), "leaf.key", "a certificate of the chain cannot be used"),
    ("leaf.pem", "leaf.pem", "leaf.pem: there is no private key"),
    ("leaf.pem", "cut.key", "cut.key: the key is damaged"),
    ("leaf.pem", "locked.key", "locked.key: the key is encrypted"),
    ("leaf.pem", "locked-old.key", "locked-old.key: the key is encrypted"),
    ("leaf.pem", "root.key", "root.key: this is not the key of the first certificate in leaf.pem"),
    ("leaf.pem", "weak.key", "weak.key: this is not the key"),
]:
    expect.assertIn(complaint, refusal_to_start("--tls-certificate", certificates, "--tls-key", key))
expect.assertIn("--tls-key needs --tls-certificate", refusal_to_start("--tls-key", "leaf.key"))

# No secret may lie where sessions read.
Path("h/whole.pem").write_bytes(whole.read_bytes())
Path("link.pem").symlink_to("h/whole.pem")
for flags in [("--tls-certificate", "h/whole.pem"), ("--tls-certificate", "link.pem"), (*users, "--mount", "/data=.")]:
    expect.assertIn("where any session could read it", refusal_to_start(*flags))

# Any address but loopback needs passwords, and something that hides them.
public = "--host", "0.0.0.0", "--port", "off", "--web-port", "off"
expect.assertIn("needs --password-file", refusal_to_start(*public, *identity))
expect.assertIn("needs --password-file", refusal_to_start(*public, "--behind-tls-proxy"))
expect.assertRegex(refusal_to_start(*public, *users), "needs --tls-certificate.*\n.*--behind-tls-proxy")
for protection in (identity, ["--behind-tls-proxy"]):
    with server(*public, *users, *protection) as s:
        assert list(s.urls) == ["metastore"]
