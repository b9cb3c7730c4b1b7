# The catalog as a tab sees it, and the lineage of the server's repository.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from pathlib import Path

from serving import hivec, login, server
from shop import SCHEMA, make_repository
from tab import Tab


def names(items):
    return [item["name"] for item in items]


def reached(steps):
    return sorted(step["reached"]["name"] for step in steps)


hivec(SCHEMA + "create table `select` (a int); create table damaged (a int)")
Path("h/metastore/default/damaged/table.yaml").write_text("{")

with server() as s:
    tab = Tab(s.web, database="shop")
    tab.rows("create temporary table brief (price int)")
    catalog = tab.call("catalog")
    assert catalog["databases"] == ["default", "shop"]
    assert [(table["name"], table["kind"]) for table in catalog["tables"]][:3] == [
        ("brief", "temporary table"),
        ("customers", "table"),
        ("open_orders", "view"),
    ]
    assert names(Tab(s.web).call("catalog")["tables"]) == ["damaged", "select"]
    assert "table.yaml" in tab.refusal("table", database="default", name="damaged")[1]

    def search(text):
        return {table["name"]: names(table["columns"]) for table in tab.call("search", text=text)["tables"]}

    assert search("PRICE") == {"brief": ["price"], "products": ["price"]}
    assert search("invoice") == {"customers": ["name"]} and search("everyone") == {"customers": []}
    assert search("default.s") == {"select": []} and search("%") == {} and search("zip") == {"customers": ["address"]}

    orders = tab.call("table", database="shop", name="orders")
    assert (orders["format"], names(orders["partitionKeys"]), orders["hasPartitions"]) == ("PARQUET", ["day"], True)
    view = tab.call("table", database="shop", name="open_orders")
    assert view["columns"][0] == {"name": "id", "type": "int", "comment": "Of the order"}
    assert tab.call("table", database="default", name="select")["format"] == "TEXTFILE"
    assert "no table" in tab.refusal("table", database="shop", name="x`; drop table `orders")[1]

    # A script that runs aside has the session's settings, and leaves them alone.
    tab.rows("set hivevar:v=1")
    assert tab.rows("select ${v}, current_database()", mode="aside") == [["1", "shop"]]
    tab.rows("set hivevar:v=2; use default", mode="aside")
    assert tab.rows("select ${v}, current_database()") == [["1", "shop"]]

    # Files are read only where a hivec.yaml says that they are a repository.
    assert tab.call("lineage") == {"hasRepository": False}
    assert "no lineage" in tab.refusal("impact", dataset=0)[1]

Path("h/metastore/default/damaged/table.yaml").unlink()
make_repository()
Path("jobs/script.hql").write_text(
    "CREATE TABLE shop.lines AS SELECT TRANSFORM(title) USING 'touch ran' AS line FROM shop.products"
)
with server() as s:
    tab = Tab(s.web)
    lineage = tab.call("lineage")
    datasets = names(lineage["datasets"])
    arrows = {(datasets[flow["from"]], datasets[flow["to"]]): flow["places"] for flow in lineage["flows"]}
    assert arrows["shop.orders", "shop.revenue"] == ["jobs/revenue.hql:1"] and ("shop.products", "shop.lines") in arrows
    assert [(each["file"], each["line"]) for each in lineage["leftOut"]] == [("jobs/report.hql", 3)]
    assert "by_country" not in hivec("show tables in shop") and not Path("ran").exists()

    impact = tab.call("impact", dataset=datasets.index("shop.revenue"), column="total")
    assert reached(impact["upstream"]["values"]) == ["shop.orders.quantity", "shop.products.price"]
    assert "shop.by_country.total" in reached(impact["downstream"]["values"])
    assert "shop.orders.status" in reached(impact["upstream"]["rows"])
    whole = tab.call("impact", dataset=datasets.index("shop.revenue"))
    assert reached(whole["downstream"]["values"]) == ["/exports/countries", "shop.by_country"]
    assert "no such dataset" in tab.refusal("impact", dataset=len(datasets))[1]
    for index, dataset in enumerate(lineage["datasets"]):
        for column in ["", "missing", *names(dataset["columns"])]:
            tab.call("impact", dataset=index, column=column)

    # Each call reads the files again.
    Path("jobs/report.hql").unlink()
    assert "shop.by_country" not in names(tab.call("lineage")["datasets"])

policy = ["--hiveconf", "hive.security.authorization.enabled=true", "--hiveconf", "hive.users.in.admin.role=chief"]
with server(*policy, "--hiveconf", "hive.security.authorization.manager=SQLStdHiveAuthorizerFactory") as s:
    chief = Tab(s.web, login("chief", ""))
    assert "admin" in chief.refusal("lineage")[1]
    chief.rows("set role admin")
    assert chief.call("lineage")["datasets"]
