-- What a Java function gives has no known type, and neither has a mistake. Nothing is refused for it.
-- RUN: %python %S/../Inputs/verify.py %s %hivec --check

create table counts (n int);
create temporary function f as 'com.example.F';
select n from counts union all select f(n) from counts;
select f(n) from counts union select n from counts;
select array(1) from counts intersect select f(n) from counts;
select n from counts except select nn from counts; -- expected-error {{no column named 'nn'}} [10004]
