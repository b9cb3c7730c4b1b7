create table staff (id int, name string, team int, pay int);
insert into staff values (1, 'ann', 10, 300), (2, 'bob', 10, 200), (3, 'cy', 20, 200),
  (4, 'di', 30, 100), (5, 'ed', null, 50);
create table teams (team int, title string, budget int);
insert into teams values (10, 'ops', 400), (20, 'dev', 200), (40, 'law', null);
