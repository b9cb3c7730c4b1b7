-- A literal's character set has any of Java's names, and bytes that it lacks are U+FFFD.
-- RUN: %hivec -f %s | FileCheck %s --match-full-lines

select _MS936 0xB2E8, _ISO8859_1 0xE9, hex(_UTF8 0x61E9);
-- CHECK: 茶 é 61EFBFBD
