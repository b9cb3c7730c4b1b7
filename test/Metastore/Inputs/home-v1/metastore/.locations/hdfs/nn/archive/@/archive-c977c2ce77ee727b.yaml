database: "shop"
table: "archive"
