# Constraints through the metastore protocol are those that SQL declares, shows and enforces.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import subprocess

from metastore import Metastore, columns, table, texts
from serving import hivec, server


def named(field, name):
    return {field: name} if name else {}


def primary(owner, column, position=1, name=None, enable=False):
    return {1: "default", 2: owner, 3: column, 4: position, **named(5, name), 6: enable, 7: False, 8: True}


def foreign(owner, column, parent, parent_column, name=None):
    return {1: "default", 2: parent, 3: parent_column, 4: "default", 5: owner, 6: column, 7: 1, **named(10, name)}


def unique(owner, column, position=1, name=None):
    return {1: "hive", 2: "default", 3: owner, 4: column, 5: position, **named(6, name)}


def not_null(owner, column, name=None):
    return {1: "hive", 2: "default", 3: owner, 4: column, **named(5, name), 6: True}


def rule(owner, column, expression, name=None):
    return {1: "hive", 2: "default", 3: owner, **named(4, column), 5: expression, **named(6, name), 7: True}


def failure(statement):
    run = subprocess.run(["hivec", "--home", "h", "-S", "-e", statement], capture_output=True, text=True, check=False)
    assert run.returncode, statement
    return run.stderr


ITEMS = {"id": "int", "code": "string", "n": "int", "parent": "int"}


def check_a_new_table():
    do(
        "create_table_with_constraints",
        table("items", columns(**ITEMS)),
        [primary("items", "ID", name="Item_Key")],
        [foreign("items", "parent", "items", "id", "tree")],
        [unique("items", "code"), unique("items", "n", 2), unique("items", "n")],
        [not_null("items", "id")],
        [rule("items", "code", "'x'", "usual")],
        [rule("items", "n", "n > 0", "positive"), rule("items", None, "id != parent", "no_loop")],
    )
    shown = hivec("show create table items")
    for words in ["`item_key` PRIMARY KEY", "`tree` FOREIGN KEY", "NOT NULL ENABLE", "DEFAULT 'x'", "CHECK (n > 0)"]:
        assert words in shown, shown
    assert hivec("insert into items (id, n, parent) values (1, 2, 0); select * from items") == "1\tx\t2\t0\n"
    assert "cannot be NULL" in failure("insert into items values (null, 'a', 1, 0)")
    assert "positive" in failure("insert into items values (2, 'a', 0, 0)")
    assert "no_loop" in failure("insert into items values (2, 'a', 1, 2)")


def check_reading():
    items = {1: "hive", 2: "default", 3: "items"}
    keys = call("get_primary_keys", {1: "default", 2: "items", 3: "hive"})[1]
    assert [(key[3], key[5], key[6], key[8]) for key in keys] == [(b"id", b"item_key", False, True)]
    links = call("get_foreign_keys", {3: "default", 4: "items"})[1]
    assert [texts(link[field] for field in (3, 6, 10, 11)) for link in links] == [["id", "parent", "tree", "item_key"]]
    # Two keys came without names: one of two columns, and one of one.
    uniques = call("get_unique_constraints", items)[1]
    assert [(key[4], key[5]) for key in uniques] == [(b"code", 1), (b"n", 2), (b"n", 1)]
    assert uniques[0][6] == uniques[1][6] != uniques[2][6]
    not_nulls = call("get_not_null_constraints", items)[1]
    assert [each[4] for each in not_nulls] == [b"id"]
    defaults = call("get_default_constraints", items)[1]
    assert [(each[4], each[5]) for each in defaults] == [(b"code", b"'x'")]
    checks = call("get_check_constraints", items)[1]
    assert [(each.get(4), each[5]) for each in checks] == [(None, b"id != parent"), (b"n", b"n > 0")]

    whole = call("get_all_table_constraints", {1: "default", 2: "items", 3: "hive"})[1]
    assert [whole[kind] for kind in (1, 3, 4, 5, 6)] == [keys, uniques, not_nulls, defaults, checks]
    assert [link[10] for link in whole[2]] == [b"tree"]
    refused(2, "none", "get_check_constraints", {**items, 3: "none"})


