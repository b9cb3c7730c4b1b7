id: 3
storage_id: 5
name: "archive"
type: EXTERNAL_TABLE
owner: "etl"
create_time: 1798227922
storage:
  columns:
    - {name: "line", type: "string"}
  location: "hdfs://nn/archive"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "serialization.format": "1"
parameters:
  "EXTERNAL": "TRUE"
  "transient_lastDdlTime": "1798227922"
