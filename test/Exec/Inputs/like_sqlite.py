"""usage: like_sqlite.py GROUP HIVEC...

Runs joins, windows or aggregations over seeded tables, and compares each answer with SQLite's.
The tables are large enough to spill under a limit of 1 MB.
"""

import random
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

COLUMNS = "id int, k int, x int, y int, s string"
chance = random.Random(20)


def rows(count, key, padding=0):
    def maybe(value):
        return None if chance.random() < 0.05 else value

    return [
        (n, maybe(key()), maybe(chance.randrange(count)), maybe(chance.randrange(40)), f"s{n % 97:02}" + "p" * padding)
        for n in range(count)
    ]


TABLES = {
    "a": rows(700, lambda: chance.randrange(3)),
    "b": rows(900, lambda: chance.randrange(4)),
    "skewed": rows(12000, lambda: 1 if chance.random() < 0.98 else chance.randrange(9), padding=100),
    "wide": rows(30000, lambda: 1 if chance.random() < 0.002 else 100 + chance.randrange(20000), padding=30),
}
PAIRS = "select count(*), count(l.id), count(r.id), sum(l.id), sum(r.id), sum(length(l.s) + length(r.s))"


def joins():
    conditions = [
        "l.x between r.x and r.x + 3",
        "r.x between l.x - l.y and l.x",
        "l.x > r.x and l.x < r.x + r.y",
        "l.x >= r.x + 600",
        "l.k = r.k and l.x between r.x - 2 and r.x + 2",
        "l.x = r.x or l.y = r.y",
        "l.x = r.x or l.x = r.y or (l.y = r.y and l.k = r.k and l.id < r.id)",
        "l.k = r.k and (l.x = r.x or l.s = r.s)",
        "l.x = r.x or r.x is null",
        "l.s between r.s and 's05' and l.x < 50",
    ]
    for kind in "", "left", "right", "full":
        for condition in conditions:
            yield f"{PAIRS} from a l {kind} join b r on {condition}"
        for left, right in ("wide", "skewed"), ("skewed", "wide"):
            yield f"{PAIRS} from {left} l {kind} join {right} r on l.k = r.k and l.x + r.x < 9000"
    for test in "exists", "not exists":
        yield (
            f"select count(*), sum(id) from wide l where {test}"
            " (select 1 from skewed r where l.k = r.k and r.x = l.y and r.s <> l.s)"
        )
    totals = "with t as (select k, y, count(*) n from a group by k, y)"
    for kind in "", "left":
        yield f"{totals} select count(*), sum(l.n), sum(r.n) from t l {kind} join t r on l.k = r.y"
    yield f"{totals} select count(*), sum(n) from (select n from t union all select l.n from t l join b on l.k = b.k) u"


def windows():
    calls = [
        "row_number() over (order by x nulls first, id)",
        "rank() over (order by y nulls first)",
        "dense_rank() over (partition by k order by y desc nulls last)",
        "ntile(7) over (order by id desc)",
        "cast(1000 * cume_dist() over (order by y nulls first) as int)",
        "cast(1000 * percent_rank() over (order by y nulls first) as int)",
        "lag(x, 5000, -1) over (order by id)",
        "lead(x) over (partition by k order by id)",
        "first_value(x) over (order by id rows between 3 preceding and current row)",
        "last_value(x) over (order by id rows between current row and 4000 following)",
        "sum(x) over ()",
        "sum(x) over (order by id)",
        "count(x) over (order by y nulls first)",
        "sum(x) over (order by id rows between 3000 preceding and 10 following)",
        "sum(y) over (order by id rows between current row and unbounded following)",
        "sum(y) over (order by id range between 7 preceding and 2 following)",
    ]
    for call in calls:
        yield f"select count(w), sum(w * (id % 13)), max(s) from (select id, s, {call} w from skewed) t"
    yield (
        "select sum(w * (id % 13)) from (select id, count(distinct x) over (order by id) w from skewed) t",
        "select sum(w * (id % 13)) from (select id, sum(x is not null and n = 1) over (order by id) w"
        " from (select *, row_number() over (partition by x order by id) n from skewed))",
    )


def aggregations():
    outline = "select count(*), sum(n * n), sum(v * n), count(k), count(y) from ({}) t"
    sets = [("k", "y", "s"), ("k", "y"), ("k", "s"), ("y",), ("k",), ()]
    each = "select {}, {}, count(*) n, max(x) v from wide {}"
    yield (
        outline.format(
            each.format("k", "y", "group by k, y, s grouping sets (")
            + ", ".join(f"({', '.join(keys)})" for keys in sets)
            + ")"
        ),
        outline.format(
            " union all ".join(
                each.format(
                    *(name if name in keys else f"null {name}" for name in "ky"),
                    f"group by {', '.join(keys)}" if keys else "",
                )
                for keys in sets
            )
        ),
    )
    # Keys from two dimensions, which have many rows for each value.
    for kind in "", "left":
        yield outline.format(
            f"select p.k, q.y, count(*) n, max(wide.x) v from wide {kind} join a p on wide.x % 750 = p.id"
            f" {kind} join b q on wide.id % 950 = q.id group by p.k, p.y, q.y, q.k"
        )
    # The lists keep the order of a sort.
    for key in "y", "x", "id % 9000":
        yield (
            "select count(*), sum(size(l) * l[0]), sum(l[size(l) - 1]) from (select g, collect_list(id) l"
            f" from (select {key} g, id from wide sort by id desc) o group by g) t",
            "select count(*), sum(n * high), sum(low) from"
            f" (select count(*) n, max(id) high, min(id) low from wide group by {key})",
        )


def main():
    group, *hivec = sys.argv[1:]
    made = {"joins": joins, "windows": windows, "aggregations": aggregations}[group]()
    queries = [(each, each) if isinstance(each, str) else each for each in made]
    db = sqlite3.connect(":memory:")
    script = "set hive.strict.checks.cartesian.product=false;"
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in TABLES.items():
            db.execute(f"create table {name} ({COLUMNS.replace('string', 'text')})")
            db.executemany(f"insert into {name} values (?, ?, ?, ?, ?)", content)
            db.execute(f"create index {name}_k on {name} (k)")
            lines = ("\1".join("\\N" if cell is None else str(cell) for cell in row) + "\n" for row in content)
            Path(scratch, name).write_text("".join(lines))
            script += f"create table {name} ({COLUMNS}); load data local inpath '{scratch}/{name}' into table {name};\n"
        script += "".join(f"{ours};\n" for ours, _ in queries)
        printed = subprocess.run([*hivec, "-e", script], check=True, stdout=subprocess.PIPE, text=True).stdout
    wrong = 0
    for (ours, theirs), line in zip(queries, printed.splitlines(), strict=True):
        expected = "\t".join("NULL" if cell is None else str(cell) for cell in db.execute(theirs).fetchone())
        if line != expected:
            wrong += 1
            print(f"{ours}\n  gave {line}\n  not  {expected}")
    return wrong != 0


if __name__ == "__main__":
    sys.exit(main())
