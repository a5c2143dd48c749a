"""No definition is written twice, under other names or inside a longer formula."""

import re
from collections import defaultdict
from dataclasses import dataclass

import pytest

from theorems.library import BUILT_IN
from theorems.notation.definitions import heading
from theorems.notation.forms import GIVES
from theorems.notation.lines import filled, logical_lines
from theorems.notation.syntax import Parser
from theorems.outline import outline

# Each is one everyday operation, such as exp(-z) or a sum of products. Most formulas of its shape
# mean something else, so only a second `definition` counts as a copy.
OPERATIONS = {
    *("exponential_loss", "square_loss", "squared_error", "deviation", "uniform_deviation"),
    *("item", "largest_entry", "least_entry", "true_mean", "indexed_true_mean", "feature_kernel"),
    *("linear_combination", "feature_combination", "weighted_sum", "total_cost", "affine_score"),
}
# A claim spells out the closed form or the sum that it is about, but never one of these.
FUNCTIONS = {"hinge_loss", "logistic_loss", "zero_one_loss", "sigmoid"}
# A `define` of fewer nodes, such as (1 - t)^(1 - p), is an abbreviation and not a notion.
SMALLEST = 12


@dataclass
class Formula:
    place: str
    keyword: str
    name: str
    body: tuple


def form(node):
    """Its kind, its name and its parts. `a[i]` and `a(i)` are one."""
    kind = "call" if node.kind == "index" else node.kind
    is_named = kind in ("call", "name", "number", "link", "binder", "bracket")
    return (kind, node.token.text if is_named else "", *map(form, node.children))


def subterms(term):
    return [term, *(below for part in term[2:] for below in subterms(part))]


def fits(pattern, term, fixed, values):
    """Whether `term` is `pattern`, with a term for each name that is not `fixed`."""
    kind, name, *parts = pattern
    is_free = kind in ("name", "call", "binder") and name not in fixed
    if is_free and kind == "name":
        return values.setdefault(name, term) == term
    if kind != term[0] or len(pattern) != len(term):
        return False
    head = ("name", term[1])
    is_same = head == values.setdefault(name, head) if is_free else name == term[1]
    if not is_same or (is_free and term[1] in fixed):
        return False
    return all(fits(*pair, fixed, values) for pair in zip(parts, term[2:], strict=True))


def captures(pattern, values):
    """Whether the term for one name mentions another that the pattern binds."""
    bound = {part[1] for part in subterms(pattern) if part[0] == "binder"}
    bound |= {part[3][1] for part in subterms(pattern) if part[1] in ("sum", "prod")}
    given = [part for name in values.keys() - bound for part in subterms(values[name])]
    return any(values[name] in given for name in bound)


def formulas_of(file, text):
    for part in (part for part in outline(text) if part.kind != "import"):
        lines = [(k, re.sub(r"\bby .*", "by ", line)) for k, line in filled(part.notation)]
        for keyword, *tokens in logical_lines(lines):
            place, parser = f"{file}:{keyword.line}", Parser(tokens)
            if keyword.text in ("define", "definition"):
                name, _ = heading(parser, keyword.text)
                yield Formula(place, keyword.text, name.text, form(parser.condition()))
            while keyword.text in ("given", "claim", "show") and parser.next.kind != "end":
                if parser.at_factor() or parser.next.text == "-":
                    yield Formula(place, "claim", "", form(parser.sum()))
                if parser.take().text == "in":
                    parser.domain()


def copies(formulas):
    named = {formula.name for formula in formulas if formula.keyword == "definition"}
    places = defaultdict(list)
    for formula in formulas:
        for term in subterms(formula.body):
            places[term[0], len(term)].append((formula, term))
    for original in formulas:
        name, pattern = original.name, original.body
        is_notion = len(subterms(pattern)) >= SMALLEST and pattern[1] not in named
        if original.keyword == "claim" or (original.keyword == "define" and not is_notion):
            continue
        only_whole = original.keyword == "define" or name in OPERATIONS
        for other, term in places[pattern[0], len(pattern)]:
            if only_whole:
                counts = term is other.body and other.keyword == original.keyword
            else:
                counts = other.keyword != "claim" or name in FUNCTIONS
            values = {}
            if counts and other is not original and fits(pattern, term, {*GIVES, *named}, values):
                is_renamed = len({v for v in values.values() if v[0] == "name"}) == len(values)
                if is_renamed or not (only_whole or captures(pattern, values)):
                    yield f"{other.place} repeats {name}"


def library():
    texts = BUILT_IN.texts.items()
    return [f for p, text in texts for f in formulas_of(p.relative_to(BUILT_IN.path), text)]


def test_no_definition_is_written_twice():
    formulas = library()
    names = [formula.name for formula in formulas if formula.keyword == "definition"]
    assert len(names) == len(set(names)) > 50
    assert set(names) >= OPERATIONS | FUNCTIONS
    assert list(copies(formulas)) == []


@pytest.mark.parametrize(
    "copy",
    [
        "definition other(t) = max(0, 1 - t)",
        "definition risk(z, p) = p*max(0, 1 - z)",
        "theorem t\n  define L = max(0, 1 - y*g(x))\n  claim L >= 0",
        "theorem t\n  claim max(0, 1 - u) >= 0",
    ],
)
def test_a_copy_is_found(copy):
    text = f"definition hinge_loss(z) = max(0, 1 - z)\n{copy}"
    assert any("repeats hinge_loss" in found for found in copies([*formulas_of("file", text)]))
