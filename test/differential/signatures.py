#!/usr/bin/env python3
"""Compares hivec with real Hive on every function, with arguments of every type. Run by hand: it needs a JDK.

    test/differential/signatures.py build/bin/hivec path/to/hive/lib [--only REGEX]

The calls come from calls.txt. Each one whose type, values or error code differ is printed, and the
exit status is then 1.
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

# A column's name, its type, and its values. A row of NULLs follows them.
COLUMNS = [
    ("bo", "boolean", ["true", "false", "true", "false"]),
    ("ti", "tinyint", ["1", "-7", "127", "0"]),
    ("si", "smallint", ["1", "3", "-250", "1999"]),
    ("i", "int", ["1", "12", "-15", "86400"]),
    ("bi", "bigint", ["1", "2", "25", "-987654321012"]),
    ("f", "float", ["1", "0.1", "-2.5", "1024.75"]),
    ("d", "double", ["1", "0.1", "-1.005", "12345.678"]),
    ("m", "decimal(12,2)", ["1", "0.1", "-1.5", "17.35"]),
    ("s", "string", ["1", "12.50", "2020-02-29", "2001-12-31 23:59:59.5"]),
    ("v", "varchar(12)", ["1", "Ab c ", "2020-02-29", ""]),
    ("c", "char(11)", ["1", "Ab c", "2020-02-29", "2.5"]),
    ("bn", "binary", ["MQ==", "QWIgYw==", "MjAyMC0wMi0yOQ==", ""]),
    ("dt", "date", ["1970-01-02", "1969-12-31", "2020-02-29", "2018-11-04"]),
    (
        "ts",
        "timestamp",
        ["1969-12-31 16:00:01", "1969-12-31 15:59:59.5", "2020-02-29 00:00:00", "2001-12-31 23:59:59.5"],
    ),
    ("a", "array<int>", ["1", "3\x021\x02\\N", "", "12\x02-15"]),
    ("mp", "map<string,int>", ["1\x031", "a\x031\x02b\x032", "", "k\x03\\N"]),
    ("st", "struct<x:int,y:string>", ["1\x02a", "2\x02b", "\\N\x02c", "0\x02"]),
    ("u", "uniontype<int,string>", ["0\x021", "1\x02b", "0\x025", "1\x02"]),
]
OPERANDS = [name for name, _, _ in COLUMNS if name != "si"]
OPERANDS += ["null", "(interval '1-2' year to month)", "(interval '1 2:3:4.5' day to second)"]
CONSTANTS = ["2", "2L", "2Y", "2.5", "'2'"]


def arguments_of(text):
    """Splits at the commas that are outside parentheses and quotes."""
    parts, depth = [""], 0
    for token in re.findall(r"'[^']*'|.", text):
        depth += (token == "(") - (token == ")")
        if token == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part]


def variations(call):
    if "?" in call and "'http" not in call:
        choices = OPERANDS + (CONSTANTS if call.count("?") == 1 else ["2.5", "'2'"])
        return [
            call.replace("?", "{}").format(*values) for values in itertools.product(choices, repeat=call.count("?"))
        ]
    name, inside = call[:-1].split("(", 1)
    given = arguments_of(inside)
    lists = [given, given[:-1], [*given, "1"]]
    lists += [[*given[:n], other, *given[n + 1 :]] for n in range(len(given)) for other in OPERANDS + CONSTANTS]
    return [f"{name}({', '.join(arguments)})" for arguments in lists]


def ask_hive(jars, expressions, scratch):
    """For each expression, its type and values; or ["error CODE"]."""
    path = f"{jars}/*:{scratch}"
    subprocess.run(
        ["javac", "-proc:none", "-nowarn", "-XDsuppressNotes", "-cp", path, "-d", scratch, HERE / "Evaluator.java"],
        check=True,
    )
    names, types = (",".join(column[part] for column in COLUMNS) for part in (0, 1))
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


def ask_hivec(hivec, expressions, types, scratch):
    """As ask_hive. Where Hive's type is binary, the values are in Base64, as Hive's are."""
    lines = [
        f"create table t ({', '.join(f'{name} {kind}' for name, kind, _ in COLUMNS)});"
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
            kind == "double" and len(theirs) > 14 and math.isclose(float(ours), float(theirs), rel_tol=1e-14)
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


def compare(hivec, jars, expressions):
    """Each expression, with hivec's answer and Hive's."""
    with tempfile.TemporaryDirectory() as scratch:
        rows = zip(*([*values, r"\N"] for _, _, values in COLUMNS), strict=True)
        Path(scratch, "t.txt").write_text("".join("\x01".join(row) + "\n" for row in rows))
        theirs = ask_hive(jars, expressions, scratch)
        ours = ask_hivec(hivec, expressions, [answer[0] for answer in theirs], scratch)
    return list(zip(expressions, ours, theirs, strict=True))


def all_calls(only):
    lines = [line for line in (HERE / "calls.txt").read_text().splitlines() if not line.startswith("#")]
    return [call for line in lines for call in line.split("; ") if re.search(only, call)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hivec", type=Path)
    parser.add_argument("jars", type=Path, help="the folder of Hive 2.3's and Hadoop's jars")
    parser.add_argument("--only", default="", help="a regular expression that picks among the calls")
    args = parser.parse_args()

    expressions = list(dict.fromkeys(text for call in all_calls(args.only) for text in variations(call)))
    answers = compare(args.hivec.resolve(), args.jars.resolve(), expressions)
    problems = [(text, ours, theirs) for text, ours, theirs in answers if not agree(ours, theirs)]
    for text, ours, theirs in problems:
        print(f"{text}\n  hivec {ours}\n  Hive  {theirs}")
    print(f"{len(problems)} of {len(expressions)} calls differ")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
