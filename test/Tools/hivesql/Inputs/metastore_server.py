"""Runs a command against a real metastore database on loopback.

metastore_server.py postgresql|mysql HIVE SCRIPT DATA COMMAND...

Starts a server of its own, has real Hive run SCRIPT with that as its metastore, and runs COMMAND
with $SOURCE set to the URL of a user who can only read. The password is where that database's
clients look for it. $ADMINISTER is a program that runs its argument there, as SQL with names in
double quotes. Needs Debian's postgresql, mariadb-server, libpostgresql-jdbc-java and libmariadb-java.
"""

import contextlib
import glob
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Neither server runs as root.
SERVER_USER = "nobody" if os.geteuid() == 0 else None
PASSWORD = "reading only"
# Hive's schema scripts are not among its jars, so DataNucleus makes the tables of these classes. It
# must do so at the start: later it would wait for Hive's own open transaction.
MODEL = """Database Table Partition Constraint Index Function Role RoleMap GlobalPrivilege
DBPrivilege TablePrivilege TableColumnPrivilege PartitionPrivilege PartitionColumnPrivilege
TableColumnStatistics PartitionColumnStatistics VersionTable"""


def run(*command, **options):
    subprocess.run(command, check=True, stdout=sys.stderr, **options)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(command, client, stop):
    """Gives a function that runs SQL as the administrator."""
    with subprocess.Popen(command, user=SERVER_USER, stdout=sys.stderr, cwd="/") as server:
        try:
            while subprocess.run([*client, "select 1"], capture_output=True, check=False).returncode:
                assert server.poll() is None, "the server stopped"
                time.sleep(0.2)
            yield lambda text: run(*client, text)
        finally:
            server.send_signal(stop)


@contextlib.contextmanager
def postgresql(folder, port):
    programs = max(glob.glob("/usr/lib/postgresql/*/bin"))
    data = folder / "data"
    run(f"{programs}/initdb", "-N", "-U", "hive", "-E", "UTF8", data, user=SERVER_USER, cwd="/")
    (data / "pg_hba.conf").write_text("host all hive 127.0.0.1/32 trust\nhost all reader 127.0.0.1/32 scram-sha-256\n")
    (folder / "pgpass").write_text(f"*:*:*:reader:{PASSWORD}\n")
    (folder / "pgpass").chmod(0o600)
    os.environ["PGPASSFILE"] = str(folder / "pgpass")
    address = ["-h", "127.0.0.1", "-p", str(port)]
    server = [f"{programs}/postgres", "-F", "-D", data, "-k", "", *address]
    client = [f"{programs}/psql", "-X", *address, "-U", "hive", "postgres", "-c"]
    with serving(server, client, signal.SIGINT) as sql:
        sql("create database metastore")
        sql(f"create user reader password '{PASSWORD}' in role pg_read_all_data")
        yield "org.postgresql.Driver", "postgresql.jar", [*client[:-2], "metastore", "-c"]


@contextlib.contextmanager
def mysql(folder, port):
    options = ["--no-defaults", f"--datadir={folder}/data", f"--tmpdir={folder}", "--innodb-flush-log-at-trx-commit=0"]
    root = "--auth-root-authentication-method=normal"
    run("mariadb-install-db", *options, root, "--skip-test-db", user=SERVER_USER, cwd="/")
    (folder / "my.cnf").write_text(f'[client]\npassword="{PASSWORD}"\n')
    os.environ["MARIADB_HOME"] = str(folder)
    address = [f"--socket={folder}/socket"]
    server = ["/usr/sbin/mariadbd", *options, *address, "--bind-address=127.0.0.1", f"-P{port}"]
    client = ["mariadb", "--no-defaults", *address, "-uroot", "-e"]
    with serving(server, client, signal.SIGTERM) as sql:
        sql("create database metastore character set latin1")
        sql("grant all on metastore.* to hive@'127.0.0.1' identified by 'hive'")
        sql(f"grant select on metastore.* to reader@'127.0.0.1' identified by '{PASSWORD}'")
        quoting = "--init-command=set sql_mode = ANSI_QUOTES"
        yield "org.mariadb.jdbc.Driver", "mariadb-java-client.jar", [*client[:-1], quoting, "metastore", "-e"]


def main(kind, hive, script, data, *command):
    port = free_port()
    address = f"127.0.0.1:{port}/metastore"
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # lit's own TMPDIR is closed to SERVER_USER.
        if SERVER_USER:
            shutil.chown(folder, SERVER_USER)
        with {"postgresql": postgresql, "mysql": mysql}[kind](Path(folder), port) as (driver, jar, client):
            settings = {
                "javax.jdo.option.ConnectionURL": f"jdbc:{kind}://{address}?useMysqlMetadata=true",
                "javax.jdo.option.ConnectionDriverName": driver,
                "javax.jdo.option.ConnectionUserName": "hive",
                "javax.jdo.option.ConnectionPassword": "hive",
                "datanucleus.autoStartMechanism": "Classes",
                "datanucleus.autoStartClassNames": ",".join(
                    f"org.apache.hadoop.hive.metastore.model.M{name}" for name in MODEL.split()
                ),
                "hive.metastore.try.direct.sql": "false",
            }
            flags = [word for pair in settings.items() for word in ("--hiveconf", "=".join(pair))]
            java = {"JAVA_TOOL_OPTIONS": f"-XX:TieredStopAtLevel=1 -Xbootclasspath/a:/usr/share/java/{jar}"}
            run(hive, "-S", *flags, "-d", f"data={data}", "-f", script, env=os.environ | java)
            os.environ["SOURCE"] = f"{kind}://reader@{address}"
            administer = Path("administer").resolve()
            administer.write_text(f'#!/bin/sh\nexec {shlex.join(client)} "$1"\n')
            administer.chmod(0o755)
            os.environ["ADMINISTER"] = str(administer)
            return subprocess.run(command, check=False).returncode


sys.exit(main(*sys.argv[1:]))
