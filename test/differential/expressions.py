#!/usr/bin/env python3
"""Compares hivec with real Hive on random typed expressions and queries. Run by hand: it needs a JVM.

    test/differential/expressions.py build/bin/hivec path/to/hive --seed 1

Both programs run one script over one generated table. Each statement on which they disagree is
printed with its first differing row, and the exit status is then 1.
"""

import argparse
import collections
import math
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# A column's name, its type, and the values that it is drawn from, besides NULL.
COLUMNS = [
    ("bo", "boolean", ["true", "false"]),
    ("ti", "tinyint", ["0", "1", "-7", "127", "-128", "50"]),
    ("si", "smallint", ["0", "3", "-250", "32767", "1999"]),
    ("i", "int", ["0", "2", "-15", "2147483647", "-2147483648", "86400", "1234567"]),
    ("bi", "bigint", ["0", "-1", "25", "1500000000", "-987654321012", "4503599627370495"]),
    ("f", "float", ["0", "0.1", "-2.5", "1024.75", "1e-4", "3.5"]),
    ("d", "double", ["0", "0.5", "-1.005", "2.5", "1e10", "12345.678", "1e-5"]),
    ("m", "decimal(12,2)", ["0", "0.05", "-1.50", "2.50", "100", "9999999999.99", "17.35"]),
    ("w", "decimal(38,10)", ["0", "-0.0000000005", "3.1415926535", "123456789012345678901234.5", "-42"]),
    ("s", "string", ["", "12", "-3.7", " 5", "1e2", "abc", "2020-02-29", "1999-12-31 23:59:59.5", "true"]),
    ("v", "varchar(6)", ["", "7", "abc", "abc ", "toolongtext"]),
    ("c", "char(4)", ["7", "abc", "ab", "abcdef"]),
    ("dt", "date", ["2020-02-29", "1969-12-31", "2021-01-03", "2001-04-01", "1999-12-31", "2018-11-04"]),
    (
        "ts",
        "timestamp",
        ["2020-02-29 12:34:56.789", "1969-12-31 15:59:59.5", "2021-03-14 01:59:59", "2000-01-31 00:00:00"],
    ),
]

