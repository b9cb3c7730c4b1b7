-- Calls that are refused, with Hive's codes.
-- RUN: %python %S/../Inputs/verify.py %s %hivec

-- The wrong number of arguments.
select cbrt(); -- expected-error {{takes 1 argument, not 0}} [10015]
select sqrt(1, 2); -- expected-error {{takes 1 argument, not 2}} [10014]
select map(1); -- expected-error {{in pairs}} [10015]

-- The wrong types.
select cbrt('8'); -- expected-error {{must be a number}} [10016]
select base64('a'); -- expected-error {{must be binary}} [10014]
select date_add('2021-01-01', 1L); -- expected-error {{must be an int}} [10014]
select date_add(array(1), 1); -- expected-error {{primitive}} [10016]
select add_months('2021-01-01', 1L); -- expected-error {{must be an int}} [10016]
select floor_day('2021-01-01'); -- expected-error {{must be a timestamp}} [10014]
select printf('%s', array(1)); -- expected-error {{primitive}} [10016]
select trunc(1.5, 1.5); -- expected-error {{must be an integer}} [10014]
select nvl(true, 1); -- expected-error {{compatible with boolean}} [10016]
select sort_array(array(create_union(0, 1))); -- expected-error {{unions}} [10016]
select array_contains(array(map(1, 2)), map(1, 2)); -- expected-error {{without maps}} [10014]
select max(map(1, 2)); -- expected-error {{without maps}} [10016]
select corr('1', 2); -- expected-error {{must be a number}} [10016]
select date_format('2021-01-01', uuid()); -- expected-error {{must be a constant}} [10016]

-- Constants on which the function fails.
select format_number(1, -1); -- expected-error {{cannot keep -1 digits}} [10014]
select format_number(1, '0.#0'); -- expected-error {{no number pattern}} [10014]
select printf('%d', 'a'); -- expected-error {{cannot take a value of type string}} [10014]
select printf('%s %s', 1); -- expected-error {{has no argument}} [10014]
select encode('é', 'US-ASCII'); -- expected-error {{cannot be converted to US-ASCII}} [10014]
select encode('a', 'Klingon'); -- expected-error {{no character set}} [10014]
select 'a' rlike '('; -- expected-error {{no regular expression}} [10014]

-- What needs a JVM, or is not built.
-- RUN: not %hivec -e "select reflect('com.example.C', 'f')" 2>&1 | grep 'not among those built in.*Error 90018'
-- RUN: not %hivec -e "select reflect('java.lang.Math', 'ulp', 1D)" 2>&1 | grep 'not implemented.*Error 90001'
select reflect('java.lang.Math', 'max', 1, 2L); -- expected-error {{no Java method max(int, bigint)}} [10014]
select ds_hll_estimate(binary('')); -- expected-error {{not implemented}} [90001]

-- Text that is no regular expression, or no XML.
select 'a' rlike repeat('[', 2000); -- expected-error {{nest too deeply}} [10014]
select xpath_string('<a>x &nbsp; y</a>', 'a'); -- expected-error {{no known entity}} [10014]
select xpath_string('<a>1</a><a>2</a>', 'a'); -- expected-error {{more than one root}} [10014]
