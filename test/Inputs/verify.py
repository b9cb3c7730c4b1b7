"""Checks a script's diagnostics against those that its comments expect.

usage: verify.py SCRIPT COMMAND...

Runs COMMAND --check SCRIPT. A line of the script may end with any number of

    -- expected-error {{part of the message}} [10004]
    -- expected-warning {{part of the message}}
    -- expected-note {{part of a note to a diagnostic on this line}}

Each must be met by a diagnostic on that line, and there must be no other error or warning.
"""

import re
import subprocess
import sys
from pathlib import Path

EXPECTED = re.compile(r"expected-(error|warning|note) \{\{(.*?)\}\}(?: \[(\d+)\])?")
DIAGNOSTIC = re.compile(r".*?:(\d+):\d+: (error|warning): (.*)")


def reported(output):
    """Yields (line, kind, text) for each diagnostic and note."""
    line = 0
    for text in output.splitlines():
        if match := DIAGNOSTIC.fullmatch(text):
            line = int(match[1])
            yield line, match[2], match[3]
        elif text.startswith("note: "):
            yield line, "note", text
        elif text.startswith(("error: ", "warning: ")):
            yield 0, text.split(":")[0], text


def compare_diagnostics(script, run):
    """Returns the differences between what the script expects and what its run reported."""
    left = list(reported(run.stderr))
    problems = []
    expects_error = False
    for number, line in enumerate(Path(script).read_text().splitlines(), 1):
        for kind, text, code in EXPECTED.findall(line):
            expects_error |= kind == "error"
            ending = f"[Error {code}]" if kind == "error" else ""
            found = [d for d in left if d[:2] == (number, kind) and text in d[2] and d[2].endswith(ending)]
            if found:
                left.remove(found[0])
            else:
                problems.append(f"{script}:{number}: missing {kind}: {text} {ending}")
    problems += [f"{script}:{n}: unexpected {kind}: {text}" for n, kind, text in left if kind != "note"]
    if run.returncode != int(expects_error):
        problems.append(f"{script}: the exit status was {run.returncode}")
    return problems


def main():
    script, *command = sys.argv[1:]
    run = subprocess.run([*command, "--check", script], capture_output=True, text=True, check=False)
    problems = compare_diagnostics(script, run)
    print(*problems, sep="\n", file=sys.stderr)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
