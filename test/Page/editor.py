# The editor in a browser: colours, completion, errors, what runs, and what a reload keeps.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import time

from browser import browser
from serving import hivec, server
from shop import make_shop

make_shop()
with server() as s, browser() as page:
    page.open(s.urls["web"])
    page.choose("#database", "shop")
    page.expect_within("#tables", "customers")

    page.write("-- a note\nselect 'it\\'s', 1.5, ${v}\nfrom customers")
    page.expect(".cm-lineNumbers .cm-gutterElement:not([style*=hidden])", ["1", "2", "3"])
    kinds = [page.texts(f".tok-{kind}") for kind in ("comment", "keyword", "string", "number", "variable")]
    assert kinds == [["-- a note"], ["select", "from"], ["'it\\'s'"], ["1.5"], ["${v}"]], kinds

    # Completion, as one types.
    page.write("select  from customers c")
    page.press("Home", *["Right"] * 7, *"c.na")
    page.expect(".cm-completionLabel", ["name"])
    page.expect(".cm-completionInfo", ["As written on the invoice"])
    page.screenshot("completion")
    page.click(".cm-completionLabel")
    assert page.text() == "select c.name from customers c"

    # Enter takes a name that is begun, but never turns an alias into a keyword.
    for typed, expected in [
        ("select * from cust", "select * from customers"),
        ("select * from orders o", None),
        ("select name", None),
    ]:
        page.write("")
        page.press(*typed)
        page.find(".cm-completionLabel")
        time.sleep(0.5)  # A list that has just opened takes no key.
        page.press("Enter")
        assert page.text() == (expected or typed + "\n"), page.text()

    # Tab indents, and so leaves no button under the next space.
    page.write("truncate table products ")
    page.press("Enter", "Tab", *"x y")
    assert page.text() == "truncate table products \n  x y" and page.texts("#status") == [""]

    # An error is marked with no run. Its message leads to it, also after an edit, and its fix mends it.
    page.write("select '北京😀',\n  '😀', nmae from customers")
    page.expect(".cm-lintRange-error", ["nmae"])
    page.click("#messages-tab")
    page.expect_within("#editor-messages", "did you mean 'name'")
    page.click("#editor-messages button")
    assert page.selection() == "nmae"
    page.start("#run-all")
    assert page.outcome() == "Failed"
    page.click(".cm-content")
    page.press("Ctrl+Home", "Enter", "Enter")
    page.click("#results .failure button")
    assert page.selection() == "nmae"
    page.find("#editor-messages .place", "4:", in_sight=False)  # A new check would close the tooltip.
    page.point(page.move_to(".cm-lintRange-error"))
    page.find(".cm-diagnosticAction")
    page.screenshot("error")
    page.click(".cm-diagnosticAction")
    page.expect(".cm-lintRange-error", [])
    assert page.text().endswith("name from customers")

    # Only the statement at the cursor runs, or only the selection.
    page.write("create table made (a int);\nselect 'é;' as first;\n\nselect 2\n  + 3;\ndrop table products;")
    page.press("Up", "Ctrl+Enter")
    page.expect_rows(["5"])
    page.expect(".current-statement", ["select 2", "  + 3;"])
    page.press("Up", "Home", "Shift+End")
    page.expect("#run", ["Run selection"])
    page.click("#run")
    page.expect_rows(["2"])
    page.click(".cm-content")
    page.press("Ctrl+Home", "Ctrl+Enter")
    page.expect_within("#tables", "made")
    assert "products" in hivec("show tables in shop")

    # A CREATE that has run is no mistake, although it could not run again.
    page.press("Ctrl+End", *" select x;")
    page.expect(".cm-lintRange-error", ["x"])

    # The text, the database and the history survive a reload, and a new tab starts from them.
    page.run("set fs.s3a.secret.key=hush; select 'kept'")
    page.write("select 'not yet run'")
    for arrive in (page.reload, lambda: page.new_tab(s.urls["web"])):
        arrive()
        page.expect_within("#tables", "customers")
        assert page.text() == "select 'not yet run'"
        page.click("#history-tab")
        assert page.texts("#history code")[:3] == [
            "set fs.s3a.secret.key=***; select 'kept'",
            "create table made (a int)",
            "select 2",
        ]
    page.screenshot("history")
    page.click("#history li:nth-child(3) button")
    page.press("Ctrl+Enter")
    page.expect_rows(["2"])
    assert page.text() == "select 'not yet run';\n\nselect 2"

    values = ",\n".join(f"""('{{"id": {n}, "tags": [{{"k": [1]}}]}}')""" for n in range(3500))
    page.run(f"create table documents (j string); insert into documents values {values}")
    page.expect_within("#results", "changed 3,500 rows")
