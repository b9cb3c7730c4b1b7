-- Bytes that are no UTF-8 are U+FFFD to the functions that Hive writes on Java's strings.
-- RUN: printf 'caf\351, \2435\001\243\n' > %t.txt
-- RUN: %hivec --hivevar file=%t.txt -f %s | FileCheck %s --match-full-lines

create table t (s string, u string);
load data local inpath '${hivevar:file}' into table t;
select length(s), octet_length(s), instr(s, '5'), locate(u, s, 5), levenshtein(s, u) from t;
-- CHECK: 8 12 8 7 7
select concat(s, u), concat_ws(u, array(s, s)), substr(s, 4, 4), substr(s, -2), trim(s) from t;
-- CHECK-NEXT: caf�, �5� caf�, �5�caf�, �5 �, � �5 caf�, �5
select upper(s), lpad(u, 3, s), replace(s, u, '!'), substring_index(s, u, 1), mask(s) from t;
-- CHECK-NEXT: CAF�, �5 ca� caf!, !5 caf xxx�, �n
select printf('%3s', u), reflect2(s, 'length'), cast(s as varchar(7)), hex(encode(u, 'UTF-8')) from t;
-- CHECK-NEXT:   � 8 caf�, � EFBFBD
select s like 'caf_, _5', s like 'c%�%5', s rlike '^caf.,', s rlike '\\uFFFD', s rlike u from t;
-- CHECK-NEXT: true true true true true
select regexp_replace(s, '[^ -~]', '#'), regexp_extract(s, '(.)5'), split(s, ','), str_to_map(s) from t;
-- CHECK-NEXT: caf#, #5 � ["caf�"," �5"] {"caf�":null," �5":null}
select parse_url(concat('http://h/', s), 'PATH') from t;
-- CHECK-NEXT: /caf�, �5
select get_json_object(cast(unhex(concat('7B226B223A22', hex(s), '227D')) as string), '$.k'),
  xpath_string(cast(unhex(concat('3C613E', hex(s), '3C2F613E')) as string), 'a') from t;
-- CHECK-NEXT: caf�, �5 caf�, �5

-- These work on the bytes.
select hex(s), hex(reverse(s)), hex(repeat(u, 2)), ascii(u), s like '%�%', find_in_set(u, s) from t;
-- CHECK-NEXT: 636166E92C20A335 3520A32CE9666163 A3A3 -93 false 0

-- Half of a pair in JSON is a question mark.
select get_json_object('{"a":"x\\ud83c","b":1}', '$'), get_json_object('{"a":"\\udf75\\ud83c\\udf75"}', '$.a');
-- CHECK-NEXT: {"a":"x?","b":1} ?🍵
select json_tuple('{"a":"\\\\ud83c\\ud83c","b":1}', 'a', 'b');
-- CHECK-NEXT: \ud83c? 1
