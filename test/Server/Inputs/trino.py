"""Starts a Trino of the test's own on loopback, over a metastore, and runs its statements."""

import contextlib
import json
import os
import socket
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path


class Failed(Exception):
    pass


def write_properties(file, properties):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{key}={value}\n" for key, value in properties.items()))


def configure(folder, installed, port, metastore):
    everywhere = {"hive.metastore.uri": f"thrift://127.0.0.1:{metastore}", "hive.metastore-timeout": "2m"}
    everywhere["hive.metastore.thrift.client.max-retries"] = 0
    catalogs = {
        "hive": {
            "hive.security": "allow-all",
            "hive.hive-views.enabled": "true",
            "hive.temporary-staging-directory-path": folder / "staging",
        },
        "iceberg": {},
    }
    (folder / "plugin").mkdir(parents=True)
    for name, own in catalogs.items():
        (folder / "plugin" / name).symlink_to(installed / "plugin" / name)
        write_properties(folder / f"etc/catalog/{name}.properties", {"connector.name": name, **everywhere, **own})
    write_properties(
        folder / "etc/config.properties",
        {
            "node.environment": "test",
            "node.bind-ip": "127.0.0.1",
            "node.internal-address": "127.0.0.1",
            "http-server.http.port": port,
            "http-server.log.enabled": "false",
            "discovery.uri": f"http://127.0.0.1:{port}",
            "web-ui.enabled": "false",
            "task.concurrency": 1,
            "task.max-writer-count": 1,
        },
    )


class Trino:
    def __init__(self, port):
        self.port, self.opener = port, urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(self, url, body=None):
        headers = {"X-Trino-User": "ann", "X-Trino-Catalog": "hive", "X-Trino-Time-Zone": "UTC"}
        with self.opener.open(urllib.request.Request(url, body, headers), timeout=300) as reply:
            return json.load(reply)

    def rows(self, sql):
        page, found = self.fetch(f"http://127.0.0.1:{self.port}/v1/statement", sql.encode()), []
        while True:
            if "error" in page:
                raise Failed(f"{sql}: {json.dumps(causes(page['error']['failureInfo']))}")
            found += map(tuple, page.get("data", []))
            if "nextUri" not in page:
                return found
            page = self.fetch(page["nextUri"])

    def can_read(self, table):
        try:
            return bool(self.rows(f"select * from {table}"))
        except (urllib.error.URLError, Failed) as failure:
            self.last_failure = failure
            return False


def causes(failure):
    return [failure.get("message"), *causes(failure["cause"])] if "cause" in failure else [failure.get("message")]


@contextlib.contextmanager
def trino(prefix, metastore, table):
    """prefix is its conda environment. It is ready once it reads rows from the table. Its log is trino/log."""
    folder, installed = Path("trino").resolve(), Path(prefix, "opt/trino-server")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    configure(folder, installed, port, metastore)
    flags = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xverify:none"]
    flags += ["-Djdk.attach.allowAttachSelf=true", f"-Djava.io.tmpdir={folder}", "-Dconfig=etc/config.properties"]
    command = [Path(prefix, "bin/java"), *flags, "-cp", f"{installed}/lib/*", "io.trino.server.TrinoServer"]
    environment = {**os.environ, "AWS_EC2_METADATA_DISABLED": "true"}
    with (
        open(folder / "log", "w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as child,
    ):
        try:
            client, deadline = Trino(port), time.monotonic() + 300
            while not client.can_read(table):
                assert child.poll() is None, (folder / "log").read_text()[-4000:]
                assert time.monotonic() < deadline, client.last_failure
                time.sleep(0.5)
            yield client
        finally:
            child.kill()
