"""Awkward values survive each storage as inputs, and --update records them so that they read back."""

import base64
import json
import random
import subprocess
from pathlib import Path

STORAGES = [
    "",
    "row format delimited fields terminated by ',' collection items terminated by ':' null defined as ''",
    "row format delimited fields terminated by ',' escaped by '\\\\' tblproperties ('skip.header.line.count'='2')",
    "tblproperties ('serialization.encoding'='ISO-8859-1')",
    "row format serde 'org.apache.hive.hcatalog.data.JsonSerDe'",
    "row format serde 'com.example.Own'",
    "stored as inputformat 'com.example.In' outputformat 'com.example.Out'",
    "stored by 'com.example.Handler'",
    *(f"stored as {name}" for name in ("sequencefile", "rcfile", "avro", "orc", "parquet")),
]
FLAT_STORAGES = [
    "row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
    "row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex'='(.*) (.*)')",
]
PIECES = [
    *"ab1,;|:#-?&*!%@`'\"\\[]{}<>~. \t\n\r\0\1\2\3\v\x7f\x85\xa0é\u2028\ufeff\ufffe😀",
    "\\N",
    "null",
    "---",
    ": ",
]
rng = random.Random(1)


def text():
    return "".join(rng.choices(PIECES, k=rng.randrange(4)))


def quoted(value):
    return json.dumps(value, ensure_ascii=False).translate({c: f"\\u{c:04x}" for c in (0x7F, 0x85, 0xFEFF, 0xFFFE)})


def hexed(value):
    return value.encode().hex().upper()


def hivec_test(*arguments):
    done = subprocess.run(["hivec", "test", *arguments], capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


# The expectations are in hexadecimal, so they do not depend on how text is read or compared.
documents = []
for number, storage in enumerate(STORAGES + FLAT_STORAGES):
    flat = storage in FLAT_STORAGES
    Path(f"{number}.hql").write_text(
        f"create table t (a string, b {'string' if flat else 'array<map<string,string>>'}) {storage};"
        f"select hex(a) a, hex({'b' if flat else 'map_values(b[0])[0]'}) b from t;"
    )
    pairs = [(text(), text()) for _ in range(40)]
    inputs = [{"a": a, "b": b if flat else [{text(): b}]} for a, b in pairs]
    expected = [{"a": hexed(a), "b": hexed(b)} for a, b in pairs]
    documents.append(quoted({"scripts": f"{number}.hql", "inputs": {"t": inputs}, "expect": {"result": expected}}))
Path("storages.test.yaml").write_text("\n---\n".join(documents))
assert f"{len(documents)} passed" in hivec_test("storages.test.yaml")

Path("copy.hql").write_text("create table t (s string, m map<string,array<string>>, b binary);")
rows = "".join(
    f"    - {{s: {quoted(text())}, m: {quoted({text(): [text(), None]})},"
    f' b: !!binary "{base64.b64encode(rng.randbytes(3)).decode()}"}}\n'
    for _ in range(1500)
)
Path("recorded.csv").write_text("")
head = f"scripts: copy.hql\ninputs:\n  t:\n    - {{}}\n{rows}expect:\n  t: "
Path("record.test.yaml").write_text(f"{head}[]\n---\n{head}recorded.csv\n")
assert hivec_test("--update", "record.test.yaml").count("UPDATED") == 2
assert hivec_test("record.test.yaml").count("PASS") == 2
