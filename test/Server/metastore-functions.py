# Functions through the metastore protocol are those of CREATE FUNCTION, and may run no more than those.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from metastore import Metastore
from serving import hivec, server
from wire import Refused, Session

UPPER = "org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper"
JAR, FILE = 1, 2


def function(name, java_class, *resources, database="default"):
    return {
        1: name,
        2: database,
        3: java_class,
        4: "ann",
        5: 1,
        7: 1,
        8: [{1: kind, 2: uri} for kind, uri in resources],
    }


def failure(statement):
    try:
        Session(s.hiveserver2).rows(statement)
    except Refused as refusal:
        return str(refusal)
    raise AssertionError(statement)


with server() as s:
    metastore = Metastore.at(s.metastore)
    call, do, refused = metastore.call, metastore.do, metastore.refused

    do("create_function", function("Loud", UPPER))
    assert hivec("select loud('a')") == "A\n"
    refused(1, "already exists", "create_function", function("LOUD", UPPER))
    refused(2, "not the class of a function", "create_function", function("f", "java.lang.Runtime"))
    refused(2, "name of a class", "create_function", function("f", ""))
    refused(2, "not a valid function name", "create_function", function("a.b", UPPER))
    refused(3, "'spark'", "create_function", {**function("f", UPPER), 9: "spark"})
    refused(4, "nowhere", "create_function", function("f", UPPER, database="nowhere"))

    hivec("create database tools; create function tools.own as 'com.example.Own' using jar 'hdfs://nn/own.jar'")
    do("alter_function", "@hive#default", "loud", function("shout", UPPER, (FILE, "words.txt"), database="tools"))
    assert call("get_functions", "default", "*") == [] and call("get_functions", "@hive#tools", "s*") == [b"shout"]
    own, shout = call("get_function", "tools", "OWN"), call("get_function", "tools", "shout")
    assert (own[3], own[8]) == (b"com.example.Own", [{1: JAR, 2: b"hdfs://nn/own.jar"}])
    assert (shout[4], shout[8]) == (b"ann", [{1: FILE, 2: b"words.txt"}]) and shout[6] > 0
    assert call("get_all_functions")[1] == [own, shout]
    refused(1, "already exists", "alter_function", "tools", "shout", function("own", UPPER, database="tools"))
    refused(1, "does not exist", "alter_function", "tools", "none", function("none", UPPER, database="tools"))

    do("drop_function", "tools", "Shout")
    refused(1, "does not exist", "drop_function", "tools", "shout")
    refused(2, "Function tools.shout does not exist", "get_function", "tools", "shout")

    # However it was declared, a session loads no JAR that the operator has not listed, and runs no forbidden function.
    do("create_function", function("sent", "com.example.Own", (JAR, "hdfs://nn/own.jar")))
    for name in ["sent", "tools.own"]:
        assert "[Error 90011]" in failure(f"select {name}(1)")
    do("create_function", function("peek", "org.apache.hadoop.hive.ql.udf.generic.GenericUDFInFile"))
    assert "blacklist" in failure("select peek('a', 'h/VERSION')")
