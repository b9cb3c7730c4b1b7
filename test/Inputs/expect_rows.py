"""Checks that a script prints exactly the rows in its comments.

usage: expect_rows.py SCRIPT COMMAND...

Runs COMMAND -f SCRIPT. Its output must be the script's `--> ` lines, in order, with " | " for a tab.
"""

import difflib
import subprocess
import sys
from pathlib import Path

script, *command = sys.argv[1:]
expected = [line[4:] for line in Path(script).read_text().splitlines() if line.startswith("--> ")]
run = subprocess.run([*command, "-f", script], stdout=subprocess.PIPE, text=True, check=False)
actual = run.stdout.replace("\t", " | ").splitlines()
if actual != expected:
    sys.exit("\n".join(difflib.unified_diff(expected, actual, "expected", "actual", lineterm="")))
sys.exit(run.returncode)
