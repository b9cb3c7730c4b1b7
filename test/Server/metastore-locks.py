# The locks of the metastore's clients, beside each other and beside those of statements.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import subprocess

from metastore import Metastore, columns, table
from serving import eventually, hivec, server
from wire import Long, Session

READ, EXCLUSIVE = 1, 3
ACQUIRED, WAITING = 1, 2


def request(kind, *names, transaction=0):
    part = {1: kind, 2: len(names), **dict(enumerate(names, 3))}
    return {1: [part], 2: Long(transaction), 3: "ann", 4: "client.example", 5: "tester"}


def lock(*arguments, **options):
    reply = metastore.call("lock", request(*arguments, **options))
    return {1: Long(reply[1])}, reply[2]


def state(held):
    return metastore.call("check_lock", held)[2]


def can(statement):
    impatient = ["hivec", "--home", "h", "-S", "--hiveconf", "hive.lock.numretries=0", "-e", statement]
    run = subprocess.run(impatient, capture_output=True, text=True, check=False)
    assert run.returncode == 0 or "a client of the metastore at client.example" in run.stderr, run
    return run.returncode == 0


def check_the_line():
    first, second, third = lock(EXCLUSIVE, "default", "T"), lock(EXCLUSIVE, "default", "t"), lock(READ, "default", "t")
    other = lock(EXCLUSIVE, "default", "days", "day=1")
    assert [each[1] for each in (first, second, third, other)] == [ACQUIRED, WAITING, WAITING, ACQUIRED]
    shown = metastore.call("show_locks", {1: "default", 2: "t"})[1]
    assert [(each[1], each[5], each[6], each[13]) for each in shown] == [
        (first[0][1], ACQUIRED, EXCLUSIVE, b"tester"),
        (second[0][1], WAITING, EXCLUSIVE, b"tester"),
        (third[0][1], WAITING, READ, b"tester"),
    ]
    metastore.do("unlock", first[0])
    assert (state(third[0]), state(second[0])) == (WAITING, ACQUIRED)
    metastore.do("unlock", second[0])
    assert state(third[0]) == ACQUIRED
    assert can("select * from t") and not can("insert into t values (1)")
    assert can("insert into days partition (day='2') values (1)")
    assert not can("insert into days partition (day='1') values (1)")
    metastore.do("unlock", third[0])
    metastore.do("unlock", other[0])
    metastore.refused(1, "no lock", "unlock", first[0])
    metastore.refused(1, "no lock", "heartbeat", first[0])
    metastore.refused(3, "no lock", "check_lock", first[0])


def check_a_commit():
    """As Iceberg makes one: the change comes on another connection than the lock."""
    session = Session(s.hiveserver2)
    session.rows("lock table t shared")
    held, first_state = lock(EXCLUSIVE, "default", "t")
    session.rows("unlock table t")
    assert (first_state, state(held)) == (WAITING, ACQUIRED)
    assert "default@t\tEXCLUSIVE" in hivec("show locks")

    committer = Metastore.at(s.metastore)
    for version in "12":
        committer.do("alter_table", "default", "t", table("t", columns(n="int"), version=version))
        assert committer.properties("t")["version"] == version and not can("insert into t values (1)")
    committer.refused(1, "boolean", "alter_table", "default", "t", table("t", columns(n="boolean")))
    metastore.do("heartbeat", held)
    assert not can("insert into t values (1)")
    metastore.do("unlock", held)
    assert can("insert into t values (1)")


def check_a_transaction():
    """As Trino reads a transactional table."""
    [number] = metastore.call("open_txns", {1: 1, 2: "ann", 3: "client.example"})[1]
    one = {1: Long(number), 2: Long(number)}
    held, _ = lock(READ, "default", "t", transaction=number)
    assert metastore.call("get_open_txns")[2] == metastore.call("get_open_txns_req", {})[2] == [number]
    [ids] = metastore.call("get_valid_write_ids", {1: ["default.t"], 2: ""})[1]
    assert (ids[1], ids[2], ids[3]) == (b"default.t", 2**63 - 1, [])
    assert metastore.call("heartbeat_txn_range", one) == {1: [], 2: []}
    metastore.do("heartbeat", {2: Long(number)})
    assert state(held) == ACQUIRED and not can("insert into t values (1)")

    # A call does not wait for those who share a lock either.
    second, _ = lock(READ, "default", "t")
    metastore.do("alter_table", "default", "t", table("t", columns(n="int")))
    metastore.do("unlock", held)
    assert not can("insert into t values (1)")
    metastore.do("unlock", second)
    lock(READ, "default", "t", transaction=number)

    metastore.do("commit_txn", {1: Long(number)})
    assert can("insert into t values (1)")
    assert metastore.call("heartbeat_txn_range", one) == {1: [], 2: [number]}
    metastore.refused(1, "no transaction", "abort_txn", {1: Long(number)})
    metastore.refused(2, "no transaction", "heartbeat", {2: Long(number)})
    metastore.refused(1, "no transaction", "lock", request(READ, "default", transaction=number))

    writer = Long(metastore.call("open_txns", {1: 1})[1][0])
    lock(EXCLUSIVE, "default", "t", transaction=writer)
    for _ in range(2):
        metastore.refused(3, "not implemented", "allocate_table_write_ids", {1: "default", 2: "t", 3: [writer]})
    assert can("insert into t values (1)")
    metastore.fails("not implemented", "open_txns", {1: 2})
    metastore.fails("not implemented", "heartbeat_txn_range", {1: Long(1), 2: Long(9)})


def check_the_limit():
    for _ in range(256):
        metastore.call("open_txns", {1: 1})
    metastore.fails("limit of 256", "open_txns", {1: 1})


hivec("create table t (n int); create table days (n int) partitioned by (day string)")
with server() as s:
    metastore = Metastore.at(s.metastore)
    assert metastore.call("get_config_value", "hive.txn.timeout", "") == b"300s"
    check_the_line()
    check_a_commit()
    check_a_transaction()
    check_the_limit()

# A client that has gone silent keeps nobody out for ever.
with server("--idle-seconds", "1") as s:
    metastore = Metastore.at(s.metastore)
    assert lock(EXCLUSIVE, "default", "t")[1] == ACQUIRED
    assert lock(READ, "default", "days", transaction=metastore.call("open_txns", {1: 1})[1][0])[1] == ACQUIRED
    eventually(lambda: hivec("show locks") == "")
