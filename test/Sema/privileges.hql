-- What a privilege can be on, and whom it can go to.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec

create table t (a int, b int);
grant select on table missing to user ann; -- expected-error {{no table named 'missing'}} [10001]
grant select on database missing to user ann; -- expected-error {{no database named 'missing'}} [10072]
grant select (c) on t to user ann; -- expected-error {{no column named 'c'}} [10002]
grant select (a) on database default to user ann; -- expected-error {{needs ON TABLE}} [40000]
grant select on uri '/x' to user ann; -- expected-error {{not on a URI or a server}} [40000]

set hive.security.authorization.manager=org.apache.hadoop.hive.ql.security.authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory;
grant select on t to group office; -- expected-error {{group}} [10254]
grant select to user ann; -- expected-error {{ON a table or a database}} [10257]
grant select (a) on t to user ann; -- expected-error {{column}} [10258]

-- The legacy mode has all three.
set hive.security.authorization.manager=org.apache.hadoop.hive.ql.security.authorization.DefaultHiveAuthorizationProvider;
grant select (a, b) on t to group office;
show grant group office on table t (b);
--> default | t |  | [b] | office | GROUP | SELECT | false | {{-?\d+}} | {{.+}}
grant create to user ann;
show grant user ann;
-->  |  |  |  | ann | USER | CREATE | false | {{-?\d+}} | {{.+}}
