"""Refuting what no world can judge, such as a limit, by a proof of the contrary at an instance."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from theorems.checking import suspects
from theorems.checking.confirmation import Confirmer, denied
from theorems.checking.tables import unpack
from theorems.evaluation.judgement import Judgement, Status
from theorems.evaluation.world import World
from theorems.kernel.meaning import Meaning
from theorems.refuter import Case, opened
from theorems.terms.formulas import eq, existential, no
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Statement
from theorems.terms.term import INFINITY, RELATIONS, Term, conjunction, is_finiteness, make
from theorems.terms.text import to_text

_TRIED, _SHARE = 4, 0.1  # instances, and the part of a step's work that each may take


def _is_endless(term: Term) -> bool:
    endless = {*having(Trait.QUANTIFIES), "vcdim"}
    return any(t.op in endless or existential(t) for t in term.subterms())


def _value(side: Term, closed: Statement, world: World, work: float) -> str:
    """What the proof found a limit to be, once that is proved by itself."""
    if not _is_endless(side):
        return to_text(side)
    meant = Meaning(closed).value(side)
    found = (node.conclusion for tables in world.proofs.values() for node in unpack(tables).nodes())
    values = [e.args[1] for e in found if e.op == "eq" and e.args[0] == meant]
    plain = (value for value in values if not (value.symbols or _is_endless(value)))
    best = min(plain, key=lambda value: value.size, default=None)
    is_proved = best is not None and Confirmer({}, work, work).proof(eq(side, best))
    return to_text(best) if best is not None and is_proved else ""


def _sides(statement: Statement) -> Iterator[Term]:
    claim = conjunction(*statement.conclusions)
    return iter(claim.args if claim.op in RELATIONS and not is_finiteness(claim) else ())


def counterexample(statement: Statement, work: float) -> Case | None:
    plain, work = statement.unfolded, _SHARE * work
    if not any(map(_is_endless, plain.hypotheses + plain.conclusions)):
        return None
    suspected = ((part, world) for part in opened(plain) for world in suspects.of(part))
    for part, world in islice(suspected, _TRIED):
        closed, confirmer = suspects.at(part, world), Confirmer({}, work, work)
        if (case := confirmer.case(denied(part), world)).is_counterexample:
            values = [_value(side, closed, case.world, work) for side in _sides(closed)]
            if values and all(values):
                return replace(case, judgement=Judgement(Status.FAILS, True, values[0], values[1]))
            return case
        for side, shown in zip(_sides(part), _sides(closed), strict=True):
            confirmer.work, endless = work, denied(part, no(make("lt", side, INFINITY)))
            if _is_endless(side) and confirmer.case(endless, world).is_counterexample:
                return Case(world, Judgement(Status.UNDEFINED, detail=f"{shown} has no value"))
    return None
