"""Runs COMMAND --from URL, where an SQLite database answers on PostgreSQL's protocol.

usage: stand_in_postgres.py SCHEMA CHANGES COMMAND...

The database is made by the file SCHEMA, and then by the SQL text CHANGES.
"""

import socket
import sqlite3
import struct
import subprocess
import sys
import threading
from pathlib import Path

TEXT_TYPE = 25


def packet(kind, body):
    return kind + struct.pack(">i", len(body) + 4) + body


def body(stream):
    return stream.read(struct.unpack(">i", stream.read(4))[0] - 4)


def cell(value):
    data = str(value).encode()
    return struct.pack(">i", -1) if value is None else struct.pack(">i", len(data)) + data


def answer(query):
    if query.startswith("START TRANSACTION"):
        return packet(b"C", b"START TRANSACTION\0")
    try:
        rows = database.execute("select name from sqlite_master" if "pg_class" in query else query)
    except sqlite3.Error as error:
        return packet(b"E", f"SERROR\0M{error}\0\0".encode())
    count = struct.pack(">h", len(rows.description))
    layout = struct.pack(">ihihih", 0, 0, TEXT_TYPE, -1, -1, 0)
    head = packet(b"T", count + b"".join(column[0].encode() + b"\0" + layout for column in rows.description))
    return head + b"".join(packet(b"D", count + b"".join(map(cell, row))) for row in rows) + packet(b"C", b"SELECT\0")


def serve():
    ready = packet(b"Z", b"I")
    while True:
        with listener.accept()[0] as client, client.makefile("rb") as stream:
            body(stream)
            client.sendall(packet(b"R", bytes(4)) + ready)
            while stream.read(1) == b"Q":
                client.sendall(answer(body(stream)[:-1].decode()) + ready)


schema, changes, *command = sys.argv[1:]
database = sqlite3.connect(":memory:", check_same_thread=False)
database.executescript(Path(schema).read_text() + changes)
listener = socket.create_server(("127.0.0.1", 0))
threading.Thread(target=serve, daemon=True).start()
source = f"postgresql://reader@127.0.0.1:{listener.getsockname()[1]}/metastore?sslmode=disable&gssencmode=disable"
sys.exit(subprocess.run([*command, "--from", source]).returncode)
