id: 2
storage_id: 2
name: "decimals"
type: MANAGED_TABLE
owner: "root"
create_time: 1798595236
storage:
  columns:
    - {name: "k", type: "decimal(5,2)"}
  location: "decimals"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "serialization.format": "1"
  num_buckets: 2
  bucket_columns: ["k"]
  sort_columns:
    - {name: "k"}
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "SORTBUCKETCOLSPREFIX": "TRUE"
  "bucketing_version": "2"
  "numFiles": "2"
  "numRows": "24"
  "rawDataSize": "112"
  "totalSize": "136"
  "transient_lastDdlTime": "1798595236"