# For each sort of value: its leaves, then its forms. {sort} stands for an expression of that sort.
GRAMMAR = {
    "int": (
        ["ti", "si", "i", "3", "-2", "100Y"],
        """{int} + {int}; {int} - {int}; {int} * {int}; {int} % {int}; pmod({int}, {int}); - {int}; abs({int})
        {int} & {int}; {int} | {int}; {int} ^ {int}; ~ {int}; shiftleft({int}, {int}); shiftright({int}, ti)
        shiftrightunsigned({int}, si); cast({any} as int); cast({number} as tinyint); cast({text} as smallint)
        round({int}, -1); bround({int}, -2); hash({any}); hash({any}, {any}); year({day}); month({day})
        day({day}); quarter({day}); weekofyear({day}); dayofweek({day}); hour({time}); minute(s); second({time})
        datediff({day}, {day}); if({bool}, {int}, {int}); coalesce({int}, {int}); greatest({int}, {int})
        length({text}); nullif({int}, {int}); instr({text}, {text})""",
    ),
    "long": (
        ["bi", "{int}"],
        """{long} + {long}; {long} * {int}; {long} div 7; {long} % {long}; cast({any} as bigint); floor({real})
        ceil({real}); factorial(ti % 23); unix_timestamp({time}); unix_timestamp(s); to_unix_timestamp(s, 'yyyy-MM')""",
    ),
    "real": (
        ["d", "f", "1.5D"],
        """{real} + {number}; {number} - {real}; {real} * {number}; {long} / {long}; {number} / {real}; s + {number}
        {real} % {number}; pmod({real}, {number}); round({real}); round({real}, 2); bround({real}, 1); round(d, -2)
        abs({real}); sign({real}); sqrt({number}); ln({number}); log2({number}); power(m, 2); degrees({real})
        cast({any} as double); cast({number} as float); cast(s as float); months_between({day}, {day})
        least({real}, {number}); nvl({real}, {number})""",
    ),
    "exact": (
        ["m", "w", "0.25", "10.5"],
        """{exact} + {exact}; {exact} - {long}; {exact} * {exact}; {int} * {exact}; {exact} / {exact}; {long} / {exact}
        {exact} % {exact}; pmod({exact}, {exact}); - {exact}; abs({exact}); round({exact}); round({exact}, 1)
        bround({exact}, 1); round({exact}, -1); floor({exact}); ceil({exact}); cast({number} as decimal(10,3))
        cast({text} as decimal(5,1)); cast({time} as decimal(20,4)); coalesce({exact}, {int})
        case when {bool} then {exact} else {exact} end; greatest({exact}, {exact})""",
    ),
    "text": (
        ["s", "v", "c", "'abc'", "'7'"],
        """cast({any} as string); cast({any} as varchar(5)); cast({any} as char(8)); concat({text}, {text})
        substr({text}, ti % 4); upper({text}); trim({text}); lpad({text}, 5, 'xy'); bin({long}); conv({long}, 10, 16)
        conv(s, 16, -10); last_day({day}); add_months({day}, ti); next_day({day}, 'Fri'); trunc({day}, 'MM')
        from_unixtime(i); date_format({day}, 'EEE d MMM yy, w W D F u hh:mm a'); date_format(ts, 'YYYY-ww kk K SSS z Z')
        coalesce({text}, {text}); if({bool}, s, {number}); case {int} when 0 then s when 3 then v end""",
    ),
    "date": (
        ["dt", "date '2016-01-31'"],
        """cast({time} as date); cast(s as date); to_date({day}); date_add({day}, si); date_sub({day}, ti)
        {date} + interval '1-1' year to month; least({date}, {date})""",
    ),
    "time": (
        ["ts", "timestamp '2018-11-04 01:30:00'"],
        """cast({date} as timestamp); cast(s as timestamp); cast(i as timestamp); cast(m % 1000000 as timestamp)
        {time} + interval '1 2:3:4.5' day to second; {time} - interval '3' month; {date} - interval '36' hour
        {time} + ({time} - {date}); from_utc_timestamp({time}, 'Asia/Kolkata'); to_utc_timestamp({time}, 'Europe/Paris')
        floor_week({time}); floor_hour({time}); floor_quarter({time})""",
    ),
    "bool": (
        ["bo"],
        """{number} = {number}; {number} < {number}; {number} >= {text}; {text} = {text}; {text} > {text}
        {date} <= {time}; {date} = s; {time} > s; {exact} <=> {exact}; {int} <> {long}; {bool} and {bool}
        {bool} or {bool}; not {bool}; {any} is null; {number} between {number} and {number}; {int} in (0, 3, null)
        {exact} in (0, 2.5, 100); s in ('12', v); cast({number} as boolean); cast({text} as boolean)""",
    ),
    "number": (["{long}", "{int}", "{real}", "{exact}"], ""),
    "day": (["{date}", "{time}", "s"], ""),
    "any": (["{number}", "{text}", "{time}", "{bool}", "{exact}"], ""),
}

AGGREGATES = """count({any}); count(distinct {int}); sum({long}); sum({exact}); sum({real}); avg({int}); avg({exact})
    min({any}); max({any}); variance({int}); stddev_samp(m); covar_pop(ti, m); corr(si, f); regr_slope(m, ti)
    regr_avgx(ti, m); percentile({int}, 0.3); percentile_approx(d, 0.6); sort_array(collect_set({int}))"""
WINDOWED = """rank(); dense_rank(); percent_rank(); cume_dist(); sum({int}); avg(m); max({text}); count({any})"""
# These depend on the order of ties, so they get a unique key.
ROW_WINDOWED = """row_number(); ntile(3); lag({any}); lead({int}, 2, 0)"""
FRAMED = """first_value({any}); last_value({int}); sum({exact}); min({real})"""


