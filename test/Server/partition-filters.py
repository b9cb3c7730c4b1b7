# A partition filter never loses a partition that its client means.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import random

from serving import hivec, server
from wire import Peer

ALPHABET = "ab()[]{}|+*?.^$\\%_é\n"
chance = random.Random(1)
VALUES = sorted({"".join(chance.choices(ALPHABET, k=chance.randint(1, 4))) for _ in range(60)})
PLAIN = ["x(1)", "x1", "y(1)", "x.1", "xé1", "x|y"]


def add(table, values):
    metastore.call("add_partitions", [{1: [value], 2: "default", 3: table} for value in values])


def matching(table, condition):
    found = metastore.call("get_partitions_by_filter", "default", table, condition)
    return {partition[1][0].decode() for partition in found}


KEYS = {"plain": "string", "odd": "string", "days": "date", "counts": "int"}
hivec(";".join(f"create table {name} (a int) partitioned by (p {kind})" for name, kind in KEYS.items()))

with server() as s:
    metastore = Peer.at(s.metastore)
    add("plain", PLAIN)
    for pattern, expected in {
        ".*(1)": {"x(1)", "y(1)"},
        "%(1)": {"x(1)", "y(1)"},
        "x(.*": {"x(1)"},
        "x.1": {"x.1", "xé1"},
        "x_1": {"x.1", "xé1"},
        "x\\.1": {"x.1"},
        "x.*1": {"x1", "x.1", "xé1"},
        "x|y": {"x|y"},
        "x": set(),
    }.items():
        assert matching("plain", f'p like "{pattern}"') == expected, pattern

    # Spark's filters for startswith, endswith and contains, with the wildcard of Hive 2 and of Hive 4.
    add("odd", VALUES)
    for text in {value[start : start + 2] for value in VALUES for start in range(len(value))}:
        for run in (".*", "%"):
            tests = {text + run: str.startswith, run + text: str.endswith, run + text + run: str.__contains__}
            for pattern, test in tests.items():
                assert matching("odd", f'p like "{pattern}"') >= {v for v in VALUES if test(v, text)}, pattern

    add("days", ["2024-01-02", "2024-1-3", "2024-01-10", "__HIVE_DEFAULT_PARTITION__"])
    assert matching("days", "p > 2024-01-02 and p < 2024-01-10") == {"2024-1-3"}
    add("counts", ["2", "+3", "010", "__HIVE_DEFAULT_PARTITION__"])
    assert matching("counts", "p > 2") == {"+3", "010"}
