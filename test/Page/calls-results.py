# The results that a tab keeps: their rows, their cells, and the files made of them.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import csv
import io
import json
import random

from serving import login, numbers, server
from tab import Tab


def exported(result, form, **more):
    status, text = tab.download(result, form, **more)
    assert status == 200, text
    return text


def literal(text):
    return f"decode(unhex('{text.encode().hex()}'), 'UTF-8')"


with server() as s:
    tab = Tab(s.web)
    many = tab.result(f"select n, repeat('x', n % 2000) from {numbers(30000)}", pane="results")
    assert many["count"] == 30000 and "rows" not in many
    page = tab.call("rows", result=many["id"], fromRow=29000, toRow=10**9)["rows"]
    assert page[:2] == [["29000", "x" * 1000], ["29001", {"start": "x" * 1000}]] and len(page) == 1000
    assert tab.call("cell", result=many["id"], row=29001, column=1) == {"text": "x" * 1001}
    assert tab.call("rows", result=many["id"], fromRow=40000, toRow=50000)["rows"] == []
    assert "no such cell" in tab.refusal("cell", result=many["id"], row=0, column=2)[1]
    assert [row["n"] for row in json.loads(exported(many, "json"))] == list(range(30000))
    assert exported(many, "tsv", fromRow=1, toRow=3, fromColumn=1, header=0) == "x\nxx\n"

    # A result lasts until its pane gets another, and is its user's alone.
    tab.result("select 1", pane="rows", mode="aside")
    assert tab.download(many, "csv", toRow=1)[0] == 200 and tab.download(many, "xls")[0] == 400
    tab.headers = login("stranger", "")
    assert tab.download(many, "csv")[0] == 410
    tab.headers = {}
    kinds = """select null a, 'NULL' a, '' a_2, -1.5BD `=b`, cast('-Infinity' as double) c, unhex('00ff') d,
        map('k', array(named_struct('x', cast(null as int), 'y', 12345678901234567890.5BD))) e,
        create_union(1, 1, 'u') f"""
    kinds = tab.result(kinds, pane="results")
    assert "no longer" in tab.refusal("rows", result=many["id"], fromRow=0, toRow=1)[1]

    assert tab.call("rows", result=kinds["id"], fromRow=0, toRow=1)["rows"][0][:6] == [
        None,
        "NULL",
        "",
        "-1.5",
        "-Infinity",
        "0x00ff",
    ]
    fields = [{"name": "x", "value": None}, {"name": "y", "value": "12345678901234567890.5"}]
    parts = [tab.call("cell", result=kinds["id"], row=0, column=column).get("parts") for column in (0, 6, 7)]
    assert parts == [None, [{"name": "k", "value": [{"name": "0", "value": fields}]}], [{"name": "1", "value": "u"}]]
    assert exported(kinds, "csv", toColumn=6) == "\ufeffa,a,a_2,'=b,c,d\r\n,NULL,\"\",-1.5,'-Infinity,AP8=\r\n"
    assert json.loads(exported(kinds, "json"), parse_float=str) == [
        {"a": None, "a_3": "NULL", "a_2": "", "=b": "-1.5", "c": "-Infinity", "d": "AP8="}
        | {"e": {"k": [{"x": None, "y": "12345678901234567890.5"}]}, "f": {"1": "u"}}
    ]
    assert json.loads(exported(tab.result("select 1 where false", pane="results"), "json")) == []

    # Any text comes back whole, and none is a formula, whichever separator a spreadsheet cuts at.
    dice = random.Random(2)
    texts = ["".join(dice.choices("=+-@ \t\r\n\",;'a1é北😀", k=dice.randrange(6))) for _ in range(300)]
    result = tab.result(f"select explode(array({', '.join(map(literal, texts))})) as t", pane="results")
    assert [row["t"] for row in json.loads(exported(result, "json"))] == texts
    guarded = [
        "'" + text if text[:1] in "\t\r" and text or text.lstrip()[:1] in list("=+-@") else text for text in texts
    ]
    for form, separator in [("csv", ","), ("csv", ";"), ("tsv", "\t")]:
        rows = list(csv.reader(io.StringIO(exported(result, form), newline=""), delimiter=separator))
        assert rows[1:] == [[text] for text in guarded], (form, separator)
