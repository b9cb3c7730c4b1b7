-- The forms of EXPLAIN.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s
-- RUN: %hivec -i %S/Inputs/shop.hql -e 'explain formatted select "a\"", count(*) from item' \
-- RUN:   | %python -m json.tool | FileCheck %s --check-prefix=JSON
-- JSON: "STAGE DEPENDENCIES"
-- JSON: "ROOT STAGE": "TRUE"
-- JSON: "Map Operator Tree:": [
-- JSON: "alias:": "item"
-- RUN: %hivec --hiveconf hive.log.explain.output=true -e 'select 1' 2>&1 >/dev/null \
-- RUN:   | FileCheck %s --check-prefix=LOG
-- LOG: STAGE PLANS:
-- RUN: %hivec --explain --emit=dot -e 'select "a\"b" x union all select "c" order by x' \
-- RUN:   | FileCheck %s --check-prefix=DOT
-- DOT: digraph plan {
-- DOT: label="Stage-1: Map Reduce"
-- DOT: expressions: 'a\"b'

explain analyze select name from item where price = 7;
-- CHECK: Statistics: Num rows: 4/4
-- CHECK: predicate: (price = 7)
-- CHECK-NEXT: Statistics: Num rows: 1/2 {{.*}} Time:

explain logical select price, count(*) from item group by price order by price;
-- CHECK: LOGICAL PLAN:
-- CHECK-NEXT: item
-- CHECK-NEXT: TableScan (TS_0)
-- CHECK-COUNT-2: Reduce Output Operator (RS_

explain authorization insert into copy select id, 1 from item;
-- CHECK: INPUTS:
-- CHECK-NEXT: default@item
-- CHECK-NEXT: OUTPUTS:
-- CHECK-NEXT: default@copy
-- CHECK: OPERATION:
-- CHECK-NEXT: QUERY

explain vectorization select count(*) from item;
-- CHECK: PLAN VECTORIZATION:
-- CHECK: Execution mode: vectorized

explain vectorization only detail select id from item where name > 1;
-- CHECK: kernels: cast(string) -> double, >(double, double) -> boolean
-- CHECK-NEXT: batch columns: id:int

explain select grouping(id), count(*) over (), lag(id) over (order by id) from item group by id with rollup;
-- CHECK: isStar: true
-- CHECK: window function: GenericUDAFLagEvaluator
-- CHECK: (type: tinyint)

explain ast select 1;
-- CHECK: ABSTRACT SYNTAX TREE:
-- CHECK: TOK_SELEXPR

set hivec.explain.style=classic;
explain select 1;
-- CHECK: ABSTRACT SYNTAX TREE:
-- CHECK-NEXT: (TOK_QUERY
-- CHECK: STAGE DEPENDENCIES:
