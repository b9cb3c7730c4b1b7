"""A column of each type, with its values as PyIceberg has them and as hivec prints them."""

from datetime import UTC, date, datetime, time
from decimal import Decimal
from uuid import UUID

from pyiceberg import transforms
from pyiceberg import types as t
from pyiceberg.schema import Schema

UUIDS = ["f79c3e09-677c-4bbd-a479-3f349cb785e7", "00000000-0000-0000-0000-000000000001"]
# The type, two values, and their texts.
COLUMNS = {
    "b": (t.BooleanType(), [True, False], ["true", "false"]),
    "i": (t.IntegerType(), [-11, 2147483647], ["-11", "2147483647"]),
    "l": (t.LongType(), [-(2**62), 34], ["-4611686018427387904", "34"]),
    "f": (t.FloatType(), [1.5, -0.25], ["1.5", "-0.25"]),
    "d": (t.DoubleType(), [0.125, float("inf")], ["0.125", "Infinity"]),
    "m": (t.DecimalType(9, 2), [Decimal("14.20"), Decimal("-0.01")], ["14.20", "-0.01"]),
    "n": (t.DecimalType(18, 0), [Decimal(10**17), Decimal(-129)], [str(10**17), "-129"]),
    "w": (t.DecimalType(38, 3), [Decimal(f"{10**24}.000"), Decimal("-1.001")], [f"{10**24}.000", "-1.001"]),
    "dt": (t.DateType(), [date(2017, 11, 16), date(1500, 3, 1)], ["2017-11-16", "1500-03-01"]),
    "tm": (t.TimeType(), [time(22, 31, 8), time(0, 0, 0, 1)], ["22:31:08", "00:00:00.000001"]),
    "ts": (
        t.TimestampType(),
        [datetime(2017, 11, 16, 22, 31, 8), datetime(1969, 12, 31, 23, 59, 59, 999999)],
        ["2017-11-16 22:31:08", "1969-12-31 23:59:59.999999"],
    ),
    "tz": (
        t.TimestamptzType(),
        [datetime(2024, 3, 10, 2, 30, tzinfo=UTC), datetime(1960, 1, 1, tzinfo=UTC)],
        ["2024-03-10 02:30:00.0 UTC", "1960-01-01 00:00:00.0 UTC"],
    ),
    "s": (t.StringType(), ["iceberg", "é/ß =%"], ["iceberg", "é/ß =%"]),
    "u": (t.UUIDType(), [UUID(text) for text in UUIDS], UUIDS),
    "x": (t.FixedType(3), [b"abc", b"xyz"], ["abc", "xyz"]),
    "y": (t.BinaryType(), [b"bytes", b"b"], ["bytes", "b"]),
    "a": (t.ListType(100, t.IntegerType(), element_required=False), [[1, None], []], ["[1,null]", "[]"]),
    "p": (
        t.MapType(101, t.StringType(), 102, t.DateType()),
        [[("k", date(2020, 2, 29))], []],
        ['{"k":"2020-02-29"}', "{}"],
    ),
    "r": (
        t.StructType(t.NestedField(103, "v", t.LongType()), t.NestedField(104, "z", t.ListType(105, t.StringType()))),
        [{"v": 1, "z": ["q"]}, {"v": None, "z": None}],
        ['{"v":1,"z":["q"]}', '{"v":null,"z":null}'],
    ),
}
SCHEMA = Schema(
    t.NestedField(1, "id", t.IntegerType(), required=True),
    *(t.NestedField(number, name, column[0]) for number, (name, column) in enumerate(COLUMNS.items(), 2)),
)
# The last row is NULL throughout.
RECORDS = [{"id": id} | {name: [*column[1], None][id] for name, column in COLUMNS.items()} for id in range(3)]
TEXTS = ["\t".join([str(id), *([*column[2], "NULL"][id] for column in COLUMNS.values())]) for id in range(3)]

# Each transform, as Hive and PyIceberg spell it, on each column that it applies to.
TRANSFORMS = {
    "{}": transforms.IdentityTransform(),
    "bucket(16, {})": transforms.BucketTransform(16),
    "truncate(3, {})": transforms.TruncateTransform(3),
    "year({})": transforms.YearTransform(),
    "month({})": transforms.MonthTransform(),
    "day({})": transforms.DayTransform(),
    "hour({})": transforms.HourTransform(),
}


def sources_of(transform):
    return [name for name, column in COLUMNS.items() if column[0].is_primitive and transform.can_transform(column[0])]
