id: 6
storage_id: 6
name: "as_sequence"
type: MANAGED_TABLE
owner: "keeper"
create_time: 1798607828
storage:
  columns:
    - {name: "id", type: "int"}
    - {name: "name", type: "varchar(8)"}
    - {name: "price", type: "decimal(7,2)"}
    - {name: "made", type: "timestamp"}
    - {name: "tags", type: "array<string>"}
    - {name: "sizes", type: "map<string,int>"}
    - {name: "box", type: "struct<w:double,ok:boolean>"}
  location: "depot.db/as_sequence"
  input_format: "org.apache.hadoop.mapred.SequenceFileInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "serialization.format": "1"
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "52"
  "totalSize": "152"
  "transient_lastDdlTime": "1798607828"
