id: 6
name: "depot"
comment: "One table of each kind"
location: "depot.db"
owner:
  name: "keeper"
parameters:
  "tier": "low"
