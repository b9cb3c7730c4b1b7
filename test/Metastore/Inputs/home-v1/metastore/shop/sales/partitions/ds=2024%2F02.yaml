id: 2
storage_id: 4
create_time: 1798227922
column_statistics:
  "price":
    min: "4.00"
    max: "4.00"
    nulls: 0
    distinct: 1
    last_analyzed: 1798227922
parameters:
  "COLUMN_STATS_ACCURATE": "{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"price\":\"true\"}}"
  "numFiles": "1"
  "numRows": "1"
  "rawDataSize": "10"
  "totalSize": "11"
  "transient_lastDdlTime": "1798227922"
