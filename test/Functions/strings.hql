-- Measuring, cutting, joining and searching text.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select length('héllo'), octet_length('héllo'), reverse('héllo'), upper('straße'), lower('ΟΔΟΣ'),
  initcap('hELLO big-wORLD');
-- CHECK: 5 6 olléh STRASSE οδος Hello Big-world
select substr('héllo', 2, 2), substr('héllo', -2), substr('héllo', 0, 1),
  length(substr('héllo', -9)), substring_index('a.b.c', '.', -2), substring_index('a..b', '..', -1);
-- CHECK-NEXT: él lo h 0 b.c .b
select concat('a', 1, 2.50), concat('a', null), concat_ws('-', 'a', null, array('b', null)),
  repeat('ab', 2), length(space(-1));
-- CHECK-NEXT: a12.5 NULL a-b-null abab 0
select lpad('é', 4, 'xy'), rpad('abc', 2, 'x'), lpad('abc', 2, ''), hex(trim(' \ta ')),
  hex(ltrim(' a ')), hex(rtrim(' a '));
-- CHECK-NEXT: xyxé ab NULL 0961 6120 2061
select instr('héllo', 'l'), locate('l', 'héllo', 4), locate('l', 'héllo', 0),
  find_in_set('b', 'a,b'), find_in_set('a,b', 'a,b'), field(1, 1L, 1), elt(2, 'a', 'b'),
  elt(3, 'a');
-- CHECK-NEXT: 3 4 0 2 0 2 b NULL
select replace('aXbX', 'X', '--'), translate('abcdé', 'aabé', 'xyz'), levenshtein('flaw', 'lawn');
-- CHECK-NEXT: a--b-- xzcd 2
select soundex('Ashcraft'), soundex('Tymczak'), soundex('Pfister'), soundex('Müller');
-- CHECK-NEXT: A261 T522 P236 NULL
select sentences('It costs 1,000.5 or $5, e.g. here. Well-known? Yes!');
-- CHECK-NEXT{LITERAL}: [["It","costs","1,000.5","or","e.g","here"],["Well-known"],["Yes"]]
select typeof(concat(cast('a' as char(2)), cast('b' as char(3)))),
  typeof(concat(cast('a' as char(2)), cast('b' as varchar(3)))),
  typeof(upper(cast('a' as varchar(3)))), typeof(substr(binary('a'), 1));
-- CHECK-NEXT: char(5) varchar(5) varchar(3) binary
select sentences('?Who');
-- CHECK-NEXT{LITERAL}: [[],["Who"]]
