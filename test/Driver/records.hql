-- RUN: rm -f %t.log && not %hivec --time-report --hiveconf hivec.history.file=%t.log %s > %t.out 2> %t.err
-- RUN: FileCheck %s --check-prefix=HISTORY --implicit-check-not=hunter < %t.log
-- RUN: %hivec --hiveconf hivec.history.file=%t.log --hiveconf hive.conf.hidden.list=my.pin -e 'set my.pin=hunter6'
-- RUN: tail -1 %t.log | grep -F 'set my.pin=***'
-- RUN: FileCheck %s --check-prefix=TIMES < %t.err
-- RUN: FileCheck %s --check-prefix=JSON < %t.out
set fs.s3a.secret.key=hunter2;
create table t (n int) tblproperties ('db.password' = 'hunter3', 'url' = 'jdbc:x://me:hunter4@db');
select '${hiveconf:fs.s3a.secret.key}', count(*) from t;
set fs.s3a.encryption.key=hunter5;
set hive.ddl.output.format=json;
describe absent;

-- HISTORY:      "statement":"set fs.s3a.secret.key=***"
-- HISTORY-NEXT: "queryId":"{{.+}}_1",{{.*}}'db.password' = ***
-- HISTORY-NEXT: select '***', count(*)
-- HISTORY:      "error":10001

-- TIMES: Time report for {{.+}}_2
-- TIMES: parse {{.*}} ms
-- TIMES: analyze
-- TIMES: optimize
-- TIMES: Stage-{{[0-9]}} (
-- TIMES: commit

-- JSON: {"error":"FAILED: SemanticException [Error 10001]: {{.*}}","errorCode":10001,"sqlState":"42S02"}
