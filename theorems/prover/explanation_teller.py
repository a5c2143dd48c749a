"""The walk through a proof that gathers its reasons, and a paragraph for each method."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from theorems.kernel import Proof, Refused
from theorems.kernel.meaning import Meaning
from theorems.prover import explanation_rules as rules
from theorems.prover.explanation_premises import (
    GLUE,
    Premises,
    Role,
    conjunction_behind,
)
from theorems.prover.explanation_terms import (
    is_identity,
    simplest,
)
from theorems.prover.wording import Wording, is_internal
from theorems.terms.binding import substitute
from theorems.terms.formulas import both
from theorems.terms.statement import Statement
from theorems.terms.term import ZERO, Symbol, Term
from theorems.terms.text import to_text

_WIDTH = 90
Paragraph = Callable[["Teller", Proof], list[str] | None]
# A node, its role, and the part of its conclusion that is used.
_Visit = tuple[Proof, Role, Term | None]


@dataclass
class Argument:
    """`lines` are sentences, and `reasons` are clauses that can follow "since"."""

    lines: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)

    def written(self) -> list[str]:
        start = "this also uses that" if self.lines else "this holds since"
        text = "\n".join(self.lines)
        reasons = [reason for reason in self.reasons if reason not in text]
        return [*self.lines, *(_listed(start, reasons) if reasons else ())]

    def under(self, claim: str) -> list[str]:
        """`claim`, with this as its justification."""
        if self.lines:
            return [f"{claim}:", *(f"  {line}" for line in self.written())]
        return _listed(f"{claim}, since", self.reasons) if self.reasons else [claim]


def _listed(start: str, clauses: list[str]) -> list[str]:
    line = f"{start} {' and '.join(clauses)}"
    if len(clauses) <= 2 and len(line) <= _WIDTH:
        return [line]
    return [start, *(f"  {clause}" for clause in clauses)]


class Teller:
    def __init__(self, statement: Statement, proof: Proof, paragraphs: Mapping[str, Paragraph]):
        self.statement, self.paragraphs = statement, paragraphs
        self.wording, meaning = Wording(statement), Meaning(statement)
        claim = both(*map(meaning.value, meaning.statement.conclusions))
        self.hypotheses = meaning.hypotheses()
        self.goal = claim  # that of the argument which the next paragraph is part of
        self.claimed = claim.args if claim.op == "and" else (claim,)
        whole = {*paragraphs, *rules.NAMED}
        self.premises = Premises(
            proof,
            self.claimed,
            lambda n: rules.has_words(n) or bool({n.label, n.rule} & whole),
            whole,
        )
        self.names: dict[Symbol, str] = {}  # for the variables of derivatives, sums and suprema
        self.values: dict[Symbol, Term] = {}  # for the index of a sum of one term
        self.formulas: dict[str, Term] = {}  # those that have been shown
        self.variables: set[Symbol] = set()  # the search's, under the names that they were shown by
        self.taken = self.wording.taken
        self.letters = [name for name in ("f", "g", "h", "phi", "psi") if name not in self.taken]
        self.functions: dict[str, list[Term]] = {}  # the forms of each named one, at _PROBE
        self.anchors: list[Term] = []
        is_order = claim.op in ("le", "lt")
        self.gap = claim.args[1] - claim.args[0] if is_order else ZERO
        self.normal_gap = self.normal_form(self.gap, proof)
        self.slopes: list[str] = []
        self.ideas: set[str] = set()  # the reasons and the methods that have been told

    def show(self, term: Term) -> str:
        term = substitute(term, self.values)
        renamed = {s: s._replace(name=self.name(s))() for s in term.symbols if is_internal(s)}
        self.variables.update(variable.data for variable in renamed.values())
        written = self.wording.written(self.wording.stated(substitute(term, renamed)))
        self.formulas[text := to_text(written)] = written
        return text

    def name(self, symbol: Symbol) -> str:
        """The same in every formula, and never one of the user's unless it stands in for that."""
        name, is_own, _ = symbol.name.partition("~")
        while is_own and name in self.taken:
            name += "'"
        return self.names.get(symbol, name)

    def argue(self, roots: Sequence[Proof], shown: Term | None = None) -> Argument:
        """`shown` is the claim as the reader sees it, if that is not the first conclusion."""
        argument, seen, paragraphs = Argument(), set[_Visit](), list[list[str]]()
        first = roots[0].premises[0] if roots[0].rule == "generalize" else roots[0]
        goal = first.conclusion if shown is None else shown
        pending: list[_Visit] = [(root, Role.CENTRAL, None) for root in reversed(roots)]
        while pending:
            node, role, part = item = pending.pop()
            if item in seen:
                continue
            seen.add(item)
            if role == Role.CENTRAL and self.is_idle(node):
                pending.append((node.premises[-1], role, None))
                continue
            self.goal = goal
            if role == Role.CENTRAL and (lines := self.paragraph(node)) is not None:
                argument.lines += [] if lines in paragraphs else lines
                paragraphs.append(lines)
                self.ideas.add(node.label or node.rule)
                continue
            if whole := conjunction_behind(node):
                part = node.conclusion
                if part != whole[-1] and part in self.wording.conditions(whole):
                    continue
            elif node.rule not in ("logic", "cite"):
                part = None
            reason = rules.clause(node, role, self.show, goal, part)
            if reason and reason not in argument.reasons:
                argument.reasons.append(reason)
                self.ideas.add(reason)
            below = Role.CONDITION if node.label in rules.NAMED else role
            for premise, own in reversed(self.premises.of(node, below)):
                pending.append((premise, own, part if premise is node.premises[0] else None))
        argument.reasons = rules.without_repeats(argument.reasons)
        return argument

    def is_idle(self, node: Proof) -> bool:
        """Whether it compares one term, or terms that are all the same or equal by algebra."""
        if node.rule != "nonnegative" or not node.premises:
            return False
        if (each := node.premises[-1]).rule != "generalize":
            return False
        x, body, domain = each.args[0].data, each.premises[0].conclusion, each.conclusion.args[0]
        if rules.is_one_point(domain):
            self.values[x] = simplest(domain.args[0])
            return True
        return x not in body.symbols or is_identity(body)

    def paragraph(self, node: Proof) -> list[str] | None:
        """None unless the node is one of the methods, in the shape that is known here."""
        method = self.paragraphs.get(node.label if node.rule in GLUE and node.label else node.rule)
        with suppress(IndexError, StopIteration, ValueError, Refused):
            return method(self, node) if method else None
        return None

    def normal_form(self, term: Term, proof: Proof) -> Term:
        """The last thing that the proof shows `term` equal to."""
        equations = (node.conclusion for node in proof.nodes() if node.rule != "assume")
        found = [e.args[1] for e in equations if e.op == "eq" and e.args[0] == term]
        return found[-1] if found else term


def as_case(start: str, argument: Argument, outcome: str = "this holds") -> list[str]:
    if argument.lines:
        return argument.under(start)
    if argument.reasons:
        return _listed(f"{start}, {outcome} since", argument.reasons)
    return [f"{start}, {outcome} by arithmetic"]


def sign_of(relation: Term, sign: Fraction | int) -> str:
    return f"{'>' if sign > 0 else '<'}{'=' * (relation.op == 'le')} 0"
