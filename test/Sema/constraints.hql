-- Keys, NOT NULL, DEFAULT and CHECK: which can be declared, and which are enforced.
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec

create table parent (id int, code string, constraint parent_key primary key (id) disable novalidate);
create table child (id int not null, kind string default 'plain', n int check (n > 0), loose int not null disable,
  constraint child_parent foreign key (id) references parent (id) disable novalidate rely);

-- A key is only recorded. A CHECK lets a NULL pass.
insert into child (id) values (1), (1);
insert into child values (2, default, 5, null);
select distinct * from child order by id;
--> 1 | plain | NULL | NULL
--> 2 | plain | 5 | NULL
insert into child (kind) values ('x'); -- expected-error {{column 'id' of child cannot be NULL}} [90017]
insert into child (id, n) values (3, 0); -- expected-error {{breaks the constraint}} [90017]
select count(*) from child;
--> 3

-- A constraint goes with its column.
create table t (a int constraint a_set not null, b int);
alter table t change a renamed int;
insert into t values (null, 1); -- expected-error {{column 'renamed' of t cannot be NULL}} [90017]
alter table t replace columns (x int, b int);
insert into t values (null, 1);
alter table t drop constraint a_set; -- expected-error {{no constraint named 'a_set'}} [40000]

create table u (a int, primary key (a)); -- expected-error {{DISABLE NOVALIDATE}} [10326]
create table u (a int, primary key (a) disable validate); -- expected-error {{cannot be validated}} [10326]
create table u (a int, primary key (b) disable novalidate); -- expected-error {{no column named 'b'}} [10002]
alter table parent add constraint second primary key (code) disable novalidate; -- expected-error {{already has a primary key}} [10326]
alter table t add constraint parent_key unique (b) disable novalidate; -- expected-error {{default.parent already has a constraint}} [40000]
create table u (a int, foreign key (a) references parent (id) enable novalidate); -- expected-error {{cannot be enforced}} [10325]
create table u (a int, foreign key (a) references parent (id, code) disable novalidate); -- expected-error {{refers to 2}} [10325]
create table u (a int, foreign key (a) references parent (name) disable novalidate); -- expected-error {{default.parent}} [10002]
create table u (a int, foreign key (a) references missing (id) disable novalidate); -- expected-error {{'missing'}} [10001]
create external table u (a int not null); -- expected-error {{external table cannot be enforced}} [10326]
create table u (a int default 'x'); -- expected-error {{type int, not string}} [10326]
create table u (a int check (a + 1)); -- expected-error {{type boolean, not int}} [10326]
create table u (a int check (b > 0)); -- expected-error {{no column named 'b'}} [10004]
