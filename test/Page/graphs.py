# Plans and lineage in a browser. The screenshots `workbench` and `lineage` are those of docs/images.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import random
from pathlib import Path

from browser import MARKUP, browser, wait_for
from serving import server
from shop import QUERY, make_repository, make_shop


def lit(light):
    return sorted(
        page.evaluate(
            "return [...document.querySelectorAll(arguments[0])].map((n) => n.dataset.name)", f".entry.{light}"
        )
    )


make_shop()
make_repository()
with server() as s, browser() as page:
    page.resize(1640, 860)
    page.open(s.urls["web"])
    page.choose("#database", "shop")
    page.expect_within("#tables", "customers")
    page.click("#tables .arrow")
    page.run("select 'the result'")
    page.run(QUERY, "#explain")
    page.expect(".join h2", ["Inner join", "Left outer join"])
    assert "o.product_id = p.id" in page.texts(".join")[1] and "right products p" in page.texts(".join")[1]
    assert not page.crossings() and not page.texts(".actual")
    page.screenshot("plan")
    page.click("#plan [role=tab]", "Text")
    page.expect_within("#plan .grid", "STAGE DEPENDENCIES")

    page.run(QUERY, "#analyze")
    page.expect_within(".actual", "26,666 of 30,000 rows · ")
    page.screenshot("workbench")
    page.click("#plan .fit")
    [canvas] = page.boxes(".canvas")
    assert all(canvas["left"] <= box["left"] and box["right"] <= canvas["right"] for box in page.boxes(".box"))
    page.click("#results-tab")
    page.expect_rows(["the result"])

    # An EXPLAIN that is run is drawn as well. This one has arrows that pass many boxes by.
    joins = " ".join(f"left join shop.products p{n} on p{n}.id = u.id + {n}" for n in range(5))
    union = "select id, tags from shop.customers union all select id, array(status) from shop.orders"
    page.run(
        f"set hivec.hive.version=4.0; explain select p4.title from ({union}) u {joins} where u.tags[0] <> '{MARKUP}'"
    )
    page.expect_within(".box", MARKUP)
    assert "Map 1" in page.texts(".box .place") and not page.crossings()
    page.screenshot("tez")

    page.click("#lineage-tab")
    page.expect_within(".left-out", "jobs/report.hql:3")
    page.click("[data-name='shop.revenue.total']")
    page.expect_within("#lineage-steps", "aggregated · jobs/revenue.hql:2")
    assert lit("upstream") == ["shop.orders.quantity", "shop.products.price"]
    assert lit("downstream") == ["/exports/countries.by_country.total", "shop.by_country.total"]
    assert "shop.orders.status" in lit("rows") and not page.crossings()
    assert [len(page.boxes(f".arrow.{way}")) for way in ("upstream", "downstream")] == [2, 2]
    page.screenshot("lineage")
    page.click("#lineage-steps .link", "shop.products.price")
    wait_for(lambda: lit("subject") == ["shop.products.price"])
    assert lit("upstream") == [] and "shop.revenue.total" in lit("downstream")

    # Of a large repository, the graph shows what is around the subject, and says so.
    dice = random.Random(3)
    Path("jobs/many.hql").write_text(
        f"create table t0 (a int, `{MARKUP}` int); create table t1 (a int);"
        + "".join(
            f"create table t{n} as select x.a + y.a a from t{dice.randrange(n)} x, t{dice.randrange(n)} y;"
            for n in range(2, 300)
        )
        + "insert into t0 select a, a from t299; insert into t0 select * from t0"
    )
    page.click("#lineage button", "Read again")
    page.expect_within("#lineage-scope", "307 datasets; showing the nearest 60")
    page.expect_within(".dataset", MARKUP)
    assert not page.crossings()
    page.screenshot("large")
    page.click("#lineage-find")
    page.press(*"revenue.tot", "Enter")
    wait_for(lambda: lit("upstream") == ["shop.orders.quantity", "shop.products.price"])
    assert page.texts("#lineage-scope") == ["307 datasets; showing the 5 on the way of shop.revenue.total"]
    page.click("#lineage-steps button", "Clear")
    page.expect_within(".dataset", "shop.customers")
