# Iceberg tables on MinIO: by their metadata file and by their directory, with shadows and --remote-write.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from homes import refusal, rows
from running import flags_for, lake

with lake() as store:
    reading = "--remote=s3a://lake", *flags_for(store.port)
    writing = "--remote-write=s3a://lake/t", *flags_for(store.port)
    rows(
        """create external table t (n int, k string) partitioned by spec (k) stored by iceberg location 's3a://lake/t';
        insert into t values (1, 'a b'), (2, 'a b'), (3, 'c/d'); delete from t where n = 2""",
        *writing,
    )
    [current] = [line.split("\t")[1] for line in rows("show tblproperties t ('metadata_location')", *writing)]
    before = store.versions("lake/t/")
    assert current.removeprefix("s3a://lake/") in before and sum(not key.endswith("/") for key in before) == 10, before

    declare = f"""create external table named stored by iceberg tblproperties ('metadata_location'='{current}');
        create external table found stored by iceberg location 's3a://lake/t';"""
    assert rows(declare + "select sum(n) from named; select sum(n) from found", *reading, home="other") == ["4", "4"]
    rows("insert into named values (10, 'e'); update named set n = 20 where n = 1", *reading, home="other")
    assert rows("select sum(n) from named", *reading, home="other") == ["33"]
    assert store.versions("lake/t/") == before
    assert rows("select sum(n) from t", *reading) == ["4"]

    own = """create external table own (n int) stored by iceberg location 's3a://lake/t/own'
        tblproperties ('iceberg.catalog'='location_based_table')"""
    assert "90001" in refusal(own, *writing)
    assert rows(f"{own}; insert into own values (1); insert into own values (2); select sum(n) from own", *reading) == [
        "3"
    ]
    assert store.versions("lake/t/") == before
