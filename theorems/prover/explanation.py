"""A proof as a short argument for the blackboard. Every formula shown is read off the proof."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from theorems.kernel import Proof, Refused, certify
from theorems.kernel.meaning import Meaning
from theorems.prover import explanation_algebra, limits
from theorems.prover import explanation_rules as rules
from theorems.prover.effort import Effort
from theorems.prover.explanation_premises import (
    GLUE,
    Premises,
    Role,
    conjunction_behind,
)
from theorems.prover.explanation_terms import (
    balanced,
    in_factors,
    is_identity,
    is_product,
    ratio,
    scaled,
    shortest,
    simplest,
)
from theorems.prover.search import Search
from theorems.prover.wording import Wording
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import both
from theorems.terms.statement import Statement
from theorems.terms.term import ZERO, Symbol, Term, make

_MOST_LINES, _WIDTH = 40, 90
_FEW_LINES, _BARE = 6, "by polynomial arithmetic"
_ROUTINE = {"E is linear", "summation is linear"}
_PROBE = Symbol("probe~0")()
# A node, its role, and the part of its conclusion that is used.
_Visit = tuple[Proof, Role, Term | None]


@dataclass
class _Argument:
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


def explain(statement: Statement, proof: Proof) -> list[str]:
    """`proof` is one that the kernel has accepted for `statement`."""
    teller = _Teller(statement, proof)
    lines = teller.tell(proof)
    # An earlier equation is applied wherever it fits, also where the argument works without it.
    own = {idea for idea in teller.ideas if not idea.startswith("step ")}
    if own - _ROUTINE and own != teller.ideas and (alone := _without_steps(statement)):
        other = _Teller(statement, alone)
        if (
            len(shorter := other.tell(alone)) <= len(lines)
            and other.ideas - _ROUTINE == own - _ROUTINE
        ):
            lines = shorter
    # A bare certificate says little, where a student could be shown squares or cases.
    if not teller.ideas and _BARE in lines[0] and (alone := _without_steps(statement)):
        other = _Teller(statement, alone)
        if len(told := other.tell(alone)) <= _FEW_LINES and other.ideas == {"algebraic"}:
            lines = told
    if len(lines) > _MOST_LINES:
        return [*lines[:_MOST_LINES], f"and {len(lines) - _MOST_LINES} more lines"]
    return lines


def _without_steps(statement: Statement) -> Proof | None:
    """A proof that cites nothing, if one is quickly found."""
    with suppress(Refused):
        if proof := Search(statement, Effort(limits.EXPLAINING_WORK)).run():
            certify(statement, proof, {})
            return proof
    return None


class _Teller:
    def __init__(self, statement: Statement, proof: Proof):
        self.statement = statement
        self.wording, meaning = Wording(statement), Meaning(statement)
        claim = both(*map(meaning.value, meaning.statement.conclusions))
        self.hypotheses = meaning.hypotheses()
        self.claimed = claim.args if claim.op == "and" else (claim,)
        whole = {*_METHODS, *rules.NAMED}
        self.premises = Premises(
            proof, self.claimed, lambda n: rules.has_words(n) or n.label in whole, whole
        )
        self.names: dict[Symbol, str] = {}  # for the variables of derivatives, sums and suprema
        self.taken = self.wording.taken
        self.letters = [name for name in ("f", "g", "h", "phi", "psi") if name not in self.taken]
        self.functions: dict[str, list[Term]] = {}  # the forms of each named one, at _PROBE
        self.anchors: list[Term] = []
        is_order = claim.op in ("le", "lt")
        self.gap = claim.args[1] - claim.args[0] if is_order else ZERO
        self.normal_gap = self.normal_form(self.gap, proof)
        self.slopes: list[str] = []
        self.ideas: set[str] = set()  # the reasons and the methods that have been told

    def tell(self, proof: Proof) -> list[str]:
        argument = self.argue([proof])
        return argument.written() if argument.lines else self.direct(proof, argument)

    def show(self, term: Term) -> str:
        own = (s for s in term.symbols if "~" in s.name and not s.arguments)
        renamed = {s: s._replace(name=self.name(s))() for s in own}
        return self.wording.text(substitute(term, renamed))

    def name(self, symbol: Symbol) -> str:
        """The same in every formula, and never one of the user's unless it stands in for that."""
        name, is_own, _ = symbol.name.partition("~")
        while is_own and name in self.taken:
            name += "'"
        return self.names.get(symbol, name)

    def name_variables(self, sides: list[Proof], x: Term, others: frozenset[Symbol]) -> None:
        """The variable that runs from the anchor to x takes the name of x, where that is clear."""
        used = set(map(self.name, others))
        names = [self.name(x.data)] if x.op == "symbol" and not x.args else []
        names += [name for name in "uvwyz" if name not in self.taken]
        name = next((name for name in names if name not in used), "u'")
        self.names.update({side.premises[-1].args[0].data: name for side in sides})

    def argue(self, roots: Sequence[Proof], shown: Term | None = None) -> _Argument:
        """`shown` is the claim as the reader sees it, if that is not the first conclusion."""
        argument, seen, paragraphs = _Argument(), set[_Visit](), list[list[str]]()
        first = roots[0].premises[0] if roots[0].rule == "generalize" else roots[0]
        goal = first.conclusion if shown is None else shown
        pending: list[_Visit] = [(root, Role.CENTRAL, None) for root in reversed(roots)]
        while pending:
            node, role, part = item = pending.pop()
            if item in seen:
                continue
            seen.add(item)
            if role == Role.CENTRAL and _is_idle(node):
                pending.append((node.premises[-1], role, None))
                continue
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

    def paragraph(self, node: Proof) -> list[str] | None:
        """None unless the node is one of the methods, in the shape that is known here."""
        method = _METHODS.get(node.label if node.rule in GLUE and node.label else node.rule)
        with suppress(IndexError, StopIteration, ValueError, Refused):
            return method(self, node) if method else None
        return None

    def direct(self, proof: Proof, argument: _Argument) -> list[str]:
        """An argument that used no method."""
        claim = rules.concluded(proof.conclusion)
        if argument.reasons:
            return argument.written()
        if claim.op in ("le", "lt") and claim.args[0] != ZERO:
            gap = self.normal_form(claim.args[1] - claim.args[0], proof)
            if gap == ZERO:
                return [self.by_algebra(proof)]
            if is_product(gap):
                shown = self.show(in_factors(gap))
                return [f"the sides differ by {shown}, which is {_sign(claim, 1)}"]
        if claim.op == "eq" and claim.args[0] == claim.args[1]:
            return ["the two sides are the same, once their names are written out"]
        if claim.op == "eq" and any(node.label == "algebra" for node in proof.nodes()):
            return [self.by_algebra(proof)]
        used = {node.rule for node in proof.nodes()}
        how = ", with roots cleared" * bool(used & {"root", "square_root"})
        how = how or ", as exp is positive" * ("exp_positive" in used)
        source = " from the hypotheses" * bool(self.statement.hypotheses) + self.instances(proof)
        return [f"this follows{source} {_BARE}{how}"]

    def instances(self, proof: Proof) -> str:
        """The values at which hypotheses about all real numbers are used."""
        found = dict.fromkeys(
            f"{general.args[1].hint} = {self.show(value)}"
            for node in proof.nodes()
            if node.rule == "specialize"
            for general, value in [node.args]
            if general in self.hypotheses and general.args[0].op in ("reals", "interval")
        )
        return f" at {' and '.join(found)}," * bool(found)

    def by_algebra(self, proof: Proof) -> str:
        assumed = (node.conclusion for node in proof.nodes() if node.rule == "assume")
        stated = (f for f in assumed if f in self.hypotheses and f.op != "not")
        has_equation = any(part.op == "eq" for f in stated for part in f.subterms())
        return "the two sides are equal, by algebra" + " and the hypotheses" * has_equation

    def normal_form(self, term: Term, proof: Proof) -> Term:
        """The last thing that the proof shows `term` equal to."""
        equations = (node.conclusion for node in proof.nodes() if node.rule != "assume")
        found = [e.args[1] for e in equations if e.op == "eq" and e.args[0] == term]
        return found[-1] if found else term

    def cases(self, node: Proof) -> list[str] | None:
        if any(case.rule != "discharge" for case in node.premises):
            return None
        possible = [case for case in node.premises if case.premises[0].label != "impossible"]
        arguments = [self.argue(case.premises) for case in possible]
        if len(possible) < 2:
            return [line for argument in arguments for line in argument.written()]
        conditions = [self.show(balanced(case.conclusion.args[0])) for case in possible]
        if arguments[0] == arguments[1]:
            start = f"take the cases {' and '.join(conditions)}"
            if arguments[0] == _Argument():
                return [f"{start}: each is arithmetic"]
            return [start, *_case("in each", arguments[0])]
        pairs = zip(conditions, arguments, strict=True)
        return [line for c, argument in pairs for line in _case(f"if {c}", argument)]

    def function_for(self, f: Term, x: Term, t: Term) -> tuple[str, Fraction, list[str]]:
        """A name for f up to a constant, the constant that makes f that, and an introduction."""
        name = next((n for n in self.slopes[-1:] if self.scale(n, f)), None)
        name = name or next((n for n in self.functions if self.scale(n, f)), None)
        if name is None:
            name = self.letters.pop(0) if self.letters else f"f{len(self.functions)}"
            if x.op == "symbol" and not x.args and (by := ratio(self.normal_gap, apply(f, x))):
                self.functions[name] = [scaled(apply(f, _PROBE), by)]
                gap = self.show(substitute(self.gap, {x.data: t}))
                return (
                    name,
                    by,
                    [f"let {name}({self.show(t)}) = {gap}, the difference of the sides"],
                )
            self.functions[name] = [apply(f, _PROBE)]
        by = self.scale(name, f) or Fraction(1)
        if name in self.slopes[-1:]:
            return name, by, []
        form, at = simplest(scaled(apply(f, t), by)), self.show(t)
        place = "" if at == self.show(x) else f", at {at} = {self.show(x)}"
        return name, by, [f"it comes down to the sign of {name}({at}) = {self.show(form)}{place}"]

    def scale(self, name: str, f: Term) -> Fraction | None:
        return next(filter(None, (ratio(k, apply(f, _PROBE)) for k in self.functions[name])), None)

    def derivative(self, node: Proof) -> list[str] | None:
        """A function's value at an anchor, and the sign of its slope on each side that matters."""
        pairs = [p.premises[0].premises for p in node.premises if p.rule == "discharge"]
        pairs = [pair for pair in pairs if len(pair) == 2 and pair[1].rule == "mean_value"]
        if not pairs or (growth := pairs[0][1].premises[-1]).rule != "generalize":
            return None
        begins, sides = pairs[0][0], [side for _, side in pairs]
        t, slope = growth.args[0], growth.premises[0].conclusion.args[1]
        # Below the anchor, the kernel is given the opposite function.
        at_anchor = begins.conclusion.args[1]
        ways = [Fraction(1 if apply(*side.args[:2]) == at_anchor else -1) for side in sides]
        anchor, x = sides[0].args[1:3][:: int(ways[0])]
        f = bind(t.data, scaled(apply(sides[0].args[0], t), ways[0]))
        self.name_variables(sides, x, f.symbols | anchor.symbols)
        name, by, lines = self.function_for(f, x, t)
        at, where = self.show(t), self.show(simplest(anchor))

        start = self.normal_form(at_anchor, begins)
        value = f"{name}({where}) = {self.show(simplest(scaled(start, by)))}"
        forms = [scaled(form, ways[0] * by) for form in (self.normal_form(slope, growth), slope)]
        formula = f"{name}'({at}) = {self.show(simplest(*forms))}"
        if start.op == "number":
            lines.append(f"{value}, and {formula}")
        else:
            argument = self.argue([begins], Term("le", (ZERO, start)))
            lines += [*argument.under(f"{value} {_sign(begins.conclusion, by)}"), formula]

        self.functions[f"{name}'"] = [apply(bind(t.data, form), _PROBE) for form in forms]
        is_inherited = anchor in self.anchors[-1:] and len(sides) == 1
        self.anchors.append(anchor)
        self.slopes.append(f"{name}'")
        arguments = [self.argue(side.premises[-1:]) for side in sides]
        self.anchors.pop()
        self.slopes.pop()
        claims = [
            f"{name}'({at}) {_sign(side.conclusion, way * by)}"
            + f" for {at} {'>' if way > 0 else '<'} {where}" * (not is_inherited)
            for side, way in zip(sides, ways, strict=True)
        ]
        if len(sides) == 2 and arguments[0] == arguments[1]:
            gap = self.show(simplest(t - anchor if by > 0 else anchor - t))
            claims = [f"{name}'({at}) has the sign of {gap}"]
        if is_inherited and arguments[0] == _Argument():
            lines[-1] += f" {_sign(sides[0].conclusion, ways[0] * by)}"
        else:
            for claim, argument in zip(claims, arguments, strict=False):
                lines += argument.under(claim)
        if not self.anchors:
            lines.append(f"so {name} is {'least' if by > 0 else 'greatest'} at {at} = {where}")
        return lines

    def logarithms(self, node: Proof) -> list[str] | None:
        large, small = next(p for p in node.premises if p.rule == "log_increasing").args
        relation = Term(node.conclusion.op, (simplest(small), simplest(large)))
        rest = self.argue(node.premises[:1]).written() or ["the rest is arithmetic"]
        return [f"take logarithms in {self.show(relation)}", *rest]

    def hypothesis(self, node: Proof) -> list[str] | None:
        rest, fact = node.premises
        goal = Term(rest.conclusion.op, (ZERO, simplest(rest.conclusion.args[1])))
        start = f"given {self.show(balanced(fact.conclusion))}, it suffices that"
        return self.argue([rest]).under(f"{start} {self.show(balanced(goal))}")

    def taylor(self, node: Proof) -> list[str] | None:
        return rules.pieces(node, self.show)

    def approximant(self, node: Proof) -> list[str] | None:
        bound = node.premises[-1].conclusion
        return [f"use the bound {self.show(make(bound.op, *map(simplest, bound.args)))}"]

    def naming(self, node: Proof) -> list[str] | None:
        """A proof for any value of some names, which are the user's if they are defined."""
        values, names = [], []
        while node.rule == "specialize":
            values.append(node.args[1])
            node = node.premises[0]
        for _ in values:
            names.append(node.args[0])
            node = node.premises[0]
        if all(name.data in self.statement.definitions for name in names):
            return None
        while node.rule == "discharge":
            node = node.premises[0]
        written = [
            f"{self.show(n)} for {self.show(v)}" for n, v in zip(names, values[::-1], strict=True)
        ]
        self.taken |= {name.data.name for name in names}
        general = self.show(rules.concluded(node.conclusion))
        return [f"write {' and '.join(written)}", *self.argue([node]).under(general)]

    def slack(self, node: Proof) -> list[str] | None:
        tight, *links = node.premises
        if all(link.conclusion.op == "eq" for link in links):
            return None
        return self.argue([tight]).under(f"it suffices that {self.show(tight.conclusion)}")

    def tangent_line(self, node: Proof) -> list[str] | None:
        lines = []
        for bound in dict.fromkeys(node.premises[:-1]):
            step = bound.premises[0]
            claim = self.show(balanced(rules.concluded(step.conclusion)))
            lines += self.argue([step]).under(f"the tangent line gives {claim}")
        return [*lines, f"add this up over the variables, and use {self.show(node.args[0])}"]

    def weighted_means(self, node: Proof) -> list[str] | None:
        bound, rest = self.show(node.args[0]), node.premises[0]
        start = f"by the weighted inequality of arithmetic and geometric means, {bound}"
        return [start, *self.argue([rest]).under(f"it suffices that {self.show(rest.conclusion)}")]

    def both_ways(self, node: Proof) -> list[str] | None:
        arguments = [self.argue([half]) for half in node.premises]
        if arguments[0] == arguments[1]:
            return None
        halves = zip(node.premises, arguments, strict=True)
        return [
            line for half, argument in halves for line in argument.under(self.show(half.conclusion))
        ]

    def induction(self, node: Proof) -> list[str] | None:
        if len(node.premises) < 2 or node.premises[1].rule != "generalize":
            return None
        _, start, end = node.args
        base, step = node.premises[:2]
        is_down = end.op == "neg"
        n, first = (self.show(simplest(-term if is_down else term)) for term in (end, start))
        k = self.show(step.args[0])
        onward = f"from {n} = -{k} to -{k} - 1" if is_down else f"from {k} to {k} + 1"
        return [
            f"by induction on {n}{', downward' * is_down}",
            *_case(f"at {n} = {first}", self.argue([base])),
            *_case(onward, self.argue([step]), "the claim carries over"),
        ]

    def pointwise(self, node: Proof) -> list[str] | None:
        """A bound on each term of a sum, mean, product or supremum."""
        if not node.premises or (each := node.premises[-1]).rule != "generalize":
            return None
        if rules.evident(node):
            return None
        x, body = each.args[0], each.premises[0].conclusion
        name, others = self.name(x.data), {self.name(s) for s in body.symbols - {x.data}}
        while name in others:
            name += "'"
        self.names[x.data] = name
        is_mean = each.conclusion.args[0].op == "outcomes"
        where = "at every outcome" if is_mean else f"for each {name}"
        if body.op == "and":
            claim = f"0 <= {self.show(body.args[-1])}"
        else:
            claim = self.show(shortest(self.wording.folded(body)))
        return [*self.argue([each]).under(f"{where}, {claim}"), rules.gathering(node)]


