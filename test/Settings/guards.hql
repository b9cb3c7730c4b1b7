-- The settings that limit what a session may set, see and run.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec -d tmp=%t \
-- RUN:   --hiveconf hive.conf.restricted.list=hive.mapred.mode,orc.compress \
-- RUN:   --hiveconf hive.conf.internal.variable.list=own.one \
-- RUN:   --hiveconf hive.conf.hidden.list=own.secret --hiveconf own.secret=s3cret

set hive.mapred.mode=nonstrict; -- expected-error {{which hive.conf.restricted.list names}} [90014]
set hiveconf:hive.mapred.mode=nonstrict; -- expected-error {{which hive.conf.restricted.list names}} [90014]
reset -d hive.mapred.mode; -- expected-error {{which hive.conf.restricted.list names}} [90014]
set hive.exec.orc.default.compress=NONE; -- expected-error {{which hive.conf.restricted.list names}} [90014]
set own.one=1; -- expected-error {{which hive.conf.internal.variable.list names}} [90014]
set hive.conf.restricted.list=; -- expected-error {{a session cannot change hive.conf.restricted.list}} [90014]
reset -d hive.conf.hidden.list; -- expected-error {{a session cannot change hive.conf.hidden.list}} [90014]
set own.one.more=1;
set own.one.more;
--> own.one.more=1

set own.secret;
--> own.secret is a hidden config
set hiveconf:own.secret;
--> hiveconf:own.secret is a hidden config
select '${hiveconf:own.secret}';
--> s3cret
select transform(1) using 'sh -c "cat >/dev/null; echo [$own_secret][$own_one_more]"' as (line);
--> [][1]

set hive.query.max.length=14;
select 1234567;
--> 1234567
select 12345678; -- expected-error {{has 15 bytes, and hive.query.max.length allows 14}} [90003]
reset hive.query.max.length;

set hive.query.timeout.seconds=200ms;
select transform(1) using 'sleep 600' as (line); -- expected-error {{ran longer than hive.query.timeout.seconds=200ms}} [90013]
set hive.query.timeout.seconds=9999999999d;
select 'goes on';
--> goes on

set hive.server2.builtin.udf.whitelist=UPPER, lower;
set hive.server2.builtin.udf.blacklist=lower;
select upper('a');
--> A
select length('a'); -- expected-error {{whitelist does not allow the function 'length'}} [10011]
select lower('A'); -- expected-error {{blacklist forbids the function 'lower'}} [10011]
reset hive.server2.builtin.udf.whitelist hive.server2.builtin.udf.blacklist;

create table t as select 1 n;
set hive.exim.uri.scheme.whitelist=hdfs;
export table t to '${tmp}/e'; -- expected-error {{does not allow the scheme 'file'}} [10027]
import table u from 'file://${tmp}/e'; -- expected-error {{does not allow the scheme 'file'}} [10027]
set hive.exim.uri.scheme.whitelist=hdfs,file;
export table t to '${tmp}/e';
import table u from 'file://${tmp}/e';
select * from u;
--> 1

set user.name=somebody_else;
select current_user();
--> somebody_else
set hive.security.authenticator.manager=org.apache.hadoop.hive.ql.security.HadoopDefaultAuthenticator;
select current_user() = '${system:user.name}';
--> true
set hive.security.authenticator.manager=com.example.Authenticator; -- expected-error {{is not implemented}} [90001]

set hive.security.command.whitelist=SET,list;
list files;
dfs -ls ${tmp}; -- expected-error {{does not allow the command DFS}} [90014]
add jar a.jar; -- expected-error {{does not allow the command ADD}} [90014]
reset; -- expected-error {{does not allow the command RESET}} [90014]
set hive.security.command.whitelist=list;
set hive.security.command.whitelist=set; -- expected-error {{does not allow the command SET}} [90014]
select 'SQL still runs';
--> SQL still runs
