# --catalog against the calls of Hive 2, 3 and 4, which a proxy before hivec-server imitates.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import contextlib
import re
import shutil
import socketserver
import threading
from pathlib import Path

from loopback import free_port
from running import failure, output
from serving import hivec, server
from wire import EXCEPTION, REPLY, Long, Peer, message

SCHEMA = """set hive.exec.dynamic.partition.mode=nonstrict; set hive.exec.max.dynamic.partitions.pernode=700;
create table days (n int) partitioned by (ds string, hr int);
insert into days partition (ds, hr) select pos, concat('2024-', 10 + pos % 3), pos
from (select posexplode(split(space(699), ' '))) x;
create external table events (operation int, originalTransaction bigint, `bucket` int, rowId bigint,
  currentTransaction bigint, `row` struct<n:int>) partitioned by (w string) stored as orc;
insert into events partition (w) select op, made, 0, id, now, if(op = 2, null, named_struct('n', n)), w
from (select stack(8,
  0, 1, 0, 1, 10, 'base_0000001',
  0, 2, 0, 2, 20, 'delta_0000002_0000002',
  0, 3, 0, 3, 30, 'delta_0000003_0000005',
  0, 4, 0, 4, 40, 'delta_0000003_0000005',
  2, 1, 0, 4, 0, 'delta_0000003_0000005',
  0, 5, 0, 5, 50, 'delta_0000003_0000005',
  0, 6, 0, 6, 60, 'delta_0000006_0000006',
  0, 3, 0, 3, 99, 'base_0000007') as (op, made, id, now, n, w)) x;
create table acid (n int) clustered by (n) into 1 buckets stored as orc tblproperties ('transactional'='true');
create table avro stored as avro tblproperties ('avro.schema.literal'=
  '{"type": "record", "name": "r", "fields": [{"name": "today", "type": "long"}]}');
create table custom (stale int) row format serde 'com.example.SerDe'"""
UNKNOWN_METHOD = EXCEPTION, {1: "Invalid method name", 2: 1}
TRANSACTIONS = [
    "--hiveconf=hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
    "--hiveconf=hive.support.concurrency=true",
]
ABORTED, OPEN = 2, 3
replies, calls, hang_ups = {}, [], []


def in_the_servers_catalog(call):
    """The server has only the catalog hive, which also plays the one named spark. A text follows its length."""
    return re.sub(rb"(?s)(.)(@?)spark", lambda text: bytes([text[1][0] - 1]) + text[2] + b"hive", bytes(call))


class Proxy(socketserver.BaseRequestHandler):
    """Answers from `replies`, and else as the server does."""

    def handle(self):
        client, upstream = Peer(self.request), Peer.at(s.metastore)
        with contextlib.suppress(EOFError), contextlib.closing(upstream):
            while True:
                name, number, body = client.receive()
                calls.append((name, body))
                if name in hang_ups:
                    return hang_ups.remove(name)
                if name in replies:
                    self.request.sendall(message(name, replies[name][1], replies[name][0], number))
                else:
                    upstream.socket.sendall(in_the_servers_catalog(client.received))
                    upstream.receive()
                    self.request.sendall(upstream.received)


def command(sql, *flags):
    calls.clear()
    return "hivec", "--temp", "-S", "--catalog", url, *TRANSACTIONS, *flags, "-e", sql


def words(sql, *flags):
    return output(*command(sql, *flags)).split()


def asked(name):
    return [body for called, body in calls if called == name]


def transactions(highest, states):
    return REPLY, {0: {1: Long(highest), 2: [{1: Long(number), 2: state} for number, state in states.items()]}}


hivec(SCHEMA)
for part in Path("h/warehouse/events").iterdir():
    Path("h/warehouse/acid", part.name[2:]).mkdir()
    shutil.copy(part / "000000_0", Path("h/warehouse/acid", part.name[2:], "bucket_00000"))
avro = Path("h/metastore/default/avro/table.yaml")
avro.write_text(avro.read_text().replace('name: "today"', 'name: "stale"'))

