-- Aggregates over a group of several rows, a group of NULLs, a group of one, and no rows.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

create table r (g string, n int, x double, m decimal(4,1), w string);
insert into r values ('a', 1, 2.0, 1.5, 'p q'), ('a', 2, 4.0, 2.5, 'p q'), ('a', 2, 9.0, null, 'p r'),
  ('a', 7, null, 0.5, 'q'), ('b', null, null, null, null), ('c', 5, 1.0, 9.9, '3');

select g, count(*), count(n), count(distinct n), sum(n), sum(m), sum(w), avg(n), avg(m), min(w), max(x)
from r group by g order by g;
-- CHECK:      a 4 4 3 12 4.5 0.0 3.0 1.50000 p q 9.0
-- CHECK-NEXT: b 1 0 0 NULL NULL NULL NULL NULL NULL NULL
-- CHECK-NEXT: c 1 1 1 5 9.9 3.0 5.0 9.90000 3 1.0
select count(n), sum(n), avg(m), max(w), collect_list(n), percentile(n, 0.5), variance(n)
from r where n > 100;
-- CHECK-NEXT: 0 NULL NULL NULL [] NULL NULL

-- A NULL field wins neither.
select min(struct(m, n)), max(struct(m, n)) from r where g = 'a';
-- CHECK-NEXT: {"col1":0.5,"col2":7} {"col1":2.5,"col2":2}

select g, round(variance(n), 6), round(var_samp(n), 6), round(stddev_samp(n), 6),
  round(covar_pop(n, x), 6), round(covar_samp(n, x), 6), round(corr(n, x), 6)
from r group by g order by g;
-- CHECK-NEXT: a 5.5 7.333333 2.708013 1.0 1.5 0.720577
-- CHECK-NEXT: b NULL NULL NULL NULL NULL NULL
-- CHECK-NEXT: c 0.0 0.0 0.0 0.0 NULL NULL
select g, regr_count(x, n), regr_slope(x, n), regr_intercept(x, n), round(regr_r2(x, n), 6),
  regr_avgy(m, n), regr_syy(x, n), regr_sxy(x, n)
from r group by g order by g;
-- CHECK-NEXT: a 3 4.5 -2.5 0.519231 1.50000 26.0 3.0
-- CHECK-NEXT: b 0 NULL NULL NULL NULL NULL NULL
-- CHECK-NEXT: c 1 NULL NULL NULL 9.90000 0.0 0.0

select collect_list(n), collect_set(n), percentile(n, array(0.25, 0.5)), percentile_approx(n, 0.5),
  histogram_numeric(n, 2).y
from r where g = 'a';
-- CHECK-NEXT: [1,2,2,7] [1,2,7] [1.75,2.0] 1.5 [3.0,1.0]
select ngrams(split(w, ' '), 2, 1), context_ngrams(split(w, ' '), array('p', null), 1) from r;
-- CHECK-NEXT: [{"ngram":["p","q"],"estfrequency":2.0}] [{"ngram":["q"],"estfrequency":2.0}]
select percentile_cont(0.5) within group (order by x), percentile_disc(0.5) within group (order by x),
  approx_distinct(n)
from r;
-- CHECK-NEXT: 3.0 2.0 4
