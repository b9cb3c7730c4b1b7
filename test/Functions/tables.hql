-- The functions that make rows.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select explode(map(1, 'a', 2, null));
-- CHECK:      1 a
-- CHECK-NEXT: 2 NULL
select posexplode(array(null, 7));
-- CHECK-NEXT: 0 NULL
-- CHECK-NEXT: 1 7
select inline(array(struct(1, 'a'), null));
-- CHECK-NEXT: 1 a
-- CHECK-NEXT: NULL NULL
select stack(2, 1, 'a', 2);
-- CHECK-NEXT: 1 a
-- CHECK-NEXT: 2 NULL
select replicate_rows(2L, 'a');
-- CHECK-NEXT: 2 a
-- CHECK-NEXT: 2 a
select json_tuple('{"a":[1,2.0],"b":null,"c":1.50}', 'a', 'b', 'c', 'd');
-- CHECK-NEXT: [1,2.0] NULL 1.5 NULL
select parse_url_tuple('http://example.com/p?k=1', 'HOST', 'QUERY:k', 'host');
-- CHECK-NEXT: example.com 1 NULL
