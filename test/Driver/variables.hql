-- A bare name is a hivevar; only inside a setting's value may it name a setting.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines
-- RUN: %hivec --check %s 2>&1 | grep 'the setting is ${hiveconf:a}'

set a=1;
set b=${a}2;
set b;
-- CHECK: b=12
select '${hiveconf:b}', '${b}', '${a}';
-- CHECK-NEXT: 12 ${b} ${a}
