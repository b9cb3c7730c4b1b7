# The grid in a browser.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import json
from pathlib import Path

from browser import MARKUP, browser, wait_for
from serving import numbers, server
from shop import make_shop


def is_cut(selector, text):
    return page.evaluate("return arguments[0].scrollWidth > arguments[0].clientWidth", page.find(selector, text))


def downloaded(form):
    page.click(f"#results .{form}")
    wait_for(Path(f"result.{form}").exists)
    return wait_for(Path(f"result.{form}").read_bytes).decode()


make_shop()
with server() as s, browser() as page:
    page.open(s.urls["web"])
    page.run("select * from shop.customers")
    page.expect("#results .count", ["500 rows"])
    page.screenshot("grid")

    # Chinese text has its room beside a long URL, and every row is one line.
    assert not is_cut("[role=gridcell]", "北京市") and is_cut("[role=gridcell]", "https://")
    assert {box["height"] for box in page.boxes("[role=gridcell]")} == {26}
    page.drag("[role=columnheader]:nth-child(3)", -120)
    assert is_cut("[role=gridcell]", "北京市")
    page.click("[role=columnheader]", "name", times=2)
    assert not is_cut("[role=gridcell]", "北京市")
    assert [page.texts(f"[aria-rowindex='{row}'] .null") for row in (4, 6)] == [[], ["NULL"]]
    assert [page.rows()[row][2] for row in (2, 4)] == ["NULL", "NULL"]

    # Cells are copied for a spreadsheet, and one alone as it is.
    page.click("[role=gridcell]", "Harbour Tools")
    page.press("Ctrl+c")
    wait_for(page.clipboard, lambda text: text == "Harbour Tools")
    page.press("Shift+Down", "Shift+Right", "Ctrl+c")
    wait_for(page.clipboard, lambda text: text == "Harbour Tools\tGB\nNULL\tUS\n")
    page.click("#results .copy-all")
    wait_for(page.clipboard, lambda text: text.startswith("customers.id\t") and text.count("\n") == 501)

    # A nested value opens. Names and cells stay text.
    page.run(f"select map('{MARKUP}', array(named_struct('a', 1, 'b', cast(null as int)))) `<b>`, '{MARKUP}', 'a\\nb'")
    wait_for(lambda: page.rows() and page.rows()[0][2:] == [MARKUP, "a↵b"])
    assert page.texts("[role=columnheader] b")[0] == "<b>"
    page.click(".nested", x=12 - int(page.boxes(".nested")[0]["width"]) // 2)
    page.click("#cell details details summary")
    page.expect("#cell .key", [MARKUP, "0", "a", "b"])
    assert page.texts("#cell .null") == ["NULL"]
    page.screenshot("nested")
    page.press("Escape", "End", "Enter")
    page.expect("#cell pre", ["a\nb"])
    page.press("Escape")

    page.run("select '=1+1' a, -5 b, '@x' c, null d, '北京, \"x\"' e")
    assert downloaded("csv") == '\ufeffa,b,c,d,e\r\n\'=1+1,-5,\'@x,,"北京, ""x"""\r\n'
    assert json.loads(downloaded("json")) == [{"a": "=1+1", "b": -5, "c": "@x", "d": None, "e": '北京, "x"'}]

    # Every row can be reached, of more than a browser can lay out, by the scroll bar, the wheel and the keys.
    page.run(
        f"select n * 1000 + m from {numbers(2000)} lateral view posexplode(split(space(999), ' ')) b as m, x order by 1"
    )
    page.expect("#results .count", ["2,000,000 rows"])
    page.evaluate("arguments[0].scrollTop = 1e9", page.find(".grid"))
    wait_for(lambda: page.rows()[-1], lambda row: row == ["2,000,000", "1999999"])
    first = int(page.rows()[0][1])
    turn = {"type": "scroll", "origin": page.find(".grid"), "x": 0, "y": 0, "deltaX": 0, "deltaY": -260}
    page.call("/actions", {"actions": [{"type": "wheel", "id": "wheel", "actions": [turn]}]})
    wait_for(lambda: page.rows()[0][1], lambda value: value == str(first - 10))
    page.click("#messages-tab")
    page.click("#results-tab")
    wait_for(lambda: page.rows()[0][1], lambda value: value == str(first - 10))
    page.click(".grid .view")
    page.press("Ctrl+Home", "Down")
    page.expect(".focused", ["1"])
    assert len(page.rows()) < 30

    # So can every column, and every result of a script.
    page.run(f"select 'one'; select {', '.join(f'{n} as c{n}' for n in range(1500))}")
    page.click("[role=gridcell]")
    page.press("End")
    page.expect(".focused", ["1499"])
    page.choose("#results select", "1 of 2")
    page.expect_rows(["one"])
