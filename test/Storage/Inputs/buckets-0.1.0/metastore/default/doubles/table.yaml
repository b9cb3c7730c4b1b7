id: 1
storage_id: 1
name: "doubles"
type: MANAGED_TABLE
owner: "root"
create_time: 1798595236
storage:
  columns:
    - {name: "k", type: "double"}
  location: "doubles"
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
  "rawDataSize": "86"
  "totalSize": "110"
  "transient_lastDdlTime": "1798595236"
