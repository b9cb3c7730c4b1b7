id: 8
storage_id: 8
name: "moves"
type: MANAGED_TABLE
owner: "keeper"
create_time: 1798607829
partition_keys:
  - {name: "day", type: "date"}
  - {name: "place", type: "string"}
storage:
  columns:
    - {name: "item", type: "int"}
    - {name: "n", type: "int"}
    - {name: "note", type: "string"}
  location: "depot.db/moves"
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
    parameters:
      "serialization.format": "1"
constraints:
  - name: "fk_1581016333_0"
    type: FOREIGN KEY
    columns: ["item"]
    parent_database: "depot"
    parent_table: "as_text"
    parent_columns: ["id"]
  - name: "dc_1581016333_1"
    type: DEFAULT
    columns: ["n"]
    expression: "1"
    enable: true
  - {name: "cc_1581016333_2", type: CHECK, expression: "n > 0", enable: true}
parameters:
  "last_modified_by": "keeper"
  "last_modified_time": "1798607829"
  "transient_lastDdlTime": "1798607829"
