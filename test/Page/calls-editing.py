# What the editor asks: errors, completions, and the statement at a cursor.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import json
import random
from pathlib import Path

from serving import hivec, http, login, passwords, server
from tab import Tab


def found(tab, sql):
    """The text under each error."""
    errors = [each for each in tab.call("check", sql=sql)["diagnostics"] if each["severity"] == "error"]
    return [sql.encode()[each["from"] : each["to"]].decode() for each in errors]


def offered(tab, text):
    before, after = text.split("|")
    return [item["text"] for item in tab.call("complete", before=before, after=after)["items"]]


def ran(tab, text):
    before, after = text.split("|")
    [[value]] = tab.rows(before + after, at=len(before.encode()))
    return value


hivec("create table sales (item string comment 'What was sold', `order` int); insert into sales values ('a', 1)")

with server() as s:
    tab = Tab(s.web)
    assert found(tab, "select '北京😀', itme from sales;\nselect 1 frm x y; select item from sales") == ["itme", "x"]
    [finding] = tab.call("check", sql="select ordr from sales")["diagnostics"]
    assert (finding["code"], finding["fix"]) == (10004, {"from": 7, "to": 11, "text": "`order`"}), finding

    # The text's own definitions count, and so do the session's. Nothing runs.
    assert found(tab, "create table t (a int); select a, b from t; drop table sales") == ["b"]
    assert "sandbox" in tab.call("check", sql="!touch ran")["diagnostics"][0]["message"]
    assert hivec("show tables") == "sales\n" and not Path("ran").exists()
    tab.rows("create temporary table brief (only_here int); set hivevar:column=only_here; create temporary macro m() 1")
    assert found(tab, "select ${column}, m() from brief") == [] and found(Tab(s.web), "select * from brief") == [
        "brief"
    ]

    assert offered(tab, "select s.| from sales s") == ["item", "`order`"]
    assert offered(tab, "select * from br|") == ["brief"]
    assert offered(tab, "create table later (zebra int); select 1; select zeb| from later") == ["zebra"]
    assert offered(tab, "select '|'") == [] and "from" in offered(tab, "select 1 fr|")
    reply = tab.call("complete", before="select ite", after=" from sales")
    assert (reply["typed"], reply["items"][0]["documentation"]) == ("ite", "What was sold")

    for text, value in {
        "|select 'é'; select 2": "é",
        "select 'é';| select 2": "é",
        "select 'é'; |select 2": "2",
        "select 1; -- one|\nselect 2": "1",
        "select 1\n|\n;\nselect 2": "1",
        "select 1;\n|\n-- two\nselect 2": "1",
        "select 1;\n\n-- two|\nselect 2": "2",
        "select 1;\n|  select 2": "2",
        "|\nselect ';'; select 2": ";",
        "select 1; select 2;\n\n|": "2",
    }.items():
        assert ran(tab, text) == value, text
    assert tab.run("-- nothing", at=3)["results"] == []

    # Any start of a script can be checked and completed, and every place lies in the text.
    script = "set hivevar:n='é'; with w as (select item, count(*) c from sales group by item) select w.c, ${n} from w"
    for end in random.Random(1).sample(range(len(script)), 25):
        for each in tab.call("check", sql=script[:end])["diagnostics"]:
            assert 0 <= each["from"] <= each["to"] <= len(script[:end].encode()), (end, each)
        assert script[:end].endswith(tab.call("complete", before=script[:end], after="")["typed"])

    # Brackets in a text are text. A request that really nests is refused.
    values = ", ".join(f"""('{{"a": [{n}, {{"b": []}}]}}', {n})""" for n in range(3500))
    assert tab.result(f"insert into sales values {values}")["modifiedRows"] == 3500
    assert http(s.web, "/run", b'{"sql": ' + b"[" * 5_000_000)[0] == 400
    assert http(s.web, "/run", b'{"sql": "", "a": ' + b"[" * 500_000 + b"]" * 500_000 + b"}")[0] == 400
    for request, lacked in [({}, "sql"), ({"sql": "", "at": -1}, "at"), ({"sql": "", "mode": "fast"}, "mode")]:
        assert f'"{lacked}"' in tab.refusal("run", **request)[1]

    # What goes into the browser's history has no secrets.
    secrets = "-- keys\nset fs.s3a.secret.key=hush; set fs.s3a.encryption.key=hush;\nset my.password = hush; select 1"
    history = tab.run(secrets, pane="results")["history"]
    assert "hush" not in history and history.startswith("-- keys\n") and history.endswith("select 1"), history

    # Progress comes in lines, and so does a failure.
    ended = json.dumps({"sql": "select 1", "session": "none", "progress": True}).encode()
    assert json.loads(http(s.web, "/run", ended)[1])["status"] == 410

# No call tells the columns of a table that the user may not read.
policy = ["--hiveconf", "hive.security.authorization.enabled=true"]
policy += ["--hiveconf", "hive.security.authorization.manager=SQLStdHiveAuthorizerFactory"]
with server(*passwords(owner="p", guest="p"), *policy) as s:
    owner, guest = Tab(s.web, login("owner", "p")), Tab(s.web, login("guest", "p"))
    owner.rows("create table staff (salary int) comment 'Payroll'")
    places = ["select sal| from staff", "select staff.|", "select t.| from (select * from staff) t"]
    places += ["select * from staff; select sal|", "create view v as select * from staff; select sal| from v"]
    for allowed in (False, True):
        for text in places[: 4 if allowed else None]:
            assert ("salary" in offered(guest, text)) == allowed, text
        for text in ("salary", "payroll"):
            assert bool(guest.call("search", text=text)["tables"]) == allowed
        if not allowed:
            assert "needs SELECT" in guest.refusal("table", database="default", name="staff")[1]
            assert "needs SELECT" in guest.call("check", sql="select * from staff")["diagnostics"][0]["message"]
        owner.run("grant select on staff to user guest")
    assert guest.call("table", database="default", name="staff")["columns"][0]["name"] == "salary"
