id: 4
storage_id: 6
name: "total"
type: VIRTUAL_VIEW
owner: "etl"
create_time: 1798227922
storage:
  columns:
    - {name: "price", type: "decimal(19,2)"}
  input_format: "org.apache.hadoop.mapred.TextInputFormat"
  output_format: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
view_original_text: "select sum(price) as price from shop.sales"
view_expanded_text: "select sum(`sales`.`price`) as `price` from `shop`.`sales`"
parameters:
  "transient_lastDdlTime": "1798227922"