def _is_idle(node: Proof) -> bool:
    """Whether it compares terms that are all the same, or that are equal by algebra."""
    if node.rule != "nonnegative" or not node.premises or node.premises[-1].rule != "generalize":
        return False
    each = node.premises[-1]
    body = each.premises[0].conclusion
    return each.args[0].data not in body.symbols or is_identity(body)


def _case(start: str, argument: _Argument, outcome: str = "this holds") -> list[str]:
    if argument.lines:
        return argument.under(start)
    if argument.reasons:
        return _listed(f"{start}, {outcome} since", argument.reasons)
    return [f"{start}, {outcome} by arithmetic"]


def _sign(relation: Term, sign: Fraction | int) -> str:
    return f"{'>' if sign > 0 else '<'}{'=' * (relation.op == 'le')} 0"


_METHODS: dict[str, Callable[[_Teller, Proof], list[str] | None]] = {
    "cases": _Teller.cases,
    "anchor": _Teller.derivative,
    "logarithms": _Teller.logarithms,
    "hypothesis": _Teller.hypothesis,
    "taylor": _Teller.taylor,
    "approximant": _Teller.approximant,
    "naming": _Teller.naming,
    "slack": _Teller.slack,
    "both ways": _Teller.both_ways,
    "weighted means": _Teller.weighted_means,
    "tangent line": _Teller.tangent_line,
    "algebraic": lambda teller, node: explanation_algebra.tell(node, teller.show),
    "induction": _Teller.induction,
    **dict.fromkeys(("nonnegative", "least_upper_bound", "product_monotone"), _Teller.pointwise),
}
