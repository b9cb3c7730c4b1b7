"""Sends the server what no client should, and prints the answers."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "bench"))
from lsp_client import Client

root = Path.cwd()
uri = (root / "query.hql").as_uri()
client = Client(["hivec", "lsp", "--stdio"], root)


def show(what, response):
    print(what, response["id"] if response["id"] != client.last_id else "", *response.get("error", {}).values())


def send_body(what, body):
    client.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    show(what, client.wait_for(lambda message: "method" not in message))


def hover(position):
    return client.request("textDocument/hover", {"textDocument": {"uri": uri}, "position": position})


show("early", hover({"line": 0, "character": 0}))
client.open(uri, "ignored")
client.initialize(root)
show("twice", client.request("initialize", {}))
client.open(uri, "SELECT 1 + 2")
send_body("no JSON", b"{oops")
send_body("no UTF-8", b'{"jsonrpc": "2.0", "id": 1, "method": "\xff"}')
send_body("empty", b"")
send_body("deep", b"[" * 10_000_000)
send_body("no object", b"[1]")
send_body("no version", b'{"id": "x", "method": "shutdown"}')
send_body("no method", b'{"jsonrpc": "2.0"}')
show("unknown", client.request("textDocument/nothing", {}))
show("no parameters", client.request("textDocument/hover"))
show("wrong type", hover("here"))
show("bad URI", client.request("textDocument/documentSymbol", {"textDocument": {"uri": "no scheme"}}))
show("bad command", client.request("workspace/executeCommand", {"command": "rm"}))
client.write(b'Content-Length: 5\r\n\r\n{"jsonrpc": "2.0"}')
show("short", client.wait_for(lambda message: "method" not in message))
client.write(b"Content-Length: many\r\n\r\nContent-Length: 99999999999999\r\n\r\nnoise\n")
client.send(id=99, result=None)
client.notify("$/cancelRequest", {"id": 1})
client.notify("textDocument/didChange", {"textDocument": {"uri": uri + "x"}, "contentChanges": []})
client.notify("textDocument/didChange", {"textDocument": {"uri": uri}, "contentChanges": [{"text": "x"}, {}]})
print("beyond", hover({"line": 9, "character": 9})["result"]["contents"]["value"])
print("before", hover({"line": -1, "character": -1})["result"])
print(*(each["params"]["message"].replace(str(root), "") for each in client.others), sep="\n")
client.request("shutdown")
show("late", hover({"line": 0, "character": 0}))
client.send(method="exit")
print("exit", client.process.wait())
