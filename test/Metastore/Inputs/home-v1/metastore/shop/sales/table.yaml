id: 2
storage_id: 2
name: "sales"
type: MANAGED_TABLE
owner: "etl"
create_time: 1798227922
partition_keys:
  - {name: "ds", type: "string"}
storage:
  columns:
    - {name: "item", type: "int"}
    - {name: "price", type: "decimal(9,2)"}
    - {name: "note", type: "string"}
  location: "shop.db/sales"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "field.delim": ","
      "serialization.format": ","
parameters:
  "comment": "café \"sales\""
  "last_modified_by": "etl"
  "last_modified_time": "1798227922"
  "transient_lastDdlTime": "1798227922"
