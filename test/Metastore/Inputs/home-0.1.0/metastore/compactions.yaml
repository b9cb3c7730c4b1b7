- id: 1
  database: "depot"
  table: "stock"
  type: "MAJOR"
  state: "succeeded"
  start_time: 1798607829
  duration_ms: 2
