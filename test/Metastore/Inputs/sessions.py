"""Runs two hivec processes against each other: isolation, waiting for a lock, and death."""

import subprocess

COMMAND = ["hivec", "--home", "h", "-S", "-i", "acid"]


def run(text, *flags):
    return subprocess.run([*COMMAND, *flags, "-e", text], capture_output=True, text=True, check=False)


def start(text):
    """Gives a process that has run text, and waits for more."""
    process = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    process.stdin.write(text + "; select 'ready';\n")
    process.stdin.flush()
    assert process.stdout.readline() == "ready\n"
    return process


def kill(process):
    process.kill()
    process.communicate()


IMPATIENT = ["--hiveconf", "hive.lock.numretries=2"]
IMPATIENT += ["--hiveconf", "hive.lock.sleep.between.retries=10ms"]

# A wait ends, and says for whom it was.
holder = start("set autocommit false; start transaction; insert into t values (2, 0)")
refused = run("select count(*) from t", *IMPATIENT)
assert refused.returncode == 1, refused
assert f"process {holder.pid}" in refused.stderr and "10104" in refused.stderr, refused.stderr

# A patient reader goes on after the commit, and sees it.
reader = subprocess.Popen(
    [*COMMAND, "-e", "select count(*) from t"],
    stdout=subprocess.PIPE,
    stderr=subprocess.PIPE,
    text=True,
)
notice = reader.stderr.readline()
assert "waiting for a lock on default@t" in notice and f"process {holder.pid}" in notice, notice
holder.communicate("commit;\n")
assert reader.communicate()[0] == "2\n"

# A kill rolls a transaction back, and frees its locks.
kill(start("set autocommit false; start transaction; delete from t"))
assert run("select count(*) from t", *IMPATIENT).stdout == "2\n"

# So does an error.
assert run("set autocommit false; start transaction; delete from t; select nothing from t").returncode == 1
assert run("select count(*) from t", *IMPATIENT).stdout == "2\n"

# Others see an explicit lock until its holder dies.
PLAIN = "set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager; "
holder = start(PLAIN + "create table u (a int); lock table u exclusive")
assert "default@u\tEXCLUSIVE" in run(PLAIN + "show locks").stdout
assert run("drop table u", *IMPATIENT).returncode == 1
kill(holder)
assert run(PLAIN + "show locks").stdout == ""
assert run("drop table u", *IMPATIENT).returncode == 0
