-- Arrays, maps, structs and unions.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select array(1, 2.5, null), array(1, 'a'), map('k', 1, 'j', 2, 'k', 3), struct(1, 'a'),
  named_struct('X', 1), create_union(1, 1, 'a');
-- CHECK: [1,2.5,null] ["1","a"] {"k":3,"j":2} {"col1":1,"col2":"a"} {"x":1} {1:"a"}
select array(5, 6)[1], array(5, 6)[2], map(1, 'a')[1], map(1, 'a')[2], size(map(1, 2)), size(null),
  map_keys(map(1, 'a')), map_values(map(1, 'a'));
-- CHECK-NEXT: 6 NULL a NULL 1 -1 [1] ["a"]
select array_contains(array(1, null), 1), array_contains(array(1, null), 2),
  sort_array(array(2, null, 1));
-- CHECK-NEXT: true false [null,1,2]
select sort_array_by(array(struct(1, 'b'), struct(2, 'a')), 'col2'),
  extract_union(create_union(1, 1, 'a'), 1);
-- CHECK-NEXT: [{"col1":2,"col2":"a"},{"col1":1,"col2":"b"}] a
