"""A proof as flat tables of plain data. A row refers only to rows above it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from theorems.kernel import Proof
from theorems.kernel.arithmetic import Certificate
from theorems.terms.term import Sort, Symbol, Term

T = TypeVar("T")
Tables = dict[str, list[Any]]
# A few rows can spell a term that is astronomically large once its sharing is undone.
_LARGEST_TERM = 10**7


def pack(proof: Proof) -> Tables:
    rows: dict[tuple[Any, ...], int] = {}
    row_of: dict[int, int] = {}

    def enter(term: Term) -> int:
        pending = [term]
        while pending:
            top = pending[-1]
            if missing := [arg for arg in top.args if id(arg) not in row_of]:
                pending += missing
                continue
            row = top.op, tuple(row_of[id(arg)] for arg in top.args), _written(top), top.hint
            row_of[id(pending.pop())] = rows.setdefault(row, len(rows))
        return row_of[id(term)]

    places = {node: k for k, node in enumerate(proof.nodes())}
    found = dict.fromkeys(n.certificate for n in places if n.certificate is not None)
    certificates = {certificate: k for k, certificate in enumerate(found)}
    nodes = [
        (
            n.rule,
            enter(n.conclusion),
            [places[p] for p in n.premises],
            [*map(enter, n.args)],
            n.label,
            *([] if n.certificate is None else [certificates[n.certificate]]),
        )
        for n in places
    ]
    return {"terms": list(rows), "certificates": [*map(tuple, certificates)], "nodes": nodes}


def unpack(tables: object) -> Proof:
    """The last node, which nothing has checked yet. Raises ValueError if the data is malformed."""
    match tables:
        case {"terms": [*term_rows], "nodes": [_, *_] as node_rows, **others}:
            certificates = _certificates(others.get("certificates", []))
        case _:
            raise ValueError("expected tables of terms and nodes")
    terms: list[Term] = []
    for row in term_rows:
        match row:
            case [str(op), [*args], data, str(hint)]:
                terms.append(Term(op, _above(terms, args), _read(op, data), hint))
            case _:
                raise ValueError(f"term {len(terms)} is malformed")
        if terms[-1].size > _LARGEST_TERM:
            raise ValueError(f"term {len(terms) - 1} is too large")
    nodes: list[Proof] = []
    for row in node_rows:
        match row:
            case [str(rule), conclusion, [*premises], [*args], str(label), *own] if len(own) < 2:
                (formula,) = _above(terms, [conclusion])
                parts = _above(nodes, premises), _above(terms, args), label
                nodes.append(Proof(rule, formula, *parts, *_above(certificates, own)))
            case _:
                raise ValueError(f"node {len(nodes)} is malformed")
    return nodes[-1]


def _certificates(rows: Any) -> list[Certificate]:
    """Only the nesting is checked here. The kernel checks each item."""
    try:
        return [
            Certificate(
                tuple(atoms),
                tuple(tuple((w, root, tuple(at)) for w, root, at in products) for products in sums),
                tuple(map(tuple, lemmas)),
            )
            for atoms, sums, lemmas in rows
        ]
    except (TypeError, ValueError):
        raise ValueError("a certificate of arithmetic is malformed") from None


def _above(rows: Sequence[T], indices: Sequence[Any]) -> tuple[T, ...]:
    found = []
    for k in indices:
        if type(k) is not int or not 0 <= k < len(rows):
            raise ValueError("a row refers to one that is not above it")
        found.append(rows[k])
    return tuple(found)


def _written(term: Term) -> object:
    # Python refuses to convert very long integers to decimal and back.
    if term.op == "number":
        return f"{term.data.numerator:x}", f"{term.data.denominator:x}"
    return tuple(term.data) if term.op == "symbol" else term.data


def _read(op: str, data: object) -> object:
    match op, data:
        case "number", [str(top), str(bottom)] if int(bottom, 16) > 0:
            return Fraction(int(top, 16), int(bottom, 16))
        case "symbol", [str(name), str(sort), [*arguments]]:
            return Symbol(name, Sort(sort), tuple(Sort(str(s)) for s in arguments))
        case "bound", int(index) if index >= 0:
            return int(index)
        case "interval", "[]" | "[)" | "(]" | "()":
            return data
        case _, None if op not in ("number", "symbol", "bound", "interval"):
            return None
    raise ValueError(f"a `{op[:20]}` term has the wrong data")
