-- Characters beyond U+FFFF, the cases of letters, and Java's character sets.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select length('a🍵b'), substr('a🍵b', 2, 2), substr('a🍵b', 3), substr('a🍵b', -3, 1), lpad('🍵', 5, '🍵'),
  rpad('a🍵', 2, 'x');
-- CHECK: 3 🍵 ?b ? 🍵?🍵 a?
select instr('🍵ab', 'b'), locate('a', '🍵aa', 3), levenshtein('🍵', 'a'), mask('a🍵', 'X', 'x', 'n', '*'),
  printf('%3s|%.1s', '🍵', '🍵'), translate('a🍵', '🍵', 'b');
-- CHECK-NEXT: 3 2 2 x**  🍵|? ab
select reflect2('a🍵b', 'length'), reflect2('a🍵b', 'indexOf', 'b'), reflect2('a🍵b', 'substring', 3),
  reflect2('🍵', 'compareTo', 'ｱ'), reflect2('İ', 'equalsIgnoreCase', 'i');
-- CHECK-NEXT: 4 3 b -10037 true
select upper('ﬁŉǰᾳ'), hex(lower('İ')), lower('ΑΣ ΑΣ.Α Σ'), initcap('ǆa ßb'), hex(upper('ა'));
-- CHECK-NEXT: FIʼNJ̌ΑΙ 69CC87 ας ασ.α σ ǅa ßb E18390
select hex(encode('茶', 'MS936')), hex(encode('①\\', 'ms932')), hex(encode('€', 'GBK')),
  hex(encode('A', 'ebcdic-cp-us')), hex(encode('é', 'MacRoman')), hex(encode('🍵', 'GB18030'));
-- CHECK-NEXT: B2E8 87405C A2E3 C1 8E 9439BB35
select hex(encode('a', 'UnicodeLittle')), hex(encode('🍵', 'UTF_32LE')), hex(encode('🍵', 'CESU8')),
  hex(encode('あ', 'ISO2022JP')), decode(unhex('FFFE000041000000'), 'UTF32'), decode(unhex('8FB0A1'), 'eucjis');
-- CHECK-NEXT: FFFE6100 75F30100 EDA0BCEDBDB5 1B244224221B2842 A 丂
select reflect('java.net.URLEncoder', 'encode', 'a é', 'UTF-16');
-- CHECK-NEXT: a+%FE%FF%00%E9

-- Hive puts a constant map into a hash table.
select str_to_map('one:1,two:2,b:3,a:4'), str_to_map(concat('one:1,two:2,b:3,a:', n)) from (select explode(array(4)) n) t;
-- CHECK-NEXT: {"a":"4","b":"3","one":"1","two":"2"} {"one":"1","two":"2","b":"3","a":"4"}
