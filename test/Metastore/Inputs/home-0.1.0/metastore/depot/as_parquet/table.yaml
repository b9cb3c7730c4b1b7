id: 3
storage_id: 3
name: "as_parquet"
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
  location: "depot.db/as_parquet"
  input_format: "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe"
    parameters:
      "serialization.format": "1"
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "56"
  "totalSize": "1915"
  "transient_lastDdlTime": "1798607828"
