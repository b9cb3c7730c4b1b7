id: 1
storage_id: 1
name: "items"
type: MANAGED_TABLE
owner: "etl"
create_time: 1798227922
storage:
  columns:
    - {name: "id", type: "int", comment: "the key"}
    - {name: "tags", type: "array<string>"}
  location: "shop.db/items"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "colelction.delim": "|"
      "field.delim": ","
      "serialization.format": ","
  num_buckets: 1
  bucket_columns: ["id"]
  sort_columns:
    - {name: "id", ascending: false}
  skew:
    columns: ["id"]
    values:
      - ["1"]
constraints:
  - name: "items_key"
    type: PRIMARY KEY
    columns: ["id"]
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "SORTBUCKETCOLSPREFIX": "TRUE"
  "numFiles": "0"
  "numRows": "0"
  "rawDataSize": "0"
  "totalSize": "0"
  "transient_lastDdlTime": "1798227922"
