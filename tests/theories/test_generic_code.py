"""Outside the theories, these packages tell operators apart by their records and not by name."""

import ast
from pathlib import Path

import pytest

import theorems
from theorems.terms.operators import operators

ROOT = Path(theorems.__file__).parent
GENERIC = ("terms", "evaluation", "notation", "symbolic", "refuter")
# As docs/architecture.md lists them.
SKELETON = {
    *"add neg mul div pow factorial abs le lt eq ne ge gt oo".split(),
    *"and or not implies forall".split(),
    *"range onward interval reals integers outcomes space vector".split(),
    *"in listed filter image union intersection subsets sequences trace".split(),
}


def strings(node):
    return {n.value for n in ast.walk(node) if isinstance(n, ast.Constant)}


def is_op(node):
    return any(getattr(n, "attr", getattr(n, "id", "")) == "op" for n in ast.walk(node))


def names_compared(source):
    """The operators whose names a term's `op` is compared with, matched with or looked up among."""
    tree, found = ast.parse(source), set()
    tables = {
        target.id: strings(node.value)
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
        for target in getattr(node, "targets", None) or [node.target]
        if isinstance(target, ast.Name)
    }
    for node in ast.walk(tree):
        match node:
            case ast.Compare() | ast.Subscript() if is_op(node):
                found |= strings(node)
                found.update(*(tables.get(getattr(n, "id", ""), ()) for n in ast.walk(node)))
            case ast.Match(subject, cases) if is_op(subject):
                found.update(*(strings(case.pattern) for case in cases))
            case ast.MatchClass(ast.Name("Term"), [first, *_]):
                found |= strings(first)
    return found & operators().keys()


@pytest.mark.parametrize("package", GENERIC)
def test_generic_code_knows_only_the_skeleton(package):
    paths = [path for path in (ROOT / package).rglob("*.py") if path.parent.name != "latex"]
    found = {p.name: names_compared(p.read_text("utf-8")) - SKELETON for p in paths}
    assert paths and not {name: ops for name, ops in found.items() if ops}


@pytest.mark.parametrize(
    "source",
    [
        "term.op == 'sup'",
        "op in ('add', 'sup')",
        "BINDERS = frozenset({'sup'})\nterm.op in BINDERS",
        "CASES = {'sup': 1}\nCASES[term.op]",
        "match term.op, 1:\n case 'add' | 'sup', _: pass",
        "match term:\n case Term('neg', (Term('sup'),)): pass",
    ],
)
def test_each_way_to_test_a_name_is_seen(source):
    assert names_compared(source) - SKELETON == {"sup"}
