# A live catalog's Iceberg table is read as it is today, and a write to it stays in the home.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from pathlib import Path

from homes import contents, refusal, rows
from running import output
from serving import server

rows("create table t (n int) partitioned by spec (n) stored by iceberg; insert into t values (1), (2)", home="h")
FUTURE = "('2999-01-01 00:00:00')"

with server() as production:
    for home, catalog in ("over-files", "h"), ("over-thrift", f"thrift://127.0.0.1:{production.metastore}"):
        flags = "--catalog", catalog, "--remote", str(Path("h").resolve())
        total = rows("insert into t values (10); select sum(n) from t", home="h")
        assert rows("select sum(n) from t", *flags, home=home) == total

        before = contents("h/warehouse")
        changes = f"""insert into t values (100); update t set n = 200 where n = 100; delete from t where n < 100;
            alter table t add columns (s string); alter table t execute expire_snapshots{FUTURE};
            alter table t execute delete orphan-files older than {FUTURE}"""
        rows(changes, *flags, home=home)
        assert rows("select * from t", *flags, home=home) == ["200\tNULL"]
        assert contents("h/warehouse") == before

        output("hivesql", "unshadow", "--home", home, *flags, "default.t")
        assert rows("select sum(n) from t", *flags, home=home) == total
        through = "--catalog", catalog, "--remote-write", flags[-1]
        assert "90001" in refusal("insert into t values (3)", *through, home=home)
        rows("drop table t purge", *flags, home=home)
        assert contents("h/warehouse") == before
