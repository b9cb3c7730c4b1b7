"""Types into files of a repository, as an editor would, and times what `hivec lsp` answers."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lsp_client import Client, Message

QUERY = "SELECT s.customer, upper(s.country) FROM sales{n} s JOIN sales{m} t ON s.id = t.id WHERE t.quantity > {n};\n"
LAUNCHER = '#!/bin/bash\nhive -f jobs/0.hql\nhive -e "\n"\n'


def percentile_95(seconds: list[float]) -> float:
    """In milliseconds."""
    return statistics.quantiles(seconds, n=20)[-1] * 1e3


@dataclass
class Times:
    diagnostics: list[float] = field(default_factory=list)
    completion: list[float] = field(default_factory=list)


class Typist:
    def __init__(self, hivec: str, repository: Path, tables: int) -> None:
        self.repository, self.tables = repository, tables
        (repository / "run.sh").write_text(LAUNCHER)
        began = time.perf_counter()
        self.client = Client([hivec, "lsp"], repository)
        self.client.initialize(repository)
        self.client.wait_for_diagnostics(self.open("jobs/0.hql"))
        self.first_seconds = time.perf_counter() - began
        self.client.settle()
        self.whole_seconds = time.perf_counter() - began

    def open(self, name: str) -> str:
        path = self.repository / name
        if path.as_uri() not in self.client.versions:
            self.client.open(path.as_uri(), path.read_text(), "shellscript" if name.endswith(".sh") else "hiveql")
        return path.as_uri()

    def replace(self, uri: str, start: Message, end: Message, text: str) -> None:
        self.client.change(uri, {"range": {"start": start, "end": end}, "text": text})

    def type(self, name: str, line: int, text: str, times: Times) -> Iterator[None]:
        """Types a character at a time before that line, asks for completion after each, and then deletes it all."""
        uri = self.open(name)
        start = {"line": line, "character": 0}
        self.replace(uri, start, start, "\n")
        for column, character in enumerate(text.rstrip()):
            here, after = ({"line": line, "character": column + each} for each in (0, 1))
            began = time.perf_counter()
            self.replace(uri, here, here, character)
            self.client.wait_for_diagnostics(uri)
            checked = time.perf_counter()
            answer = self.client.request("textDocument/completion", {"textDocument": {"uri": uri}, "position": after})
            times.diagnostics.append(checked - began)
            times.completion.append(time.perf_counter() - checked)
            assert "result" in answer, answer
            yield
        assert all(each["severity"] > 1 for each in self.client.diagnostics[uri]), self.client.diagnostics[uri]
        self.replace(uri, start, {"line": line + 1, "character": 0}, "")

    def query(self, number: int) -> str:
        return QUERY.format(n=number % self.tables, m=(number + 500) % self.tables)

    def in_script(self, number: int, times: Times) -> Iterator[None]:
        return self.type(f"jobs/{number % 20}.hql", 2, self.query(number), times)

    def in_definition(self, number: int, times: Times) -> Iterator[None]:
        return self.type(f"schema/{number % 20}.hql", 5, f"CREATE TABLE new{number} (id INT, note STRING);", times)

    def in_launcher(self, number: int, times: Times) -> Iterator[None]:
        return self.type("run.sh", 3, self.query(number), times)

    def measure(self, typing: Callable[[int, Times], Iterator[None]], edits: int, pause: float = 0) -> Times:
        times, number = Times(), 0
        while len(times.diagnostics) < edits:
            for _ in typing(number := number + 1, times):
                time.sleep(pause)
        return times

    def dependents(self, count: int) -> list[float]:
        """From renaming a table's column until the errors of a script that reads it, and the same for undoing that."""
        seconds = []
        for number in range(count):
            uri, reader = (
                self.open(f"schema/{number + 101}.hql"),
                (self.repository / f"jobs/{number + 100}.hql").as_uri(),
            )
            text = (self.repository / f"schema/{number + 101}.hql").read_text()
            for column, is_wrong in ("nation", True), ("country", False):
                began = time.perf_counter()
                self.client.change(uri, {"text": text.replace("country", column)})
                assert bool(self.client.wait_for_diagnostics(reader)) == is_wrong
                seconds.append(time.perf_counter() - began)
        return seconds

    def megabytes(self) -> float:
        self.client.settle()
        status = Path(f"/proc/{self.client.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6
