# What JDBC's executeUpdate() gives: the rows that a statement inserted, updated or deleted.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import random

from serving import numbers, server
from wire import Session

ROWS = 5000
KINDS = {
    "plain": "(n int, v int, p int) stored as orc tblproperties ('transactional'='true')",
    "parted": "(n int, v int) partitioned by (p int) stored as orc tblproperties ('transactional'='true')",
    "ice": "(n int, v int, p int) stored by iceberg tblproperties ('format-version'='2')",
    "ice_parted": "(n int, v int) partitioned by (p int) stored by iceberg tblproperties ('format-version'='2')",
}


def modified(sql):
    operation = session.execute(sql)
    count = session.call("GetOperationStatus", {1: operation})[11]
    session.close(operation)
    return count


def count(table, condition="true"):
    return session.rows(f"select count(*) from {table} where {condition}")[0][0]


choice = random.Random(1)
with server("--hive", "4.0", "--hiveconf", "hive.optimize.delete.metadata.only=false") as s:
    manager = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager"
    session = Session(s.hiveserver2, {"hive.support.concurrency": "true", "hive.txn.manager": manager})
    assert modified(f"create table source as select n from {numbers(ROWS)}") == ROWS
    for table, definition in KINDS.items():
        assert modified(f"create table {table} {definition}") == 0
        assert modified(f"insert into {table} select n, 0, n % 3 from source where n % 2 = 0") == ROWS // 2
        for condition in ["false", "p = 1 and n < 2000", *(f"n % {choice.randrange(3, 99)} = 2" for _ in range(2))]:
            matching = count(table, condition)
            assert modified(f"update {table} set v = v + 1 where {condition}") == matching, (table, condition)
            assert modified(f"delete from {table} where {condition}") == matching, (table, condition)
        assert modified(f"update {table} set v = v") == count(table)

        # Of the first hundred, the rows that exist are changed only if they are below 50.
        untouched = count(table, "n between 50 and 99")
        merge = f"""merge into {table} t using (select n from source where n < 100) s on t.n = s.n
          when matched and s.n < 20 then delete when matched and s.n < 50 then update set v = 7
          when not matched then insert values (s.n, 0, 5)"""
        assert modified(merge) == 100 - untouched, table
        left = count(table)
        assert modified(f"delete from {table}") == left > 0 and count(table) == 0, table

    both = "from source insert into plain select n, 0, 0 where n < 3 insert into ice select n, 0, 0 where n < 4"
    assert modified(both) == 7
    assert modified("insert overwrite table source select n from source where n < 9") == 9
    assert modified("analyze table source compute statistics for columns") == 0
    assert "count_rows" not in str(session.rows("explain update plain set v = 1"))

    # Whole files go without being read.
    session.execute("set hive.optimize.delete.metadata.only=true")
    assert modified("delete from ice") == -1 and count("ice") == 0
