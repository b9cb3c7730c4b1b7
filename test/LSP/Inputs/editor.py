"""Plays an editor: editor.py TEST [FLAG...] obeys the lines of TEST that start with `>>> `, and prints the answers.

It runs in the repository, and gives the flags to `hivec lsp`. A place is written as the text around it, with `|` at the
cursor; `\\n` is a line break. Ranges are printed as line:character, from 1 and 0, with the text that they cover.

  client OPTION...        before anything else: utf-8, utf-32, plain (no Markdown, flat symbols), watch or rootless
  open FILE               it is then the current one; so is a file that is opened again
  new URI: TEXT           opens a text that has no file
  edit OLD => NEW         changes the current text, as an incremental change
  text TEXT               replaces all of it
  save, close
  write FILE: TEXT        changes the disk, and tells the server if the client watches; so does `remove FILE`
  quick                   the diagnostics that the last edit brought for its own file
  diagnostics             those of all files, once everything is checked
  complete TEXT           replaces all the text, and completes at its `|`; `complete-at PLACE` leaves it as it is
  hover, signature, definition, references, uses (without definitions), highlight, actions, plan, renamable: PLACE
  rename PLACE => NAME    these two apply the edit, and print the text
  apply PLACE             takes the first action that has one
  outline, symbols QUERY
"""

import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "bench"))
from lsp_client import Client

ROOT = Path.cwd()
KINDS = {3: "function", 5: "column", 6: "variable", 7: "table", 9: "database", 10: "setting", 14: "keyword"}
SYMBOLS = {3: "database", 5: "table", 8: "column", 12: "function", 13: "variable", 23: "cte", 24: "write"}
LANGUAGES = {".py": "python", ".sh": "shellscript", ".xml": "xml", ".yaml": "yaml"}


def unescape(text):
    return text.replace("\\n", "\n").replace("\\r", "\r")


def name_of(uri):
    return os.path.relpath(unquote(uri.removeprefix("file://")), ROOT) if uri.startswith("file:") else uri