def forms(text):
    return [form.strip() for form in re.split(r"[;\n]", text) if form.strip()]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def fill(self, form, depth):
        return re.sub(r"\{(\w+)\}", lambda match: self.expression(match[1], depth), form)

    def expression(self, sort, depth):
        leaves, compound = GRAMMAR[sort]
        if depth == 0 or not compound or self.random.random() < 0.15:
            return self.fill(self.random.choice(leaves), depth)
        return f"({self.fill(self.random.choice(forms(compound)), depth - 1)})"

    def some(self, choices, count, suffix=""):
        return ", ".join(self.fill(form, 1) + suffix for form in self.random.sample(forms(choices), count))

    def row(self, number):
        cells = (r"\N" if self.random.random() < 0.1 else self.random.choice(values) for _, _, values in COLUMNS)
        return "|".join([str(number), *cells])

    def scalar_query(self):
        sort = self.random.choice([name for name, (_, compound) in GRAMMAR.items() if compound])
        return f"id, {self.expression(sort, self.random.choice([1, 1, 2, 3]))} from t"

    def grouped_query(self):
        if self.random.random() < 0.6:
            return f"bo, {self.some(AGGREGATES, 6)} from t where {self.expression('bool', 1)} or id > 9 group by bo"
        by_row = " over (partition by bo order by ti, id"
        return (
            f"id, {self.some(WINDOWED, 3, ' over (partition by bo order by ti)')}, {self.some(ROW_WINDOWED, 2, by_row + ')')}, "
            f"{self.some(FRAMED, 2, by_row + ' rows between 2 preceding and 1 following)')} from t"
        )


def run(command, script):
    """The rows of each statement, by the tag in their first column."""
    result = subprocess.run(
        [*command, "-S", "--hiveconf", "hive.cli.errors.ignore=true", "-f", script],
        env={**os.environ, "TZ": "America/Los_Angeles"},
        cwd=script.parent,
        capture_output=True,
        text=True,
        errors="replace",
    )
    rows = collections.defaultdict(list)
    for line in result.stdout.splitlines():
        tag, *cells = line.split("\t")
        rows[tag].append(cells)
    if "end" not in rows:
        sys.exit(f"{command[0]} did not reach the end of the script:\n{result.stderr[-2000:]}")
    return rows


def same_cell(ours, theirs, constant):
    """Floating-point sums may be taken in another order, and Hive does not pad a constant decimal."""
    try:
        inexact = constant or max(len(ours), len(theirs)) > 14 and ("E" in theirs or len(theirs) < 21)
        return ours == theirs or (inexact and "." in ours and math.isclose(float(ours), float(theirs), rel_tol=1e-13))
    except ValueError:
        return False


def difference(ours, theirs):
    if len(ours) != len(theirs):
        return f"hivec gives {len(ours)} rows, and Hive {len(theirs)}"
    constant = len({tuple(row[1:]) for row in theirs}) == 1
    for mine, other in zip(sorted(ours), sorted(theirs), strict=True):
        if len(mine) != len(other) or not all(same_cell(a, b, constant) for a, b in zip(mine, other, strict=True)):
            return f"hivec {mine}\n  Hive  {other}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hivec", type=Path)
    parser.add_argument("hive", type=Path, help="Hive 2.3's command line")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--expressions", type=int, default=400)
    parser.add_argument("--queries", type=int, default=8, help="with aggregates or windows; each is a MapReduce job")
    args = parser.parse_args()

    generator = Generator(args.seed)
    data = [generator.row(number) for number in range(30)]
    queries = [generator.scalar_query() for _ in range(args.expressions)]
    queries += [generator.grouped_query() for _ in range(args.queries)]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "t.txt").write_text("\n".join(data) + "\n")
        script = Path(scratch, "script.hql")
        statements = [
            "set hive.strict.checks.type.safety=false",
            f"create table t (id int, {', '.join(f'{name} {kind}' for name, kind, _ in COLUMNS)})"
            " row format delimited fields terminated by '|'",
            "load data local inpath 't.txt' into table t",
            *(f"select 'q{number}', {query}" for number, query in enumerate(queries)),
            "select 'end'",
        ]
        script.write_text(";\n".join(statements) + ";\n")
        ours = run([args.hivec.resolve(), "--temp"], script)
        theirs = run([args.hive.resolve()], script)

    # hivec accepts more than Hive 2.3 does, and does not copy its crashes.
    answered = [
        number
        for number in range(len(queries))
        if len(theirs[f"q{number}"]) >= (len(data) if number < args.expressions else 1)
    ]
    problems = [(number, difference(ours[f"q{number}"], theirs[f"q{number}"])) for number in answered]
    problems = [(number, problem) for number, problem in problems if problem]
    for number, problem in problems:
        print(f"select {queries[number]}\n  {problem}")
    if problems:
        print("|".join(["id", *(name for name, _, _ in COLUMNS)]), *data, sep="\n")
    print(f"seed {args.seed}: Hive answers {len(answered)} of {len(queries)} statements, and {len(problems)} differ")
    sys.exit(bool(problems) or not answered)


if __name__ == "__main__":
    main()
