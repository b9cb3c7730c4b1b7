"""Runs a script, and checks that it prints exactly the rows in its comments.

usage: expect_rows.py [--trim] SCRIPT COMMAND...

Runs COMMAND -f SCRIPT. Its output must be the script's `--> ` lines, in order, with " | " for a tab.
In such a line, {{...}} is a regular expression. --trim takes the padding off the cells of SHOW and
DESCRIBE, and leaves out empty lines and the empty cells that end a line.

A statement that must fail says so as in verify.py. The script then goes on after each failure.
"""

import difflib
import re
import subprocess
import sys
from pathlib import Path

import verify


def pattern(row):
    parts = re.split(r"\{\{(.*?)\}\}", row)
    return re.compile("".join(f"(?:{part})" if index % 2 else re.escape(part) for index, part in enumerate(parts)))


def printed_rows(output, trim):
    if not trim:
        return output.replace("\t", " | ").splitlines()
    lines = [line.rstrip() for line in output.splitlines()]
    return [" | ".join(cell.strip() for cell in line.split("\t")) for line in lines if line]


def compare_rows(script, lines, actual):
    """Returns the differences, each at its line of the script."""
    numbers = [number for number, line in enumerate(lines, 1) if line.startswith("--> ")]
    expected = [lines[number - 1][4:] for number in numbers]
    if len(actual) == len(expected) and all(map(re.fullmatch, map(pattern, expected), actual)):
        return []
    # So that a row which fits its pattern is not shown as a difference.
    patterns = {row: pattern(row) for row in expected if "{{" in row}
    shown = [
        text if text in expected else next((row for row, regex in patterns.items() if regex.fullmatch(text)), text)
        for text in actual
    ]
    problems = []
    for change, begin, end, first, last in difflib.SequenceMatcher(None, expected, shown, False).get_opcodes():
        if change != "equal":
            problems.append(f"{script}:{[*numbers, len(lines)][begin]}: the rows differ")
            problems += [f"  - {row}" for row in expected[begin:end]] + [f"  + {row}" for row in actual[first:last]]
    return problems or [f"{script}: the rows differ"]


def main():
    trim = sys.argv[1] == "--trim"
    script, *command = sys.argv[1 + trim :]
    text = Path(script).read_text()
    has_failures = "expected-error" in text
    if has_failures:
        command += ["--hiveconf", "hive.cli.errors.ignore=true"]
    run = subprocess.run([*command, "-f", script], capture_output=True, text=True, check=False)
    problems = compare_rows(script, text.splitlines(), printed_rows(run.stdout, trim))
    if has_failures:
        problems += verify.compare_diagnostics(script, run)
    elif run.returncode:
        problems += [run.stderr, f"{script}: the exit status was {run.returncode}"]
    print(*problems, sep="\n", file=sys.stderr)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
