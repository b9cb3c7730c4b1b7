-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -i %S/../Inputs/staff.hql

-- A later ON clause may name the keys of a semi join's right side.
select s.name, u.title from staff s left semi join teams t on s.team = t.team and t.budget < 300
join teams u on u.team = t.team;
--> cy | dev

-- Nested values can be keys.
select name, title from staff s join teams t on array(s.team, s.pay) = array(t.team, t.budget);
--> cy | dev
select name from staff s join teams t on map(s.team, s.pay) = map(t.team, t.budget);
--> cy

-- A subquery's ON clause may use the outer row.
select title from teams t
where exists (select 1 from staff a join staff b on a.id < b.id and a.team = t.team and b.team = t.team);
--> ops
