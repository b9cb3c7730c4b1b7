"""A client of the metastore protocol, and the structs that it sends. The field ids are the protocol's."""

from serving import hivec
from wire import Map, Peer, message

TEXT = {
    3: "org.apache.hadoop.mapred.TextInputFormat",
    4: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
    6: -1,
    7: {2: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"},
}


class Metastore(Peer):
    def reply(self, name, *arguments):
        """An argument that is None is left out."""
        self.socket.sendall(message(name, {key: value for key, value in enumerate(arguments, 1) if value is not None}))
        return self.receive()[2]

    def do(self, name, *arguments):
        answer = self.reply(name, *arguments)
        assert answer.keys() <= {0}, answer

    def refused(self, field, words, name, *arguments):
        """A client tells the exceptions of a call apart by their fields."""
        answer = self.reply(name, *arguments)
        assert list(answer) == [field] and words in answer[field][1].decode(), answer

    def fails(self, words, name, *arguments):
        """With an exception that the call does not declare. Gives its type."""
        answer = self.reply(name, *arguments)
        assert list(answer) == [1, 2] and words in answer[1].decode(), answer
        return answer[2]

    def properties(self, name, database="default"):
        return {key.decode(): value.decode() for key, value in self.call("get_table", database, name)[9]}


def columns(**types):
    return [{1: name, 2: kind} for name, kind in types.items()]


def table(name, stored, keys=(), database="default", **parameters):
    storage = {1: stored, **TEXT}
    return {1: name, 2: database, 3: "ann", 7: storage, 8: list(keys), 9: Map(parameters), 12: "MANAGED_TABLE"}


def texts(values):
    return [value.decode() for value in values]


def described(name, column, partition=""):
    """The figures that DESCRIBE FORMATTED shows for a column."""
    header, *_, row = hivec(f"describe formatted {name} {partition} `{column}`").strip().splitlines()
    cells = zip(header.split("\t")[2:10], row.split("\t")[2:10], strict=True)
    return {label.strip(): cell.strip() for label, cell in cells if cell.strip()}
