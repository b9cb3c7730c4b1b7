id: 6
name: "shop"
comment: "the shop"
location: "shop.db"
owner:
  name: "etl"
parameters:
  "team": "data"
functions:
  - name: "up"
    class: "org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper"
    owner:
      name: "etl"
    create_time: 1798227922
