# What a client of the server may set and see.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from serving import server
from wire import Map, Refused, Session


def refusal(call, *arguments):
    try:
        call(*arguments)
    except Refused as reason:
        return str(reason)
    raise AssertionError(f"{arguments} was accepted")


settings = [
    "hive.security.authorization.enabled=true",
    r"hive.security.authorization.sqlstd.confwhitelist=hive\.exec\..*|hive\.test\.mode|user\.name",
    r"hive.security.authorization.sqlstd.confwhitelist.append=own\..*",
    "hive.security.authenticator.manager=org.apache.hadoop.hive.ql.security.SessionStateUserAuthenticator",
    "fs.s3a.secret.key=s3cret",
]
with server(*(word for setting in settings for word in ("--hiveconf", setting))) as ports:
    client = Session(ports.hiveserver2)
    assert client.rows("select current_user()") == [("tester",)]
    client.execute("set hive.exec.parallel=true")
    client.execute("set own.a=1")
    assert client.rows("select '${hiveconf:hive.exec.parallel} ${hiveconf:own.a}'") == [("true 1",)]
    assert "confwhitelist does not match" in refusal(client.execute, "set hive.map.aggr=false")
    assert "confwhitelist does not match" in refusal(client.execute, "set my.own.a=1")
    assert "a remote session cannot change user.name" in refusal(client.execute, "set user.name=root")

    client.execute("set own.copy=${fs.s3a.secret.key}")
    for sql in ("set fs.s3a.secret.key", "set", "set own.copy", "select '${hiveconf:fs.s3a.secret.key}'"):
        rows = client.rows(sql)
        assert rows and "s3cret" not in str(rows), sql

    for name, value, reason in [
        ("hive.test.mode", "true", "is not implemented"),
        ("hive.exec.max.created.files", "many", "takes a whole number"),
        ("hive.map.aggr", "false", "confwhitelist does not match"),
    ]:
        request = {1: 9, 2: "tester", 4: Map({f"set:hiveconf:{name}": value})}
        assert reason in refusal(client.call, "OpenSession", request), name
