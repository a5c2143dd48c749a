"""Claims about a loss, put to the kernel. Guesses come from anywhere; only this accepts one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product

from theorems.checking.proving import Attempt, Task
from theorems.checking.steps import Settings
from theorems.evaluation.floats import compile_condition, compile_precise
from theorems.kernel import Proof, Refused, certify
from theorems.kernel.meaning import Meaning
from theorems.kernel.replay import parameters
from theorems.prover import Effort
from theorems.prover.certificates.finding import with_certificates
from theorems.prover.limits import WORK_PER_SECOND
from theorems.prover.proofs import assume
from theorems.surrogates.answers import Answer, Evidence
from theorems.surrogates.margin import MarginLoss, P, S, T, U
from theorems.terms.binding import substitute
from theorems.terms.statement import Statement
from theorems.terms.term import Operand, Term, make
from theorems.terms.text import statement_lines

# Of a question's work: what one claim may take, and what all may. A failed search takes its all.
_CLAIM_SHARE, _QUESTION_SHARE = 0.15, 0.6
_TILTS = [Fraction(n, d) for n, d in ((1, 2), (1, 1), (1, 2**20), (1, 64), (1, 5), (63, 64))]
_ROUNDING = 1e-45

Instance = tuple[Statement, Mapping[Term, Term]]


def claim(*conclusions: Term, given: Iterable[Term] = ()) -> Statement:
    return Statement((), tuple(given), conclusions)


def at_most(left: Operand, right: Operand) -> Term:
    return make("le", left, right)


def below(left: Operand, right: Operand) -> Term:
    return make("lt", left, right)


def equal(left: Operand, right: Operand) -> Term:
    return make("eq", left, right)


class LossProver:
    """The claims of one question, which share its work."""

    def __init__(self, loss: MarginLoss, settings: Settings):
        self.loss = loss
        self.work = WORK_PER_SECOND * settings.timeout
        self.left = _QUESTION_SHARE * self.work
        self.outcomes: dict[Statement, bool] = {}
        self.trusts: set[str] = set()

    def proves(self, *statements: Statement) -> bool:
        return all(map(self.is_plausible, statements)) and all(map(self._proves, statements))

    def _proves(self, statement: Statement) -> bool:
        if statement not in self.outcomes:
            effort = Effort(min(_CLAIM_SHARE * self.work, self.left))
            self.outcomes[statement] = False
            with suppress(Refused):
                if proved := Attempt(Task(statement), effort).run():
                    self.outcomes[statement] = True
                    self.trusts.update(proved.trusts)
            self.left = max(0, self.left - effort.spent)
        return self.outcomes[statement]

    def follows(
        self, statement: Statement, instances: Sequence[Instance], opaque: Iterable[Term]
    ) -> bool:
        """Prove some lemmas, and have the kernel add up their instances. No search is needed.

        The `opaque` terms count as plain numbers in that sum.
        """
        if not self.proves(*(lemma for lemma, _ in instances)):
            return False
        known = {f"#{index}": lemma for index, (lemma, _) in enumerate(instances)}
        premises = [cited(name, *instance) for name, instance in zip(known, instances, strict=True)]
        meaning = Meaning(statement)
        premises += map(assume, meaning.hypotheses())
        hidden = tuple(term for term in dict.fromkeys(opaque) if term.args and term.symbols)
        with suppress(Refused):
            proof = Proof("arithmetic", meaning.conclusion(), tuple(premises), hidden)
            self.trusts |= certify(statement, with_certificates(proof), known).trusts
            self.outcomes[statement] = True
        return self.outcomes.get(statement, False)

    def is_plausible(self, statement: Statement) -> bool:
        """Whether it survives a few points. This only spares the search a false guess."""
        if statement in self.outcomes:
            return self.outcomes[statement]
        ranges = {T: self.loss.probes, S: self.loss.probes, U: _TILTS}
        ranges[P] = [(1 + u) / 2 for u in _TILTS]
        variables = sorted(statement.symbols)
        if any(variable() not in ranges for variable in variables):
            return True
        tests = [compile_condition(hypothesis, variables) for hypothesis in statement.hypotheses]
        gaps = [
            compile_precise(relation.args[1] - relation.args[0], variables)
            for relation in statement.conclusions
        ]
        return not any(
            gap(point) < -_ROUNDING
            for point in product(*(ranges[variable()] for variable in variables))
            if all(test([*map(float, point)]) for test in tests)
            for gap in gaps
        )

    def answer(
        self,
        value: bool | str,
        detail: str = "",
        *,
        cites: tuple[str, ...] = (),
        assumes: tuple[str, ...] = (),
        counterexample: dict[str, str] | None = None,
    ) -> Answer:
        """An answer that rests on the claims accepted so far."""
        evidence = Evidence.CONDITIONAL if assumes else Evidence.PROVED
        accepted = (statement for statement, ruling in self.outcomes.items() if ruling)
        claims = tuple("\n".join(statement_lines(statement)) for statement in accepted)
        label = Evidence.REFUTED if counterexample and not assumes else evidence
        trusts = tuple(sorted(self.trusts))
        return Answer(value, label, detail, counterexample, assumes, claims, cites, trusts)


def cited(name: str, lemma: Statement, values: Mapping[Term, Term]) -> Proof:
    formula = Meaning(lemma).formula()
    chosen = {symbol: values.get(symbol(), symbol()) for symbol in parameters(formula)}
    return Proof("cite", substitute(formula, chosen), args=tuple(chosen.values()), label=name)
