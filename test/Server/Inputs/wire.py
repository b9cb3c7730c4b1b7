"""Thrift's binary protocol, and as much of a HiveServer2 client as the tests need.

A struct is a dict by field id. An int is an i32 unless it is a Short or a Long, and a map is read as a list of pairs.
A map of strings is written from a Map.
"""

import http.client
import io
import socket
import struct

CALL, REPLY, EXCEPTION = 1, 2, 3
BOOL, BYTE, DOUBLE, I16, I32, I64, STRING, STRUCT, MAP, SET, LIST = 2, 3, 4, 6, 8, 10, 11, 12, 13, 14, 15
FORMATS = {BOOL: ">?", BYTE: ">b", DOUBLE: ">d", I16: ">h", I32: ">i", I64: ">q"}


class Long(int):
    pass


class Short(int):
    pass


class Map(dict):
    pass


def type_of(value):
    kinds = {
        bool: BOOL,
        Short: I16,
        int: I32,
        Long: I64,
        float: DOUBLE,
        str: STRING,
        bytes: STRING,
        dict: STRUCT,
        Map: MAP,
        list: LIST,
    }
    return kinds[type(value)]


def encode(value):
    kind = type_of(value)
    if kind == STRUCT:
        return b"".join(struct.pack(">bh", type_of(v), key) + encode(v) for key, v in value.items()) + b"\0"
    if kind == MAP:
        return struct.pack(">bbi", STRING, STRING, len(value)) + b"".join(map(encode, sum(value.items(), ())))
    if kind == LIST:
        return struct.pack(">bi", type_of(value[0]) if value else STRUCT, len(value)) + b"".join(map(encode, value))
    if kind == STRING:
        data = value.encode() if isinstance(value, str) else value
        return encode(len(data)) + data
    return struct.pack(FORMATS[kind], value)


def message(name, body, kind=CALL, number=0):
    return struct.pack(">I", 0x80010000 | kind) + encode(name) + encode(number) + encode(body)


class Peer:
    def __init__(self, connection):
        self.socket, self.stream, self.received = connection, connection.makefile("rb"), bytearray()

    @classmethod
    def at(cls, port, tls=None):
        """tls is a client's SSLContext."""
        connection = socket.create_connection(("127.0.0.1", port), timeout=120)
        return cls(tls.wrap_socket(connection, server_hostname="localhost") if tls else connection)

    def close(self):
        self.stream.close()
        self.socket.close()

    def take(self, count):
        data = self.stream.read(count)
        if len(data) < count:
            raise EOFError
        self.received += data
        return data

    def read(self, kind):
        if kind == STRUCT:
            fields = {}
            while field := self.read(BYTE):
                key = self.read(I16)
                fields[key] = self.read(field)
            return fields
        if kind in (LIST, SET):
            item = self.read(BYTE)
            return [self.read(item) for _ in range(self.read(I32))]
        if kind == MAP:
            key, value = self.read(BYTE), self.read(BYTE)
            return [(self.read(key), self.read(value)) for _ in range(self.read(I32))]
        if kind == STRING:
            return self.take(self.read(I32))
        return struct.unpack(FORMATS[kind], self.take(struct.calcsize(FORMATS[kind])))[0]

    def receive(self):
        """The name, the number and the body of the next message. Its bytes are left in `received`."""
        self.received = bytearray()
        self.read(I32)
        return self.read(STRING).decode(), self.read(I32), self.read(STRUCT)

    def send(self, data):
        self.socket.sendall(data)

    def call(self, name, *arguments):
        self.send(message(name, dict(enumerate(arguments, 1))))
        reply = self.receive()[2]
        assert 0 in reply, reply
        return reply[0]


class HttpPeer(Peer):
    """Sends each call as a POST. After close(), the next one opens a new connection."""

    def __init__(self, port, headers=None, path="/cliservice", tls=None):
        address = "localhost" if tls else "127.0.0.1", port
        self.http = http.client.HTTPSConnection(*address, context=tls) if tls else http.client.HTTPConnection(*address)
        self.path, self.headers = path, {"Content-Type": "application/x-thrift", **(headers or {})}

    def close(self):
        self.http.close()

    def post(self, data):
        self.http.request("POST", self.path, data, self.headers)

    def send(self, data):
        self.post(data)
        reply = self.http.getresponse()
        self.stream = io.BytesIO(reply.read())
        if reply.status != 200:
            raise Refused(f"{reply.status} {self.stream.read().decode()}")


class Refused(Exception):
    pass


class Session:
    def __init__(self, server, settings=None, user="tester", password="", protocol=9):
        """server is a port or a peer."""
        self.peer = Peer.at(server) if isinstance(server, int) else server
        self.opened = self.call("OpenSession", {1: protocol, 2: user, 3: password, 4: Map(settings or {})})
        self.handle = self.opened[3]

    def call(self, name, request):
        reply = self.peer.call(name, request)
        if reply[1][1]:
            raise Refused(reply[1][5].decode())
        return reply

    def send(self, sql):
        """Starts a synchronous statement, and does not read the reply."""
        self.peer.socket.sendall(message("ExecuteStatement", {1: {1: self.handle, 2: sql}}))

    def execute(self, sql, background=False):
        return self.call("ExecuteStatement", {1: self.handle, 2: sql, 4: background})[2]

    def fetch(self, operation, count=100_000, again=False, log=False):
        reply = self.call("FetchResults", {1: operation, 2: 4 if again else 0, 3: Long(count), 4: Short(log)})
        columns = [column for union in reply[3][3] for column in union.values()]
        cells = [[None if c[2][i // 8] >> i % 8 & 1 else v for i, v in enumerate(c[1])] for c in columns]
        return [tuple(v.decode() if isinstance(v, bytes) else v for v in row) for row in zip(*cells, strict=True)]

    def close(self, operation):
        self.call("CloseOperation", {1: operation})

    def rows(self, sql):
        operation = self.execute(sql)
        found = []
        while page := self.fetch(operation):
            found += page
        self.close(operation)
        return found
