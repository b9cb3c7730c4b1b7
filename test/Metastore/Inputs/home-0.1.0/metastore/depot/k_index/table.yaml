id: 10
storage_id: 12
name: "k_index"
type: INDEX_TABLE
owner: "keeper"
create_time: 1798607829
storage:
  columns:
    - {name: "k", type: "int"}
    - {name: "_bucketname", type: "string"}
    - {name: "_offsets", type: "array<bigint>"}
  location: "depot.db/k_index"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "serialization.format": "1"
  sort_columns:
    - {name: "k"}
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "0"
  "numRows": "0"
  "rawDataSize": "0"
  "totalSize": "0"
  "transient_lastDdlTime": "1798607829"
