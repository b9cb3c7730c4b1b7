"""Prints statements as large as the documented limits."""

columns = [f"c{i}" for i in range(5000)]
print(f"create table wide ({', '.join(f'{name} int' for name in columns)});")
print("create table one as select 7 k;")
print("select count(*) from (select * from wide a order by c0) b join one on c4999 = k;")
print("select count(*) from one a join one b on a.k = b.k where")
print(" or ".join(f"a.k = {i}" for i in range(10000)), ";")
branches = " union all ".join(f"select k + {i} v, k from one" for i in range(1000))
print(f"select count(*) from ({branches}) u where v > 506;")
print("select k from " + "(select k + 1 k from " * 300 + "one" + ") t" * 300 + " where k > 0;")
