# Every format is written and read again and again, by threads that come and go.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import concurrent.futures

from serving import numbers, server, web
from wire import Session

FORMATS = ["textfile", "jsonfile", "sequencefile", "rcfile", "avro", "orc", "parquet"]
FORMATS += [f"orc tblproperties ('orc.compress'='{codec}')" for codec in ("SNAPPY", "ZSTD")]
FORMATS += [f"parquet tblproperties ('parquet.compression'='{codec}')" for codec in ("SNAPPY", "GZIP", "ZSTD")]
COLUMNS = "n int, s string, d decimal(9,2), t timestamp, a array<int>"
VALUES = f"select n, concat('v', n % 3), n, timestamp '2024-03-01 12:00:00', array(n) from {numbers(100)}"
SUMMARY = "select count(*), sum(a[0]), max(s), string(max(d)), string(min(t)) from {} where n >= 0"


def summary(inserts):
    return [(100 * inserts, 4950 * inserts, "v2", "99", "2024-03-01 12:00:00")]


def work(index, client):
    table = f"t{index}_{client}"
    for inserts in (1, 2, 3):
        session = Session(s.hiveserver2)
        session.rows(f"create table if not exists {table} ({COLUMNS}) stored as {FORMATS[index]}")
        session.rows(f"insert into {table} {VALUES}")
        assert session.rows(SUMMARY.format(table)) == summary(inserts), FORMATS[index]
        session.peer.close()
    reply = web(s.web, f"insert overwrite table {table} select * from {table} where n = 7; select n from {table}")
    assert reply["results"][1]["rows"] == [["7"]] * 3, reply


with server() as s, concurrent.futures.ThreadPoolExecutor(4) as pool:
    for index in range(len(FORMATS)):
        work(index, 0)
        list(pool.map(work, [index] * 2, [1, 2]))

# The thread that loads a format's library only reads.
with server() as s:
    session = Session(s.hiveserver2)
    for index in range(len(FORMATS)):
        for count in (3, 6, 12):
            assert session.rows(f"select count(s) from t{index}_0 where n = 7") == [(count,)]
            session.rows(f"insert into t{index}_0 select * from t{index}_0")
