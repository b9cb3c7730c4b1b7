"""Random expressions of a given type.

In a shape, <i32> is an expression of that type, <T> one of the wanted type, and <=i32> a constant.
<N>, <I> and <S> each take a new numeric, integer or text type. <A>, <O> and <P> take one type for
the whole shape: any, an ordered or a primitive one. [a|b] is one of those words.
"""

import re

from .tables import ALL, INTEGERS, NUMBERS, ORDERED, PRIMITIVES, TEXTS, TYPES, VALUES

COMPARES = "[=|=|<>|<|<=|>|>=|<=>]"
OF_EVERY_TYPE = [
    "if(<bool>, <T>, <T>)",
    "if(<bool>, <T>, null)",
    "case when <bool> then <T> when <bool> then <T> else <T> end",
    "case when <bool> then <T> end",
    "case <P> when <=P> then <T> when <P> then <T> else <T> end",
    "coalesce(<T>, <T>, <=T>)",
    "nvl(<T>, <T>)",
    "named_struct('p', <A>, 'q', <T>).q",
    "array(<T>, <T>)\\[<i32> & 1\\]",
    "map(1, <T>, 2, <T>)\\[<i32>\\]",
    "map('a', <T>, 'B', <T>)\\[<str>\\]",
]
OF_PRIMITIVES = ["nullif(<T>, <T>)", "[greatest|least](<T>, <T>)"]
OF_INTEGERS = ["(<T> [+|-|*|%|&|^] <T>)", "(- <T>)", "(~ <T>)", "pmod(<T>, <T>)", "cast(<N> as <type>)",
               "cast(<S> as <type>)", "cast(<bool> as <type>)"]  # fmt: skip
OF_DECIMALS = ["(<T> [+|-|*|/|%] <T>)", "(<T> [+|*] <I>)", "(- <T>)", "abs(<T>)", "[round|bround](<T>, [0|1|-1])",
               "cast(<N> as <type>)", "cast(<S> as <type>)"]  # fmt: skip
SHAPES = {
    "bool": [
        *3 * [f"(<P> {COMPARES} <P>)", f"(<P> {COMPARES} <=P>)", "(<bool> [and|or] <bool>)"],
        f"(<=P> {COMPARES} <P>)", f"(<N> {COMPARES} <N>)", f"(<N> {COMPARES} <=N>)", f"(<S> {COMPARES} <S>)",
        f"(<S> {COMPARES} <=S>)", f"(<S> {COMPARES} <N>)", f"(<N> {COMPARES} <=str>)", f"(<dt> {COMPARES} <ts>)",
        f"(<dt> {COMPARES} <=str>)", f"(<ts> {COMPARES} <=dt>)", f"(<P> {COMPARES} null)", "(<rec> [=|<>|<=>] <rec>)",
        "(not <bool>)", "(not <bool>)", "(<bool> and <bool> and <bool>)", "(<A> is [not |]null)",
        "(<bool> is [not |][true|false])", "(<P> [not |]in (<=P>, <=P>[|, null]))", "(<O> [not |]in (<O>, <=O>))",
        "(<N> in (<=N>, <=N>))", "(<S> in (<=S>, <=S>))", "(struct(<i32>, <P>) in (struct(<=i32>, <=P>)))",
        "(<P> [not |]between <=P> and <=P>)", "(<P> between <P> and <P>)", "(<N> between <=N> and <=N>)",
        "(<S> [not |]like '[a%|%b|%a%|_|a_|%|ab|é_|]')", "(<S> like <S>)", "(<S> like [any|all] ('a%', '%b'))",
        "(<S> rlike '[^a|b$|\\\\d+|^..$]')", "cast(<N> as boolean)", "cast(<str> as boolean)", "<rec>.z",
        "<recs>\\[0\\].z", "array_contains(<ints>, <i32>)", "array_contains(<strs>, <str>)",
    ],
    "i8": OF_INTEGERS,
    "i16": [*OF_INTEGERS, "(<i8> + <i16>)"],
    "i32": [
        *OF_INTEGERS, "(<i32> + 1)", "(<i16> * <i32>)", "abs(<i32>)", "[shiftleft|shiftright](<i32>, <i32>)",
        "[length|ascii|octet_length](<S>)", "length(<bin>)", "[instr|locate|levenshtein](<S>, <S>)",
        "find_in_set(<str>, <str>)", "field(<str>, <str>, <str>)", "hash(<O>, <P>)", "datediff(<dt>, <dt>)",
        "[year|quarter|month|day|weekofyear](<dt>)", "[year|hour|minute|second](<ts>)", "size(<ints>)",
        "size(<dict>)", "size(<recs>)", "size(<lists>)", "<ints>\\[[0|1|5]\\]", "<ints>\\[<i32>\\]",
        "<dict>\\[<str>\\]", "<dict>\\['a'\\]", "<rec>.x", "<recs>\\[[0|1]\\].x", "array_[max|min](<ints>)",
    ],
    "i64": [*OF_INTEGERS, "(<i64> - <I>)", "(<i64> div <I>)", "[floor|ceil](<f64>)", "unix_timestamp(<ts>)",
            "crc32(<str>)", "cast(<ts> as bigint)", "factorial(<i32>)"],
    "f32": ["(<f32> [+|-|*] <f32>)", "(<f32> + <i8>)", "cast(<N> as float)", "cast(<S> as float)"],
    "f64": ["(<f64> [+|-|*|/|%] <N>)", "(<I> / <I>)", "(<str> + <I>)", "(- <f64>)", "[abs|sign|sqrt|ln|cos](<f64>)",
            "round(<f64>, [0|1])", "power(<i8>, 2)", "months_between(<dt>, <ts>)", "cast(<N> as double)",
            "cast(<S> as double)", "cast(<ts> as double)"],
    "d64": OF_DECIMALS,
    "d128": [*OF_DECIMALS, "(<d128> [+|*] <d64>)"],
    "str": [
        "cast(<P> as string)", "cast(<P> as string)", "concat(<str>, <S>)", "(<str> \\|\\| <N>)",
        "concat_ws('-', <str>, <strs>)", "[upper|lower|initcap](<str>)", "[trim|ltrim|rtrim|reverse|soundex](<S>)",
        "substr(<S>, <i32>[|, <i32>])", "[lpad|rpad](<S>, [0|3|20], <str>)", "repeat(<S>, 2)", "hex(<I>)",
        "[replace|translate](<str>, <str>, <str>)", "regexp_replace(<S>, 'a+', 'x')", "elt(<i32>, <str>, <str>)",
        "regexp_extract(<S>, '(a)(.)', 2)", "substring_index(<str>, ',', <i32>)", "[hex|base64|md5](<bin>)",
        "decode(<bin>, 'ISO-8859-1')", "date_format(<ts>, 'yyyy/MM/dd HH')", "trunc(<dt>, 'MM')",
        "from_unixtime(<i32>)", "format_number(<N>, 1)", "printf('%s-%d', <str>, <i32>)", "<strs>\\[[0|1]\\]",
        "get_json_object(concat('{\"a\":', <i32>, '}'), '$.a')", "<rec>.y", "<lists>\\[<str>\\]\\[0\\]",
        "cast(<span> as string)", "extract_union(<either>).tag_1",
    ],
    "vch": ["cast(<P> as varchar([1|6|30]))", "[upper|lower](<vch>)", "concat(<vch>, <vch>)"],
    "ch": ["cast(<P> as char([1|4|20]))", "[upper|lower](<ch>)"],
    "bin": ["cast(<S> as binary)", "concat(<bin>, <bin>)", "substr(<bin>, 2)", "unhex(<str>)",
            "encode(<str>, 'UTF-8')"],
    "dt": ["cast(<ts> as date)", "cast(<S> as date)", "to_date(<ts>)", "[date_add|date_sub](<dt>, <i8>)",
           "(<dt> [+|-] interval '1-1' year to month)", "cast(last_day(<dt>) as date)"],
    "ts": ["cast(<dt> as timestamp)", "cast(<S> as timestamp)", "cast(<i32> as timestamp)",
           "cast(<zoned> as timestamp)", "(<ts> + <span>)", "floor_[day|month](<ts>)",
           "(<ts> [+|-] interval '1' [day|second|month])", "[from|to]_utc_timestamp(<ts>, 'Asia/Tokyo')"],
    "zoned": ["cast([<ts>|<dt>|<str>] as timestamp with local time zone)"],
    "span": ["(<ts> - <ts>)", "(<dt> - <dt>)", "(<span> [+|-] <span>)", "(- <span>)"],
    "either": ["create_union(pmod(nvl(<i32>, 0), 2), cast(<i32> as int), cast(<str> as string))"],
    "ints": ["array(<i32>, <i32>)", "sort_array(<ints>)", "map_values(<dict>)", "<recs>.x",
             "array_[union|except|intersect](<ints>, <ints>)", "array_[distinct|compact](<ints>)",
             "array_[append|remove](<ints>, <i32>)", "array_slice(<ints>, 1, 2)"],
    "strs": ["array(<str>, <str>)", "split(<S>, '[,| ]')", "map_keys(<dict>)", "sort_array(<strs>)", "<recs>.y",
             "<lists>\\[<str>\\]"],
    "dict": ["map('a', <i32>, 'b', <i32>)", "map(nvl(<str>, 'c'), <i32>)"],
    "rec": ["named_struct('x', <i32>, 'y', <str>, 'z', <bool>)", "<recs>\\[<i32> & 1\\]"],
    "recs": ["array(<rec>, <rec>)", "sort_array_by(<recs>, 'y', 'x'[|, 'desc'])"],
    "lists": ["map('1', <strs>, '2', <strs>)"],
}  # fmt: skip

CONSTANTS = {
    "bool": "{}", "i8": "cast({} as tinyint)", "i16": "({}S)", "i32": "cast({} as int)", "i64": "({}L)",
    "f64": "({}D)", "d64": "({}BD)", "d128": "({}BD)", "str": "'{}'", "dt": "date '{}'", "ts": "timestamp '{}'",
}  # fmt: skip
SPELLED_CONSTANTS = {
    "zoned": ["cast('2020-02-29 23:59:59.125 Asia/Tokyo' as timestamp with local time zone)"],
    "span": ["interval '1' day", "interval '-0 01:00:00.5' day to second"],
    "either": ["create_union(0, 1, 'a')", "create_union(1, 1, 'a')"],
    "ints": ["array(1)", "array(1, 2)", "array(2, null, 2)"],
    "strs": ["array('a')", "array('a', 'B')"],
    "dict": ["map('a', 1)", "map('b', 0, 'c', 3)"],
    "rec": ["named_struct('x', 1, 'y', 'a', 'z', true)", "named_struct('x', 1, 'y', 'B', 'z', false)"],
    "recs": ["array(named_struct('x', 1, 'y', 'a', 'z', true))"],
    "lists": ["map('1', array('a'))"],
}
# Types that are compared with each other as they are.
FAMILIES = {"N": NUMBERS, "I": INTEGERS, "S": TEXTS}
SHARED = {"A": ALL, "O": ORDERED, "P": PRIMITIVES}


class Expressions:
    """A scope is a list of pairs: the text of a column, a key or a call, and its type."""

    def __init__(self, random):
        self.random = random
        self.pick = random.choice
        self.bare_conditions = 0

    def chance(self, probability):
        return self.random.random() < probability

    def constant(self, kind):
        if kind in SPELLED_CONSTANTS:
            text = self.pick(SPELLED_CONSTANTS[kind])
            return f"if(false, {text}, null)" if self.chance(0.1) else text
        if self.chance(0.08):
            return self.pick(["null"] + 3 * [f"cast(null as {TYPES[kind]})"])
        value = self.pick(VALUES[kind])
        if kind == "i32" and value.isdigit():
            return value
        if kind in CONSTANTS and value not in ("NaN", "Infinity"):
            return CONSTANTS[kind].format(value)
        return f"cast('{value}' as {TYPES[kind]})"

    def type_in(self, scope, allowed):
        """One of the allowed types; mostly one that the scope has, so that few expressions are constant."""
        present = [kind for _, kind in scope if kind in allowed]
        return self.pick(present if present and self.chance(0.85) else allowed)

    def expression(self, kind, scope, depth=2):
        columns = [text for text, own in scope if own == kind]
        if kind not in TYPES and not columns and self.chance(0.7):
            return self.fill(SHAPES[kind][0], scope, 0, kind)
        if depth <= 0 or self.chance(0.3 if columns else 0.05):
            return self.pick(columns) if columns and self.chance(0.85) else self.constant(kind)
        general = OF_EVERY_TYPE + OF_PRIMITIVES * (kind in PRIMITIVES)
        return self.fill(self.pick(general if self.chance(0.25) else SHAPES[kind]), scope, depth - 1, kind)

    def any(self, scope, allowed, depth=2):
        """An expression, and its type."""
        kind = self.type_in(scope, allowed)
        return self.expression(kind, scope, depth), kind

    def condition(self, scope):
        text = self.expression("bool", scope, self.pick([0, 1, 1, 2, 2, 3]))
        # Most random conditions hold for few rows, and a query without rows tests little.
        text = f"({text} is not false)" if self.chance(0.2) else text
        self.bare_conditions += (text, "bool") in scope
        return text

    def fill(self, shape, scope, depth, wanted=None):
        shared = {"T": wanted}

        def operand(match):
            is_constant, kind = match.groups()
            if kind == "type":
                return TYPES[wanted]
            if kind in SHARED and kind not in shared:
                shared[kind] = self.type_in(scope, SHARED[kind])
            kind = self.type_in(scope, FAMILIES[kind]) if kind in FAMILIES else shared.get(kind, kind)
            return self.constant(kind) if is_constant else self.expression(kind, scope, depth)

        shape = re.sub(r"(?<!\\)\[([^]]*)\]", lambda match: self.pick(match[1].split("|")), shape)
        return re.sub(r"<(=?)(\w+)>", operand, re.sub(r"\\([][|])", r"\1", shape))
