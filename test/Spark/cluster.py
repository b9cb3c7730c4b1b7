# --engine spark on a standalone master with two workers, all on loopback.
# REQUIRES: integration
# RUN: %use-java
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %S/Inputs/queries.hql

import contextlib
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

HERE = Path.cwd()
Path("conf").mkdir()
Path("conf/spark-defaults.conf").write_text(
    "spark.ui.enabled false\nspark.sql.shuffle.partitions 2\nspark.executor.memory 600m\nspark.locality.wait 0\n"
)
os.environ |= {
    "SPARK_CONF_DIR": str(HERE / "conf"),
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_SCALA_VERSION": "2.12",
    "PYSPARK_PYTHON": f"{os.environ['HIVEC_PEERS']}/env/bin/python",
}


def wait_for(log, pattern):
    deadline = time.monotonic() + 600
    while not (found := re.search(pattern, Path(log).read_text())):
        assert time.monotonic() < deadline, f"{pattern} is not in {log}"
        time.sleep(0.05)
    return found


def kill(daemon):
    """With the executors that it started."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(daemon.pid, signal.SIGKILL)
    daemon.wait()


def start(stack, name, role, *flags):
    command = [f"{os.environ['SPARK_HOME']}/bin/spark-class", f"org.apache.spark.deploy.{role}"]
    command += ["--host", "127.0.0.1", "--port", "0", "--webui-port", "0", *flags]
    with open(name + ".log", "w") as log:
        daemon = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
    stack.callback(kill, daemon)
    return daemon


def run(text):
    """Sends statements to the one hivec process, and gives what they print."""
    hivec.stdin.write(f"{text}; select 'end';\n")
    hivec.stdin.flush()
    return iter(hivec.stdout.readline, "end\n")


def tasks_started(worker):
    return sum(log.read_text().count("Running task") for log in Path(worker).glob("*/*/stderr"))


with contextlib.ExitStack() as stack:
    start(stack, "master", "master.Master")
    url = wait_for("master.log", r"spark://127.0.0.1:\d+")[0]
    workers = {
        name: start(stack, name, "worker.Worker", "-c", "1", "-m", "1g", "-d", HERE / name, url) for name in "ab"
    }
    for name in workers:
        wait_for(name + ".log", "Successfully registered")

    command = ["hivec", "--home", "h", "-S", "--engine", "spark", "--spark-master", url]
    command += ["--hiveconf", "hive.cli.errors.ignore=true"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stack.enter_context(open("errors", "w"))}
    hivec = stack.enter_context(subprocess.Popen(command, text=True, **pipes))

    expected = subprocess.check_output(["hivec", "--temp", "-S", sys.argv[1]], text=True)
    found = "".join(run(Path(sys.argv[1]).read_text()))
    assert found == expected, f"{found}\ninstead of\n{expected}\n{Path('errors').read_text()}"

    # A failed job shows its cause, and leaves the table as it was.
    before = "".join(run("select * from sums order by n"))
    failing = "insert overwrite table sums select n, if(assert_true(n < 2) is null, 1, 0) from t"
    assert "".join(run(failing + "; select * from sums order by n")) == before
    assert "ASSERT_TRUE" in Path("errors").read_text()

    # Each of the table's three files is a task of some seconds. One worker dies in the middle of its own.
    started = tasks_started("a")
    slow = "levenshtein(repeat(if(n = 1, 'a', 'b'), 30000), repeat('c', 30000))"
    answer = run(f"select count(*), sum(n) from t where {slow} > 0")
    while tasks_started("a") == started:
        assert hivec.poll() is None and "levenshtein" not in Path("errors").read_text()
        time.sleep(0.05)
    kill(workers["a"])
    assert "".join(answer) == "3\t3\n"
    assert Path("master.log").read_text().count("Registering app") == 1, "one session serves the whole script"
