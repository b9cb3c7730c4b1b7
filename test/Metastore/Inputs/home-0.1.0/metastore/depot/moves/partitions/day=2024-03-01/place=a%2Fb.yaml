id: 1
storage_id: 9
create_time: 1798607829
storage:
  columns:
    - {name: "item", type: "int"}
    - {name: "n", type: "int"}
column_statistics:
  "n":
    min: "4"
    max: "4"
    nulls: 0
    distinct: 1
    last_analyzed: 1798607829
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"n\":\"true\"}}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "3"
  "totalSize": "4"
  "transient_lastDdlTime": "1798607829"
