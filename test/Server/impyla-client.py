# impyla against the HiveServer2 protocol: binary and over HTTP, with and without TLS.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %clients-python %s

import contextlib
import datetime
import decimal
import os
import unittest

from impala import dbapi, error
from serving import certificate, eventually, hivec, numbers, passwords, server
from thrift.transport.TTransport import TTransportException

expect = unittest.TestCase()
HTTP = {"use_http_transport": True, "http_path": "cliservice"}


def rows(cursor, sql, *parameters):
    cursor.execute(sql, *parameters)
    return cursor.fetchall()


def work(port, **options):
    with (
        contextlib.closing(dbapi.connect("localhost", port, database="shop", **options)) as connection,
        connection.cursor(user="ana", configuration={"hivevar:x": "7"}) as cursor,
    ):
        assert cursor.ping()
        assert rows(cursor, "select current_user(), current_database(), ${x}") == [("ana", "shop", 7)]
        values = "true, 2L, 0.5D, 1.50BD, 'é', timestamp '2024-03-01 12:00:00', date '2024-03-01', int(null)"
        noon = datetime.datetime(2024, 3, 1, 12)
        expected = True, 2, 0.5, decimal.Decimal("1.5"), "é", noon, noon.date(), None
        expect.assertEqual(rows(cursor, f"select {values}"), [expected])
        expect.assertEqual(rows(cursor, "select n from n order by n"), [(n,) for n in range(25_000)])

        cursor.execute("create temporary table notes (id int, note string)")
        cursor.executemany("insert into notes values (%s, %s)", [(1, "it's"), (2, None)])
        expect.assertEqual(rows(cursor, "select * from notes order by id"), [(1, "it's"), (2, None)])
        cursor.get_tables("shop")
        expect.assertEqual([row[2] for row in cursor.fetchall()], ["n", "notes"])
        expect.assertEqual(cursor.get_table_schema("notes"), [("id", "INT"), ("note", "STRING")])
        assert cursor.database_exists("shop") and cursor.table_exists("n") and not cursor.table_exists("m")
        expect.assertRaisesRegex(error.HiveServer2Error, "no table named 'm'", cursor.execute, "select * from m")

        cursor.execute_async("select max(a.n + b.n + c.n) from n a, n b, n c")
        eventually(lambda: "Executing command" in cursor.get_log())
        assert cursor.is_executing()
        cursor.cancel_operation()
        assert rows(cursor, "select 1") == [(1,)]


hivec(f"create database shop; create table shop.n as select n from {numbers(25_000)}")

with server("--http-port", "0") as s:
    work(s.hiveserver2)
    work(s.hiveserver2, auth_mechanism="PLAIN", user="ana", password="any")
    work(s.hiveserver2_http, **HTTP)

with server("--http-port", "0", *certificate(), *passwords(ana="secret")) as s:
    os.environ["SSL_CERT_FILE"] = "server.pem"  # Over HTTP, impyla takes no ca_cert.
    secure = {"use_ssl": True, "auth_mechanism": "LDAP", "user": "ana", "retries": 1}
    work(s.hiveserver2, password="secret", ca_cert="server.pem", **secure)
    work(s.hiveserver2_http, password="secret", **secure, **HTTP)
    with expect.assertRaisesRegex(TTransportException, "wrong user name or password"):
        work(s.hiveserver2, password="guess", **secure)
    with expect.assertRaisesRegex(error.HttpError, "401"):
        dbapi.connect("localhost", s.hiveserver2_http, password="guess", **secure, **HTTP).cursor()
