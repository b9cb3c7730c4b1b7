id: 1
storage_id: 1
name: "as_text"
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
  location: "depot.db/as_text"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "field.delim": "|"
      "serialization.format": "|"
constraints:
  - name: "pk_2639001253_0"
    type: PRIMARY KEY
    columns: ["id"]
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "52"
  "totalSize": "53"
  "transient_lastDdlTime": "1798607828"
