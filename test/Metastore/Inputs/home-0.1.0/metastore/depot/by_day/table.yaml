id: 12
storage_id: 14
name: "by_day"
type: VIRTUAL_VIEW
owner: "keeper"
create_time: 1798607829
partition_keys:
  - {name: "day", type: "date"}
storage:
  columns:
    - {name: "n", type: "int"}
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
view_original_text: "select n, day from moves"
view_expanded_text: "select `moves`.`n`, `moves`.`day` from `depot`.`moves`"
parameters:
  "transient_lastDdlTime": "1798607829"
