# Beeline, and so Hive's JDBC driver with its metadata calls: binary and over HTTP, with and without TLS.
# REQUIRES: integration
# RUN: %use-java
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s | FileCheck %s

import os
import subprocess
from pathlib import Path

from serving import certificate, hivec, numbers, passwords, server

SCRIPT = """
create database shop;
create table shop.items (id int, price decimal(5,2) comment 'net', primary key (id) disable novalidate);
insert into shop.items values (1, 2.5), (2, null);
select * from shop.items;
select nothing from shop.items;
!tables
!columns items
!typeinfo
!connect {url}/shop;auth=noSasl two none
select current_database(), count(*) from items;
!connect {http} three none
select current_user(), sum(price) from shop.items;
"""
# CHECK:      items.id,items.price
# CHECK-NEXT: 1,2.50
# CHECK-NEXT: 2,NULL
# CHECK:      no column named 'nothing'{{.*}}(state=42000,code=10004)
# CHECK:      shop,items,TABLE
# CHECK:      shop,items,price,3,DECIMAL,5,{{.*}},2,10,1,net
# CHECK:      VARCHAR,12
# CHECK:      shop,2
# CHECK:      three,2.50


def beeline(url, script, *flags):
    Path("script.sql").write_text(script)
    java = [f"{os.environ['JAVA_HOME']}/bin/java", "-XX:TieredStopAtLevel=1", f"-Duser.home={Path.cwd()}"]
    program = [*java, "-cp", f"{os.environ['SPARK_HOME']}/jars/*", "org.apache.hive.beeline.BeeLine"]
    flags = ["-u", url, "-n", "one", *flags, "--force=true", "--outputformat=csv2", "-f", "script.sql"]
    subprocess.run([*program, *flags], stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, check=False)


with server("--http-port", "0") as s:
    beeline(s.urls["hiveserver2"], SCRIPT.format(url=s.urls["hiveserver2"], http=s.urls["hiveserver2-http"]))

# The URLs that the server prints, over TLS. A statement that takes a while gets a log and a bar.
SECURE = """
set hive.query.timeout.seconds=3s;
select max(a.n + b.n + c.n) from n a, n b, n c;
select 'binary', current_user();
!connect {http} one wrong
!connect {http} one secret
select 'http', current_user();
"""
# CHECK:      INFO  : Compiling command(queryId=one_
# CHECK:      Files {{ *}}MB {{ *}}RUNNING
# CHECK:      ran longer than hive.query.timeout.seconds
# CHECK:      binary,one
# CHECK:      HTTP Response code: 401
# CHECK:      http,one
hivec(f"create table n as select n from {numbers(10_000)}")
identity = certificate()
keytool = [f"{os.environ['JAVA_HOME']}/bin/keytool", "-importcert", "-noprompt", "-file", "server.pem"]
subprocess.run([*keytool, "-keystore", "trust.jks", "-storepass", "changeit"], check=True, capture_output=True)
trust = f";sslTrustStore={Path.cwd()}/trust.jks;trustStorePassword=changeit"
with server("--http-port", "0", *identity, *passwords(one="secret")) as s:
    beeline(s.urls["hiveserver2"] + trust, SECURE.format(http=s.urls["hiveserver2-http"] + trust), "-p", "secret")
