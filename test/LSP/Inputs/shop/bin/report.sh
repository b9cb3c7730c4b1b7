#!/bin/bash
table=shop.orders
hive --hivevar city=Oslo -f ../jobs/city.hql
hive -e "SELECT o.amount FROM $table o WHERE o.day = '2024-03-01'"
