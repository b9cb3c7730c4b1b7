id: 13
storage_id: 16
name: "stock"
type: MANAGED_TABLE
owner: "keeper"
create_time: 1798607829
storage:
  columns:
    - {name: "id", type: "int"}
    - {name: "n", type: "int"}
  location: "depot.db/stock"
  input_format: "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.ql.io.orc.OrcSerde"
    parameters:
      "serialization.format": "1"
  num_buckets: 2
  bucket_columns: ["id"]
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "2"
  "numRows": "2"
  "rawDataSize": "32"
  "totalSize": "358"
  "transactional": "true"
  "transient_lastDdlTime": "1798607829"
