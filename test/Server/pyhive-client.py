# PyHive against the HiveServer2 protocol, with and without SASL.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %peers-python %s

import datetime
import decimal
import subprocess
import unittest
from pathlib import Path

from pyhive import exc, hive
from serving import server
from TCLIService.ttypes import TOperationState
from thrift.transport.TTransport import TTransportException

expect = unittest.TestCase()
ROWS = "from (select posexplode(split(space(9999), ' ')) as (n, s)) {}"


def cursor(s, **options):
    return hive.connect("127.0.0.1", s.hiveserver2, **options).cursor()


def rows(c, sql):
    c.execute(sql)
    return c.fetchall()


with server("--max-sessions", "2") as s:
    first, second = cursor(s, auth="NOSASL", username="one"), cursor(s, username="two")
    with expect.assertRaisesRegex(exc.OperationalError, "limit of 2 sessions"):
        cursor(s)

    values = "true, 1Y, 2L, 0.5D, 1.50BD, 'é', binary('b'), timestamp '2024-03-01 12:00:00', array(1), int(null)"
    noon = datetime.datetime(2024, 3, 1, 12)
    expect.assertEqual(
        rows(first, f"select {values}"), [(True, 1, 2, 0.5, decimal.Decimal("1.5"), "é", b"b", noon, "[1]", None)]
    )

    # Each session has its own user and settings.
    first.execute("set hivevar:x=1")
    second.execute("set hivevar:x=2")
    expect.assertEqual(rows(first, "select current_user(), ${x}"), [("one", 1)])
    expect.assertEqual(rows(second, "select current_user(), ${x}"), [("two", 2)])

    first.arraysize = 333
    expect.assertEqual(rows(first, "select n " + ROWS.format("a") + " order by n"), [(n,) for n in range(10000)])

    with expect.assertRaises(exc.OperationalError) as caught:
        first.execute("select * from nowhere")
    status = caught.exception.args[0].status
    expect.assertEqual((status.errorCode, status.sqlState), (10001, "42S02"))

    # An endless query runs beside another session's, until it is cancelled.
    first.execute("create table n as select n " + ROWS.format("a"))
    first.execute("select max(a.n + b.n + c.n) from n a, n b, n c", async_=True)
    expect.assertEqual(rows(second, "select count(*) from n"), [(10000,)])
    expect.assertEqual(first.poll().operationState, TOperationState.RUNNING_STATE)
    first.cancel()
    while (state := first.poll().operationState) == TOperationState.RUNNING_STATE:
        pass
    expect.assertEqual(state, TOperationState.CANCELED_STATE)
    expect.assertEqual(rows(first, "show tables"), [("n",)])

Path("passwords").write_bytes(subprocess.check_output(["hivec-server", "--hash-password", "one"], input=b"right\n"))
with server("--password-file", "passwords") as s:
    expect.assertEqual(rows(cursor(s, auth="LDAP", username="one", password="right"), "select 1"), [(1,)])
    with expect.assertRaisesRegex(TTransportException, "wrong user name or password"):
        cursor(s, auth="LDAP", username="one", password="wrong")
    with expect.assertRaisesRegex(exc.OperationalError, "wrong user name or password"):
        cursor(s, auth="NOSASL", username="one")
