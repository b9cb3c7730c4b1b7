-- JSON, XML and URLs.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select get_json_object('{"a":{"b":[1,2.50,null]}}', '$.a'),
  get_json_object('{"a":[{"b":1},{"b":2}]}', '$.a[*].b'), get_json_object('[{"a":"x"}]', '$[0].a');
-- CHECK: {"b":[1,2.5,null]} [1,2] x
select get_json_object('[{"a":1}]', '$.a'), get_json_object('{"a":1}', "$['a']"),
  get_json_object('{"a":', '$.a'), get_json_object('{"a":1} rest', '$.a');
-- CHECK-NEXT: NULL NULL NULL 1
select xpath('<a><b k="1">x</b><b>y</b></a>', '//b/text()|//@k'),
  xpath_string('<a>x<b>y</b></a>', 'a'), xpath_boolean('<a/>', 'a/b');
-- CHECK-NEXT: ["1","x","y"] xy false
select xpath_int('<a><b>2</b><b>3.9</b></a>', 'sum(a/b)'), xpath_double('<a>x</a>', 'a'),
  xpath_long('<a>x</a>', 'a');
-- CHECK-NEXT: 5 NaN 0
select parse_url('https://u@example.com:8/p?k=1&j=2#r', 'HOST'),
  parse_url('https://example.com/p?k=1&j=2', 'QUERY', 'j'), parse_url('example.com', 'HOST');
-- CHECK-NEXT: example.com 2 NULL
select get_json_object('[1,2]', '$'), xpath_string('<p:a xmlns:p="u"><p:b>1</p:b></p:a>', 'a/b');
-- CHECK-NEXT: [1,2] 1