class Editor:
    def __init__(self, options, flags):
        self.client = Client(["hivec", "lsp", *flags], ROOT)
        self.texts, self.uri, self.watches = {}, None, "watch" in options
        rich = "plain" not in options
        capabilities = {
            "general": {"positionEncodings": [each for each in options if each.startswith("utf")]},
            "textDocument": {
                "hover": {"contentFormat": ["markdown"] * rich},
                "documentSymbol": {"hierarchicalDocumentSymbolSupport": rich},
            },
            "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": self.watches}},
        }
        result = self.client.initialize(None if "rootless" in options else ROOT, capabilities)["result"]
        encoding = result["capabilities"]["positionEncoding"]
        self.codec, self.unit = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[
            encoding
        ]
        print("encoding", encoding)

    def text_of(self, uri):
        return self.texts[uri] if uri in self.texts else (ROOT / name_of(uri)).read_bytes().decode("utf-8-sig")

    def position(self, text, offset):
        lines = re.split(r"\r\n|\r|\n", text[:offset])
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(self.codec)) // self.unit}

    def offset(self, text, position):
        start = [0, *(each.end() for each in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
        return start + len(text[start:].encode(self.codec)[: position["character"] * self.unit].decode(self.codec))

    def show(self, uri, span):
        text = self.text_of(uri)
        covered = text[self.offset(text, span["start"]) : self.offset(text, span["end"])]
        return f"{name_of(uri)}:{span['start']['line'] + 1}:{span['start']['character']} [{' '.join(covered.split())}]"

    def at(self, place):
        before, after = unescape(place).split("|")
        text = self.texts[self.uri]
        position = self.position(text, text.index(before + after) + len(before))
        return {"textDocument": {"uri": self.uri}, "position": position}

    def ask(self, method, params):
        response = self.client.request(method, params)
        if "error" in response:
            print(f"error {response['error']['code']}: {response['error']['message']}")
        elif not response["result"]:
            print("nothing")
        return response.get("result") or []

    def apply_edit(self, edit):
        for uri, edits in edit["changes"].items():
            text = old = self.text_of(uri)
            for each in sorted(edits, key=lambda each: -self.offset(old, each["range"]["start"])):
                begin, end = (self.offset(old, each["range"][side]) for side in ("start", "end"))
                text = text[:begin] + each["newText"] + text[end:]
            self.texts[uri] = text
            self.client.change(uri, {"text": text})
            print(*(line for line in text.splitlines() if line not in old.splitlines()), sep="\n")

    def print_diagnostics(self, uri):
        for each in self.client.diagnostics.get(uri, []):
            severity = {1: "error", 2: "warning"}[each["severity"]]
            print(f"{self.show(uri, each['range'])} {severity} {each['code']}:", each["message"].replace("\n", " / "))

    def do_open(self, name):
        self.uri = (ROOT / name).as_uri()
        if self.uri not in self.texts:
            self.texts[self.uri] = self.text_of(self.uri)
            self.client.open(self.uri, self.texts[self.uri], LANGUAGES.get(Path(name).suffix, "hiveql"))

    def do_new(self, argument):
        name, text = argument.split(": ", 1)
        self.uri = name if ":" in name else (ROOT / name).as_uri()
        self.texts[self.uri] = unescape(text)
        self.client.open(self.uri, self.texts[self.uri])

    def do_edit(self, argument):
        old, new = (unescape(each.strip()) for each in argument.split("=>"))
        text = self.texts[self.uri]
        begin = text.index(old)
        span = {"start": self.position(text, begin), "end": self.position(text, begin + len(old))}
        self.texts[self.uri] = text.replace(old, new, 1)
        self.client.change(self.uri, {"range": span, "text": new})

    def do_text(self, text):
        self.texts[self.uri] = unescape(text)
        self.client.change(self.uri, {"text": self.texts[self.uri]})

    def do_save(self, _):
        (ROOT / name_of(self.uri)).write_text(self.texts[self.uri])
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.uri}})

    def do_close(self, _):
        del self.texts[self.uri], self.client.versions[self.uri]
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def tell_of(self, name, change):
        if self.watches:
            changes = [{"uri": (ROOT / name).as_uri(), "type": change}]
            self.client.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    def do_write(self, argument):
        name, text = argument.split(": ", 1)
        (ROOT / name).write_text(unescape(text))
        self.tell_of(name, 2)

    def do_remove(self, name):
        (ROOT / name).unlink()
        self.tell_of(name, 3)

    def do_quick(self, _):
        self.client.wait_for_diagnostics(self.uri)
        self.print_diagnostics(self.uri)

    def do_diagnostics(self, _):
        self.client.settle()
        for uri in sorted(self.client.diagnostics):
            self.print_diagnostics(uri)

    def do_complete(self, text):
        self.do_text(text.replace("|", ""))
        self.do_complete_at(text)

    def do_complete_at(self, place):
        result = self.ask("textDocument/completion", self.at(place))
        items = sorted(result["items"], key=lambda each: each["sortText"]) if result else []
        text, cursor = self.texts[self.uri], self.at(place)["position"]
        for kind in dict.fromkeys(each["kind"] for each in items):
            print(f"{KINDS[kind]}:", *(each["textEdit"]["newText"] for each in items if each["kind"] == kind))
        for each in items[:1]:
            assert each["textEdit"]["range"]["end"] == cursor
            typed = text[self.offset(text, each["textEdit"]["range"]["start"]) : self.offset(text, cursor)]
            print(f"first for [{typed}]: {each.get('detail')} / {each.get('documentation', {}).get('value')}")

    def do_hover(self, place):
        if result := self.ask("textDocument/hover", self.at(place)):
            print(self.show(self.uri, result["range"]), result["contents"]["kind"])
            print(*filter(None, result["contents"]["value"].splitlines()), sep="\n")

    def do_signature(self, place):
        if result := self.ask("textDocument/signatureHelp", self.at(place)):
            (signature,) = result["signatures"]
            labels = [signature["label"][slice(*each["label"])] for each in signature["parameters"]]
            print(signature["label"], "at", *labels[result["activeParameter"] :][:1])

    def do_definition(self, place):
        for each in self.ask("textDocument/definition", self.at(place)):
            print(self.show(each["uri"], each["range"]))

    def do_references(self, place, definitions=True):
        params = {**self.at(place), "context": {"includeDeclaration": definitions}}
        for each in self.ask("textDocument/references", params):
            print(self.show(each["uri"], each["range"]))

    def do_uses(self, place):
        self.do_references(place, definitions=False)

    def do_highlight(self, place):
        for each in self.ask("textDocument/documentHighlight", self.at(place)):
            print(self.show(self.uri, each["range"]), {2: "read", 3: "write"}[each["kind"]])

    def do_renamable(self, place):
        if result := self.ask("textDocument/prepareRename", self.at(place)):
            print(self.show(self.uri, result))

    def do_rename(self, argument):
        place, name = argument.split(" => ")
        if result := self.ask("textDocument/rename", {**self.at(place), "newName": name}):
            self.apply_edit(result)

    def actions(self, place):
        position = self.at(place)["position"]
        params = {"textDocument": {"uri": self.uri}, "range": {"start": position, "end": position}}
        return self.ask("textDocument/codeAction", {**params, "context": {"diagnostics": []}})

    def do_actions(self, place):
        for each in self.actions(place):
            print(each["kind"], each["title"])

    def do_apply(self, place):
        self.apply_edit(next(each["edit"] for each in self.actions(place) if "edit" in each))

    def do_plan(self, place):
        commands = [each["command"] for each in self.actions(place) if "command" in each]
        command = commands[0] if commands else {"command": "hivec.explain", "arguments": [self.at(place)]}
        if result := self.ask("workspace/executeCommand", command):
            assert self.client.others.pop()["params"]["message"] == result
            print(result)

    def print_symbols(self, symbols, indent=""):
        for each in symbols:
            if "location" in each:
                print(SYMBOLS[each["kind"]], each["containerName"], each["name"], self.show(*self.place_of(each)))
                continue
            print(
                f"{indent}{SYMBOLS[each['kind']]} {each['name']} ({each['detail']})", self.show(self.uri, each["range"])
            )
            self.print_symbols(each.get("children", []), "- ")

    @staticmethod
    def place_of(symbol):
        return symbol["location"]["uri"], symbol["location"]["range"]

    def do_outline(self, _):
        self.print_symbols(self.ask("textDocument/documentSymbol", {"textDocument": {"uri": self.uri}}))

    def do_symbols(self, query):
        self.print_symbols(self.ask("workspace/symbol", {"query": query}))

    def run(self, line):
        command, _, argument = line.partition(" ")
        getattr(self, "do_" + command.replace("-", "_"))(argument)
        for each in self.client.others:
            print(each["method"], each["params"].get("message", ""))
        self.client.others.clear()


def main():
    lines = [line[4:] for line in Path(sys.argv[1]).read_text().splitlines() if line.startswith(">>> ")]
    options = lines.pop(0).split()[1:] if lines[0].startswith("client ") else []
    editor = Editor(options, sys.argv[2:])
    for line in lines:
        print("<", line.split()[0], ">")
        editor.run(line)
    print("< exit", editor.client.stop(), ">")


if __name__ == "__main__":
    main()
