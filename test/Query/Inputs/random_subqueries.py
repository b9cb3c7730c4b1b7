"""Compares hivec with SQLite, which runs a subquery once for each row, on random queries.

usage: random_subqueries.py SEED COUNT COMMAND...
"""

import random
import sqlite3
import subprocess
import sys

seed, count, *command = sys.argv[1:]
rng = random.Random(int(seed))
pick = rng.choice
TABLES = ["r", "s", "t"]
COMPARISONS = ["=", "=", "=", "<>", "<", ">="]


def column(alias):
    return f"{alias}.{pick('abc')}"


def term(depth):
    """A condition on the rows of q{depth}, and perhaps on those of the query around it."""
    own = f"q{depth}"
    choices = [lambda: f"{column(own)} {pick(COMPARISONS)} {rng.randrange(4)}"]
    if depth > 0:
        outer = f"q{depth - 1}"
        choices += 3 * [lambda: f"{column(own)} {pick(COMPARISONS)} {column(outer)}"]
        choices += [lambda: f"{column(outer)} is not null"]
    if depth < 2:
        choices += (6 if depth == 0 else 2) * [lambda: test(depth)]
    return pick(choices)()


def condition(depth):
    terms = [term(depth) for _ in range(pick([1, 1, 2]))]
    return pick([" and ", " and ", " or "]).join(terms)


def subquery(depth, item, tail=""):
    own = f"q{depth}"
    source = f"{pick(TABLES)} {own}"
    where = condition(depth)
    # A LIMIT further in would need a window over the correlated join, which is refused.
    if rng.random() < 0.2 and "limit" not in where:
        outer = f"{column('j')} {pick(COMPARISONS)} {column(f'q{depth - 1}')}"
        source += f" {pick(['join', 'left join'])} {pick(TABLES)} j on {column('j')} = {column(own)} and {outer}"
    return f"(select {item} from {source} where {where}{tail})"


def scalar(depth):
    value = column(f"q{depth}")
    if rng.random() < 0.2:
        return subquery(depth, value, f" order by {value} limit 1")
    return subquery(depth, pick(["count(*)", f"count({value}) + 1", f"max({value})"]))


def test(depth):
    """A condition with a subquery."""
    inner = depth + 1
    left, value = column(f"q{pick([depth, depth, max(depth - 1, 0)])}"), column(f"q{inner}")
    grouped = f" group by {column(f'q{inner}')}"
    negation = pick(["", "not "])
    return pick(
        [
            lambda: f"{negation}exists {subquery(inner, '1')}",
            lambda: f"{negation}exists {subquery(inner, '1', grouped + ' having count(*) > 1')}",
            lambda: f"{left} {negation}in {subquery(inner, value)}",
            lambda: f"{left} {negation}in {subquery(inner, 'count(*)', grouped)}",
            lambda: f"{left} {pick(COMPARISONS)} {scalar(inner)}",
        ]
    )()


def query():
    if rng.random() < 0.3:
        return f"select q0.*, cast(({pick([test(0), scalar(1)])}) as int) from r q0"
    return f"select * from r q0 where {condition(0)}"


def row():
    return "(" + ", ".join(pick(["null", "0", "1", "1", "2", "3"]) for _ in range(3)) + ")"


setup = "".join(
    f"create table {name} (a int, b int, c int);insert into {name} values {', '.join(row() for _ in range(9))};\n"
    for name in TABLES
)
queries = [query() for _ in range(int(count))]
script = setup + "".join(f"{text};\nselect 'end';\n" for text in queries)
run = subprocess.run(command, input=script, stdout=subprocess.PIPE, text=True, check=True)

reference = sqlite3.connect(":memory:")
reference.executescript(setup)
failed = False
for text, output in zip(queries, run.stdout.split("end\n")[:-1], strict=True):
    rows = reference.execute(text)
    expected = sorted("\t".join("NULL" if v is None else str(v) for v in cells) for cells in rows)
    if sorted(output.splitlines()) != expected:
        print(f"{setup}{text}\nexpected: {expected}\nactual:   {sorted(output.splitlines())}\n")
        failed = True
sys.exit(failed)
