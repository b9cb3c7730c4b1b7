"""Times the queries on Parquet in MinIO, behind a proxy that delays every request."""

import os
import time
from pathlib import Path

import loopback
import run

BUCKET = "bench"
DELAY_SECONDS = 0.020


def install() -> Path:
    """Gives the folder that has MinIO and DuckDB's extension for S3."""
    return run.install("object-store", "minio", "minio-server", f"duckdb-extension-httpfs={run.DUCKDB_VERSION}")


def duckdb_setup(prefix: Path, port: int) -> str:
    return (
        f"LOAD {run.quoted(next(prefix.rglob('httpfs.duckdb_extension')))};"
        f"CREATE SECRET (TYPE s3, KEY_ID '{loopback.ACCESS_KEY}', SECRET '{loopback.SECRET_KEY}',"
        f" REGION '{loopback.REGION}', ENDPOINT '127.0.0.1:{port}', URL_STYLE 'path', USE_SSL false);"
    )


def compare(hivec: str, queries: run.Queries, repeat: int, folder: Path) -> dict[str, run.Seconds]:
    """The engines take turns. DuckDB also runs with more threads than cores, as its manual advises for S3."""
    prefix = install()
    os.environ.update(loopback.AWS_ENVIRONMENT)
    data = f"s3://{BUCKET}/parquet"
    with loopback.minio(prefix / "bin" / "minio", folder) as store:
        store.put(BUCKET)
        store.upload(run.generate(1) / "parquet", f"{BUCKET}/parquet")
        port = loopback.Proxy(store.port, lambda _: time.sleep(DELAY_SECONDS)).port
        setup = duckdb_setup(prefix, port)
        settings = [f"--hiveconf={name}={value}" for name, value in loopback.hadoop_settings(port).items()]
        runs: dict[str, list[run.Answers]] = {"duckdb": [], "8 threads": [], "hivec": []}
        for _ in range(repeat):
            runs["duckdb"].append(run.run_duckdb(data, queries, setup))
            runs["8 threads"].append(run.run_duckdb(data, queries, setup + "SET threads = 8;"))
            runs["hivec"].append(run.run_cli([hivec, "--remote", f"s3://{BUCKET}", *settings], data, queries))
    return {engine: run.best_times(tries, runs["duckdb"][0]) for engine, tries in runs.items()}
