# What is said when a class, Java or Hive's classes are missing, and that nothing else needs them.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import os
import shutil
import zipfile
from pathlib import Path

from running import declare, failure, lines, run


def write_jar(path, *classes, prefix=b""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as jar:
        jar.comment = b"made for a test"
        for name in classes:
            jar.writestr(name.replace(".", "/") + ".class", "")
    Path(path).write_bytes(prefix + Path(path).read_bytes())


def write_program(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f"#!/bin/sh\n{text}\n")
    Path(path).chmod(0o755)


write_jar("lib/own.jar", "com.example.Shout", "com.example.Outer$Inner", "com.example.PairsSerDe")
os.environ["PATH"] = os.path.dirname(shutil.which("hivec"))
SHOUT = declare(shout="Shout") + "select shout('a');"
ADD = "add jar lib/own.jar;"
NO_JAVA = "this needs Java: install a JDK, 8 to 21, and set JAVA_HOME or put java on PATH [Error 90021]"

# Declaring, and all that does not call the class, needs no Java.
assert lines(
    ADD + declare(shout="Shout") + "create view v as select shout('a'); select reflect('java.lang.Math', 'abs', -1)"
) == ["1"]
assert lines(ADD + declare(shout="Shout") + "describe function shout") == [
    "There is no documentation for function 'shout'"
]
assert "shout('a')" in "".join(lines(ADD + declare(shout="Shout") + "explain select shout('a')"))
assert lines(ADD + "create table p (n int) row format serde 'com.example.PairsSerDe'") == []
assert lines(ADD + SHOUT, "--check") == []
Path("bound.yaml").write_text("jars: lib\nfunctions: {shout: {parameters: [s], sql: upper(s)}}")
assert lines(SHOUT, "--config", "bound.yaml") == ["A"]
assert lines("add jar a.jar; create temporary function f as 'x.F' using jar 'b.jar'; list jars") == ["a.jar", "b.jar"]

# The class is found by each of these, and only then is Java missed.
Path("listed.yaml").write_text("jars: ['hdfs://nn/lib/*.jar']\nmounts: {'hdfs://nn/lib': lib}")
write_jar("runnable.jar", "com.example.Shout", prefix=b"#!/bin/sh\n")
write_jar("fat.jar", *(f"c.C{n}" for n in range(66_000)), "com.example.Shout")
with zipfile.ZipFile("thin.jar", "w", zipfile.ZIP_DEFLATED) as thin:
    thin.writestr(
        "META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\nClass-Path: . thin.jar none.jar lib/o\r\n wn.jar\r\n"
    )
Path("scripted.jar").write_bytes(b"#!/bin/sh\n" + Path("thin.jar").read_bytes())
Path("classes/com/example").mkdir(parents=True)
Path("classes/com/example/Shout.class").touch()
assert "90021" in failure(ADD + SHOUT)
for flags in (
    *(["--jar", place] for place in ("lib", "runnable.jar", "fat.jar", "thin.jar", "scripted.jar", "classes")),
    ["--config", "listed.yaml", "--sandbox"],
    ["--hiveconf", "hive.aux.jars.path=none.jar,lib/own.jar", "--sandbox"],
    ["--hiveconf", "hive.reloadable.aux.jars.path=lib/own.jar"],
    ["--hiveconf", "hivec.java.classpath=lib/*"],
    ["--jar", "lib", "--check", "--java-types"],
):
    assert NO_JAVA in failure(SHOUT, *flags), flags
assert NO_JAVA in failure("set hive.aux.jars.path=lib;" + SHOUT)
assert NO_JAVA in failure("set hive.reloadable.aux.jars.path=lib;" + SHOUT)
assert NO_JAVA in failure(SHOUT, HIVE_AUX_JARS_PATH="none.jar:lib/own.jar")
assert NO_JAVA in failure(ADD + "insert into p values (1)")
assert "note: this needs Java" in failure("select reflect('java.lang.Character', 'isLetter', 65)")
Path("lib/beside.hql").write_text("add jar own.jar;" + SHOUT)
assert NO_JAVA in run("--temp", "lib/beside.hql").stderr

Path("job").mkdir()
Path("job/start.sh").write_text(f'hive --auxpath lib/own.jar -e "{SHOUT}"\n')
assert NO_JAVA in run("--temp", "--job", "start.sh", "job").stderr

# One line says what else is missing.
write_program("jdk/bin/java", "")
assert "JAVA_HOME is 'lib', which has no bin/java" in failure(ADD + SHOUT, JAVA_HOME="lib")
assert "has no libjvm.so beside it" in failure(ADD + SHOUT, JAVA_HOME="jdk")
write_program("jdk/lib/server/libjvm.so", "")
assert "this needs Hive's classes: install pyspark" in failure(ADD + SHOUT, JAVA_HOME="jdk")
assert "Hive's classes, which SPARK_HOME does not have" in failure(ADD + SHOUT, JAVA_HOME="jdk", SPARK_HOME="lib")
write_jar("hive/lib/hive-exec.jar", "org.apache.hadoop.hive.ql.udf.generic.GenericUDF")
assert "install Hadoop and set HADOOP_HOME" in failure(ADD + SHOUT, JAVA_HOME="jdk", HIVE_HOME="hive")
write_jar("hadoop/share/hadoop/common/hadoop-common.jar", "org.apache.hadoop.io.Text")
assert "cannot load the JVM" in failure(ADD + SHOUT, JAVA_HOME="jdk", HIVE_HOME="hive", HADOOP_HOME="hadoop")

# ./dev's installer is asked only when something is missing.
write_jar("spark/jars/all.jar", "org.apache.hadoop.hive.ql.udf.generic.GenericUDF", "org.apache.hadoop.io.Text")
INSTALLER = {"HIVEC_JAVA_INSTALLER": ": > asked; echo JAVA_HOME=jdk; echo SPARK_HOME=spark"}
assert lines(ADD + declare(shout="Shout") + "select 1", **INSTALLER) == ["1"] and not Path("asked").exists()
assert "cannot load the JVM" in failure(ADD + SHOUT, **INSTALLER)

# A missing class is named, with each JAR that might have had it.
Path("pointer.jar").write_text("version 1\nsize 12345\n")
Path("cut.jar").write_bytes(Path("lib/own.jar").read_bytes()[-60:])
said = failure("add jar hdfs://nn/a.jar none.jar pointer.jar cut.jar ivy://org:name:1;" + SHOUT)
assert "[Error 90018]" in said and "no JAR has the class com.example.Shout" in said
for cause in (
    "'hdfs://nn/a.jar' is not on this machine: map it with --mount",
    "'none.jar' does not exist",
    "pointer.jar' is no JAR: it has no zip directory",
    "cut.jar' is no JAR: it is cut short",
    "hivec downloads nothing",
):
    assert cause in said, said
assert "[Error 90008]" in failure(SHOUT, "--check", "--java-types")
for written, meant in (("Shuot", "Shout"), ("old.Shout", "Shout"), ("Outer.Inner", "Outer$Inner")):
    said = failure(ADD + declare(f=written) + "select f()")
    assert "[Error 90008]" in said and f"did you mean 'com.example.{meant}'?" in said, said
assert "did you mean" not in failure(ADD + declare(f="Whisper") + "select f()")

# A sandbox opens no JAR that a script names, by any way, nor one that a script could have written.
for way in (ADD, "set hive.aux.jars.path=lib/own.jar;", "create function f as 'x.F' using jar 'lib/own.jar';"):
    said = failure(way + SHOUT, "--sandbox")
    assert "[Error 90011]" in said and "only if it is listed" in said, said
assert "90011" in failure("select f()", "--sandbox")
assert "cannot change hivec.java.classpath" in failure("set hivec.java.classpath=lib/*", "--sandbox")
assert "only if it is listed" in failure(ADD + "insert into p values (1)", "--sandbox")
shutil.copy("lib/own.jar", "h")
assert "overlaps the home" in failure(SHOUT, "--sandbox", "--jar", "h/own.jar")
assert "overlaps the home" in run("--sandbox", "--home", "classes/h", "--jar", "classes", "-e", SHOUT).stderr
assert "--java-types is for" in run("--java-types", "-e", "select 1").stderr
