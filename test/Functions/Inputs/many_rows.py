"""usage: many_rows.py HIVEC..."""

import hashlib
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

chance = random.Random(5)


def word(longest):
    return "".join(chance.choices("abcxyz", k=chance.randrange(longest)))


def make_row():
    fields = {
        "a": word(9),
        "b": {"c": chance.randrange(99), "a": [word(4) for _ in range(chance.randrange(3))]},
        "d": 1,
    }
    document = dict(chance.sample(list(fields.items()), chance.randrange(4)))
    return word(200), document, (word(5) + "h.org", word(6), word(4))


def expected(text, document, url):
    inner = document.get("b", {})
    match = re.search("(a+)(x|y)", text)
    cells = [
        hashlib.md5(text.encode()).hexdigest(),
        hashlib.sha1(text.encode()).hexdigest(),
        *(document.get("a"), inner.get("c"), [*inner.get("a", []), None, None][1]),
        *(url[0], "/" + url[1], url[2], None),
        *(match.groups() if match else ("", "")),
        len(text.split("ab")),
    ]
    return "\t".join("NULL" if cell is None else str(cell) for cell in cells)


QUERY = """select md5(text), sha1(text),
  get_json_object(doc, '$.a'), get_json_object(doc, '$.b.c'), get_json_object(doc, '$.b.a[1]'),
  parse_url(url, 'HOST'), parse_url(url, 'PATH'), parse_url(url, 'QUERY', 'k'), parse_url(url, 'REF'),
  regexp_extract(text, '(a+)(x|y)', 1), regexp_extract(text, '(a+)(x|y)', 2), size(split(text, 'ab')) from t"""

rows = [make_row() for _ in range(3000)]
with tempfile.TemporaryDirectory() as scratch:
    lines = (f"{text}\1{json.dumps(doc)}\1http://{url[0]}/{url[1]}?kk=1&k={url[2]}\n" for text, doc, url in rows)
    Path(scratch, "rows").write_text("".join(lines))
    script = f"create external table t (text string, doc string, url string) location '{scratch}'; {QUERY}"
    printed = subprocess.check_output([*sys.argv[1:], "-e", script], text=True)
for row, line in zip(rows, printed.splitlines(), strict=True):
    assert line == expected(*row), (row, line)
