-- Independent stages run at the same time: each of these two waits for the other to start.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %hivec -i %S/Inputs/shop.hql -d meet='sh %S/Inputs/meet.sh' -d t=%t -f %s | FileCheck %s

set hive.exec.parallel=true;
select a.k, a.n, b.n
from (select k, count(*) n
      from (select transform(id) using '${meet} ${t}/a ${t}/b' as k from item) x group by k) a
join (select k, count(*) n
      from (select transform(item_id) using '${meet} ${t}/b ${t}/a' as k from sale) y group by k) b
on a.k = b.k;
-- CHECK: 1 1 2
-- CHECK-NEXT: 2 1 1
