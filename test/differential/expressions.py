#!/usr/bin/env python3
"""Compares hivec with real Hive on random typed expressions. Run by hand: it needs a JDK.

    test/differential/expressions.py build/bin/hivec path/to/hive/lib --seed 1

Each expression whose type, values or error code differ is printed with the first such row, and the
exit status is then 1.
"""

import random
import re

from evaluation import compare, options

# A column's name, its type, and the values that it is drawn from, besides NULL.
COLUMNS = [
    ("bo", "boolean", ["true", "false"]),
    ("ti", "tinyint", ["0", "1", "-7", "127", "-128", "50"]),
    ("si", "smallint", ["0", "3", "-250", "32767", "1999"]),
    ("i", "int", ["0", "2", "-15", "2147483647", "-2147483648", "86400", "1234567"]),
    ("bi", "bigint", ["0", "-1", "25", "1500000000", "-987654321012", "4503599627370495"]),
    ("f", "float", ["0", "0.1", "-2.5", "1024.75", "1e-4", "3.5"]),
    ("d", "double", ["0", "0.5", "-1.005", "2.5", "1e10", "12345.678", "1e-5"]),
    ("m", "decimal(12,2)", ["0", "0.05", "-1.50", "2.50", "100", "9999999999.99", "17.35"]),
    ("w", "decimal(38,10)", ["0", "-0.0000000005", "3.1415926535", "123456789012345678901234.5", "-42"]),
    ("s", "string", ["", "12", "-3.7", " 5", "1e2", "abc", "2020-02-29", "1999-12-31 23:59:59.5", "true"]),
    ("v", "varchar(6)", ["", "7", "abc", "abc ", "toolongtext"]),
    ("c", "char(4)", ["7", "abc", "ab", "abcdef"]),
    ("dt", "date", ["2020-02-29", "1969-12-31", "2021-01-03", "2001-04-01", "1999-12-31", "2018-11-04"]),
    (
        "ts",
        "timestamp",
        ["2020-02-29 12:34:56.789", "1969-12-31 15:59:59.5", "2021-03-14 01:59:59", "2000-01-31 00:00:00"],
    ),
]

