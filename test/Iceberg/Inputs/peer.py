"""PyIceberg, with a catalog in the current folder."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from homes import metadata_file, rows
from pyiceberg import transforms
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.io.pyarrow import schema_to_pyarrow
from pyiceberg.manifest import (
    DataFile,
    ManifestContent,
    ManifestEntry,
    ManifestEntryStatus,
    ManifestWriterV2,
    write_manifest_list,
)
from pyiceberg.table import StaticTable
from pyiceberg.table.snapshots import Operation, Snapshot, Summary
from pyiceberg.table.update import AddSnapshotUpdate, SetSnapshotRefUpdate
from pyiceberg.typedef import Record


def transform_each_value(transform, source):
    """Its writer wants an extension for whole columns, which conda-forge lacks. This uses its code for one value."""
    apply, result = transform.transform(source), transform.result_type(source)
    to_arrow = pa.int32() if str(result) in ("int", "date") else schema_to_pyarrow(result)
    return lambda column: pa.array([apply(value) for value in column.to_pylist()], to_arrow)


for name in "Bucket", "Truncate", "Year", "Month", "Day", "Hour":
    getattr(transforms, f"{name}Transform").pyarrow_transform = transform_each_value

catalog = SqlCatalog("peer", uri="sqlite:///peer.db", warehouse=Path("lake").resolve().as_uri())
catalog.create_namespace("db")


def append(table, records):
    table.append(pa.Table.from_pylist(records, table.schema().as_arrow()))


def declare(table):
    """Makes the table's current version known to hivec, and gives its name there."""
    name = table.name()[-1]
    rows(f"""drop table if exists {name}; create external table {name} stored by iceberg
        tblproperties ('metadata_location'='{table.metadata_location}')""")
    return name


def opened(name):
    """The current version of a table of hivec's."""
    return StaticTable.from_metadata(str(metadata_file(name)))


def read(table, condition="true", **options):
    return sorted(table.scan(condition, **options).to_arrow().to_pylist(), key=lambda row: row["id"])


class DeleteManifestWriter(ManifestWriterV2):
    def content(self):
        return ManifestContent.DELETES

    @property
    def _meta(self):
        return super()._meta | {"content": "deletes"}


def add_deletes(table, content, schema, records, partition=(), spec=None):
    """Commits a delete file. PyIceberg can write its manifest, but has no statement that does."""
    new_id, head = table.metadata.new_snapshot_id(), table.current_snapshot()
    sequence, spec = table.metadata.next_sequence_number(), spec or table.spec()
    path, manifest, listing = (f"{table.location()}/metadata/{new_id}{end}" for end in (".parquet", "-m.avro", ".avro"))
    pq.write_table(pa.Table.from_pylist(records, schema.as_arrow()), path.removeprefix("file://"))
    file = DataFile.from_args(
        content=content,
        file_path=path,
        file_format="PARQUET",
        partition=Record(*partition),
        record_count=len(records),
        file_size_in_bytes=len(table.io.new_input(path)),
        equality_ids=[field.field_id for field in schema.fields] if content == 2 else None,
    )
    with DeleteManifestWriter(spec, table.schema(), table.io.new_output(manifest), new_id, "deflate") as writer:
        writer.add(ManifestEntry.from_args(status=ManifestEntryStatus.ADDED, snapshot_id=new_id, data_file=file))
    with write_manifest_list(2, table.io.new_output(listing), new_id, head.snapshot_id, sequence, "deflate") as out:
        out.add_manifests([writer.to_manifest_file(), *head.manifests(table.io)])
    totals = {key: value for key, value in head.summary.additional_properties.items() if key.startswith("total-")}
    snapshot = Snapshot(
        snapshot_id=new_id,
        parent_snapshot_id=head.snapshot_id,
        sequence_number=sequence,
        manifest_list=listing,
        summary=Summary(Operation.DELETE, **totals),
        schema_id=table.schema().schema_id,
    )
    moved = SetSnapshotRefUpdate(ref_name="main", type="branch", snapshot_id=new_id)
    catalog.commit_table(table, (), (AddSnapshotUpdate(snapshot=snapshot), moved))
    table.refresh()
