# Beeline, and so Hive's JDBC driver with its metadata calls.
# REQUIRES: integration
# RUN: %use-java
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s | FileCheck %s

import os
import subprocess
from pathlib import Path

from serving import server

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
"""
# CHECK:      items.id,items.price
# CHECK-NEXT: 1,2.50
# CHECK-NEXT: 2,NULL
# CHECK:      no column named 'nothing'{{.*}}(state=42000,code=10004)
# CHECK:      shop,items,TABLE
# CHECK:      shop,items,price,3,DECIMAL,5,{{.*}},2,10,1,net
# CHECK:      VARCHAR,12
# CHECK:      shop,2

with server() as s:
    url = f"jdbc:hive2://127.0.0.1:{s.hiveserver2}"
    Path("script.sql").write_text(SCRIPT.format(url=url))
    java = [f"{os.environ['JAVA_HOME']}/bin/java", "-XX:TieredStopAtLevel=1", f"-Duser.home={Path.cwd()}"]
    beeline = [*java, "-cp", f"{os.environ['SPARK_HOME']}/jars/*", "org.apache.hive.beeline.BeeLine"]
    flags = ["-u", url, "-n", "one", "--force=true", "--outputformat=csv2", "-f", "script.sql"]
    subprocess.run([*beeline, *flags], stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, check=False)
