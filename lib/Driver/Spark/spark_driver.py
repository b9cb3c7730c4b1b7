"""Runs under spark-submit. Takes lists of statements from a mailbox folder, for as long as hivec lives."""

import json
import os
import sys
import time
from pathlib import Path

from pyspark.sql import SparkSession


def cause(error: Exception) -> str:
    """The first line of the error, and that of its deepest cause."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    lines = [line.lstrip(": ") for line in lines if not line.startswith("An error occurred while calling")]
    causes = [line for line in lines if line.startswith("Caused by:")]
    return " ".join(line[:600] for line in lines[:1] + causes[-1:]) or type(error).__name__


def main() -> None:
    mailbox, owner = Path(sys.argv[1]), int(sys.argv[2])
    session = (
        SparkSession.builder.appName("hivec")
        .config("spark.sql.warehouse.dir", str(mailbox / "warehouse"))
        .config("spark.hadoop.hive.metastore.uris", "")
        .config("spark.hadoop.javax.jdo.option.ConnectionURL", "jdbc:derby:memory:hivec;create=true")
        .config("spark.sql.hive.convertMetastoreOrc", "false")
        .enableHiveSupport()
    )
    spark = session.getOrCreate()
    spark._jvm.System.setProperty("derby.stream.error.file", str(mailbox / "derby.log"))
    request = mailbox / "request"
    while True:
        while not request.exists():
            os.kill(owner, 0)  # Raises once hivec is gone.
            time.sleep(0.005)
        statements = json.loads(request.read_bytes())
        request.unlink()
        reply = ""
        try:
            for statement in statements:
                spark.sql(statement)
        except Exception as error:
            reply = cause(error)
        (mailbox / "answer").write_bytes(reply.encode())
        (mailbox / "answer").rename(mailbox / "reply")


if __name__ == "__main__":
    main()
