id: 9
storage_id: 11
name: "skewed"
type: MANAGED_TABLE
owner: "keeper"
create_time: 1798607829
storage:
  columns:
    - {name: "k", type: "int"}
    - {name: "v", type: "string"}
  location: "depot.db/skewed"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "serialization.format": "1"
  skew:
    columns: ["k"]
    values:
      - ["1"]
    locations:
      ? ["1"]
      : "depot.db/skewed/k=1"
  stored_as_subdirectories: true
indexes:
  - name: "by_k"
    handler: "org.apache.hadoop.hive.ql.index.compact.CompactIndexHandler"
    index_table: "k_index"
    columns: ["k"]
    deferred_rebuild: true
    create_time: 1798607829
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "2"
  "numRows": "2"
  "rawDataSize": "15"
  "totalSize": "17"
  "transient_lastDdlTime": "1798607829"
