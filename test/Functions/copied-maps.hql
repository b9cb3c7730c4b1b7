-- A function that keeps a copy of a map gives its keys in the order of Java's HashMap.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select collect_set(map('z', 1, 'b', 2, 'a', 3, 'q1', 4)),
       collect_list(named_struct('m', map(20L, 1, 3L, 2, 17L, 3)));
-- CHECK: [{"a":3,"b":2,"q1":4,"z":1}] [{"m":{17:3,3:2,20:1}}]
select sort_array(array(map(20, 1, 3, 2, 17, 3))),
       sort_array_by(array(named_struct('i', 1, 'm', map('z', 1, 'b', 2, 'a', 3))), 'i');
-- CHECK-NEXT: [{17:3,3:2,20:1}] [{"i":1,"m":{"a":3,"b":2,"z":1}}]
