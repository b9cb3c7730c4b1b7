"""Has hivec and its peers each write the same rows in every layout, and read each other's files.

An engine must see in another's file exactly what it sees in its own file of that layout, so that
what a layout loses (Avro's nanoseconds, say) and how an engine prints do not matter.
"""

import os
import subprocess
import sys
from pathlib import Path

PEERS, ROOT = Path(sys.argv[1]), Path(sys.argv[2]).resolve()
FLAT = (
    "id int, b boolean, t tinyint, sm smallint, bi bigint, f float, d double, ds decimal(9,2), "
    "dl decimal(38,10), s string, v varchar(9), c char(4), dt date, ts timestamp"
)
ALL = FLAT + ", bin binary, a array<int>, m map<string,array<double>>, st struct<x:int,y:array<string>>"
ROWS = [
    "1|true|127|32767|9223372036854775807|1.5|1e300|1234567.89|1234567890123456789012345678.0123456789"
    '|héllo, "you"|varchar|ab|2024-02-29|2021-07-04 12:30:45.123456|aGVsbG8=|1,2,\\N|k:1.5\x042.5,j:\\N|7,p\x03q',
    "2|false|-128|-32768|-9223372036854775808|-0.25|-1e-300|-0.01|-1|x|y|abcd|1901-01-01"
    "|1950-01-01 00:00:00.5|eA==|3|z:0|\\N,r",
    "3|false|0|0|0|0|0|0|0||v|c|1970-01-01|2100-12-31 23:59:59|eQ==|0|k:0|0,s",
    "4",
]
SERDE = "row format serde 'org.apache.hadoop.hive.serde2.{}' stored as {}".format
HADOOP = {
    "text": "stored as textfile",
    "seq": "stored as sequencefile",
    "rc": SERDE("columnar.LazyBinaryColumnarSerDe", "rcfile"),
}


def compressed(codec, unit, avro, without=()):
    settings = {
        "hive.exec.compress.output": "true",
        "mapreduce.output.fileoutputformat.compress.codec": f"org.apache.hadoop.io.compress.{codec}Codec",
        "mapreduce.output.fileoutputformat.compress.type": unit,
        "avro.output.codec": avro,
    }
    formats = {**HADOOP, "avro": "stored as avro"}
    return settings, {f"{name}_{codec.lower()}": clause for name, clause in formats.items() if name not in without}


COLUMNAR = {
    **{
        f"orc_{c}": f"stored as orc tblproperties ('orc.compress'='{c.upper()}')"
        for c in ("none", "zlib", "snappy", "lz4", "zstd")
    },
    **{
        f"parquet_{c}": f"stored as parquet tblproperties ('parquet.compression'='{c.upper()}')"
        for c in ("uncompressed", "snappy", "gzip", "zstd")
    },
}
PLAIN = {
    **HADOOP,
    **COLUMNAR,
    "avro": "stored as avro",
    "seq_binary": SERDE("lazybinary.LazyBinarySerDe", "sequencefile"),
    "rc_text": SERDE("columnar.ColumnarSerDe", "rcfile"),
    "csv": SERDE("OpenCSVSerde", "textfile"),
}
# The peers lack Hadoop's native library. Without it Hive has no zstd codec and no gzip in a
# SequenceFile, and cannot read its own RCFiles of gzip or bzip2.
FOR_HIVE = [
    ({}, PLAIN),
    compressed("Default", "RECORD", "deflate"),
    compressed("Gzip", "BLOCK", "null", without=("seq", "rc")),
    compressed("BZip2", "BLOCK", "bzip2", without=("rc",)),
    compressed("Snappy", "BLOCK", "snappy"),
    compressed("Lz4", "RECORD", "zstandard"),
]
# Spark's own writer has decimals as INT32 and INT64; the settings give its other layouts.
FOR_SPARK = [
    ({}, COLUMNAR),
    ({"spark.sql.parquet.writeLegacyFormat": "true"}, {"parquet_legacy": "stored as parquet"}),
    (
        {
            "spark.sql.parquet.writeLegacyFormat": "false",
            "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
            "parquet.writer.version": "v2",
        },
        {"parquet_v2": "stored as parquet"},
    ),
]


def columns(layout):
    # Hive makes NULL of a decimal of 28 whole digits on its way to a string column.
    return FLAT.replace("dl decimal(38,10), ", "") if layout == "csv" else ALL


def layouts(groups):
    return {name: clause for _, group in groups for name, clause in group.items()}


def declare(writer, groups):
    for name, clause in layouts(groups).items():
        storage, keyword, properties = clause.partition(" tblproperties")
        place = f"location 'file:{ROOT}/{writer}/{name}'"
        yield f"create external table {writer}_{name} ({columns(name)}) {storage} {place}{keyword}{properties};"


def write(writer, groups):
    yield (
        f"create external table source ({ALL}) row format delimited fields terminated by '|' "
        f"collection items terminated by ',' map keys terminated by ':' location 'file:{ROOT}/source';"
    )
    yield from declare(writer, groups)
    for settings, group in groups:
        yield from (f"set {name}={value};" for name, value in settings.items())
        yield "from source"
        for name in group:
            selected = ", ".join(column.split()[0] for column in columns(name).split(", "))
            yield f"insert overwrite table {writer}_{name} select {selected}"
        yield ";"


def read(writers, groups):
    for writer in writers:
        for name in layouts(groups):
            yield f"select '{writer}_{name}', * from {writer}_{name};"


def run(command, *parts):
    """Gives the rows that the script printed, by table."""
    (ROOT / "script.hql").write_text("".join(f"{line}\n" for part in parts for line in part))
    done = subprocess.run(
        [*command, "-S", "-f", "script.hql"], cwd=ROOT, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr[-4000:]}")
    tables = {}
    for line in done.stdout.splitlines():
        table, _, row = line.partition("\t")
        tables.setdefault(table, []).append(row)
    return tables


def compare(reader, writer, groups, tables):
    for name in layouts(groups):
        own, other = (sorted(tables.get(f"{engine}_{name}", [])) for engine in (reader, writer))
        if len(own) != len(ROWS) or own != other:
            yield "\n".join([f"{reader} reads {name} as", *own, f"but that of {writer} as", *other])


def main():
    (ROOT / "source").mkdir()
    (ROOT / "source/rows").write_text("".join(f"{row}\n" for row in ROWS), encoding="utf-8")
    installed = subprocess.check_output([PEERS / "install"], text=True).strip()
    os.environ.update(
        TZ="America/Los_Angeles",
        LC_ALL="C.UTF-8",
        JAVA_HOME=f"{installed}/env",
        SPARK_HOME=f"{installed}/spark",
        SPARK_LOCAL_IP="127.0.0.1",
        JAVA_TOOL_OPTIONS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",  # Runs this short gain nothing from more.
    )
    hivec = ["hivec", "--home", "home"]
    spark = [f"{installed}/spark/bin/spark-sql", "--master", "local[1]", "--conf", "spark.ui.enabled=false"]
    run(hivec, write("hivec", FOR_HIVE + FOR_SPARK[1:]))
    problems = []
    for peer, command, groups in (("hive", [PEERS / "hive"], FOR_HIVE), ("spark", spark, FOR_SPARK)):
        both = ("hivec", peer)
        seen = run(command, write(peer, groups), declare("hivec", groups), read(both, groups))
        problems += compare(peer, "hivec", groups, seen)
        problems += compare("hivec", peer, groups, run(hivec, declare(peer, groups), read(both, groups)))
        print(f"{peer}: compared {len(layouts(groups))} layouts both ways")
    sys.exit("\n\n".join(problems) or None)


main()
