id: 4
storage_id: 4
name: "as_avro"
type: MANAGED_TABLE
owner: "keeper"
create_time: 1798607828
storage:
  columns:
    - {name: "id", type: "int", comment: ""}
    - {name: "name", type: "varchar(8)", comment: ""}
    - {name: "price", type: "decimal(7,2)", comment: ""}
    - {name: "made", type: "timestamp", comment: ""}
    - {name: "tags", type: "array<string>", comment: ""}
    - {name: "sizes", type: "map<string,int>", comment: ""}
    - {name: "box", type: "struct<w:double,ok:boolean>", comment: ""}
  location: "depot.db/as_avro"
  input_format: "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.avro.AvroSerDe"
    parameters:
      "serialization.format": "1"
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "0"
  "totalSize": "906"
  "transient_lastDdlTime": "1798607828"
