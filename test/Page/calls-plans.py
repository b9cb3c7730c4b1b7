# The boxes and arrows of plans.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import itertools
import re

from serving import hivec, server
from shop import QUERY, make_shop
from tab import Tab


def boxes(sql, mode="plan"):
    """Each box by its title, with its facts by their labels."""
    plan = tab.result(sql, mode=mode)["plan"]
    return {box["title"]: box | {fact["label"]: fact["text"] for fact in box["facts"]} for box in plan["boxes"]}


def has(box, **facts):
    assert {label: box.get(label) for label in facts} == facts, box
    return True


QUERIES = {
    "select t, rank() over (partition by country order by id desc) from customers lateral view explode(tags) x as t": {
        "Table function": {"": "explode(tags)", "gives": "t"},
        "Window": {"computes": "rank() as rank#1", "partition by": "country", "order by": "id desc"},
    },
    "select country, count(distinct name) from customers group by country with rollup having count(*) > 1": {
        "Aggregate": {"by": "country", "in": "2 grouping sets"},
        "Filter": {"": "count(*) > 1"},
        "Result": {"columns": "country, count(distinct name)"},
    },
    "select * from (select id from products union all select id + 1 from customers) u order by id limit 2, 3": {
        "Union all": {},
        "Sort": {"by": "id"},
        "Limit 3": {"after": "2 rows"},
    },
    "select title from products where id in (select product_id from orders)": {
        "Left semi join": {"on": "products.id = orders.product_id", "left": "products", "right": "orders"},
    },
    "select title from products where id not in (select id from customers)": {"Anti join": {"left": "products"}},
    "select * from products a full join products b on a.id <=> b.id": {"Full outer join": {"on": "a.id <=> b.id"}},
    "select a.id from products a, products b": {"Cross join": {"left": "products a", "right": "products b"}},
    "create table copy as select distinct cast(id as string) key, address.city from customers": {
        "Distinct": {"by": "cast(id as string), address.city"},
        "Create shop.copy": {"columns": "key, city"},
    },
    "from products insert overwrite table orders partition (day='x') select id, 1, 1, id * 2 as twice, title"
    " insert overwrite directory '/out' select title": {
        "Overwrite shop.orders": {"partition": "day=x"},
        "Write a directory": {"path": "/out"},
    },
    "with w as (select status, count(*) c from orders where day = '2024-03-02' group by status)"
    " select x.status from w x join w y on x.c = y.c + 1 order by x.status": {
        "Inner join": {"on": "x.c = (y.c + 1)", "left": "x (orders)", "right": "y (orders)"},
        "Aggregate": {"computes": "count(*) as c"},
        "Scan shop.orders": {"reads": "day=2024-03-02"},
        "Sort": {"by": "x.status"},
    },
    "select rank() over (order by o.id) place from open_orders o join products p on o.id = p.id order by place": {
        "Scan shop.orders": {"in": "the view shop.open_orders"},
        "Inner join": {"on": "o.id = p.id", "left": "o (orders)"},
        "Sort": {"by": "place"},
    },
    "delete from ledger where id = 1": {"Delete from shop.ledger": {}},
    "insert into products values (1, 'a', 2)": {"Values": {}, "Insert into shop.products": {}},
}

make_shop()
hivec(
    "create table shop.ledger (id int) clustered by (id) into 1 buckets"
    " stored as orc tblproperties ('transactional'='true')"
)
with server() as s:
    tab = Tab(s.web, database="shop")
    tab.rows("set hive.support.concurrency=true; set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager")
    for version, map_joins in itertools.product(["2.3", "4.0"], ["true", "false"]):
        tab.rows(f"set hivec.hive.version={version}; set hive.auto.convert.join={map_joins}")
        planned, analyzed = boxes(QUERY), boxes(QUERY, "analyze")
        assert list(planned) == list(analyzed) and len(planned) == 7 and "rows" not in planned["Inner join"]
        assert has(
            planned["Scan shop.orders o"],
            columns="customer_id, product_id, quantity, status",
            reads="3 partitions, day=2024-03-01 to day=2024-03-03",
        )
        assert "o.status = 'paid'" in planned["Scan shop.orders o"]["where"]
        assert has(planned["Inner join"], on="o.customer_id = c.id", left="orders o", right="customers c")
        assert has(
            planned["Left outer join"], on="o.product_id = p.id", left="orders o, customers c", right="products p"
        )
        assert ("map join" in planned["Inner join"]["as"]) == (map_joins == "true")
        assert has(planned["Aggregate"], by="c.country, p.title", computes="sum(o.quantity * p.price) as total")
        assert planned["Aggregate"]["place"].startswith("Stage-" if version == "2.3" else "Reducer ")
        assert has(analyzed["Scan shop.orders o"], rowsRead=30000, rows=26666) and has(analyzed["Result"], rows=164)
        assert analyzed["Scan shop.orders o"]["seconds"] > 0

        for sql, expected in QUERIES.items():
            drawn = boxes(sql, "analyze")
            assert all(has(drawn[title], **facts) for title, facts in expected.items())
            # No name is the compiler's, and every box leads on to a later one, but for those that write.
            plan = tab.result(sql, mode="plan")["plan"]
            assert not re.search(r"_col\d|\b_c\d|KEY\.|VALUE\.|UDFTo", str(plan)), plan
            assert all(arrow["from"] < arrow["to"] for arrow in plan["arrows"])
            ends = set(range(len(plan["boxes"]))) - {arrow["from"] for arrow in plan["arrows"]}
            assert all(
                re.match("Result|Create|Overwrite|Insert|Write|Delete", plan["boxes"][end]["title"]) for end in ends
            )
    assert hivec("select count(*) from shop.products; show tables in shop like 'copy'") == "40\n"

    # An EXPLAIN that the user writes is drawn too, if it is of the plan. An error keeps its place.
    assert "rows" in boxes(f"explain analyze {QUERY}", "run")["Result"] and boxes(f"explain {QUERY}", "analyze")
    assert "plan" not in tab.result(f"explain dependency {QUERY}") and boxes("drop table products") == {}
    [error] = tab.run("\nselect nothing from products", mode="analyze")["diagnostics"]
    assert (error["from"], error["to"]) == (8, 15)
