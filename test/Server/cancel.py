# A client cancels a statement that computes, and one that waits for a lock.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from serving import eventually, hivec, numbers, server
from wire import Session

RUNNING, CANCELLED = 1, 3


def state(session, operation):
    return session.call("GetOperationStatus", {1: operation})


def cancel(session, sql):
    """Gives the error code and the SQLSTATE with which the statement ends."""
    operation = session.execute(sql, background=True)
    assert state(session, operation)[2] == RUNNING
    session.call("CancelOperation", {1: operation})
    eventually(lambda: state(session, operation)[2] != RUNNING)
    ended = state(session, operation)
    assert ended[2] == CANCELLED, ended
    return ended[4], ended[3].decode()


hivec(f"create table t as select n from {numbers(10_000)}; create table sums (n bigint)")

with server() as s:
    holder, waiter = Session(s.hiveserver2), Session(s.hiveserver2)
    endless = "insert into sums select sum(hash(a.n * b.n * c.n)) from t a, t b, t c"
    assert cancel(waiter, endless) == (90013, "57014")
    assert waiter.rows("select count(*) from sums") == [(0,)]

    holder.execute("lock table sums exclusive")
    assert cancel(waiter, "select * from sums") == (10330, "42000")
    holder.execute("unlock table sums")
    assert waiter.rows("select count(*) from sums") == [(0,)]
