id: 3
storage_id: 15
create_time: 1798607829
parameters:
  "transient_lastDdlTime": "1798607829"
