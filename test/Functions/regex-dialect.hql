-- Where Java's regular expressions differ from Perl's.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select regexp_replace('aβがЖ茶', '\\p{InGreek}|\\p{InCJK_Unified_Ideographs}|\\p{block=Hiragana}', '-'),
  regexp_replace('aβЖ，', '\\p{sc=Cyrl}|\\p{IsLatin}|\\p{InHalfwidth and Fullwidth Forms}', '-'),
  regexp_replace('a$1é', '\\p{javaJavaIdentifierStart}', '-'), regexp_replace('aé', '(?U)\\p{Lower}', '-');
-- CHECK: a--Ж- -β-- --1- --
select 'É' rlike '(?i)é', 'É' rlike '(?iu)é', 'K' rlike '(?i)[a-z]', 'A' rlike '(?i)\\p{Lower}', 'aA' rlike '(?i)(a)\\1';
-- CHECK-NEXT: false true true false true
select regexp_replace('12v 3v', '(?<=^\\d+)v', '-'), regexp_replace('a1 b2', '(?<!\\w+)\\w', '-'),
  regexp_replace('aab aa', '(?<=a{1,2}\\b)', '-'), split('abcdefg', '(?<=\\G.{3})');
-- CHECK-NEXT: 12- 3v -1 -2 aab aa- ["abc","def","g"]
select 'a\u2028b' rlike 'a.b', 'a\r' rlike '(?d)a.', 'a\u0085' rlike 'a$', 'a\u2028b' like 'a%_',
  hex(regexp_replace('a\r\nb\n', '(?m)^|$', '-'));
-- CHECK-NEXT: false true true false 2D612D0D0A2D622D0A2D
select regexp_replace('ab]c^', '[]^[c]]', '-'), regexp_replace('abc', '[^a[b]]', '-'),
  regexp_replace('a.b c', '(?x) \\Q.\\E b # note', '-'), regexp_replace('ab', '(?<n>a)\\0142', concat('$', '{n}')), 'a' rlike 'a\\2';
-- CHECK-NEXT: ab--- a-- a- c a false
select regexp_replace('e\u0301x y', '\\b', '|'), 'Σ' rlike '[\\u0080-\\uFFFF\\p{IsAlphabetic}]';
-- CHECK-NEXT: |éx| |y| true
select regexp_replace('a🍵b', '.', '-'), split('a🍵', ''), 'a🍵' rlike '[\\uD800-\\uDFFF]',
  regexp_replace('a🍵b', '[\\uD83C\\uDF00-\\uD83D\\uDDFF]', '');
-- CHECK-NEXT: --- ["a","?","?",""] true ab

-- Patterns that are large once their classes are spelled out, and a long text of pairs.
select 'abc' rlike '^(\\w+\\s?){1,1000}$', 'ab\né' rlike '^(.|\\n){0,2000}$',
  'KEY' rlike concat('(?i)', repeat('keyword|', 1500), 'key'), 'b' rlike concat(repeat('^keyword$|', 800), 'a'),
  'é a' rlike '^(\\b\\w*\\b.?){1,200}$', 'a' rlike '(?c)a';
-- CHECK-NEXT: true true true false true true
select regexp_replace(repeat('😀aé', 50000), '[\\ud800-\\udfffé]', '') = repeat(regexp_replace('😀aé', '[\\ud800-\\udfffé]', ''), 50000);
-- CHECK-NEXT: true
