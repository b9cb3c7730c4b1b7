"""Runs a command against a real Hive metastore service on loopback.

metastore_service.py HIVE SCRIPT DATA COMMAND...

Has real Hive run SCRIPT through the service, and runs COMMAND with $SOURCE set to the service's URL.
"""

import os
import subprocess
import sys
from pathlib import Path

hive, script, data, *command = sys.argv[1:]
jdk, jars = Path(os.environ["JAVA_HOME"], "bin"), f"{os.environ['SPARK_HOME']}/jars/*"
source = Path(__file__).with_name("MetastoreService.java")
subprocess.run([jdk / "javac", "-proc:none", "-nowarn", "-cp", jars, "-d", ".", source], check=True)
settings = [
    "-XX:TieredStopAtLevel=1",
    f"-Dhive.metastore.warehouse.dir={Path.cwd()}/warehouse",
    "-Dhive.metastore.schema.verification=false",
    "-Ddatanucleus.schema.autoCreateAll=true",
]
java = [jdk / "java", *settings, "-cp", f".:{jars}", "MetastoreService"]
with subprocess.Popen(java, stdout=subprocess.PIPE, text=True) as service:
    try:
        url = f"thrift://127.0.0.1:{next(line.strip() for line in service.stdout if line.strip().isdigit())}"
        flags = ["--hiveconf", f"hive.metastore.uris={url}", "-d", f"data={data}"]
        subprocess.run([hive, "-S", *flags, "-f", script], check=True)
        sys.exit(subprocess.run(command, env=os.environ | {"SOURCE": url}, check=False).returncode)
    finally:
        service.kill()
