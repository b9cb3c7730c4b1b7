-- XPath 1.0: its axes, operators and functions.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

create table t as select '<a x="1"><b>茶叶🍵z</b><b k="2">2<c>3</c>t<![CDATA[<u>]]></b><!--n--><d> 4.5  w </d><b>7</b></a>' s;
select xpath_int(s, 'string-length(a/b)'), xpath_string(s, 'substring(a/b, 2, 3)'),
  xpath_string(s, 'translate(a/b, "茶z", "é")'), xpath(s, '//b[substring(., 1, 1) = "茶"]/text()') from t;
-- CHECK: 5 叶🍵 é叶🍵 ["茶叶🍵z"]
select xpath(s, '//@*'), xpath_string(s, '//b[2]'), xpath_string(s, '//b[last()]'), xpath(s, '//comment()'),
  xpath_int(s, 'count(//node())'), xpath_string(s, 'name(/*)') from t;
-- CHECK-NEXT: ["1","2"] 23t<u> 7 ["n"] 13 a
select xpath(s, '//c/ancestor::*/@*'), xpath(s, '//c/preceding::text()'), xpath_int(s, 'count(//c/following::*)'),
  xpath_string(s, '//d/preceding-sibling::*[1]/@k'), xpath_string(s, '(//b|//c)[3]'),
  xpath_string(s, '//c/../following-sibling::b') from t;
-- CHECK-NEXT: ["1","2"] ["茶叶🍵z","2"] 2 2 3 7
select xpath_boolean(s, '//b = 7'), xpath_boolean(s, '//b != 7'), xpath_boolean(s, '//c > //b'),
  xpath_boolean(s, '//x = false() and not(a/b[4])'), xpath_string(s, 'normalize-space(//d)') from t;
-- CHECK-NEXT: true true false true 4.5 w
select xpath_string(s, '1 div 4 - -2 * 3 mod 4'), xpath_string(s, 'concat(1 div 0, round(-0.5), true())'),
  xpath_string(s, 'substring("12345", 1.5, 2.6)'), xpath_string(s, 'substring-after("a.b", ".")'),
  xpath_double(s, 'number("1e3")') from t;
-- CHECK-NEXT: 2.25 Infinity0true 234 b NaN

-- Large numbers, the order of attributes, and large documents.
select xpath_string('<a/>', '1000000000000000000000000'), xpath_string('<a>-12345678901234567890</a>', 'number(a)'),
  xpath('<a z="1" b="2" m="3"/>', 'a/@*'), xpath_string('<a z="1" b="2"><!-- & --><![CDATA[&]]></a>', 'a/@z/..');
-- CHECK-NEXT: 1000000000000000000000000 -12345678901234567000 ["2","3","1"] &
select length(xpath_string(concat('<a>', repeat('0123456789<![CDATA[y]]>', 8000), '</a>'), 'a')),
  xpath_int(concat('<r>', repeat('<a>1</a>', 20000), '</r>'), 'count(//a/following-sibling::a[1])');
-- CHECK-NEXT: 88000 19999

-- RUN: not %hivec -e "select xpath('<!DOCTYPE a [<!ENTITY e \"hello\">]><a>&e;</a>', 'a')" 2>&1 \
-- RUN:   | grep "an entity of its own is not implemented"
