# Where classes come from, who may load them, and what they cannot do to the process.
# REQUIRES: integration
# RUN: %use-java
# RUN: rm -rf %t && mkdir %t && cd %t && %S/Inputs/build-jars.sh jars && %python %s

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from running import declare, failure, lines, run
from serving import eventually, server
from wire import Refused, Session

JAR = os.path.abspath("jars/functions.jar")
ADD = f"add jar {JAR};"
SHOUT = declare(shout="Shout") + "select shout('a');"
MISBEHAVE = declare(misbehave="Unruly$Misbehave")

# Each way to name a JAR. One that is only on the cluster does no harm.
assert lines(f"add jar hdfs:///only/there.jar; {ADD} {SHOUT}") == ["A!"]
assert lines(f"add jar hdfs://nn/lib/functions.jar; {SHOUT}", "--mount", "hdfs://nn/lib=jars") == ["A!"]
assert lines(f"create temporary function other as 'com.example.Words' using jar '{JAR}'; {SHOUT}") == ["A!"]
assert lines(f"create function loud as 'com.example.Shout' using jar 'file://{JAR}'") == []
assert lines("select loud('b'), default.loud(1)") == ["B!\t1000"]
for place in ("jars", "jars/f*.jar", "jars/classes"):
    assert lines(SHOUT, "--jar", place) == ["A!"]
shutil.copy(JAR, "größe 日本.jar")
assert lines(SHOUT, "--jar", "größe 日本.jar", LC_ALL="C") == ["A!"]
assert lines(SHOUT, "--hiveconf", f"hive.aux.jars.path=file://{JAR}") == ["A!"]
assert "nothing is bound" in failure(f"{ADD} delete jar {JAR}; {SHOUT}")

# Each way to name Hive's classes, and Java on PATH. With no cache, the bridge is compiled each time.
spark_jars = os.environ["SPARK_HOME"] + "/jars"
Path("hive").mkdir()
Path("hive/lib").symlink_to(spark_jars)
assert lines(ADD + SHOUT, HIVE_HOME="hive", SPARK_HOME=None) == ["A!"]
on_path = {"JAVA_HOME": None, "PATH": f"{os.environ['HIVEC_JDK17']}/bin:{os.environ['PATH']}"}
assert lines(f"set hivec.java.classpath={spark_jars}/*; {ADD} {SHOUT}", SPARK_HOME=None, **on_path) == ["A!"]
Path("tmp").mkdir()
assert lines(ADD + SHOUT, XDG_CACHE_HOME="/dev/null", TMPDIR=os.path.abspath("tmp")) == ["A!"]
assert not list(Path("tmp").iterdir())

# A binding wins, and a built-in's name does not bring its rules along.
Path("bound.yaml").write_text("jars: [jars]\nfunctions: {com.example.Shout: {parameters: [s], sql: \"'bound'\"}}")
assert lines(SHOUT + declare(nvl="Generic$Seen") + "select nvl(1, 2)", "--config", "bound.yaml") == [
    "bound",
    "constant int=1; constant int=2",
]
assert lines(ADD + declare(shout="Shout") + "describe function extended shout") == [
    "shout(text) - says it louder",
    "SELECT shout('hi')",
    "HI!",
    "Function class:com.example.Shout",
]

# A class opens added files by their bare names, where a thread can have a directory of its own.
Path("tables").mkdir()
for name in ("one", "two"):
    Path(f"tables/{name}.txt").write_text(f"line of {name}\n")
lines(f"create function head as 'com.example.Plain$FirstLine' using jar '{JAR}', file 'tables/two.txt'")
READ = "add file tables/one.txt; select head('one.txt'), head('two.txt'); dfs -cat tables/one.txt"
if subprocess.run([sys.executable, "-c", "import os; os.unshare(os.CLONE_FS)"]).returncode == 0:
    assert lines(READ, TMPDIR=os.path.abspath("tmp")) == ["line of one\tline of two", "line of one"]
else:
    assert "FileNotFoundException" in failure(READ)
assert not list(Path("tmp").iterdir()) and Path("tables/two.txt").exists()

# A class gets neither the results' stream nor the script's.
NOISY = ADD + declare(noisy="Unruly$Noisy")
ended = run("--temp", "-S", stdin=f"{NOISY}\nselect noisy(8);\n{' ' * 100_000}\nselect 2;\n")
assert (ended.stdout, "noise: 8" in ended.stderr) == ("7\n2\n", True), ended

# A check runs no class, unless it is asked for the real types.
Path("job.hql").write_text(NOISY + "select noisy(length(current_user())).field;")
for mode in ("--check", "--explain", "--emit=lineage"):
    assert "noise" not in run("--temp", mode, "job.hql").stderr
assert run("--temp", "--check", "job.hql").returncode == 0
ended = run("--temp", "--check", "--java-types", "job.hql")
assert ended.returncode == 1 and "noise: loaded" in ended.stderr and "int" in ended.stderr, ended
ended = run(
    "--temp", "--emit=spark-sql", "--java-types", "-e", NOISY + "create table t (n int); select noisy(n) from t"
)
assert f'ADD JAR "{JAR}";' in ended.stdout and "AS 'com.example.Unruly$Noisy';" in ended.stdout, ended

