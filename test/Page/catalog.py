# The catalog in a browser.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from browser import MARKUP, browser, wait_for
from serving import hivec, server
from shop import make_shop

make_shop()
hivec("".join(f"create table t{n:04} (a int);" for n in range(1100)))
hivec(f"""create table marked (`{MARKUP}` int comment '{MARKUP}') comment '{MARKUP}' partitioned by (k int);
alter table marked add {" ".join(f"partition (k={n})" for n in range(1000, 2200))}""")

with server() as s, browser() as page:
    page.open(s.urls["web"])
    page.expect("#catalog-status", ["1,101 tables"])
    page.run("select 'the result'")
    page.click("#tables .entry", "t1099")
    page.expect("#table h2", ["default.t1099"])

    page.click("#tables .entry", "marked")
    page.expect("#table td", [MARKUP, "int", MARKUP, "k", "int", ""])
    assert page.texts("#table .comment") == [MARKUP] and page.texts("#table h3") == ["1 column", "Partition keys"]
    page.click("#table [role=tab]", "Partitions")
    page.expect("#table .count", ["1,200 partitions"])
    page.click("#table [role=gridcell]")
    page.press("Ctrl+End")
    page.expect(".focused", ["k=2199"])
    page.click("#table [role=tab]", "Definition")
    page.expect_within("#table .grid", "CREATE TABLE")

    # The search finds tables, columns and comments in any database.
    page.click("#search")
    page.press(*"of the ord")
    page.expect("#tables .name", ["shop.open_orders", "id"])
    page.click("#tables .entry")
    page.click("#table [role=tab]", "Columns")
    page.expect("#table td", ["id", "int", "Of the order", "quantity", "int", ""])
    page.screenshot("view")
    page.click("#table [role=tab]", "Rows")
    page.expect("#table .count", ["The first 100 rows"])
    assert page.rows()[1] == ["2", "9", "5"]
    page.screenshot("preview")

    # None of that has touched the result.
    page.click("#results-tab")
    page.expect_rows(["the result"])
    page.click("#results .copy")
    wait_for(page.clipboard, lambda text: text == "the result")

    # The list follows the session. A column goes into the editor.
    page.click("#search")
    page.press("Ctrl+a", "Backspace")
    page.run("use shop; create temporary table brief as select 7 `from`")
    page.expect("#tables .name", ["brief", "customers", "open_orders", "orders", "products", "revenue"])
    page.click("#tables .entry", "brief")
    page.expect_rows(["7"])
    page.write("select ")
    page.click("#tables .arrow")
    page.click("#tables .column .entry")
    page.click("#tables .column .entry")
    assert page.text() == "select `from`, `from`"
    page.write("")
    page.click("#table button", "Query")
    page.press("Ctrl+Enter")
    page.expect("#results [role=gridcell]", ["7"])

    # The table's pane follows what scripts do.
    page.run("insert into brief values (7)")
    page.click("#table-tab")
    page.expect_rows(["7"], ["7"])
    page.run("drop table brief")
    page.click("#table-tab")
    page.expect_within("#table .failure", "no table named")
