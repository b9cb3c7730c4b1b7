-- A plain call of each aggregate, window function and table function.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

-- x has the mean 3 and the squared deviations 14; y has 5 and 20; their products add up to 14.
create table t (id int, x int, y int);
insert into t values (1, 1, 2), (2, 2, 6), (3, 3, 4), (4, 6, 8), (5, null, null);

select count(*), count(x), sum(x), avg(x), min(x), max(x), collect_list(x), collect_set(x % 2) from t;
--> 5 | 4 | 12 | 3.0 | 1 | 6 | [1,2,3,6] | [1,0]
select `$sum0`(x), sum(x) from t where id = 5;
--> 0 | NULL
select variance(x), var_pop(y), round(var_samp(x), 4), round(std(x), 4), round(stddev(y), 4), round(stddev_pop(x), 4),
  round(stddev_samp(x), 4)
from t;
--> 3.5 | 5.0 | 4.6667 | 1.8708 | 2.2361 | 1.8708 | 2.1602
select round(covar_pop(y, x), 4), round(covar_samp(y, x), 4), round(corr(y, x), 4) from t;
--> 3.5 | 4.6667 | 0.8367
select regr_count(y, x), regr_avgx(y, x), regr_avgy(y, x), round(regr_sxx(y, x), 4), round(regr_syy(y, x), 4),
  round(regr_sxy(y, x), 4), round(regr_slope(y, x), 4), round(regr_intercept(y, x), 4), round(regr_r2(y, x), 4)
from t;
--> 4 | 3.0 | 5.0 | 14.0 | 20.0 | 14.0 | 1.0 | 2.0 | 0.7
select percentile(x, 0.5), percentile_approx(x, 0.5), histogram_numeric(x, 2) from t;
--> 2.5 | 2.0 | [{"x":2.0,"y":3.0},{"x":6.0,"y":1.0}]
select percentile_cont(x, 0.75), percentile_disc(x, 0.75), approx_distinct(x) from t;
--> 3.75 | 3.0 | 4
select s.columntype, s.min, s.max, s.countnulls from (select compute_stats(x, 16) s from t) u;
--> Long | 1 | 6 | 1
select in_bloom_filter(6, f), in_bloom_filter(4, f) from (select bloom_filter(x) f from t) u;
--> true | false
select ngrams(array('a', 'b', 'a', 'b'), 2, 1), context_ngrams(array('a', 'b', 'a', 'b'), array('b', null), 1);
--> [{"ngram":["a","b"],"estfrequency":2.0}] | [{"ngram":["a"],"estfrequency":1.0}]
select grouping(x), count(*) from t where x = 1 group by x with rollup order by 1;
--> 0 | 1
--> 1 | 1

-- By id div 2, the rows tie as 1, 2 and 3, 4 and 5.
select row_number() over (order by id), rank() over w, dense_rank() over w, percent_rank() over w, cume_dist() over w,
  ntile(2) over (order by id)
from t window w as (order by id div 2) order by 1;
--> 1 | 1 | 1 | 0.0 | 0.2 | 1
--> 2 | 2 | 2 | 0.25 | 0.6 | 1
--> 3 | 2 | 2 | 0.25 | 0.6 | 1
--> 4 | 4 | 3 | 0.75 | 1.0 | 2
--> 5 | 4 | 3 | 0.75 | 1.0 | 2
select id, lead(y) over w, lag(y, 2, 0) over w, first_value(y) over w, last_value(y, true) over w
from t where id > 2 window w as (order by id) order by id;
--> 3 | 8 | 0 | 4 | 4
--> 4 | NULL | 0 | 4 | 8
--> 5 | NULL | 4 | 4 | 8

select explode(array('a', 'b'));
--> a
--> b
select posexplode(array('a'));
--> 0 | a
select inline(array(struct(1, 'a')));
--> 1 | a
select stack(2, 1, 'a', 2, 'b');
--> 1 | a
--> 2 | b
select replicate_rows(2L, 'a');
--> 2 | a
--> 2 | a
select json_tuple('{"a":1,"b":"x"}', 'b', 'a');
--> x | 1
select parse_url_tuple('http://example.com/p?k=v', 'PATH', 'QUERY:k');
--> /p | v
