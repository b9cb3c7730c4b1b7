# The page by keyboard alone, in a narrow window, and under axe's rules in light and dark.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import os
from pathlib import Path

from browser import browser
from serving import server
from shop import QUERY, make_repository, make_shop


def tab_to(selector):
    for _ in range(40):
        if page.evaluate("return document.activeElement.matches(arguments[0])", selector):
            return
        page.press("Escape", "Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def inspect(name):
    for scheme in ("dark", "light"):
        page.prefer(scheme)
        page.screenshot(f"{name}-{width}-{scheme}")
        rules = "{ runOnly: arguments[0] }"
        wanted = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
        report = "({ violations }) => violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])"
        faults = page.evaluate(f"return axe.run({rules}).then({report})", wanted)
        assert not faults, (name, scheme, faults)
    overflow = page.evaluate("const root = document.documentElement; return [root.scrollWidth, root.scrollHeight]")
    assert overflow == [width, 760], (name, overflow)


make_shop()
make_repository()
with server() as s, browser() as page:
    for width in (1280, 360):
        page.new_tab(s.urls["web"])
        page.resize(width, 760)
        page.evaluate(Path(os.environ["AXE"]).read_text() + "; window.axe = axe")

        page.write("-- All of them\nselect *, 'x', 1 from shop.customers; select nmae from shop.orders")
        page.press("Ctrl+Shift+Enter")
        page.expect_within("#results", "500 rows")
        inspect("results")
        tab_to(".grid")
        page.press("End", "Left", "Left", "Enter")
        page.expect("#cell .key", ["city", "zip"])
        inspect("cell")
        page.press("Escape")

        tab_to("#results-tab")
        page.press("Right")
        page.expect_within("#messages", "nmae")
        inspect("messages")
        tab_to("#messages button")
        page.press("Enter")
        assert page.selection() == "nmae"

        page.write(QUERY)
        page.press("Ctrl+Alt+Enter")
        page.find(".join")
        assert not page.crossings()
        inspect("plan")

        page.press("Ctrl+k", *"shop.cust")
        page.expect("#tables .name", ["shop.customers"])
        page.press("Down", "Right")
        page.expect_within("#tables", "As written on the invoice")
        inspect("catalog")
        page.press("Enter")
        page.expect("#table h2", ["shop.customers"])
        inspect("table")
        tab_to("#table-tab")
        page.press("End")
        page.find("#history li")
        inspect("history")

        tab_to("#query-tab")
        page.press("Right")
        page.find(".dataset")
        tab_to("[data-name='shop.revenue']")
        page.press("End", "Enter")
        page.expect("#lineage-steps h2", ["shop.revenue.total"])
        inspect("lineage")
