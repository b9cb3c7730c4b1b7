"""Takes the place of spark-submit and spark_driver.py, and computes nothing.

It lists what it is given in the file `received`, and answers each query with the rows of the query in $ANSWER.
With $FAILURE, it refuses the query or dies.
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

*flags, _, mailbox, owner, _ = sys.argv[1:]
mailbox = Path(mailbox)
received = [" ".join(flags)]


def write_rows(directory, items):
    """Spark names the columns of its files as the select list does."""
    names = ", ".join(item.split()[-1] for item in items.split(", "))
    rows = f"select * from ({os.environ['ANSWER']}) t ({names})"
    query = f"create table result stored as parquet location '{directory}' as {rows}"
    subprocess.run(["hivec", "--temp", "-S", "-e", query], check=True)


def answer(request):
    if "describe" in request:
        return {"files": [{"type": "struct<n:int,moment:timestamp,old:date>"} for _ in request["describe"]]}
    received.extend(request["run"])
    Path("received").write_text(json.dumps(received))
    for statement in request["run"]:
        if query := re.match(r"INSERT OVERWRITE DIRECTORY '(.*?)' USING parquet SELECT (.*?) FROM", statement):
            if os.environ.get("FAILURE") == "die":
                sys.exit("out of memory")
            if os.environ.get("FAILURE") == "refuse":
                return {"error": "the job was lost"}
            write_rows(*query.groups())
    return {}


while True:
    while not (mailbox / "request").exists():
        os.kill(int(owner), 0)  # Raises once hivec is gone.
        time.sleep(0.005)
    content = json.loads((mailbox / "request").read_bytes())
    (mailbox / "request").unlink()
    (mailbox / "answer").write_text(json.dumps(answer(content)))
    (mailbox / "answer").rename(mailbox / "reply")