def check_adding_and_dropping():
    do(
        "create_table_req",
        {1: table("parts", columns(item="int", n="int")), 6: [not_null("parts", "item", "has_item")]},
    )
    do("add_primary_key", {1: [primary("parts", "n", 2, "part_key"), primary("parts", "item", 1, "part_key")]})
    do("add_foreign_key", {1: [foreign("parts", "item", "items", "id", "part_of")]})
    do("add_unique_constraint", {1: [unique("parts", "n")]})
    do("add_not_null_constraint", {1: [not_null("parts", "n", "has_n")]})
    do("add_default_constraint", {1: [rule("parts", "n", "7")]})
    do("add_check_constraint", {1: [rule("parts", "n", "n < 10", "small")]})
    do("add_check_constraint", {1: []})
    assert "PRIMARY KEY (`item`, `n`)" in hivec("show create table parts").replace("(item, n)", "(`item`, `n`)")
    assert hivec("insert into parts (item) values (1); select * from parts") == "1\t7\n"
    assert "small" in failure("insert into parts values (1, 10)")
    children = call("get_foreign_keys", {1: "default", 2: "items"})[1]
    assert [link[10] for link in children] == [b"tree", b"part_of"]
    assert call("get_foreign_keys", {1: "default", 2: "parts"})[1] == []

    do("drop_constraint", {1: "default", 2: "parts", 3: "SMALL", 4: "hive"})
    hivec("insert into parts values (1, 10)")
    refused(1, "no constraint named 'small'", "drop_constraint", {1: "default", 2: "parts", 3: "small"})


def check_the_rules():
    hivec("create view v as select 1 n")
    for words, name, part in [
        ("already has a primary key", "add_primary_key", primary("parts", "n")),
        ("cannot be enforced", "add_unique_constraint", {**unique("parts", "n"), 7: True}),
        ("no column named 'size'", "add_not_null_constraint", not_null("parts", "size")),
        ("already has a constraint named 'has_n'", "add_not_null_constraint", not_null("parts", "n", "has_n")),
        ("needs a value of type boolean", "add_check_constraint", rule("parts", "n", "array(n)")),
        ("size", "add_check_constraint", rule("parts", "n", "size > 0")),
        ("')'", "add_check_constraint", rule("parts", "n", "true) enable, x int check (true")),
        ("needs a value of type int", "add_default_constraint", rule("parts", "item", "true")),
        ("cannot have constraints", "add_not_null_constraint", not_null("v", "n")),
    ]:
        refused(2, words, name, {1: [part]})
    refused(1, "nowhere", "add_foreign_key", {1: [foreign("parts", "item", "nowhere", "id")]})

    # A table is not made without one of its constraints.
    refused(2, "size", "create_table_req", {1: table("bad", columns(n="int")), 6: [not_null("bad", "size")]})
    refused(2, "among those", "create_table_req", {1: table("bad", columns(n="int")), 6: [not_null("parts", "n")]})
    assert hivec("show tables like 'bad'") == ""


def check_changed_columns():
    def required():
        return [each[4] for each in call("get_not_null_constraints", {2: "default", 3: "parts"})[1]]

    do("alter_table", "default", "parts", table("parts", columns(item="int", amount="int")))
    assert required() == [b"item", b"amount"]
    assert "'amount' of parts cannot be NULL" in failure("insert into parts values (1, null)")
    do("alter_table", "default", "parts", table("parts", columns(item="int")))
    assert required() == [b"item"]
    hivec("insert into parts values (1)")


with server() as s:
    metastore = Metastore.at(s.metastore)
    call, do, refused = metastore.call, metastore.do, metastore.refused
    check_a_new_table()
    check_reading()
    check_adding_and_dropping()
    check_the_rules()
    check_changed_columns()
