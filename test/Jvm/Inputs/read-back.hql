-- Reads the files that the other engine wrote with the SerDe.
CREATE EXTERNAL TABLE other_text (id INT, s STRING) ROW FORMAT SERDE 'com.example.PairsSerDe' STORED AS SEQUENCEFILE
LOCATION '${other}/text';
CREATE EXTERNAL TABLE other_bytes LIKE other_text LOCATION '${other}/bytes';
CREATE EXTERNAL TABLE other_map LIKE other_text LOCATION '${other}/map';
SELECT 'other text', * FROM other_text;
SELECT 'other bytes', * FROM other_bytes;
SELECT 'other map', * FROM other_map;
