-- The DFS commands, with the output and the refusals of Hadoop's file shell.
-- RUN: rm -rf %t && mkdir %t
-- RUN: %python %S/../Inputs/expect_rows.py %s %hivec -d tmp=%t

insert overwrite directory '${tmp}/d' select 'four';
dfs -touchz ${tmp}/d/empty;
dfs -mkdir ${tmp}/d/sub;
dfs -cp ${tmp}/d/000000_0 '${tmp}/d/sub/a copy';
dfs -chmod -R 750 ${tmp}/d;
dfs -chmod 600 ${tmp}/d/empty;
dfs -ls ${tmp}/d;
--> Found 3 items
--> -rwxr-x---   1 {{\S+ \S+ +}}5 {{\d+-\d\d-\d\d \d\d:\d\d .*}}/d/000000_0
--> -rw-------   1 {{\S+ \S+ +}}0 {{.*}}/d/empty
--> drwxr-x---   - {{.*}}/d/sub
dfs -ls -R ${tmp}/d/s*;
--> -rwxr-x---   1 {{.*}}/d/sub/a copy
dfs -ls -d ${tmp}/d;
--> drwxr-x---   - {{.*}}/d
dfs -du ${tmp}/d;
--> 5  {{.*}}/d/000000_0
--> 0  {{.*}}/d/empty
--> 5  {{.*}}/d/sub
dfs -du -s ${tmp}/d;
--> 10  {{.*}}/d

dfs -test -d ${tmp}/d/sub;
dfs -test -z ${tmp}/d/empty;
dfs -test -z ${tmp}/d/000000_0; -- expected-error {{is false}} [90016]
dfs -test -e ${tmp}/none; -- expected-error {{does not exist}} [90016]
dfs -rm -f ${tmp}/none;

dfs -mkdir ${tmp}/d; -- expected-error {{exists}} [90016]
dfs -touchz ${tmp}/d/000000_0; -- expected-error {{not an empty file}} [90016]
dfs -rmdir ${tmp}/d/sub; -- expected-error {{not an empty directory}} [90016]
dfs -rm ${tmp}/d/sub; -- expected-error {{add -r}} [90016]
dfs -cp ${tmp}/d/empty ${tmp}/d/000000_0; -- expected-error {{exists}} [90016]
dfs -cp ${tmp}/d/empty ${tmp}/d/000000_0 ${tmp}/none; -- expected-error {{not a directory}} [90016]
dfs -mv ${tmp}/d ${tmp}/d/sub; -- expected-error {{into itself}} [90016]
dfs -getmerge ${tmp}/d/sub ${tmp}/d; -- expected-error {{is a directory}} [90016]
dfs -cp ${tmp}/d; -- expected-error {{at least 2}} [90016]
dfs ls; -- expected-error {{needs a command}} [90016]
dfs -ls -h ${tmp}; -- expected-error {{dfs -ls -h}} [90001]
dfs -chmod u+x ${tmp}/d; -- expected-error {{not octal}} [90001]

-- What was refused changed nothing.
dfs -cat ${tmp}/d/000000_0 ${tmp}/d/sub/*;
--> four
--> four
