"""Ends hivec by each signal, while it computes, waits for input, and waits for its reader."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

work = Path(sys.argv[1])
shutil.rmtree(work, ignore_errors=True)
work.mkdir(parents=True)
SETUP = "create table t as select posexplode(split(space(50000), ' ')) as (n, blank); select 'ready';\n"
ENVIRONMENT = {**os.environ, "TMPDIR": str(work)}


def start(statement):
    process = subprocess.Popen(
        ["hivec", "-S", "--temp"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=ENVIRONMENT,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    process.stdin.write(SETUP + statement)
    process.stdin.flush()
    assert process.stdout.readline() == "ready\n"
    assert list(work.iterdir())
    return process


def check_end(process, number):
    assert process.wait(60) == -number, (number, process.returncode, process.stderr.read())
    assert process.stderr.read() == ""
    assert not list(work.iterdir()), (number, list(work.rglob("*")))


for number, statement in [
    (signal.SIGTERM, "select sum(hash(a.n * b.n * c.n)) from t a, t b, t c;\n"),
    (signal.SIGTERM, "select * from t;\n"),
    (signal.SIGHUP, ""),
    (signal.SIGHUP, "!sleep 3;\n"),
]:
    running = start(statement)
    running.send_signal(number)
    check_end(running, number)

running = start("select * from t;\n")
running.stdout.close()
check_end(running, signal.SIGPIPE)

# The next throwaway home removes one that was killed, and spares one that is in use.
killed, alive = start(""), start("")
killed.kill()
killed.wait()
subprocess.run(["hivec", "-S", "--temp", "-e", "create table t (a int)"], env=ENVIRONMENT, check=True)
assert len(list(work.iterdir())) == 1
assert alive.communicate("select count(*) from t;\n")[0] == "50001\n"
assert not list(work.iterdir())
