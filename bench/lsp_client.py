"""A client of the Language Server Protocol, for the benchmark and the tests of `hivec lsp`."""

import json
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Client:
    def __init__(self, command: Sequence[str], folder: Path) -> None:
        self.process = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.diagnostics: dict[str, list[Message]] = {}
        self.others: list[Message] = []  # The server's other notifications, and its requests.
        self.last_id = 0
        self.versions: dict[str, int] = {}

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, **fields: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **fields}).encode()
        self.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def notify(self, method: str, params: Message) -> None:
        self.send(method=method, params=params)

    def receive(self) -> Message:
        header = self.output.readline()
        if not header:
            raise EOFError(f"the server ended with status {self.process.wait()}")
        self.output.readline()
        message: Message = json.loads(self.output.read(int(header.split(b":")[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif "method" in message:
            self.others.append(message)
            if "id" in message:
                self.send(id=message["id"], result=None)
        return message

    def wait_for(self, wanted: Callable[[Message], bool]) -> Message:
        while not wanted(message := self.receive()):
            pass
        return message

    def request(self, method: str, params: Message | None = None) -> Message:
        """Gives the whole response."""
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.wait_for(lambda message: "method" not in message and message["id"] == self.last_id)

    def initialize(self, root: Path | None, capabilities: Message | None = None) -> Message:
        response = self.request("initialize", {"rootUri": root and root.as_uri(), "capabilities": capabilities or {}})
        self.notify("initialized", {})
        return response

    def open(self, uri: str, text: str, language: str = "hiveql") -> None:
        self.versions[uri] = 1
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri: str, change: Message) -> None:
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def wait_for_diagnostics(self, uri: str) -> list[Message]:
        """The next that are published for the file, and if it is open for its last version."""

        def is_wanted(message: Message) -> bool:
            params = message.get("params", {})
            return "diagnostics" in params and params["uri"] == uri and params.get("version") == self.versions.get(uri)

        self.wait_for(is_wanted)
        return self.diagnostics[uri]

    def settle(self) -> None:
        """Afterwards every job is checked, since the repository's symbols need that."""
        for _ in range(2):  # What the first finds is published after its answer.
            self.request("workspace/symbol", {"query": "\0"})

    def stop(self) -> int:
        self.request("shutdown")
        self.send(method="exit")
        return self.process.wait()
