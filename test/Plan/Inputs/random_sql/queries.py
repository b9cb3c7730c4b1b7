"""Random queries over the typed tables, whose rows depend on neither the plan nor the order of the input."""

from dataclasses import dataclass, replace

from .expressions import Expressions
from .tables import ALL, INTEGERS, NUMBERS, ORDERED, PRIMITIVES, TABLES, TEXTS, TYPES

FLOATS = ["f32", "f64"]
JOINS = ["join", "join", "left join", "left join", "right join", "full join", "left semi join", "left anti join"]
# The most pairs of rows that a join may have to look at.
PAIRS = 4000
COPIES = 140

# A small number that doubles hold exactly, and a shift that keeps rounding away from ties.
EXACT = "cast(<i8> as double)"
SHIFT = "0.000123456789D"
# Each with its type; None stands for that of <T>.
AGGREGATES = [
    ("count(*)", "i64"),
    ("count(<A>)", "i64"),
    ("count(distinct <O>)", "i64"),
    ("[min|max](<T>)", None),
    ("[min|max](<T>)", None),
    ("sum([|distinct ]<I>)", "i64"),
    ("sum(cast(<N> as decimal(20,4)))", "d128"),
    ("avg([|distinct ]cast(<N> as decimal(9,2)))", "d64"),
    (f"[sum|avg]([|distinct ]{EXACT} / 4)", "f64"),
    ("avg(<i16>)", "f64"),
    ("percentile(<i32>, 0.5)", "f64"),
    (f"round([var_pop|stddev_pop|var_samp]({EXACT}) + {SHIFT}, 3)", "f64"),
    (f"round(covar_pop({EXACT}, {EXACT}) + {SHIFT}, 3)", "f64"),
    ("sort_array(collect_[list|set](<i32>))", "ints"),
    ("sort_array(collect_set(<str>))", "strs"),
    ("size(collect_[list|set](<O>))", "i32"),
]
OVER_FRAMES = AGGREGATES[:10]
OVER_PEERS = [("[rank|dense_rank]()", "i32"), ("[percent_rank|cume_dist]()", "f64")]
OVER_ROWS = [("row_number()", "i32"), ("ntile(3)", "i32"), ("[lead|lag](<T>[|, 2|, 1, <T>])", None)]
OVER_ROW_FRAMES = [("[first_value|last_value](<T>[|, true])", None), *OVER_FRAMES]
PLAIN_FRAMES = "between [unbounded preceding|current row] and [current row|unbounded following]"
FRAMES = [
    PLAIN_FRAMES,
    "between [1|3|unbounded] preceding and [current row|1 following|40 following|unbounded following]",
    "between [2|30|unbounded] preceding and 1 preceding",
    "between [current row|1 following] and [2|unbounded] following",
]
TABLE_FUNCTIONS = [
    ("explode(<ints>)", ["i32"]),
    ("explode(<recs>)", ["rec"]),
    ("explode(<dict>)", ["str", "i32"]),
    ("explode(<lists>)", ["str", "strs"]),
    ("explode(array(<T>, <T>))", [None]),
    ("posexplode(<strs>)", ["i32", "str"]),
    ("inline(<recs>)", ["i32", "str", "bool"]),
    ("json_tuple(concat('{\"a\":', <i32>, '}'), 'a', <str>)", ["str", "str"]),
]


@dataclass
class Relation:
    text: str
    scope: list
    rows: int  # An estimate, which keeps joins small.
    is_sorted: bool = False


def total_order(scope):
    """Keys by which only rows that print alike tie."""
    return [text for text, _ in scope] + [f"cast({text} as string)" for text, kind in scope if kind in FLOATS]


