# --engine spark reads the rows that hivec reads, or refuses, and never opens the site's metastore.
# REQUIRES: integration
# RUN: %use-java
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %S/Inputs

import os
import select
import shutil
import socket
import subprocess
import sys
from pathlib import Path

INPUTS = Path(sys.argv[1])
HOME = Path("the home%20")
WAREHOUSE = HOME / "warehouse"

# Every way of naming a metastore points at this listener, or at a database that must not appear.
listener = socket.create_server(("127.0.0.1", 0))
SITE = {
    "hive.metastore.uris": f"thrift://127.0.0.1:{listener.getsockname()[1]}",
    "javax.jdo.option.ConnectionURL": f"jdbc:derby:{Path.cwd()}/site_db;create=true",
    "datanucleus.ConnectionURL": f"jdbc:derby:{Path.cwd()}/site_db;create=true",
    "hive.metastore.client.socket.timeout": "1s",
}
Path("conf").mkdir()
properties = "".join(f"<property><name>{k}</name><value>{v}</value></property>" for k, v in SITE.items())
for name in ("core-site", "hive-site", "hivemetastore-site"):
    Path(f"conf/{name}.xml").write_text(f"<configuration>{properties}</configuration>")
Path("conf/spark-defaults.conf").write_text(
    "spark.master local[1]\nspark.ui.enabled false\nspark.sql.shuffle.partitions 1\n"
    "spark.sql.session.timeZone Asia/Tokyo\nspark.sql.parquet.outputTimestampType TIMESTAMP_MILLIS\n"
    "spark.sql.defaultCatalog site\nspark.sql.catalog.site com.example.Catalog\n"
    f"spark.driver.extraJavaOptions -Dhive.metastore.uris={SITE['hive.metastore.uris']}\n"
    + "".join(f"{prefix}{k} {v}\n" for k, v in SITE.items() for prefix in ("spark.", "spark.hadoop."))
)
os.environ |= {
    "TZ": "America/Los_Angeles",
    "SPARK_CONF_DIR": str(Path("conf").resolve()),
    "SPARK_LOCAL_IP": "127.0.0.1",
    "PYSPARK_PYTHON": f"{os.environ['HIVEC_PEERS']}/env/bin/python",
}


def hivec(*arguments):
    return subprocess.run(["hivec", "--home", HOME, "-S", *arguments], capture_output=True, text=True)


def copy(source, *destinations):
    for destination in destinations:
        (WAREHOUSE / destination).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(WAREHOUSE / source / "000000_0", WAREHOUSE / destination)


made = hivec(INPUTS / "tables.hql")
assert made.returncode == 0, made.stderr
copy("narrow", "nested/a/b/one", "nested/two [x]", "nested/_hidden/three", "wide/one", "by_place/one")
copy("narrow", "deltas/base_0000002/a", "deltas/delta_0000001_0000001/replaced", "deltas/delta_0000003_0000003/a")
copy("narrow", "nested/12:00")  # Hadoop cannot open this name.
copy("narrow_orc", "nested_orc/a/one", "wide_orc/one")
copy("narrow_text", "nested_text/a/one", "nested_text/two", "headed/one")

expected = hivec(INPUTS / "reads.hql")
assert expected.returncode == 0, expected.stderr
refused = [
    "select at from fine",
    "select day from leap",
    "select cast(concat('2024-01-01 00:00:00.00000000', n) as timestamp) from narrow",
    "select cast(n + 0.0000001BD as timestamp) from narrow",
]
ignore = ["--hiveconf", "hive.cli.errors.ignore=true"]
found = hivec("--engine", "spark", "--time-report", *ignore, INPUTS / "reads.hql", "-e", ";".join(refused))
assert found.stdout == expected.stdout, f"{found.stdout}\ninstead of\n{expected.stdout}\n{found.stderr}"
errors = [line for line in found.stderr.splitlines() if "error:" in line]
assert len(errors) == len(refused) and all("Spark cannot hold the" in line for line in errors), found.stderr

# Large tables depend on this: only the files that Spark would misread pass through hivec.
for table, linked, staged in [("nested", 2, 1), ("nested_orc", 1, 0), ("nested_text", 2, 0), ("parts", 1, 2)]:
    assert f"default.{table}: {linked} files read by Spark, {staged} staged" in found.stderr, found.stderr

assert not select.select([listener], [], [], 0)[0], "Spark called the site's metastore"
assert not Path("site_db").exists(), "Spark opened the site's database"
