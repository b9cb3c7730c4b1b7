"""The lines of lib/Basic/Settings.def."""

import re
from typing import NamedTuple

import suite

LINE = re.compile(
    r'^HIVEC_(BUILT|REFUSED|UNSERVED|CLUSTER)\((?:(\w+), )?"(.+?)", (\w+), (?:"(.*)"|NoDefault)[,)]$', re.M
)


class Setting(NamedTuple):
    status: str
    identifier: str
    name: str
    type: str
    default: str


def having(status):
    text = (suite.ROOT / "lib/Basic/Settings.def").read_text()
    found = [Setting(*line) for line in LINE.findall(text) if line[0] == status]
    assert found and len(found) == len(re.findall(rf"^HIVEC_{status}\(", text, re.M)), (
        f"a {status} line has another form"
    )
    return found