with server() as s, socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    url = f"thrift://127.0.0.1:{proxy.server_address[1]}"

    # Only what is named is fetched, and long lists come in pages.
    assert words("select 1") == ["1"]
    assert not asked("get_table_req") and not asked("get_all_tables"), calls
    assert words("select count(*) from days") == ["700"]
    assert [len(body[3]) for body in asked("get_partitions_by_names")] == [300, 300, 100]
    assert words("select n from days where ds = '2024-11' and hr + 0 = 4") == ["4"]
    assert asked("get_partition_names_ps")[0][3] == [b"2024-11"] and not asked("get_partition_names"), calls
    assert [body[3] for body in asked("get_partitions_by_names")] == [[b"ds=2024-11/hr=4"]]
    replies = {"get_partition_values": (REPLY, {0: {1: [{1: ["2024-11", "4"]}, {1: ["2024-12", "5"]}]}})}
    assert words("select n from days where ds > '2024-11' and hr in (9, 5, 7)") == ["5"]
    assert asked("get_partition_values")[0][1][5] == b'ds >= "2024-11" and hr >= 5 and hr <= 9'
    replies = {"get_partition_values": (REPLY, {1: {1: "Filtering is supported only on strings"}})}
    assert words("select n from days where hr = 8") == ["8"]
    assert words("select count(*) from days", "--check") == [] and not asked("get_partition_names"), calls

    # Hive 2 names a write by its transaction. The base of its compactor may be named after an aborted one.
    hive_2 = {"get_valid_write_ids": UNKNOWN_METHOD}
    replies = hive_2 | {"get_open_txns_info": transactions(5, {2: ABORTED, 4: OPEN})}
    assert words("select n from acid order by n") == ["10", "30", "50"]
    replies = hive_2 | {"get_open_txns_info": transactions(9, {7: ABORTED})}
    assert words("select n from acid order by n") == ["99"]
    # Hive 3 has ids for each table, and a base that an overwrite made.
    write_ids = {2: Long(7), 3: [Long(4), Long(5), Long(7)], 5: b"\x05"}
    replies = {
        "get_open_txns_info": transactions(90, {70: ABORTED, 80: OPEN}),
        "get_valid_write_ids": (REPLY, {0: {1: [write_ids]}}),
    }
    assert words("select n from acid order by n") == ["10", "20", "30", "60"]
    assert asked("get_valid_write_ids") == [{1: {1: [b"default.acid"], 2: b"90:80:80:70"}}]
    changes = "insert into acid values (7); select n from acid order by n; delete from acid where n > 20;"
    assert words(changes + "select n from acid order by n") == ["7", "10", "20", "30", "60", "7", "10", "20"]
    replies = {"get_open_txns_info": (EXCEPTION, {1: "no such table", 2: 6})}
    assert "no such table [Error 10280]" in failure(*command("select * from acid"))

    # Columns that come from a deserializer.
    replies = {"get_fields": (REPLY, {0: [{1: "fresh", 2: "string", 3: "from deserializer"}]})}
    assert words("show columns in avro; show columns in custom") == ["today", "fresh"]
    replies = {"get_fields": (REPLY, {1: {1: "Storage schema reading not supported"}})}
    assert words("show columns in custom") == ["stale"]

    # Another catalog than Hive's own.
    replies = {"get_databases": (REPLY, {0: ["lake"]}), "get_all_tables": (REPLY, {0: []})}
    choice = "metastore.catalog.default=Spark"
    assert words("show databases; select 1 from days limit 0", "--hiveconf", choice) == ["default", "lake"]
    assert asked("get_databases") == [{1: b"@spark#"}] and asked("get_table_req")[0][1][4] == b"spark", calls

    # A call that is cut off is made again, and a server that is down is passed over.
    replies = {"get_table": UNKNOWN_METHOD}
    hang_ups += ["get_table_req", "get_partitions_by_names", "get_partitions_by_names"]
    assert words("select n from days where ds = '2024-10' and hr = 3") == ["3"] and not hang_ups
    down = f"thrift://127.0.0.1:{free_port()}"
    url = f"{down},{url}"
    assert words("show tables like 'd*'") == ["days"]
    url = down
    assert "cannot read from the metastore at 127.0.0.1" in failure(*command("show tables"))
    proxy.shutdown()
