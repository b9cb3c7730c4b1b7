id: 2
storage_id: 2
name: "parts"
type: MANAGED_TABLE
owner: "etl"
create_time: 1798598971
partition_keys:
  - {name: "k", type: "string"}
storage:
  columns:
    - {name: "a", type: "int"}
  location: "parts"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "serialization.format": "1"
parameters:
  "transient_lastDdlTime": "1798598971"
