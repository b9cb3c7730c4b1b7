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
grants:
  - privilege: "DELETE"
    grantee:
      name: "etl"
    grantor:
      name: "etl"
    grant_option: true
    time: 1798227922
  - privilege: "INSERT"
    grantee:
      name: "etl"
    grantor:
      name: "etl"
    grant_option: true
    time: 1798227922
  - privilege: "SELECT"
    grantee:
      name: "etl"
    grantor:
      name: "etl"
    grant_option: true
    time: 1798227922
  - privilege: "UPDATE"
    grantee:
      name: "etl"
    grantor:
      name: "etl"
    grant_option: true
    time: 1798227922
  - privilege: "SELECT"
    grantee:
      name: "analysts"
      type: ROLE
    grantor:
      name: "etl"
    time: 1798235704
parameters:
  "comment": "café \"sales\""
  "last_modified_by": "etl"
  "last_modified_time": "1798227922"
  "transient_lastDdlTime": "1798227922"
