-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec
create table a (x int);
create table ab (x int);
create table a_b (x int);
create view axb as select x from a;
create database shop;

show tables '***b';
--> a_b
--> ab
--> axb
show tables 'A.*B';
--> a_b
--> axb
show tables 'a_b|a|';
--> a
--> a_b
show views 'a%|(';
--> axb
show databases like 's**';
--> shop

-- These are no regular expressions, and so match nothing.
show tables 'a+b';
show tables '[a]b';
show databases like '(';
show table extended like 'a(b)';

show functions '\+|xpath_sh\w+';
--> +
--> xpath_short
show functions like 'ABS|(|ac[o]*';
--> abs
--> acos
show functions 'ABS';
show functions '***';
show functions 'abs)|(acos';
