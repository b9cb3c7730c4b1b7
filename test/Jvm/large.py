# On inputs that several threads share, and that spill, a class gives what the built-ins do.
# REQUIRES: integration
# RUN: %use-java
# RUN: rm -rf %t && mkdir %t && cd %t && %S/Inputs/build-jars.sh jars && %python %s %S/Inputs/declare.hql

import sys

from running import lines
from serving import numbers

ROWS = 300_000
FLAGS = ["-d", "jars=jars", "-i", sys.argv[1], "--hiveconf", "hivec.threads=4"]
lines(f"""
create table t as select n, cast(n % 7 as string) as few, cast(n % 90001 as string) as many,
  concat('w', n, ' größe ', repeat('x', 1 + n % 30)) as s from {numbers(ROWS)}""")

DIGEST = "select count(*), sum(hash(a, b) % 100003) from ({}) q"
SORTED = "(select n, few from t distribute by few sort by few, n desc) sorted"
PAIRS = [
    ("select n a, shout(s) b from t", "select n a, concat(upper(s), '!') b from t"),
    (
        "select place a, word b from t lateral view words(s) w",
        "select a, b from t lateral view posexplode(split(s, ' ')) w as a, b",
    ),
    ("select few a, mean(n) b from t group by few", "select few a, avg(n) b from t group by few"),
    ("select many a, mean(n) b from t group by many", "select many a, avg(n) b from t group by many"),
    (
        "select few a, mean(distinct n % 1000) b from t group by few",
        "select few a, avg(distinct n % 1000) b from t group by few",
    ),
    (
        "select few a, mean(n) b from t group by few, n % 3 with cube",
        "select few a, avg(n) b from t group by few, n % 3 with cube",
    ),
    (
        "select many a, sort_array(split(split(joined(s), ':')[1], ',')) b from t group by many",
        "select many a, sort_array(collect_list(s)) b from t group by many",
    ),
    (
        "select n a, mean(n) over (partition by few order by n rows 2 preceding) b from t",
        "select n a, avg(n) over (partition by few order by n rows 2 preceding) b from t",
    ),
    # These need one instance, which sees the rows in their order.
    ("select n a, next_number() b from t", "select n a, n + 1L b from t"),
    (
        f"select n a, old_rank(few) b from {SORTED}",
        "select n a, row_number() over (partition by few order by n desc) b from t",
    ),
    (
        f"select few a, split(joined(n), ':')[1] b from {SORTED} group by few",
        f"select few a, concat_ws(',', collect_list(string(n))) b from {SORTED} group by few",
    ),
    (
        "select 1 a, sum(n) b from (select words(s, true) as (n, w) from t) w where w = 'total'",
        "select 1 a, sum(size(split(s, ' '))) b from t",
    ),
]
expected = lines(";".join(DIGEST.format(plain) for _, plain in PAIRS))
assert len(set(expected)) == len(PAIRS)
for setting in ("hivec.memory.limit=0", "hivec.memory.limit=16MB", "hive.map.aggr=false"):
    # Grouping sets need hive.map.aggr.
    wanted = {
        java: row for (java, _), row in zip(PAIRS, expected, strict=True) if "cube" not in java or "aggr" not in setting
    }
    got = lines(";".join(map(DIGEST.format, wanted)), *FLAGS, "--hiveconf", setting)
    assert dict(zip(wanted, got, strict=True)) == wanted, setting

# A SerDe, over files that are split among threads, and compressed.
for stored in ("textfile", "sequencefile"):
    assert lines(
        f"""set hive.exec.compress.output={stored == "sequencefile"};
        create table {stored}s row format serde 'com.example.PairsSerDe' stored as {stored} as select n, s from t;
        {DIGEST.format(f"select n a, s b from {stored}s")}""",
        *FLAGS,
    ) == lines(DIGEST.format("select n a, s b from t"))
