id: 11
storage_id: 13
name: "totals"
type: MATERIALIZED_VIEW
owner: "keeper"
create_time: 1798607829
storage:
  columns:
    - {name: "n", type: "bigint"}
  location: "depot.db/totals"
  input_format: "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"
  serde:
    library: "org.apache.hadoop.hive.ql.io.orc.OrcSerde"
    parameters:
      "serialization.format": "1"
view_original_text: "select sum(n) as n from moves"
view_expanded_text: "select sum(`moves`.`n`) as `n` from `depot`.`moves`"
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "8"
  "totalSize": "209"
  "transient_lastDdlTime": "1798607829"