# For each sort of value: its leaves, then its forms. {sort} stands for an expression of that sort.
GRAMMAR = {
    "int": (
        ["ti", "si", "i", "3", "-2", "100Y"],
        """{int} + {int}; {int} - {int}; {int} * {int}; {int} % {int}; pmod({int}, {int}); - {int}; abs({int})
        {int} & {int}; {int} | {int}; {int} ^ {int}; ~ {int}; shiftleft({int}, {int}); shiftright({int}, ti)
        shiftrightunsigned({int}, si); cast({any} as int); cast({number} as tinyint); cast({text} as smallint)
        round({int}, -1); bround({int}, -2); hash({any}); hash({any}, {any}); year({day}); month({day})
        day({day}); quarter({day}); weekofyear({day}); dayofweek({day}); hour({time}); minute(s); second({time})
        datediff({day}, {day}); if({bool}, {int}, {int}); coalesce({int}, {int}); greatest({int}, {int})
        length({text}); nullif({int}, {int}); instr({text}, {text})""",
    ),
    "long": (
        ["bi", "{int}"],
        """{long} + {long}; {long} * {int}; {long} div 7; {long} % {long}; cast({any} as bigint); floor({real})
        ceil({real}); factorial(ti % 23); unix_timestamp({time}); unix_timestamp(s); to_unix_timestamp(s, 'yyyy-MM')""",
    ),
    "real": (
        ["d", "f", "1.5D"],
        """{real} + {number}; {number} - {real}; {real} * {number}; {long} / {long}; {number} / {real}; s + {number}
        {real} % {number}; pmod({real}, {number}); round({real}); round({real}, 2); bround({real}, 1); round(d, -2)
        abs({real}); sign({real}); sqrt({number}); ln({number}); log2({number}); power(m, 2); degrees({real})
        cast({any} as double); cast({number} as float); cast(s as float); months_between({day}, {day})
        least({real}, {number}); nvl({real}, {number})""",
    ),
    "exact": (
        ["m", "w", "0.25", "10.5"],
        """{exact} + {exact}; {exact} - {long}; {exact} * {exact}; {int} * {exact}; {exact} / {exact}; {long} / {exact}
        {exact} % {exact}; pmod({exact}, {exact}); - {exact}; abs({exact}); round({exact}); round({exact}, 1)
        bround({exact}, 1); round({exact}, -1); floor({exact}); ceil({exact}); cast({number} as decimal(10,3))
        cast({text} as decimal(5,1)); cast({time} as decimal(20,4)); coalesce({exact}, {int})
        case when {bool} then {exact} else {exact} end; greatest({exact}, {exact})""",
    ),
    "text": (
        ["s", "v", "c", "'abc'", "'7'"],
        """cast({any} as string); cast({any} as varchar(5)); cast({any} as char(8)); concat({text}, {text})
        substr({text}, ti % 4); upper({text}); trim({text}); lpad({text}, 5, 'xy'); bin({long}); conv({long}, 10, 16)
        conv(s, 16, -10); last_day({day}); add_months({day}, ti); next_day({day}, 'Fri'); trunc({day}, 'MM')
        from_unixtime(i); date_format({day}, 'EEE d MMM yy, w W D F u hh:mm a'); date_format(ts, 'YYYY-ww kk K SSS z Z')
        initcap({text}); soundex({text}); translate({text}, 'a1', 'é'); hex({long}); md5({text}); reverse({text})
        mask(s); mask_last_n({long}, 2)
        format_number({number}, 3); format_number({number}, '#,##0.0#'); printf('%s|%8.3f|%,d', {text}, {real}, {long})
        printf('%e %g', {real}, {exact}); regexp_replace({text}, '[0-2]+', '<$0>'); concat_ws('-', {text}, {text})
        coalesce({text}, {text}); if({bool}, s, {number}); case {int} when 0 then s when 3 then v end""",
    ),
    "date": (
        ["dt", "date '2016-01-31'"],
        """cast({time} as date); cast(s as date); to_date({day}); date_add({day}, si); date_sub({day}, ti)
        {date} + interval '1-1' year to month; least({date}, {date})""",
    ),
    "time": (
        ["ts", "timestamp '2018-11-04 01:30:00'"],
        """cast({date} as timestamp); cast(s as timestamp); cast(i as timestamp); cast(m % 1000000 as timestamp)
        {time} + interval '1 2:3:4.5' day to second; {time} - interval '3' month; {date} - interval '36' hour
        {time} + ({time} - {date}); from_utc_timestamp({time}, 'Asia/Kolkata'); to_utc_timestamp({time}, 'Europe/Paris')
        floor_week({time}); floor_hour({time}); floor_quarter({time})""",
    ),
    "bool": (
        ["bo"],
        """{number} = {number}; {number} < {number}; {number} >= {text}; {text} = {text}; {text} > {text}
        {date} <= {time}; {date} = s; {time} > s; {exact} <=> {exact}; {int} <> {long}; {bool} and {bool}
        {bool} or {bool}; not {bool}; {any} is null; {number} between {number} and {number}; {int} in (0, 3, null)
        {exact} in (0, 2.5, 100); s in ('12', v); cast({number} as boolean); cast({text} as boolean)""",
    ),
    "number": (["{long}", "{int}", "{real}", "{exact}"], ""),
    "day": (["{date}", "{time}", "s"], ""),
    "any": (["{number}", "{text}", "{time}", "{bool}", "{exact}"], ""),
}


def forms(text):
    return [form.strip() for form in re.split(r"[;\n]", text) if form.strip()]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def fill(self, form, depth):
        return re.sub(r"\{(\w+)\}", lambda match: self.expression(match[1], depth), form)

    def expression(self, sort, depth):
        leaves, compound = GRAMMAR[sort]
        if depth == 0 or not compound or self.random.random() < 0.15:
            return self.fill(self.random.choice(leaves), depth)
        return f"({self.fill(self.random.choice(forms(compound)), depth - 1)})"

    def rows(self, count):
        return [
            [r"\N" if self.random.random() < 0.1 else self.random.choice(values) for _, _, values in COLUMNS]
            for _ in range(count)
        ]

    def any_expression(self):
        sort = self.random.choice([name for name, (_, compound) in GRAMMAR.items() if compound])
        return self.expression(sort, self.random.choice([1, 1, 2, 3]))


def main():
    parser = options(__doc__, "jars", "the folder of Hive 2.3's and Hadoop's jars")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=3000)
    args = parser.parse_args()
    generator = Generator(args.seed)
    rows = generator.rows(30)
    compare(args.hivec, args.jars, COLUMNS, rows, [generator.any_expression() for _ in range(args.count)])


if __name__ == "__main__":
    main()
