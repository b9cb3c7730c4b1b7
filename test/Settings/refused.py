# Every refused setting takes its default, and no other value.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import subprocess

import setting_table
import suite
from serving import server

PORTS = ["--port", "off", "--web-port", "off", "--metastore-port", "off"]


def other_value(setting):
    if setting.type == "Bool":
        return str(setting.default != "true").lower()
    return {"TableTypeMapping": "hive"}.get(setting.type, "7")


def refusal(setting):
    return f"{setting.name}={other_value(setting)} is not implemented"


refused = setting_table.having("REFUSED")
output = suite.hivec("".join(f"set {s.name}={s.default};\nset {s.name}={other_value(s)};\n" for s in refused))
for setting in refused:
    assert f"error: {refusal(setting)} [Error 90001]" in output, (setting, output)
assert output.count("error: ") == len(refused), output

unserved = setting_table.having("UNSERVED")
assert suite.hivec("".join(f"set {s.name}={other_value(s)};\n" for s in unserved)) == ""
wanted = {f"{s.name}={other_value(s)}": refusal(s) for s in unserved}
wanted["hive.server2.authentication=KERBEROS"] = "hive.server2.authentication=KERBEROS is not implemented"
for assignment, message in wanted.items():
    command = ["hivec-server", "--home", "h", *PORTS, "--hiveconf", assignment]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode == 2 and message in run.stderr, run

defaults = [word for s in unserved for word in ("--hiveconf", f"{s.name}={s.default}")]
with server(*defaults, "--hiveconf", "hive.server2.authentication=NOSASL") as started:
    assert started.pid
