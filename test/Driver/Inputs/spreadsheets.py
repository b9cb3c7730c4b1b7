"""A CSV input gives the same rows however it was saved, or else a message with the line and the fix."""

import subprocess
from pathlib import Path

Path("items.hql").write_text("create table items (id int, name string, price decimal(8,2), tags array<int>);")
Path("items.test.yaml").write_text(
    "scripts: items.hql\ninputs: {items: items.csv}\n"
    'expect:\n  items: [{id: 1, name: "Oak, red", price: 1234.5}, {id: 2, name: é, price: null}]\n'
)
PLAIN = 'id,name,price\n1,"Oak, red",1234.5\n2,é,\n'


def run(content, *flags):
    Path("items.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return subprocess.run(["hivec", "test", "items.test.yaml", *flags], capture_output=True, text=True).stdout


for same in [
    PLAIN,
    "\ufeff" + PLAIN.replace("\n", "\r\n"),
    PLAIN.replace("\n", "\r"),
    PLAIN.replace("\n", ",\n"),
    "\n,,\n" + PLAIN.replace("\n", "\n\n  \n") + ",,\n,,\n",
    'id,name,price\n1,"Oak, red",1234.5,\n2,é,,',
    "id;name;price\n1;Oak, red;1234,5\n2;é;\n;;\n",
    "sep=;\nid;name;price\n1;Oak, red;1234.5\n2;é;\n",
    "id\tname\tprice\r\n1\tOak, red\t1234.5\r\n2\té\t\r\n".encode("utf-16"),
    'ID, Name, Price\n1.0, "Oak, red", 1234.50 \n2, é, \n',
    '"id","name","price"\n"1","Oak, red","1234.5"\n"2","é",""\n',
    ',id,name,price\n,1,"Oak, red",1234.5\n,2,é,\n',
]:
    assert "1 passed" in (output := run(same)), (same, output)

for wrong, *parts in [
    ("id,name\n1,Oak, red\n", "items.csv:2: 3 fields", "put quotes around"),
    ("id,name,price\n1,Oak, 5,\n", "items.csv:2: 4 fields", "put quotes around"),
    ("id,name,\n1,Oak,red\n", "items.csv:2: field 3 has a value, but no name"),
    ('id,name\n1,"a\nb"\n2;c\n', "items.csv:4: 1 fields", "separate the fields with ','"),
    ('id,name\n1,"Oak\n', "items.csv:2: a quote is never closed"),
    ('id,name\n1,"5" nail"\n', "items.csv:2:", "follows a closing quote"),
    ("Report,\n,\nid,name\n", "items.csv:1: no column named 'Report'", "no title"),
    ("id;price\n1;1,234\n", "items.csv:2: in price, '1,234'", "write it as 1234.5"),
    ("id;price\n1;2,5\n2;1.234\n", "items.csv:3: in price, '1.234' has a point"),
    ("id,name\n1,é\n".encode("cp1252"), "items.csv:2: in name", "CSV UTF-8"),
    ('tags\n"[1],[2]"\n', "items.csv:2: in tags, '[1],[2]' is no array<int>"),
    ('tags\n"[1]\n---\n[2]"\n', "items.csv:2: in tags"),
    (PLAIN.replace("\n2", "\n,,\n2"), "+ {id: null, name: null, price: null}"),
]:
    output = run(wrong)
    assert all(part in output for part in parts), (wrong, output)

# --update keeps the way in which the file was saved, and can record a row of NULLs.
head = "scripts: items.hql\ninputs: {items: [%s]}\nexpect: {items: items.csv}\n"
Path("items.test.yaml").write_text(head % "{id: 1, name: a;b}, {}")
assert "UPDATED" in run("\ufeffid;name\r\n5;x\r\n", "--update")
assert Path("items.csv").read_bytes() == '\ufeffid;name\r\n;\r\n1;"a;b"\r\n'.encode()
Path("items.test.yaml").write_text(head % "{}")
assert "UPDATED" in run("id\n5\n", "--update")
assert "1 passed" in run(Path("items.csv").read_bytes())
