-- Only the partitions that a filter allows are read, and the filter is then dropped.
-- RUN: %hivec -i %S/Inputs/shop.hql -f %s | FileCheck %s
-- RUN: not %hivec -i %S/Inputs/shop.hql -e 'set hive.mapred.mode=strict; select * from sale' 2>&1 \
-- RUN:   | FileCheck %s --check-prefix=STRICT
-- RUN: not %hivec -i %S/Inputs/shop.hql \
-- RUN:   -e 'set hive.limit.query.max.table.partition=2; select * from sale' 2>&1 \
-- RUN:   | FileCheck %s --check-prefix=MANY
-- STRICT: every partition of 'sale' is read{{.*}}[Error 10041]
-- MANY: 3 partitions of 'sale' would be read{{.*}}[Error 20005]

explain dependency select * from sale where upper(day) = 'TUE' or (day = 'wed' and amount > 0);
-- CHECK: "input_partitions":[{"partitionName":"default@sale@day=tue"},{"partitionName":"default@sale@day=wed"}]

explain dependency select * from sale where (day, amount) in (('tue', 30), ('tue', 5));
-- CHECK: "input_partitions":[{"partitionName":"default@sale@day=tue"}]

explain select amount from sale where day > 'mon';
-- CHECK-LABEL: STAGE PLANS
-- CHECK-NOT: Filter Operator
-- CHECK: ListSink

set hivec.optimize=false;
explain dependency select * from sale where day = 'tue';
-- CHECK: day=mon{{.*}}day=tue{{.*}}day=wed