# Tests share a JVM, in which each has its own zone.
Path("suite").mkdir()
Path("suite/job.hql").write_text(NOISY + declare(clock="Plain$Clock") + "select clock(0) as c, noisy(1) as n;")
for number, (zone, hour) in enumerate(
    [("UTC", "00"), ("Asia/Tokyo", "09"), ("UTC", "00"), ("Europe/Berlin", "01")] * 2
):
    Path(f"suite/{number}.test.yaml").write_text(
        f"scripts: job.hql\nsettings: {{hivec.machine.time.zone: {zone}}}\n"
        f"expect: {{result: [{{c: '1970-01-01 {hour}:00', n: 0}}]}}"
    )
ended = run("test", "suite")
assert "8 passed, 0 failed" in ended.stdout and ended.stderr.count("noise: loaded") == 3, ended
assert ended.stderr.count("Picked up JAVA_TOOL_OPTIONS") == 1, ended

# Under Hive 3's rules a class sees the same day and time, though Hive 2's classes count otherwise.
TIMES = "select seen(date '1500-03-01', timestamp '2024-07-01 12:00:00'), day_after(timestamp '1800-01-01 00:00:00')"
assert lines(
    ADD + declare(seen="Generic$Seen", day_after="Plain$NextDay") + TIMES, "--hive", "3.1", TZ="Asia/Tokyo"
) == ['constant date="1500-03-01"; constant timestamp="2024-07-01 12:00:00"\t1800-01-02 00:00:00']

# A failure commits nothing, nor does System.exit(0), which must not pass for success.
lines("create table kept as select 'old' as s")
assert "no number" in failure(
    ADD + declare(parse="Unruly$Parse") + "insert overwrite table kept select parse(s, 2) from kept"
)
assert "System.exit" in failure(ADD + MISBEHAVE + "insert overwrite table kept select misbehave('exit') from kept")
assert lines("select * from kept") == ["old"]

# Ctrl-C cancels a class that sleeps, and one that does not heed an interruption.
for java in (os.environ["JAVA_HOME"], os.environ["HIVEC_JDK17"]):
    for how in ("sleep", "spin"):
        text = f"{ADD} {MISBEHAVE} insert overwrite table kept select misbehave('{how}') from kept"
        command = ["hivec", "--home", "h", "-S", "-e", text]
        with subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, env={**os.environ, "JAVA_HOME": java}
        ) as child:
            assert any("started to" in line for line in child.stderr)
            child.send_signal(signal.SIGINT)
            assert "[Error 90013]" in child.stderr.read()
assert lines("select * from kept") == ["old"]

# A sandbox has the listed JARs, and none of Java's or Hive's other classes.
assert lines(ADD + SHOUT, "--sandbox", "--jar", JAR) == ["A!"]
assert lines("select reflect('com.example.Plain', 'greet', 'x', 1)", "--sandbox", "--jar", JAR) == ["hello x x1"]
assert "a sandbox calls only" in failure("select reflect('java.lang.Runtime', 'getRuntime')", "--sandbox", "--jar", JAR)
OF_HIVE = "create temporary function f as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFEWAHBitmapEmpty';"
assert "no JAR has" in failure(OF_HIVE + "select f(array(1L))", "--sandbox", "--jar", JAR)

# So has a server, which goes on after a class was stopped, and sees a JAR that was built again.
shutil.copy(JAR, "served.jar")
with server("--jar", "served.jar") as ports:
    client = Session(ports.hiveserver2)
    for statement in declare(shout="Shout", misbehave="Unruly$Misbehave", needy="Unruly$Needy").split(";")[:-1]:
        client.execute(statement)
    assert client.rows("select shout(s) from kept") == [("OLD!",)]
    operation = client.execute("select misbehave('spin')", background=True)
    threads = Path(f"/proc/{ports.pid}/task")
    eventually(lambda: any(int((each / "stat").read_text().split()[-39]) > 100 for each in threads.iterdir()))
    client.call("CancelOperation", {1: operation})
    eventually(lambda: client.call("GetOperationStatus", {1: operation})[2] == 3)
    assert client.rows("select shout(s) from kept") == [("OLD!",)]

    client.execute(f"add jar {os.path.abspath('jars/helper.jar')}")
    try:
        client.rows("select needy(s) from kept")
        raise SystemExit("a client loaded a JAR of its own")
    except Refused as refusal:
        assert "com.example.helper.Helper" in str(refusal)
    jar = os.environ["JAVA_HOME"] + "/bin/jar"
    subprocess.run([jar, "xf", "jars/helper.jar", "com"], check=True)
    subprocess.run([jar, "uf", "served.jar", "com"], check=True)
    assert client.rows("select needy(s) from kept") == [("[old]",)]
