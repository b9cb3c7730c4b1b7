"""Joins random bucketed tables by bucket, by merging and whole, and compares the rows.

usage: random_bucket_joins.py SEED ROUNDS HIVEC...
"""

import random
import subprocess
import sys

TYPES = ["int", "bigint", "string", "decimal(6,2)", "char(4)", "double"]
JOINS = ["join", "left join", "right join", "left semi join"]
MODES = {
    "whole": "",
    "buckets": "set hive.ignore.mapjoin.hint=false; set hive.optimize.bucketmapjoin=true;",
    "merge": "set hive.auto.convert.sortmerge.join=true;",
}


def table(rng, name, key_type, keys, direction):
    """Statements that make a table, which now and then is not laid out as it is declared."""
    rows = ", ".join(
        f"({rng.choice(['null', *range(-5, 40)])}, {rng.randrange(3)}, {n}, {rng.randrange(2)})"
        for n in range(rng.choice([1, 20, 150]))
    )
    buckets = rng.choice([1, 2, 4, 8])
    columns = ", ".join(rng.sample(keys, len(keys)) if rng.random() < 0.2 else keys)
    order = ", ".join(f"{key} {direction}" for key in keys)
    layout = f"clustered by ({columns}) sorted by ({order}) into {buckets} buckets"
    partitioned = rng.random() < 0.4
    written = layout
    if not partitioned and rng.random() < 0.3:
        written = f"clustered by ({rng.choice([columns, 'v'])}) into {buckets} buckets"
    return f"""
        create temporary table {name}_rows (k int, j int, v int, p int);
        insert into {name}_rows values {rows};
        create table {name} (k {key_type}, j int, v int
            {") partitioned by (p int)" if partitioned else ", p int)"} {written}
            stored as {rng.choice(["textfile", "orc"])}
            tblproperties ('bucketing_version'='{rng.choice([1, 1, 1, 2])}');
        insert into {name} {"partition (p)" if partitioned else ""} select * from {name}_rows;
        alter table {name} {layout};"""


def query(rng, keys):
    join = rng.choice(JOINS)
    equals = rng.choice(["=", "=", "<=>"])

    def on(other):
        return " and ".join(f"x.{key} {equals} {other}.{key}" for key in keys)

    tables = f"a x {join} {rng.choice('ab')} y on {on('y')}"
    tables += rng.choice(["", "", " and y.v % 3 > 0"])
    columns = "x.k, x.v" + ("" if "semi" in join else ", y.v")
    hashed = "x" if "right" in join else "y"
    if join in ("join", "left join") and rng.random() < 0.3:
        tables += f" {join} b z on {on('z')}"
        columns += ", z.v"
        hashed += ", z"
    where = rng.choice(["", "", "where x.p = 1", "where x.v % 2 = 0"])
    return f"select /*+ mapjoin({hashed}) */ {columns} from {tables} {where};"


def main():
    seed, rounds, hivec = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
    by_bucket = dict.fromkeys(MODES, 0)
    for number in range(seed, seed + rounds):
        rng = random.Random(number)
        keys = rng.choice([["k"], ["k"], ["k", "j"]])
        shape = (rng.choice(TYPES), keys, rng.choice(["asc", "asc", "desc"]))
        setup = "set hive.exec.dynamic.partition.mode=nonstrict;"
        setup += f"set hivec.batch.rows={rng.choice([3, 2048])};"
        setup += table(rng, "a", *shape) + table(rng, "b", *shape)
        queries = [query(rng, keys) for _ in range(6)]
        answers = []
        for mode, settings in MODES.items():
            script = f"{setup} {settings} " + " select 'end'; ".join(queries)
            script += f" select 'end'; explain analyze {queries[0]}"
            done = subprocess.run([*hivec, "-e", script], capture_output=True, text=True)
            assert done.returncode == 0, f"seed {number}, {mode}: {done.stderr}"
            *results, plan = done.stdout.split("end\n")
            by_bucket[mode] += "Parts:" in plan
            answers.append([sorted(rows.splitlines()) for rows in results])
            for text, wanted, given in zip(queries, answers[0], answers[-1], strict=True):
                assert given == wanted, f"seed {number}, {mode}: {text}"
    assert not by_bucket["whole"] and by_bucket["buckets"] and by_bucket["merge"], by_bucket


if __name__ == "__main__":
    main()
