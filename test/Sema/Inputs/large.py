"""Prints long statements."""

import sys


def repeat(pattern, count, separator=", "):
    return separator.join(pattern.format(n, n + 1) for n in range(count))


def count(label, source):
    print(f"select concat('{label} ', count(*)) from {source};")


if sys.argv[1:] == ["doubling"]:
    steps = repeat("c{1} as (select * from c{0} union all select * from c{0})", 40)
    print(f"with c0 as (select 1 n), {steps} select * from c40;")
    sys.exit()

if sys.argv[1:] == ["macros"]:
    print("create temporary macro m0(x int) x + x;")
    print(repeat("create temporary macro m{1}(x int) m{0}(m{0}(x));", 5, "\n"))
    sys.exit()

print("create table one (n int); insert into one values (1);")
count("or", "one where " + repeat("n = {}", 10000, " or "))
print(f"select concat('sum ', {repeat('n', 5000, ' + ')}) from one;")
count("in", f"one where n in ({repeat('{}', 100000)})")
count("union", f"({repeat('select {} n', 1000, ' union all ')}) t")
print(f"insert overwrite table one values {repeat('({})', 100000)};")
count("values", "one")
print(f"create table wide ({repeat('c{} int', 5000)});")
count("wide", "(select distinct * from wide) t")