class TypedQueries(Expressions):
    def __init__(self, random):
        super().__init__(random)
        self.names = 0
        self.common = None  # What the statement's WITH defines.

    def name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def some(self, most, make):
        return [make() for _ in range(self.random.randint(1, most))]

    def call(self, shapes, scope, allowed=ORDERED):
        shape, kind = self.pick(shapes)
        own = self.type_in(scope, allowed)
        if own in FLOATS:  # The two zeros are equal, so either may be the least.
            shape = shape.replace("max](<T>)", "max](<T> + 0Y)")
        return self.fill(shape, scope, self.pick([0, 0, 1]), own), kind or own

    def key(self, scope, allowed):
        """An expression that Hive does not take for a position in the select list."""
        text, kind = self.any(scope, allowed, self.pick([0, 0, 1]))
        return f"({text} + 0)" if text.isdigit() else text, kind

    def sort_key(self, text):
        return text + self.pick(["", "", " desc", " nulls last", " desc nulls first"])

    # FROM and WHERE

    def table(self, most_rows):
        fitting = [table for table in TABLES if table.rows <= max(most_rows, 6)]
        table = self.random.choices(fitting, [1 + table.rows**0.5 * 4 for table in fitting])[0]
        alias = self.name("t")
        scope = [(f"{alias}.id", "i32")] + [(f"{alias}.{kind}", kind) for kind in TYPES]
        return Relation(f"{table.name} {alias}", scope, table.rows)

    def multiplied(self):
        """Enough rows for the engine to start threads, and to leave the paths that it keeps for small inputs."""
        copies = f"large lateral view posexplode(split(space({COPIES - 1}), ' ')) copies as copy, blank"
        text = f"select id * {COPIES} + copy id, {', '.join(TYPES)} from {copies}"
        return self.nested(Relation(text, [("id", "i32"), *zip(TYPES, TYPES, strict=True)], COPIES * TABLES[0].rows))

    def aliased(self, text, inner):
        alias = self.name("q")
        return Relation(f"{text} {alias}", [(f"{alias}.{name}", kind) for name, kind in inner.scope], inner.rows)

    def nested(self, inner):
        return self.aliased(f"({inner.text})", inner)

    def relation(self, depth, most_rows):
        if self.common and self.common.rows <= most_rows and self.chance(0.7):
            return self.aliased("common", self.common)
        if depth == 0 or self.chance(0.6):
            return self.table(most_rows)
        return self.nested(self.query(depth - 1, most_rows))

    def equality(self, left, right):
        kind = self.type_in(right, PRIMITIVES)
        family = next((family for family in (NUMBERS, TEXTS) if kind in family and self.chance(0.3)), [kind])
        depth = self.pick([0, 0, 0, 1])
        sides = self.expression(self.type_in(left, family), left, depth), self.expression(kind, right, depth)
        return self.pick([" = ", " = ", " = ", " <=> "]).join(sides)

    def join_key(self, left, right):
        """Only a join compares arrays and maps."""
        pairs = [(one, other) for one, kind in left if kind not in PRIMITIVES for other, own in right if own == kind]
        return " = ".join(self.pick(pairs)) if pairs and self.chance(0.1) else self.equality(left, right)

    def join(self, left, depth):
        kind = self.pick(JOINS)
        if left.scope[0][0].endswith(".id") and self.chance(0.2):
            right = self.table(PAIRS)
            terms, rows = [f"{left.scope[0][0]} = {right.scope[0][0]}"], left.rows + right.rows
        else:
            right = self.relation(depth, PAIRS // max(left.rows, 1))
            terms = self.some(2, lambda: self.join_key(left.scope, right.scope)) if self.chance(0.8) else []
            rows = left.rows + right.rows + left.rows * right.rows // (4 if terms else 1)
        if not terms or self.chance(0.45):
            terms.append(self.condition(self.pick([left.scope, right.scope, left.scope + right.scope])))
        text = f"{left.text} {kind} {right.text} on {' and '.join(terms)}"
        if "semi" in kind or "anti" in kind:
            return Relation(text, left.scope, left.rows)
        return Relation(text, left.scope + right.scope, rows)

    def lateral_view(self, source):
        shape, kinds = self.pick(TABLE_FUNCTIONS)
        own = self.type_in(source.scope, ALL)
        added = [(self.name("e"), kind or own) for kind in kinds]
        call = self.fill(shape, source.scope, self.pick([0, 0, 1]), own)
        view = f"lateral view {self.pick(['', 'outer '])}{call} {self.name('v')} as {', '.join(dict(added))}"
        return Relation(f"{source.text} {view}", source.scope + 8 * added, 2 * source.rows)

    def subquery(self, outer, rows):
        """A condition with a subquery, which may use the outer columns."""
        inner = self.table(PAIRS // max(rows, 1))
        terms = [self.condition(inner.scope)] * self.chance(0.6)
        if self.chance(0.6):
            both = outer + inner.scope
            terms.append(self.equality(outer, inner.scope) if self.chance(0.7) else self.condition(both))
        source = f"from {inner.text}" + (f" where {' and '.join(terms)}" if terms else "")
        value, kind = self.any(outer, PRIMITIVES, 1)
        item = self.expression(kind, inner.scope, 1)
        return self.pick([
            f"{self.pick(['', 'not '])}exists (select 1 {source})",
            f"{value} {self.pick(['', 'not '])}in (select {item} {source})",
            f"{value} {self.pick(['>', '<=', '<>'])} {self.pick(['any', 'all'])} (select {item} {source})",
            f"{value} {self.pick(['=', '<'])} (select max({item}) {source})",
            f"(select count({item}) {source}) {self.pick(['= 0', '> 1'])}",
        ])  # fmt: skip

    def source(self, depth, most_rows):
        source = self.multiplied() if most_rows > PAIRS else self.relation(depth, most_rows)
        if self.chance(0.15):
            for _ in range(self.pick([1, 1, 2])):
                source = self.lateral_view(source)
        else:
            for _ in range(self.pick([0, 0, 1, 1, 2])):
                if source.rows <= most_rows:
                    source = self.join(source, depth)
        terms = [self.condition(source.scope)] * self.chance(0.5)
        if source.rows <= PAIRS and self.chance(0.15):
            terms.append(self.subquery(source.scope, source.rows))
        if not terms and self.chance(0.05):
            terms = [self.any(source.scope, [*NUMBERS, *TEXTS, "ts"], 0)[0]]
        if terms:
            source.text += " where " + self.pick([" and ", " and ", " or "]).join(terms)
        return source

    # The kinds of query block. Each gives its FROM and later clauses, and what the select list may use.

    def grouped(self, source):
        keys = self.some(3, lambda: self.key(source.scope, ORDERED)) if self.chance(0.85) else []
        keys = list(dict(keys).items())
        sets = self.pick([""] * 6 + [" with rollup", " with cube", " grouping sets ({}, ())"]) if keys else ""
        # With grouping sets, Hive lets no aggregate read a key.
        inputs = [column for column in source.scope if not sets or all(column[0] not in text for text, _ in keys)]
        calls = self.some(3, lambda: self.call(AGGREGATES, inputs))
        text = source.text
        if keys:
            text += f" group by {', '.join(dict(keys))}{sets.replace('{}', f'({keys[0][0]})')}"
        scope = keys + calls + [("grouping__id", "i32")] * bool(sets)
        if self.chance(0.3):
            with_subquery = not sets and self.chance(0.1)
            text += f" having {self.subquery(keys, source.rows) if with_subquery else self.condition(scope)}"
            text += "" if keys else " and count(*) >= 0"
        return Relation(text, scope, source.rows // 2 + 1 if keys else 1), [calls[0]]

    def window(self, scope, rows, last_keys):
        """With last keys that make the order total, functions that tell peers apart may be used."""
        partition = self.some(2, lambda: self.key(scope, ORDERED)[0]) if self.chance(0.7) else []
        order = self.some(2, lambda: self.key(scope, PRIMITIVES))
        over = f"partition by {', '.join(partition)} " if partition else ""
        keys = [self.sort_key(text) for text, _ in order] + last_keys
        over += f"order by {', '.join(keys)}"
        has_distance = len(order) == 1 and order[0][1] in [*INTEGERS, "d64", "d128", "f64", "dt", "ts", "str"]

        def one():
            if last_keys:
                shapes, frame = self.pick([(OVER_ROWS, ""), (OVER_ROW_FRAMES, f" rows {self.pick(FRAMES)}")])
            else:
                by_range = f" range {self.pick(FRAMES) if has_distance else PLAIN_FRAMES}"
                shapes, frame = self.pick([(OVER_PEERS, ""), (OVER_FRAMES, ""), (OVER_FRAMES, by_range)])
            # DISTINCT takes time for each row of each frame.
            text, kind = self.call([shape for shape in shapes if rows <= 1000 or "distinct" not in shape[0]], scope)
            return f"{text} over ({over}{self.fill(frame, scope, 0)})", kind

        return self.some(2, one)

    def windowed(self, source):
        # Rows that tie in all the columns that the block reads can stand for each other.
        scope = [column for column in source.scope if column[1] in ORDERED]
        scope = self.random.sample(scope, min(len(scope), 5))
        calls = self.window(scope, source.rows, total_order(scope) if self.chance(0.5) else [])
        if self.chance(0.25):
            calls += self.window(scope, source.rows, [])
        qualify = f" qualify {self.condition(scope + 3 * calls)}" if self.chance(0.15) else ""
        return Relation(source.text + qualify, scope + calls, source.rows), calls

    def block(self, depth, most_rows, kinds=None):
        """With `kinds`, its columns have those types."""
        source, shown = self.source(depth, most_rows), []
        form = self.pick(["plain", "plain", "distinct", "grouped", "grouped", "windowed"])
        if form == "grouped":
            source, shown = self.grouped(source)
        elif form == "windowed":
            source, shown = self.windowed(source)
        elif form == "plain" and source.rows <= PAIRS and self.chance(0.1):
            shown = [(f"({self.subquery(source.scope, source.rows)})", "bool")]
        if kinds:
            items = [(self.expression(kind, source.scope + shown, 1), kind) for kind in kinds]
        else:
            allowed = ORDERED if form == "distinct" else ALL
            items = shown + self.some(4, lambda: self.any(source.scope, allowed, self.pick([0, 0, 1, 2])))
        columns = [(f"c{number}", kind) for number, (_, kind) in enumerate(items)]
        listed = ", ".join(f"{text} c{number}" for number, (text, _) in enumerate(items))
        return Relation(f"select {'distinct ' * (form == 'distinct')}{listed} from {source.text}", columns, source.rows)

    def set_operation(self, left, depth, most_rows):
        operators = ["union all", "union all"]
        if all(kind in ORDERED for _, kind in left.scope):
            operators += ["union", "intersect", "intersect all", "except", "except all"]
        right = self.block(depth, most_rows, [kind for _, kind in left.scope])
        return Relation(f"{left.text} {self.pick(operators)} {right.text}", left.scope, left.rows + right.rows)

    def ordered(self, inner):
        """Sorts by all columns in the end, so that the order and what a LIMIT keeps are certain."""
        source = self.nested(inner)
        scope = [column for column in source.scope if column[1] in ORDERED]
        if not scope:
            return inner
        keys = [self.key(scope, ORDERED)[0]] * self.chance(0.5) + total_order(self.random.sample(scope, len(scope)))
        limit = self.pick(["", "", " limit 1", " limit 7", " limit 3, 50"])
        text = f"select {', '.join(dict(scope))} from {source.text} order by {', '.join(map(self.sort_key, keys))}"
        columns = [(name.split(".")[1], kind) for name, kind in scope]
        return Relation(text + limit, columns, min(inner.rows, 50) if limit else inner.rows, is_sorted=True)

    def query(self, depth, most_rows=PAIRS):
        result = self.block(depth, most_rows)
        if self.chance(0.15):
            result = self.set_operation(result, 0, most_rows)
        return self.ordered(result) if self.chance(0.2) else result

    def statement(self):
        self.names, self.common = 0, None
        if self.chance(0.005):
            return self.query(0, COPIES * TABLES[0].rows)
        if self.chance(0.1):
            self.common = self.query(0, 60)
            result = self.query(1)
            return replace(result, text=f"with common as ({self.common.text}) {result.text}")
        return self.query(self.pick([0, 1, 1, 2]))
