"""Has hivec and Hive's own evaluators answer the same expressions over one table, t.

A column is its name, its type and a list of values; a row is a list of cells as a text file has them.
"""

import argparse
import collections
import itertools
import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
ENVIRONMENT = {**os.environ, "TZ": "America/Los_Angeles"}


def options(description, peer, peer_help):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hivec", type=os.path.abspath)
    parser.add_argument(peer, type=os.path.abspath, help=peer_help)
    return parser


def declare(columns):
    return ", ".join(f"{name} {kind}" for name, kind, _ in columns)


def write_rows(path, rows):
    path.write_text("".join("\x01".join(row) + "\n" for row in rows))


def ask_hive(jars, columns, expressions, scratch):
    """For each expression, its type and values; or ["error CODE"]."""
    path = f"{jars}/*:{scratch}"
    subprocess.run(
        ["javac", "-proc:none", "-nowarn", "-XDsuppressNotes", "-cp", path, "-d", scratch, HERE / "Evaluator.java"],
        check=True,
    )
    names, types = (",".join(column[part] for column in columns) for part in (0, 1))
    subprocess.run(
        [
            "java",
            "-Xmx1g",
            "-XX:TieredStopAtLevel=1",
            "-Dfile.encoding=UTF-8",
            "-cp",
            path,
            "Evaluator",
            names,
            types,
            "t.txt",
            "answers.txt",
        ],
        input="".join(f"{expression}\n" for expression in expressions).encode(),
        env=ENVIRONMENT,
        cwd=scratch,
        capture_output=True,
        check=True,
    )
    return [line.split("\t") for line in Path(scratch, "answers.txt").read_bytes().decode().split("\n")[:-1]]


def ask_hivec(hivec, columns, expressions, types, scratch):
    """As ask_hive. Where Hive's type is binary, the values are in Base64, as Hive's are."""
    lines = [
        f"create table t ({declare(columns)});"
        "load data local inpath 't.txt' into table t; set hive.strict.checks.type.safety=false;"
    ]
    for expression, kind in zip(expressions, types, strict=True):
        value = f"base64({expression})" if kind == "binary" else expression
        lines.append(f"select '<{len(lines) + 1}>', typeof({expression}), {value} from t;")
    Path(scratch, "calls.hql").write_text("\n".join(lines))
    command = [hivec, "--temp", "-S", "--hiveconf", "hive.cli.errors.ignore=true", "-f", "calls.hql"]
    result = subprocess.run(command, env=ENVIRONMENT, cwd=scratch, capture_output=True)
    answers = collections.defaultdict(list)
    for line, kind, value in re.findall(
        r"<(\d+)>\t(.*?)\t(.*?)\n(?=<\d+>\t|\Z)", result.stdout.decode(errors="replace"), re.S
    ):
        answers[int(line)] = [kind, *answers[int(line)][1:], re.sub(r"[\t\r\n]", " ", value)]
    for line, code in re.findall(
        r"^calls.hql:(\d+):\d+: error: .*?(?:\[Error (\d+)\])?$", result.stderr.decode(errors="replace"), re.M
    ):
        answers.setdefault(int(line), [f"error {code or 40000}"])
    if result.returncode < 0:
        sys.exit(f"hivec crashed on {expressions[max(answers) - 1]}")
    return [answers[line + 2] for line in range(len(expressions))]


def same_value(ours, theirs, kind):
    """The C library and Java may differ in a double's last digit, and Hive does not pad a constant decimal."""
    try:
        if kind.startswith("decimal") and "." in ours:
            return ours.rstrip("0").rstrip(".") == (theirs.rstrip("0").rstrip(".") if "." in theirs else theirs)
        return ours == theirs or (
            kind == "double"
            and max(len(ours), len(theirs)) > 14
            and math.isclose(float(ours), float(theirs), rel_tol=1e-13)
        )
    except ValueError:
        return False


def agree(ours, theirs):
    # Where Hive crashes, or fails on a row, any outcome will do.
    if theirs[-1] in ("failed", "error 40000"):
        return True
    return (
        len(ours) == len(theirs)
        and ours[0] == theirs[0]
        and all(map(same_value, ours, theirs, itertools.repeat(theirs[0])))
    )


def compare(hivec, jars, columns, rows, expressions):
    """Prints the expressions on which the two differ, and exits."""
    expressions = list(dict.fromkeys(expressions))
    with tempfile.TemporaryDirectory() as scratch:
        write_rows(Path(scratch, "t.txt"), rows)
        theirs = ask_hive(jars, columns, expressions, scratch)
        ours = ask_hivec(hivec, columns, expressions, [answer[0] for answer in theirs], scratch)
    problems = [answers for answers in zip(expressions, ours, theirs, strict=True) if not agree(*answers[1:])]
    for text, mine, other in problems:
        print(f"{text}\n  {difference(mine, other, columns, rows, text)}")
    print(f"{len(problems)} of {len(expressions)} expressions differ")
    sys.exit(bool(problems))


def difference(ours, theirs, columns, rows, expression):
    if ours[:1] != theirs[:1] or len(ours) != len(theirs):
        return f"hivec {ours[:2]}, Hive {theirs[:2]}"
    pairs = zip(ours[1:], theirs[1:], rows, strict=False)  # An aggregate has one value.
    mine, other, row = next(pair for pair in pairs if not same_value(pair[0], pair[1], theirs[0]))
    words = re.findall(r"\w+", expression)
    cells = {name: cell for (name, _, _), cell in zip(columns, row, strict=True) if name in words}
    return f"hivec {mine!r}, Hive {other!r}" + (f" at {cells}" if len(ours) > 2 else "")
