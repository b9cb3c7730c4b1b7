#!/usr/bin/env python3
"""Compares hivec with real Hive on random queries. Run by hand: it needs a JVM.

    test/differential/queries.py build/bin/hivec path/to/hive --seed 1

Both programs run one script over one generated table. Each query on which they disagree is printed
with its first differing row, and the exit status is then 1.
"""

import collections
import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

from evaluation import ENVIRONMENT, declare, options, same_value, write_rows
from expressions import COLUMNS, Generator, forms

AGGREGATES = """count({any}); sum({long}); sum({exact}); sum({real}); avg({int}); avg({exact})
    min({any}); max({any}); variance({int}); stddev_samp(m); covar_pop(ti, m); corr(si, f); regr_slope(m, ti)
    regr_avgx(ti, m); percentile({int}, 0.3); percentile_approx(d, 0.6); sort_array(collect_set({int}))"""
WINDOWED = """rank(); dense_rank(); percent_rank(); cume_dist(); sum({int}); avg(m); max({text}); count({any})"""
# These depend on the order of ties, so they get a unique key.
ROW_WINDOWED = """row_number(); ntile(3); lag({any}); lead({int}, 2, 0)"""
FRAMED = """first_value({any}); last_value({int}); sum({exact}); min({real})"""
JOINS = ["join", "left join", "right join", "full join"]
# Pairs of keys, of which some differ in type.
KEYS = ["a.ti = b.ti", "a.ti = b.i", "a.si <=> b.si", "a.m = b.d", "a.s = b.v", "a.c = b.v", "a.dt = b.dt", "a.i = b.s"]


class QueryGenerator(Generator):
    """Each kind of query is given without its leading SELECT."""

    def some(self, choices, count, suffix=""):
        return ", ".join(self.fill(form, 1) + suffix for form in self.random.sample(forms(choices), count))

    def source(self):
        return self.random.choice(["t", f"(select * from t where {self.expression('bool', 1)} or id % 3 = 0)"])

    def grouped(self):
        keys = ", ".join(self.random.sample(["bo", "ti % 2", "c", "dt", "f"], 2))
        extra = self.random.choice(["", " with rollup", " with cube", " having count(*) > 1"])
        return f"{keys}, {self.some(AGGREGATES, 6)} from {self.source()} a group by {keys}{extra}"

    def distinct(self):
        counts = self.fill("count(distinct {int}), sum(distinct {exact}), count(distinct bo, {text})", 1)
        return f"bo, {counts} from {self.source()} a group by bo"

    def windowed(self):
        by_row = " over (partition by bo order by ti, id"
        frame = self.random.choice(
            ["2 preceding and 1 following", "current row and unbounded following", "3 preceding and current row"]
        )
        return (
            f"id, {self.some(WINDOWED, 3, ' over (partition by bo order by ti)')}, "
            f"{self.some(ROW_WINDOWED, 2, by_row + ')')}, "
            f"{self.some(FRAMED, 2, f'{by_row} rows between {frame})')} from t"
        )

    def joined(self):
        condition = self.random.choice(KEYS) + self.random.choice(["", " and a.bo", " and b.id > 9"])
        where = self.random.choice(["", " where b.bo is null", " where a.id < 20 or b.bo", " where a.d > 0"])
        return f"a.id, b.id from {self.source()} a {self.random.choice(JOINS)} {self.source()} b on {condition}{where}"

    def subquery(self):
        key = self.random.choice(["ti", "m", "s", "dt"])
        inner = f"from t b where b.id < {self.random.randrange(12)}"
        test = self.random.choice(
            [f"a.{key} %s in (select b.{key} {inner})", f"%s exists (select 1 {inner} and b.{key} = a.{key})"]
        )
        return f"id from t a where {test % self.random.choice(['', 'not'])}"

    def union(self):
        sort = self.random.choice(["long", "exact", "text", "date"])
        left, right = (f"select {self.expression(sort, 1)} x from {self.source()} a" for _ in range(2))
        return f"x from ({left} union {self.random.choice(['all', 'distinct'])} {right}) u"

    def top(self):
        order = self.random.choice(["", "desc", "nulls last", "desc nulls first"])
        return f"id, {self.expression('any', 1)} x from t order by x {order}, id limit 7"

    def exploded(self):
        items = self.fill("if({bool}, split(s, '-'), array({text}))", 1)
        outer = self.random.choice(["", "outer"])
        return f"id, n, x from {self.source()} a lateral view {outer} posexplode({items}) e as n, x"

    def queries(self, count):
        kinds = [
            self.grouped,
            self.joined,
            self.windowed,
            self.subquery,
            self.union,
            self.joined,
            self.distinct,
            self.top,
            self.exploded,
        ]
        return [kind() for kind in itertools.islice(itertools.cycle(kinds), count)]


def run(command, script):
    """The rows of each statement, by the tag in their first column."""
    result = subprocess.run(
        [*command, "-S", "--hiveconf", "hive.cli.errors.ignore=true", "-f", script],
        env=ENVIRONMENT,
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


def difference(ours, theirs):
    if len(ours) != len(theirs):
        return f"hivec gives {len(ours)} rows, and Hive {len(theirs)}"
    for mine, other in zip(sorted(ours), sorted(theirs), strict=True):
        cells = [(a, b) for a, b in zip(mine, other, strict=True) if not same_value(a, b, "double")]
        if cells:
            return f"hivec {cells[0][0]!r}, Hive {cells[0][1]!r} in {other}"
    return None


def main():
    parser = options(__doc__, "hive", "Hive 2.3's command line")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=18, help="each query is a MapReduce job or more")
    args = parser.parse_args()

    generator = QueryGenerator(args.seed)
    rows = [[str(number), *row] for number, row in enumerate(generator.rows(30))]
    queries = generator.queries(args.count)
    statements = [
        "set hive.strict.checks.type.safety=false",
        "set hive.strict.checks.cartesian.product=false",
        "set hive.auto.convert.join=false",
        f"create table t (id int, {declare(COLUMNS)})",
        "load data local inpath 't.txt' into table t",
        *(f"select 'q{number}', {query}" for number, query in enumerate(queries)),
        "select 'end'",
    ]
    with tempfile.TemporaryDirectory() as scratch:
        write_rows(Path(scratch, "t.txt"), rows)
        script = Path(scratch, "script.hql")
        script.write_text(";\n".join(statements) + ";\n")
        ours, theirs = run([args.hivec, "--temp"], script), run([args.hive], script)

    # hivec accepts more than Hive 2.3 does, and does not copy its crashes.
    answered = [number for number in range(len(queries)) if theirs[f"q{number}"]]
    problems = [(number, difference(ours[f"q{number}"], theirs[f"q{number}"])) for number in answered]
    problems = [(number, problem) for number, problem in problems if problem]
    for number, problem in problems:
        print(f"select {queries[number]}\n  {problem}")
    print(
        f"seed {args.seed}: Hive gives rows for {len(answered)} of {len(queries)} queries, and {len(problems)} differ"
    )
    sys.exit(bool(problems) or not answered)


if __name__ == "__main__":
    main()
