roles:
  - {name: "admin", owner: "admin"}
  - {name: "public", owner: "public"}
  - {name: "analysts", owner: "etl", create_time: 1798235704}
