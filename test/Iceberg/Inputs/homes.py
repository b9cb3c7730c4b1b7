"""Runs statements in a home of the current folder."""

from pathlib import Path

from running import failure, output


def command(sql, home, *flags):
    return "hivec", "--home", home, "-S", "--hiveconf=hivec.hive.version=4.0", *flags, "-e", sql


def rows(sql, *flags, home="home"):
    return output(*command(sql, home, *flags)).splitlines()


def refusal(sql, *flags, home="home"):
    return failure(*command(sql, home, *flags))


def metadata_file(table, home="home"):
    [line] = rows(f"show tblproperties {table} ('metadata_location')", home=home)
    return Path(line.split("\t")[-1].removeprefix("file:"))


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
