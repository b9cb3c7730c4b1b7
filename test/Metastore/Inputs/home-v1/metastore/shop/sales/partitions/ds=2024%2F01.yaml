id: 1
storage_id: 3
create_time: 1798227922
storage:
  columns:
    - {name: "item", type: "int"}
    - {name: "price", type: "decimal(9,2)"}
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\"}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "6"
  "totalSize": "7"
  "transient_lastDdlTime": "1798227922"
