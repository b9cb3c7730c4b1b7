id: 2
storage_id: 2
name: "as_orc"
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
  location: "depot.db/as_orc"
  input_format: "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.ql.io.orc.OrcSerde"
    parameters:
      "serialization.format": "1"
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "56"
  "totalSize": "997"
  "transient_lastDdlTime": "1798607828"
