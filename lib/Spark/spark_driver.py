"""Runs under spark-submit. Answers the requests in a mailbox folder, for as long as hivec lives."""

import json
import os
import re
import sys
import time
from pathlib import Path
from typing import Any

from pyspark import SparkConf, SparkContext
from pyspark.sql import SparkSession

# The site's settings that choose a catalog, or a way to reach one.
CATALOG_SETTING = re.compile(
    r"(spark\.(hadoop\.)?)?(hive\.metastore\.|hive\.imetastoreclient\.|metastore\.|javax\.jdo\.|datanucleus\.)"
    r"|spark\.sql\.(hive\.metastore\.|catalog\.|defaultCatalog|warehouse\.dir)",
    re.IGNORECASE,
)


def cause(error: Exception) -> str:
    """The first line of the error, and that of its deepest cause."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    lines = [line.lstrip(": ") for line in lines if not line.startswith("An error occurred while calling")]
    causes = [line for line in lines if line.startswith("Caused by:")]
    return " ".join(line[:600] for line in lines[:1] + causes[-1:]) or type(error).__name__


def make_catalog_private(jvm: Any, hadoop: Any, mailbox: Path) -> None:
    """Takes the site's catalog settings out of Hadoop's configuration, before anything opens the catalog."""
    pattern = f"(?i)^({CATALOG_SETTING.pattern})"
    for name in list(hadoop.getValByRegex(pattern)):
        hadoop.unset(name)
    hive_conf = jvm.org.apache.hadoop.hive.conf.HiveConf
    hive_conf.setHiveSiteLocation(None)

    private = {
        "hive.metastore.uris": "",
        "hive.metastore.schema.verification": "false",
        "javax.jdo.option.ConnectionURL": "jdbc:derby:memory:hivec;create=true",
        "javax.jdo.option.ConnectionDriverName": "org.apache.derby.jdbc.EmbeddedDriver",
        "javax.jdo.option.ConnectionUserName": "APP",
        "datanucleus.schema.autoCreateAll": "true",
        "hive.exec.scratchdir": f"file:{mailbox}/scratch",
    }
    # DataNucleus also takes JDO's options under its own prefix, and in any case.
    aliases = {name.replace("javax.jdo.option", "datanucleus").lower(): value for name, value in private.items()}
    # Hive reads core-site.xml and hivemetastore-site.xml by itself, so what they say must be overridden.
    unavoidable = jvm.org.apache.hadoop.conf.Configuration()
    unavoidable.addResource("hivemetastore-site.xml")
    for name in list(unavoidable.getValByRegex(pattern)):
        known = hive_conf.getConfVars(name)
        default = (known.getDefaultValue() if known else None) or ""
        hadoop.set(name, aliases.get(name.lower().replace("javax.jdo.option", "datanucleus"), default))
    for name, value in private.items():
        hadoop.set(name, value)


def start_session(mailbox: Path, zone_name: str) -> Any:
    """A session in hivec's time zone, whose catalog is in its own memory whatever the site has configured."""
    SparkContext._ensure_initialized()
    jvm: Any = SparkContext._jvm
    # spark-submit hands on spark-defaults.conf as system properties, and Hive reads those too.
    for name in list(jvm.System.getProperties().stringPropertyNames()):
        if CATALOG_SETTING.match(name):
            jvm.System.clearProperty(name)
    jvm.System.setProperty("derby.stream.error.file", str(mailbox / "derby.log"))

    zones = jvm.java.time.ZoneId
    zone = zones.of(zone_name, zones.SHORT_IDS) if zone_name else zones.systemDefault()
    jvm.java.util.TimeZone.setDefault(jvm.java.util.TimeZone.getTimeZone(zone))
    settings = {
        "spark.sql.catalogImplementation": "hive",
        "spark.sql.session.timeZone": zone.getId(),
        "spark.executorEnv.TZ": jvm.java.util.TimeZone.getDefault().getID(),
        "spark.sql.warehouse.dir": f"file:{mailbox}/warehouse",
        "spark.security.credentials.hive.enabled": "false",
    }
    context = SparkContext(appName="hivec", conf=SparkConf().setAll(list(settings.items())))

    make_catalog_private(jvm, context._jsc.hadoopConfiguration(), mailbox)
    return SparkSession(context)


def describe(spark: Any, file_format: str, paths: list[str]) -> list[dict[str, Any]]:
    """The type that Spark sees in each file, and whether Spark wrote it. No type: Spark cannot read it."""
    apache = spark._jvm.org.apache
    hadoop = spark._jsc.hadoopConfiguration()
    sources = apache.spark.sql.execution.datasources
    path_of, read_footer = apache.hadoop.fs.Path, apache.parquet.hadoop.ParquetFileReader.readFooter
    converter = sources.parquet.ParquetToSparkSchemaConverter(spark._jsparkSession.sessionState().conf())
    read_orc_schema = sources.orc.OrcUtils.readSchema

    def orc(path: Any) -> dict[str, Any]:
        return {"type": read_orc_schema(path, hadoop, False).get().toString()}

    def parquet(path: Any) -> dict[str, Any]:
        footer = read_footer(hadoop, path)
        blocks, about = footer.getBlocks(), footer.getFileMetaData()
        if blocks and blocks[0].getColumns()[0].getCodec().name() in ("BROTLI", "LZO"):
            return {}
        return {
            "type": converter.convert(about.getSchema()).catalogString(),
            "bySpark": about.getKeyValueMetaData().containsKey("org.apache.spark.version"),
        }

    described = []
    for path in paths:
        try:
            described.append((orc if file_format == "orc" else parquet)(path_of("file", None, path)))
        except Exception:  # hivec then reads the file, and reports any damage.
            described.append({})
    return described


def answer(spark: Any, request: dict[str, Any]) -> dict[str, Any]:
    try:
        if "describe" in request:
            return {"files": describe(spark, request["format"], request["describe"])}
        for statement in request["run"]:
            spark.sql(statement)
        return {}
    except Exception as error:
        return {"error": cause(error)}


def main() -> None:
    mailbox, owner = Path(sys.argv[1]), int(sys.argv[2])
    spark = start_session(mailbox, sys.argv[3])
    request = mailbox / "request"
    while True:
        while not request.exists():
            os.kill(owner, 0)  # Raises once hivec is gone.
            time.sleep(0.005)
        content = json.loads(request.read_bytes())
        request.unlink()
        (mailbox / "answer").write_text(json.dumps(answer(spark, content)))
        (mailbox / "answer").rename(mailbox / "reply")


if __name__ == "__main__":
    main()
