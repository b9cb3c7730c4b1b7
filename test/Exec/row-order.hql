-- Small inputs come in the order that Hive gives with one reducer.
-- RUN: %hivec -f %s | %check
-- RUN: %hivec %tiny -f %s | %check
create table l (k int, v string);
insert into l values (3, 'a'), (1, 'b'), (null, 'c');
insert into l values (3, 'd'), (2, 'e');
create table r (k int, w string);
insert into r values (4, 'p'), (3, 'q'), (1, 'r'), (3, 's');

-- A scan gives file order.
select v from l limit 2, 2;
-- CHECK: c
-- CHECK-NEXT: d

-- Groups come in key order, and their rows in input order.
select k, collect_list(v) from l group by k;
-- CHECK-NEXT: NULL ["c"]
-- CHECK-NEXT: 1 ["b"]
-- CHECK-NEXT: 2 ["e"]
-- CHECK-NEXT: 3 ["a","d"]

-- Ties stay in input order.
select v from l order by k desc limit 3;
-- CHECK-NEXT: a
-- CHECK-NEXT: d
-- CHECK-NEXT: e

-- A map join gives the order of its streamed side.
select v, w from l left join r on l.k = r.k;
-- CHECK-NEXT: a q
-- CHECK-NEXT: a s
-- CHECK-NEXT: b r
-- CHECK-NEXT: c NULL
-- CHECK-NEXT: d q
-- CHECK-NEXT: d s
-- CHECK-NEXT: e NULL

-- A shuffle join gives key order, and within a key the left side's order first.
select v, w from l full join r on l.k = r.k;
-- CHECK-NEXT: c NULL
-- CHECK-NEXT: b r
-- CHECK-NEXT: e NULL
-- CHECK-NEXT: a q
-- CHECK-NEXT: a s
-- CHECK-NEXT: d q
-- CHECK-NEXT: d s
-- CHECK-NEXT: NULL p

-- Branches of a union that only select from one table take each of its rows in turn.
select * from (select w from r union all select upper(w) from r) u limit 3;
-- CHECK-NEXT: p
-- CHECK-NEXT: P
-- CHECK-NEXT: q
