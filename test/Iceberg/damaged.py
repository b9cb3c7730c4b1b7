# A file that is damaged or missing is named in the error, and so is a feature that hivec lacks.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import json
from pathlib import Path

from homes import metadata_file, refusal, rows

rows("create table t (n int) stored by iceberg; insert into t values (1), (2)")
earlier = metadata_file("t")
rows("delete from t where n = 1")
current = metadata_file("t")
whole = json.loads(current.read_text())
folder = Path("home/warehouse/t")
needed = [current, *folder.glob(f"metadata/snap-{whole['current-snapshot-id']}-*"), *folder.glob("metadata/*-m?.avro")]
needed += folder.glob("data/*")
assert len(needed) == 6, needed
for path in needed:
    content = path.read_bytes()
    for damaged in content[: len(content) // 2], b"", b"\xff" * len(content), None:
        path.unlink() if damaged is None else path.write_bytes(damaged)
        assert path.name in refusal("select * from t"), (path, damaged)
    path.write_bytes(content)


def refusal_with(changes):
    current.write_text(json.dumps(whole | changes))
    messages = refusal("select * from t")
    assert current.name in messages, messages
    return messages


def with_column(**members):
    return {"schemas": [{"type": "struct", "schema-id": 0, "fields": [whole["schemas"][0]["fields"][0] | members]}]}


unknown_transform = {"spec-id": 0, "fields": [{"source-id": 1, "field-id": 1000, "name": "z", "transform": "zorder"}]}
for name, changes in [
    ("version 3", {"format-version": 3}),
    ("variant", with_column(type="variant")),
    ("timestamp_ns", with_column(type="timestamp_ns")),
    ("default", with_column(**{"initial-default": 5})),
    ("zorder", {"partition-specs": [unknown_transform]}),
]:
    messages = refusal_with(changes)
    assert name in messages and "90001" in messages, messages
for changes in [{"current-snapshot-id": 1, "refs": {}}, {"current-schema-id": 9}, {"schemas": 1}, with_column(id="x")]:
    assert "90001" not in refusal_with(changes)

# The way back is an earlier version, and DROP needs none.
assert rows(f"alter table t set tblproperties ('metadata_location'='{earlier}'); select sum(n) from t") == ["3"]
earlier.write_text("")
rows("drop table t")
