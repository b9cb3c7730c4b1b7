"""Starts a hivec-server of the test's own, on free loopback ports, with the home `h`."""

import base64
import contextlib
import json
import re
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
def server(*flags, ports=("--port", "0", "--web-port", "0", "--metastore-port", "0")):
    """Gives the process id, the ports and their URLs. The server must outlive the test, and then end cleanly."""
    with subprocess.Popen(["hivec-server", "--home", "h", *ports, *flags], stdout=subprocess.PIPE, text=True) as child:
        try:
            found = types.SimpleNamespace(pid=child.pid, urls={})
            while (line := child.stdout.readline()) != "ready\n":
                name, url = line.split()
                found.urls[name] = url
                setattr(found, name.replace("-", "_"), int(re.search(r"://.*:(\d+)", url)[1]))
            yield found
            assert child.poll() is None, "the server died"
            child.terminate()
            assert child.wait() == 0
        finally:
            child.kill()


def refusal_to_start(*flags):
    """What a server with these flags says as it gives up."""
    ports = ["--port", "off", "--web-port", "off", "--metastore-port", "off"]
    run = subprocess.run(["hivec-server", "--home", "h", *ports, *flags], capture_output=True, text=True, timeout=60)
    assert run.returncode == 2, run
    return run.stderr


def hiveconf(*assignments):
    return [word for assignment in assignments for word in ("--hiveconf", assignment)]


def passwords(**users):
    """Writes a password file, and gives the flags that name it."""
    with open("passwords", "w") as file:
        for user, password in users.items():
            subprocess.run(["hivec-server", "--hash-password", user], input=password.encode(), stdout=file, check=True)
    return "--password-file", "passwords"


def login(user, password):
    return {"Authorization": "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()}


def openssl(arguments):
    subprocess.run(["openssl", *arguments.split()], check=True, capture_output=True)


def certificate(name="server", options=""):
    """Writes NAME.pem and NAME.key for loopback, and gives the flags that name them."""
    key = f"-newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout {name}.key"
    names = f"-subj /O={name}/CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1"
    openssl(f"req -x509 {key} {names} -addext keyUsage=digitalSignature,keyCertSign -out {name}.pem {options}")
    return "--tls-certificate", f"{name}.pem", "--tls-key", f"{name}.key"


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
