-- How EXPLAIN writes expressions and the rarer operators. The expected lines are those of Hive 2.3.9.
-- RUN: %hivec --hiveconf hivec.explain.style=hive2 --hiveconf hive.cbo.enable=false -f %s | FileCheck %s --match-full-lines

set hive.auto.convert.join=false;
create table t (a int, b string, m map<string,struct<x:int>>);
create table p (a int) partitioned by (day string) skewed by (a) on (1) stored as rcfile;
alter table p add partition (day='1');

explain select case a when 1 then 'x' else 'y' end, case when a > 1 then 1 end, a in (1, 2), coalesce(a, 1), map(b, a), m['k'].x from t;
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: expressions: CASE (a) WHEN (1) THEN ('x') ELSE ('y') END (type: string), CASE WHEN ((a > 1)) THEN (1) END (type: int), (a) IN (1, 2) (type: boolean), COALESCE(a,1) (type: int), map(b:a) (type: map<string,int>), m['k'].x (type: int)

explain select cast(a as char(2)), cast(a as varchar(2)), cast(a as decimal(5,1)), cast(b as date), unix_timestamp(b), cast(b as timestamp) > timestamp '2020-01-02 03:04:05' from t;
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: expressions: CAST( a AS CHAR(2) (type: char(2)), CAST( a AS varchar(2)) (type: varchar(2)), CAST( a AS decimal(5,1)) (type: decimal(5,1)), CAST( b AS DATE) (type: date), to_unix_timestamp(b) (type: bigint), (CAST( b AS TIMESTAMP) > 2020-01-02 03:04:05.0) (type: boolean)

explain select b, count(distinct a), sum(a) from t group by b;
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: aggregations: count(DISTINCT a), sum(a)
-- CHECK: keys: b (type: string), a (type: int)
-- CHECK: key expressions: _col0 (type: string), _col1 (type: int)
-- CHECK: sort order: ++
-- CHECK: Map-reduce partition columns: _col0 (type: string)
-- CHECK: aggregations: count(DISTINCT KEY._col1:0._col0), sum(VALUE._col1)
-- CHECK: keys: KEY._col0 (type: string)

explain select count(*) from t group by a, b with rollup;
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: aggregations: count()
-- CHECK: keys: a (type: int), b (type: string), 0 (type: int)
-- CHECK: key expressions: _col0 (type: int), _col1 (type: string), _col2 (type: int)
-- CHECK: sort order: +++
-- CHECK: Map-reduce partition columns: _col0 (type: int), _col1 (type: string), _col2 (type: int)
-- CHECK: aggregations: count(VALUE._col0)
-- CHECK: keys: KEY._col0 (type: int), KEY._col1 (type: string), KEY._col2 (type: int)
-- CHECK: pruneGroupingSetId: true

explain select 1 from t left join p on t.a = p.a and t.b = 'x';
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: key expressions: a (type: int)
-- CHECK: sort order: +
-- CHECK: Map-reduce partition columns: a (type: int)
-- CHECK: key expressions: a (type: int)
-- CHECK: sort order: +
-- CHECK: Map-reduce partition columns: a (type: int)
-- CHECK: filter predicates:
-- CHECK: 0 {(VALUE._col0 = 'x')}

explain select sum(a) over (order by b rows between 1 preceding and 2 following), avg(a) over (order by b), collect_list(a) over (order by b) from t;
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: key expressions: 0 (type: int), b (type: string)
-- CHECK: sort order: ++
-- CHECK: Map-reduce partition columns: 0 (type: int)
-- CHECK: input alias: ptf_0
-- CHECK: input alias: ptf_1
-- CHECK: order by: _col1 ASC NULLS FIRST
-- CHECK: partition by: 0
-- CHECK: window functions:
-- CHECK: window function definition
-- CHECK: name: sum
-- CHECK: window function: GenericUDAFSumLong
-- CHECK: window frame: PRECEDING(1)~FOLLOWING(2)
-- CHECK: window function definition
-- CHECK: name: avg
-- CHECK: window function: GenericUDAFAverageEvaluatorDouble
-- CHECK: window frame: PRECEDING(MAX)~CURRENT
-- CHECK: window function definition
-- CHECK: name: collect_list
-- CHECK: window function: GenericUDAFMkCollectionEvaluator
-- CHECK: window frame: PRECEDING(MAX)~CURRENT

explain select transform(a) using 'cat' as x from t;
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: Transform Operator
-- CHECK: command: cat

explain select n from t lateral view outer explode(array(a)) e as n;
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: outer lateral view: true

explain select a from t tablesample (2 rows);
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: Row Limit Per Split: 2

explain select a from noop(on t partition by b order by a);
-- CHECK-LABEL: STAGE PLANS:
-- CHECK: key expressions: b (type: string), a (type: int)
-- CHECK: sort order: ++
-- CHECK: Map-reduce partition columns: b (type: string)
-- CHECK: input alias: t
-- CHECK: type: TABLE
-- CHECK: input alias: ptf_1
-- CHECK: name: noop
-- CHECK: order by: _col0 ASC NULLS FIRST
-- CHECK: partition by: _col1
