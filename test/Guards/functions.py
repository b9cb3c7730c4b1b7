# Each name in SHOW FUNCTIONS is called by a statement whose rows, or whose failure on a row, a test expects.
# RUN: %python %s

import itertools

import suite

SCRIPTS = ["every-scalar.hql", "every-aggregate.hql", "murmur.hql"]

# The syntax tree's words for what SHOW FUNCTIONS calls otherwise.
NAMES = {"[": "index"}


def calls(script):
    """Yields the functions and operators in the parser's trees, so that no comment, text or column passes for one."""
    cases = suite.statements(suite.TESTS / "Functions" / script)
    output = suite.hivec("".join(f"explain ast {s.text}" if s.rows or s.fails else s.text for s in cases))
    nodes = [(len(line) - len(line.lstrip()), line.strip().strip("`").lower()) for line in output.splitlines()]
    for (depth, node), (next_depth, following) in itertools.pairwise(nodes):
        if node.startswith("tok_function"):
            yield following
        elif depth < next_depth:
            yield NAMES.get(node, node)


called = {name for script in SCRIPTS for name in calls(script)}
names = suite.hivec("show functions;").split()
assert "concat" in names, names
suite.finish([f"no statement in test/Functions/every-*.hql calls {name}" for name in names if name not in called])
