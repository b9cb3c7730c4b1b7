"""Starts a hivec-server of the test's own, on free loopback ports, with the home `h`."""

import contextlib
import json
import subprocess
import time
import types
import urllib.error
import urllib.request


def hivec(text):
    """Runs statements on the server's home, and gives what they print."""
    return subprocess.run(
        ["hivec", "--home", "h", "-S", "-e", text], check=True, stdout=subprocess.PIPE
    ).stdout.decode()


@contextlib.contextmanager
def server(*flags):
    """Gives the process id and the ports. The server must outlive the test, and then end cleanly."""
    ports = ["--port", "0", "--web-port", "0", "--metastore-port", "0"]
    with subprocess.Popen(["hivec-server", "--home", "h", *ports, *flags], stdout=subprocess.PIPE, text=True) as child:
        try:
            found = types.SimpleNamespace(pid=child.pid)
            while (line := child.stdout.readline()) != "ready\n":
                setattr(found, line.split()[0], int(line.rsplit(":", 1)[1]))
            yield found
            assert child.poll() is None, "the server died"
            child.terminate()
            assert child.wait() == 0
        finally:
            child.kill()


def http(port, path, body=None, **headers):
    """Gives the status and the text of the reply."""
    headers = {"Content-Type": "application/json", **headers}
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", body, headers)
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read().decode()


def post(port, path, headers=None, **request):
    status, text = http(port, path, json.dumps(request).encode(), **(headers or {}))
    assert status == 200, text
    return json.loads(text)


def web(port, sql, **headers):
    return post(port, "/run", headers, sql=sql)


def numbers(count):
    """A subquery whose column n runs from 0."""
    return f"(select posexplode(split(space({count - 1}), ' ')) as (n, blank)) numbers"


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
