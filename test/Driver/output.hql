-- RUN: %hivec --output csv %s | FileCheck %s --check-prefix=CSV --match-full-lines
-- RUN: %hivec --output json %s | FileCheck %s --check-prefix=JSON --match-full-lines
-- RUN: %hivec --output table %s | FileCheck %s --check-prefix=TABLE --strict-whitespace
-- RUN: not %hivec -e 'set hive.fetch.output.serde=a.B' 2>&1 | FileCheck %s --check-prefix=SERDE
select 12 as n, 'a "b",\tc' as text, '' as empty, cast(null as int) as gap, map('k', array(1.5)) as m;

-- CSV:      n,text,empty,gap,m
-- CSV-NEXT: 12,"a ""b"", c","",,"{""k"":[1.5]}"

-- JSON: {"n":12,"text":"a \"b\",\tc","empty":"","gap":null,"m":{"k":[1.5]}}

-- TABLE:      +----+-----------+-------+------+-------------+
-- TABLE-NEXT: |  n | text      | empty |  gap | m           |
-- TABLE-NEXT: +----+-----------+-------+------+-------------+
-- TABLE-NEXT: | 12 | a "b",\tc |       | NULL | {"k":[1.5]} |
-- TABLE-NEXT: +----+-----------+-------+------+-------------+

-- SERDE: hive.fetch.output.serde=a.B is not implemented [Error 90001]
