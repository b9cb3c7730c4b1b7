-- Among equally frequent n-grams, Hive keeps the last in its hash table, and lists them by text.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select g.ngram from (select ngrams(split('zeta b one a two three q', ' '), 2, 3) gs) t
  lateral view explode(gs) x as g;
-- CHECK: ["a","two"]
-- CHECK-NEXT: ["two","three"]
-- CHECK-NEXT: ["zeta","b"]
