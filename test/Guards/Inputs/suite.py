"""Reads the tests as their checkers do, to tell what they expect from what they only mention."""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import verify

TESTS = Path(__file__).parents[2]
ROOT = TESTS.parent


def run_lines(text):
    return "\n".join(re.findall(r"\b(?:RUN|DEFINE):(.*)", text))


def always_runs(text):
    return bool(run_lines(text)) and not re.search(r"\b(REQUIRES|XFAIL):", text)


def lit_tests():
    """Yields the path and the text of each lit test that `./dev test` runs."""
    for path in sorted(TESTS.rglob("*")):
        if path.suffix in (".hql", ".test", ".py") and not {"Inputs", "Guards"} & set(path.relative_to(TESTS).parts):
            text = path.read_text(errors="replace")
            if always_runs(text):
                yield path, text


def has_checked_comments(text):
    return bool(re.search(r"\b(verify|expect_rows)\.py (--trim )?%s ", run_lines(text)))


@dataclass
class Statement:
    text: str = ""
    paragraph: int = 0
    rows: list[str] = field(default_factory=list)
    fails: bool = False


def statements(path):
    """The statements of a script that expect_rows.py checks. Each ends a line with its semicolon."""
    text = path.read_text()
    assert always_runs(text) and has_checked_comments(text), f"nothing checks the comments of {path}"
    found, current, paragraph = [], Statement(), 0
    for line in text.splitlines():
        if line.startswith("--> "):
            found[-1].rows.append(line[4:])
        elif not line:
            paragraph += 1
        elif not line.startswith("--"):
            current.fails |= any(kind == "error" for kind, _, _ in verify.EXPECTED.findall(line))
            current.text += line.partition(" -- ")[0] + "\n"
            if current.text.endswith(";\n"):
                current.paragraph = paragraph
                found.append(current)
                current = Statement()
    return found


def hivec(script):
    """Runs all of the script, whatever fails, and gives its output with its log."""
    with tempfile.TemporaryDirectory() as scratch:
        command = ["hivec", "--temp", "-S", "-d", f"tmp={scratch}", "--hiveconf", "hive.cli.errors.ignore=true"]
        return subprocess.run(command, input=script, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


def finish(problems):
    if problems:
        sys.exit("\n".join(problems))
