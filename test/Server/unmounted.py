# A table whose location is not mounted never reads as empty, unless the server made that place.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import subprocess

from serving import hivec, server, web


def errors(port, sql):
    return [d["message"] for d in web(port, sql)["diagnostics"] if d["severity"] == "error"]


hivec("""create table target as select 1 a;
create external table far (a int) location 'hdfs://nn/far';
create table parts (a int) partitioned by (k int) location 's3a://bucket/parts';
alter table parts add partition (k=1)""")
subprocess.run(
    ["hivec", "--home", "h", "--sandbox", "-e", "create external table tried (a int) location 'hdfs://nn/tried'"],
    check=True,
)

with server() as ports:
    assert not errors(ports.web, "alter table parts add partition (k=2); show table extended like 'far'")
    assert not errors(ports.web, "create table inside (a int) location 'hdfs://nn/far/inside'")
    for sql in [
        "select * from tried",
        "insert overwrite table target select * from far",
        "insert into far values (1)",
        "select * from parts where k = 1",
        "select * from parts where k = 2",
        "insert into parts partition (k=3) values (1)",
        "msck repair table parts drop partitions",
    ]:
        assert "--mount" in "".join(errors(ports.web, sql)), sql
    assert not errors(
        ports.web,
        """create table own (a int) partitioned by (k int) location 'hdfs://nn/own';
        insert into own partition (k=1) values (2);
        create table copy location 'hdfs://nn/copy' as select a from own;
        insert into target select * from copy""",
    )
    assert "hivec trash restore" in web(ports.web, "truncate table copy; select * from copy; drop table copy")["log"]
assert hivec("select sum(a) from target") == "3\n"
