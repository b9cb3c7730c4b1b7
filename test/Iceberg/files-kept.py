# Expiry, the removal of orphans and DROP take no file that some snapshot still uses.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import shutil
from pathlib import Path

from homes import command, contents, metadata_file, refusal, rows
from running import attempt, failure, output

FUTURE = "('2999-01-01 00:00:00')"


def undo_of(sql):
    return attempt(*command(sql, "home"))[2].split("to undo: ")[1].split()


def data_files(table):
    return set(Path("home/warehouse", table, "data").rglob("*.parquet"))


rows("create table t (n int) stored by iceberg; insert into t values (1); alter table t create tag first")
[tagged] = data_files("t")
rows("insert overwrite table t values (2)")
[replaced] = data_files("t") - {tagged}
rows(f"insert overwrite table t values (3); alter table t execute expire_snapshots{FUTURE}")
assert tagged.exists() and not replaced.exists()
assert rows("select * from default.t.tag_first; select * from t") == ["1", "3"]

# Statements by id. The current snapshot cannot expire.
rows("insert into t values (4)")
[current, parent] = rows("select snapshot_id from default.t.history order by made_current_at desc limit 2")
assert "main" in refusal(f"alter table t execute expire_snapshots('{current}')")
assert rows(f"select * from t for system_version as of {parent}") == ["3"]
assert rows(f"alter table t execute rollback({parent}); select * from t") == ["3"]
assert "ancestor" in refusal(f"alter table t execute rollback({current})")
assert rows(f"insert into t values (5); alter table t execute cherry-pick {current}; select sum(n) from t") == ["12"]

# The trash undoes an expiry, unless the table has gone on.
for name, catalog in ("listed", "hive"), ("found", "location_based_table"):
    rows(f"""create table {name} (n int) stored by iceberg tblproperties ('iceberg.catalog'='{catalog}');
        insert into {name} values (1); insert overwrite table {name} values (2)""")
    expire = f"alter table {name} execute expire_snapshots{FUTURE}"
    output(*undo_of(expire))
    [first] = rows(f"select snapshot_id from default.{name}.snapshots where parent_id is null")
    assert rows(f"select * from {name} for system_version as of {first}; select * from {name}") == ["1", "2"]
    assert "has changed since" in failure(*undo_of(f"{expire}; insert into {name} values (3)"))
    assert rows(f"select sum(n) from {name}") == ["5"]

# A renamed table stays in its directory. A namesake keeps out of it, and no overwrite clears it.
rows(f"""create table x (n int) stored by iceberg; insert into x values (1); alter table x rename to renamed;
    create external table x (n int); insert into x values (2);
    create external table beside (n int) location '{Path("home/warehouse/x").resolve()}';
    insert overwrite table beside values (3)""")
assert rows("select * from renamed; select * from x") == ["1", "2"]

# Nothing is an orphan beside a table that the home does not know.
elsewhere = f"create external table e (n int) stored by iceberg location '{Path('elsewhere').resolve()}'"
rows(f"{elsewhere}; insert into e values (1)", home="other")
assert "holds an Iceberg table already" in attempt(*command(elsewhere, "home"))[2]
assert "another table" in refusal(f"alter table e execute delete orphan-files older than {FUTURE}")

# A table that was registered from the same metadata keeps its files, whatever happens to the first.
twin = f"create external table twin stored by iceberg tblproperties ('metadata_location'='{metadata_file('t')}')"
rows(f"{twin}; truncate table t; alter table t drop tag first; alter table t execute expire_snapshots{FUTURE}")
orphan, hidden = tagged.with_name("orphan.parquet"), tagged.with_name(".hidden")
for path in orphan, hidden:
    path.write_text("")
rows("alter table t execute delete orphan-files")
assert orphan.exists()
rows(f"alter table t execute delete orphan-files older than {FUTURE}")
assert hidden.exists() and not orphan.exists()
rows("drop table t purge")
assert rows("select sum(n) from twin; select * from default.twin.tag_first") == ["12", "1"]

# Nor does DROP of a table take files that an Iceberg table keeps in its directory.
inside = Path("home/warehouse/host/guest").resolve()
rows(f"""create table host (n int);
    create table guest (n int) stored by iceberg tblproperties ('write.data.path'='{inside}');
    insert into guest values (6); drop table host""")
assert rows("select * from guest") == ["6"]
rows("create table own (n int) stored by iceberg; insert into own values (7); drop table own")
assert not Path("home/warehouse/own").exists()

# A copy of a home is on its own, though the metadata names the first one's files.
rows("create table c (n int) stored by iceberg; insert into c values (1), (2); delete from c where n = 1")
shutil.copytree("home", "copy")
before = contents("home/warehouse")
changes = f"insert into c values (3), (4); delete from c where n = 3; alter table c execute expire_snapshots{FUTURE}"
assert rows(f"{changes}; select sum(n) from c", home="copy") == ["6"]
assert contents("home/warehouse") == before
shutil.rmtree("home")
Path("copy").rename("moved")
assert rows("optimize table c rewrite data; select sum(n) from c", home="moved") == ["6"]
