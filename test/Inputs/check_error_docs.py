"""Checks docs/errors.md against the sources under the project root given as the argument."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
page = (root / "docs/errors.md").read_text()
documented = {name: code for code, name in re.findall(r"^\| (\d+) \| `(\w+)` \| \S", page, re.M)}
codes = dict(re.findall(r"^HIVEC_ERROR\((\w+), (\d+)", (root / "lib/Basic/ErrorMsg.def").read_text(), re.M))
flags = re.findall(r'^HIVEC_WARNING\(\w+, "(.*?)"', (root / "lib/Basic/Warnings.def").read_text(), re.M)
used = {
    name
    for folder in ("lib", "lex", "yacc", "tools")
    for path in (root / folder).rglob("*")
    if path.is_file()
    for name in re.findall(r"ErrorMsg::([A-Z_0-9]+)\b", path.read_text())
}

problems = [f"{name} is used but not documented" for name in sorted(used - documented.keys())]
problems += [f"{name} is documented but never used" for name in sorted(documented.keys() - used)]
problems += [f"{name} is not {code}" for name, code in documented.items() if codes.get(name) != code]
problems += [f"-W{flag} is not documented" for flag in flags if f"| `{flag}` |" not in page]
if problems:
    sys.exit("\n".join(problems))
