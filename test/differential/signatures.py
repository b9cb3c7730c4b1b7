#!/usr/bin/env python3
"""Compares hivec with real Hive on every function, with arguments of every type. Run by hand: it needs a JDK.

    test/differential/signatures.py build/bin/hivec path/to/hive/lib [--only REGEX]

The calls come from calls.txt. Each one whose type, values or error code differ is printed, and the
exit status is then 1.
"""

import itertools
import re

from evaluation import HERE, compare, options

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


def all_calls(only):
    lines = [line for line in (HERE / "calls.txt").read_text().splitlines() if not line.startswith("#")]
    return [call for line in lines for call in line.split("; ") if re.search(only, call)]


def main():
    parser = options(__doc__, "jars", "the folder of Hive 2.3's and Hadoop's jars")
    parser.add_argument("--only", default="", help="a regular expression that picks among the calls")
    args = parser.parse_args()
    rows = list(zip(*([*values, r"\N"] for _, _, values in COLUMNS), strict=True))
    compare(args.hivec, args.jars, COLUMNS, rows, (text for call in all_calls(args.only) for text in variations(call)))


if __name__ == "__main__":
    main()
