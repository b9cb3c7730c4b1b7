variables:
  day: 2024-03-01
  root: hdfs://namenode:8020/data
mounts:
  hdfs://namenode:8020/data: data
functions:
  com.example.udf.NormalizeCountry:
    parameters: [name]
    sql: CASE upper(trim(name)) WHEN 'UK' THEN 'GB' ELSE upper(trim(name)) END
schema: [schema]
