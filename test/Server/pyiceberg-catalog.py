# PyIceberg's Hive catalog over hivec-server: it commits under the metastore's locks, beside hivec's own writes.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %pyiceberg-python %s

from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
from pyiceberg.catalog.hive import HiveCatalog
from pyiceberg.exceptions import CommitFailedException, NamespaceNotEmptyError, TableAlreadyExistsError
from pyiceberg.types import StringType
from serving import hivec, server


def raises(kind, action):
    try:
        action()
    except kind:
        return True
    return False


def append(number):
    def attempt():
        catalog.load_table("lake.numbers").append(pa.table({"n": [number]}))

    while raises(CommitFailedException, attempt):
        pass


with server() as s:
    waits = {"lock-check-min-wait-time": "0.01", "lock-check-max-wait-time": "0.1", "lock-check-retries": "1000"}
    catalog = HiveCatalog("hivec", uri=f"thrift://127.0.0.1:{s.metastore}", **waits)
    catalog.create_namespace("lake")
    schema = pa.schema([("n", pa.int64())])
    catalog.create_table("lake.numbers", schema)
    assert raises(TableAlreadyExistsError, lambda: catalog.create_table("lake.numbers", schema))
    assert raises(NamespaceNotEmptyError, lambda: catalog.drop_namespace("lake"))

    # Neither loses a commit of the other.
    with ThreadPoolExecutor() as pool:
        inserts = pool.submit(lambda: [hivec(f"insert into lake.numbers values ({n})") for n in range(10, 30)])
        for number in range(10):
            append(number)
        inserts.result()
    assert sorted(map(int, hivec("select n from lake.numbers").split())) == list(range(30))
    assert sorted(catalog.load_table("lake.numbers").scan().to_arrow()["n"].to_pylist()) == list(range(30))

    with catalog.load_table("lake.numbers").update_schema() as change:
        change.add_column("note", StringType())
    catalog.rename_table("lake.numbers", "lake.counts")
    assert catalog.list_tables("lake") == [("lake", "counts")]
    assert hivec("select * from lake.counts where n = 3") == "3\tNULL\n"
    catalog.drop_table("lake.counts")
    catalog.drop_namespace("lake")
    assert hivec("show databases; show locks") == "default\n"
